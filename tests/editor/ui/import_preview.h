#pragma once

#include "editor/ui/features/importing/import_dialog.h"
#include "tests/editor/ui/editor.h"

#include <QModelIndex>
#include <QPushButton>

namespace playbench::tests {

/// Returns once the import dialog shows the plan for the latest choice.
void waitForPreview(QWidget* dialog);

/// Chooses File > Import and the file, and hands over the dialog when its preview is ready.
void importThroughTheMenu(Editor& editor, const std::string& nameInSandbox,
                          const std::function<void(QWidget*)>& answer);

/// The import dialog on a file of the editor's sandbox. Each step waits for the preview.
class ImportPreview {
public:
    ImportPreview(Editor& editor, const std::string& nameInSandbox);

    editor::ui::ImportDialog& dialog() { return dialog_; }

    template <class Widget>
    Widget* find(const QString& name) {
        return editor_.find<Widget>(name, &dialog_);
    }

    QString textOf(const QString& label);
    /// The lines of a list or tree, with " | " between cells and children after their parent.
    QStringList linesOf(const QString& view);
    /// The grid's cell, by a name such as "B2".
    QModelIndex cell(const std::string& name);
    /// A letter for each cell of the grid's row: Value, Header, Skipped or Outside.
    QString partsOfRow(int number);

    void click(const QString& button);
    void choose(const QString& comboBox, const QString& text);
    /// Replaces the text of a line or an editable choice, and presses Enter.
    void enter(const QString& name, const QString& text);
    void chooseTable(int row);
    /// Clicks the first cell, selects on with the keyboard, and presses the button.
    void mark(const std::string& firstCell, const std::string& lastCell);

    bool canImport() { return dialog_.proceedButton()->isEnabled(); }
    /// Returns whether that closed the dialog.
    bool proceed();

private:
    Editor& editor_;
    editor::ui::ImportDialog dialog_;
};

} // namespace playbench::tests
