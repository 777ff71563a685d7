#pragma once

#include "editor/ui/base/document/document.h"

class QAction;
class QWidget;

namespace playbench::editor::ui {

/// What is done to a whole type: its fields, and its sheets.
class TypeActions : public QObject {
    Q_OBJECT

public:
    TypeActions(Document& document, QWidget* window);

    /// New type, edit fields and delete type.
    QList<QAction*> ofSchemas() const { return {create_, editFields_, remove_}; }
    /// Import and extract.
    QList<QAction*> ofSheets() const { return {import_, extract_}; }

    QAction* stringsAction() const { return strings_; }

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
    QAction* import_;
    QAction* extract_;
    QAction* strings_;
};

} // namespace playbench::editor::ui
