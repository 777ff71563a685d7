#pragma once

#include "editor/ui/app/features.h"
#include "editor/ui/features/panels/playtest/playtest_panel.h"
#include "editor/ui/shell/main_window.h"
#include "runtime/sim/tick/world_access.h"
#include "tests/support/projects.h"

#include <QMessageBox>

class QQuickItem;

namespace playbench::tests {

/// The real window on a copy of the sample, with fresh settings, worked as a person would.
class Editor {
public:
    explicit Editor(const std::string& sample = "survivors",
                    const editor::ui::Feature& features = editor::ui::addAllFeatures);

    const Sandbox& sandbox() const { return sandbox_; }
    editor::ui::MainWindow& window() { return *window_; }
    editor::ui::Document& document() { return window_->document(); }
    editor::ui::PlaytestPanel& playtestPanel() {
        return *find<editor::ui::PlaytestPanel>("playtest");
    }
    /// Of the playtest, which must be running.
    const sim::World& world();
    /// What the record's file holds at `pointer`; null if nothing.
    Json value(const std::string& record, const std::string& pointer);
    static QWidget* focus();

    template <class Widget>
    Widget* find(const QString& name, const QObject* within = nullptr) {
        auto* found = (within != nullptr ? within : window_.get())->findChild<Widget*>(name);
        if (found == nullptr) {
            qFatal("The window has no '%s'.", qPrintable(name));
        }
        return found;
    }

    template <class Widget>
    Widget* inRow(const QString& pointer, const QString& name) {
        return find<Widget>(name, find<QWidget>(pointer));
    }

    void reopen();
    void select(const std::string& record, const std::string& pointer = {});
    void trigger(const QString& action);
    /// Shows the table, and clicks the cell under that heading.
    void clickCell(int row, const QString& column, Qt::KeyboardModifiers modifiers = {});
    /// Each key goes to whatever has the keyboard by then, and Enter follows.
    static void typeAndEnter(const QString& text);
    void typeInCell(int row, const QString& column, const QString& text);
    /// Replaces the text of a field in the inspector, and stays in the field.
    void typeInForm(const QString& pointer, const QString& text);
    void click(const QString& pointer, const QString& button);

    /// These answer the next dialog that opens.
    void answerFileDialog(const std::string& nameInSandbox);
    void answerPrompt(const QString& text);
    void answerQuestion(QMessageBox::StandardButton button);

    void whenADialogOpens(const std::function<void(QWidget*)>& answer);

    /// Places in the Qt Quick editor that is showing, by an item's object name.
    QPoint centreOf(const QString& item);
    QPoint topOf(const QString& item);
    void clickItem(const QString& item, Qt::KeyboardModifiers modifiers = {});
    void drag(QPoint from, QPoint to);
    /// A value in one of that editor's row models.
    QString shown(const char* rows, int row, const char* role);
    /// Presses Ctrl+Z once, and tells whether the project is then as it was opened.
    bool undoesToTheSample();

private:
    QQuickItem* quickItem(const QString& name);

    Sandbox sandbox_;
    std::unique_ptr<editor::ui::MainWindow> window_;
};

} // namespace playbench::tests
