#pragma once

#include "editor/ui/base/document/document.h"

class QAction;
class QWidget;

namespace playbench::editor::ui {

class ActionRegistry;

/// The actions on a whole type: creating and deleting it, editing its fields, and extracting it.
class TypeActions : public QObject {
    Q_OBJECT

public:
    TypeActions(Document& document, QWidget* window);

    void addTo(ActionRegistry& registry) const;

private:
    void refresh();
    void create();
    void editFields(const std::string& type);
    void remove();

    Document& document_;
    QWidget* window_;
    QAction* create_;
    QAction* editFields_;
    QAction* remove_;
    QAction* extract_;
    QAction* strings_;
};

} // namespace playbench::editor::ui
