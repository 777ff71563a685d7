#pragma once

#include "editor/ui/document/document.h"

class QAction;
class QWidget;

namespace playbench::editor::ui {

/// New, duplicate and delete. They act on the selected row of a record if there is one, such as a
/// wave, and otherwise on the record.
class RecordActions : public QObject {
    Q_OBJECT

public:
    RecordActions(Document& document, QWidget* window);

    QList<QAction*> all() const { return {create_, duplicate_, remove_}; }

private:
    void refresh();
    void create();
    void duplicate();
    void remove();
    void applyAndSelect(const Edit& edit);
    std::optional<std::string> askForId(const QString& title, const RecordKey& wish);
    bool confirmDeleting(const RecordKey& key);

    Document& document_;
    QWidget* window_;
    QAction* create_;
    QAction* duplicate_;
    QAction* remove_;
};

} // namespace playbench::editor::ui
