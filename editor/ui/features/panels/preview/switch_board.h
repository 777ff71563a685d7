#pragma once

#include "editor/dialogue/rehearsal.h"
#include "editor/ui/base/document/document.h"

#include <QScrollArea>

namespace playbench::editor::ui {

/// A control for each quest, item and flag that a conversation is about.
class SwitchBoard : public QScrollArea {
    Q_OBJECT

public:
    explicit SwitchBoard(const Document& document);

    void showSwitches(const dialogue::Rehearsal::Switches& switches);

Q_SIGNALS:
    void switched(const playbench::editor::RecordKey& key, int value);

private:
    QWidget* makeControl(const RecordKey& key);

    const Document& document_;
    std::map<RecordKey, std::function<void(int)>> setters_;
};

} // namespace playbench::editor::ui
