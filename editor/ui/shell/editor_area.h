#pragma once

#include "editor/ui/base/document/document.h"

#include <QWidget>

class QLabel;
class QStackedWidget;
class QTabBar;

namespace playbench::editor::ui {

class QuickHost;
struct EditorKind;

/// The middle of the window: the selected type's table or, on a second tab, the editor made for it.
class EditorArea : public QWidget {
    Q_OBJECT

public:
    /// It takes over `table`.
    EditorArea(Document& document, QWidget* table);

    /// Gives the keyboard to the editor or the table.
    void focusView();
    /// From the editor to the table or back, if the type has both.
    void switchView();

private:
    void showType();
    void showTab();

    Document& document_;
    QLabel* title_;
    QLabel* description_;
    QTabBar* tabs_;
    QStackedWidget* pages_;
    QuickHost* host_;
    std::string type_;
    const EditorKind* kind_ = nullptr;
};

} // namespace playbench::editor::ui
