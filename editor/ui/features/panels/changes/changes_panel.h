#pragma once

#include "editor/ui/shell/panel.h"

#include <QFutureWatcher>
#include <QTimer>

class QComboBox;
class QToolButton;

namespace playbench::editor::ui {

class ChangeList;

/// What differs from the saved files or from a git revision, with a way back for each line.
class ChangesPanel : public Panel {
    Q_OBJECT

public:
    explicit ChangesPanel(Document& document);

private:
    /// Empty for the saved files.
    QString revision() const;
    void loadRevisionAgain();
    void refresh();
    void jump();
    void revert();

    Document& document_;
    QComboBox* baseline_;
    QToolButton* revert_;
    ChangeList* list_;
    QTimer timer_;
    QFutureWatcher<std::shared_ptr<const Result<Project>>> job_;
    /// Null while it is being read.
    std::shared_ptr<const Result<Project>> revision_;
};

} // namespace playbench::editor::ui
