#pragma once

#include "editor/ui/base/document/document.h"
#include "editor/ui/widgets/quick/visual_editor.h"

#include <QWidget>

class QLabel;
class QStackedWidget;
class QTabBar;

namespace playbench::editor::ui {

class QuickHost;

/// The middle of the window: the selected type's table or, on a second tab, its visual editor.
class EditorArea : public QWidget {
    Q_OBJECT

public:
    /// Takes ownership of `table`.
    EditorArea(Document& document, QWidget* table, std::vector<VisualEditor> editors);

    /// Focuses the editor or the table.
    void focusView();
    /// From the editor to the table or back, if the type has both.
    void switchView();

private:
    const VisualEditor* editorFor(const std::string& type) const;
    void showType();
    void showTab();

    Document& document_;
    const std::vector<VisualEditor> editors_;
    QLabel* title_;
    QLabel* description_;
    QTabBar* tabs_;
    QStackedWidget* pages_;
    QuickHost* host_;
    std::string type_;
    const VisualEditor* editor_ = nullptr;
};

} // namespace playbench::editor::ui
