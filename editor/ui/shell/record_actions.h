#pragma once

#include "editor/ui/base/document/document.h"

class QAction;
class QWidget;

namespace playbench::editor::ui {

class ActionRegistry;

/// New, duplicate, rename and delete. All but rename act on the selected row of a record if there
/// is one, such as a wave, and otherwise on the record.
class RecordActions : public QObject {
    Q_OBJECT

public:
    RecordActions(Document& document, QWidget* window);

    void addTo(ActionRegistry& registry) const;

private:
    void refresh();
    void create();
    void duplicate();
    void rename();
    void remove();
    void removeEntries(std::vector<Location> entries);
    void applyAndSelect(const Edit& edit);
    std::optional<std::string> askForId(const QString& title, const RecordKey& wish);

    Document& document_;
    QWidget* window_;
    QAction* create_;
    QAction* duplicate_;
    QAction* rename_;
    QAction* remove_;
};

} // namespace playbench::editor::ui
