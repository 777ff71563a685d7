#include "tests/editor/ui/editor.h"

#include "editor/ui/base/look/theme.h"
#include "editor/ui/shell/project_actions.h"
#include "editor/ui/widgets/quick/row_model.h"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QLineEdit>
#include <QQuickItem>
#include <QQuickWidget>
#include <QSettings>
#include <QTabBar>
#include <QTableView>
#include <QTest>
#include <QTimer>

namespace playbench::tests {

Editor::Editor(const std::string& sample, const editor::ui::Feature& features) : sandbox_(sample) {
    QSettings().clear();
    editor::ui::applySavedTheme();
    window_ = std::make_unique<editor::ui::MainWindow>(features);
    window_->resize(1600, 960);
    reopen();
    window_->show();
    if (!QTest::qWaitForWindowActive(window_.get())) {
        qFatal("The window did not open.");
    }
}

const sim::World& Editor::world() {
    return sim::worldOf(playtestPanel().playtest().game()->simulation());
}

Json Editor::value(const std::string& record, const std::string& pointer) {
    const Json* value = document().authored({editor::RecordKey::parse(record), pointer});
    return value != nullptr ? *value : Json();
}

QWidget* Editor::focus() {
    return QApplication::focusWidget();
}

void Editor::reopen() {
    must(window_->projects().load(QString::fromStdString(sandbox_.path().string())));
}

void Editor::select(const std::string& record, const std::string& pointer) {
    document().select({editor::RecordKey::parse(record), pointer});
    QCoreApplication::processEvents();
}

void Editor::trigger(const QString& action) {
    find<QAction>(action)->trigger();
    QCoreApplication::processEvents();
}

void Editor::clickCell(int row, const QString& column, Qt::KeyboardModifiers modifiers) {
    if (auto* tabs = find<QTabBar>("views"); tabs->isVisible()) {
        QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(1).center());
    }
    QCoreApplication::processEvents();
    auto* table = find<QTableView>("table");
    QModelIndex cell;
    for (int index = 0; index < table->model()->columnCount(); ++index) {
        if (table->model()->headerData(index, Qt::Horizontal) == column) {
            cell = table->model()->index(row, index);
        }
    }
    if (!cell.isValid()) {
        qFatal("The table has no row %d under '%s'.", row, qPrintable(column));
    }
    table->scrollTo(cell);
    QTest::mouseClick(table->viewport(), Qt::LeftButton, modifiers,
                      table->visualRect(cell).center());
}

void Editor::typeAndEnter(const QString& text) {
    for (const QChar character : text) {
        QTest::keyClicks(focus(), character);
    }
    QTest::keyClick(focus(), Qt::Key_Return);
    QCoreApplication::processEvents();
}

void Editor::typeInCell(int row, const QString& column, const QString& text) {
    clickCell(row, column);
    typeAndEnter(text);
}

void Editor::typeInForm(const QString& pointer, const QString& text) {
    auto* line = inRow<QLineEdit>(pointer, "editor");
    if (QWidget* popup = QApplication::activePopupWidget()) {
        popup->close();
    }
    line->setFocus();
    line->selectAll();
    QTest::keyClicks(line, text);
}

void Editor::click(const QString& pointer, const QString& button) {
    QTest::mouseClick(inRow<QAbstractButton>(pointer, button), Qt::LeftButton);
    QCoreApplication::processEvents();
}

void Editor::answerFileDialog(const std::string& nameInSandbox) {
    answerPrompt(QString::fromStdString(sandbox_.path(nameInSandbox).string()));
}

void Editor::answerPrompt(const QString& text) {
    whenADialogOpens([text](QWidget* dialog) {
        auto* line = dialog->findChild<QLineEdit*>();
        line->setText(text);
        QTest::keyClick(line, Qt::Key_Return);
    });
}

void Editor::answerQuestion(QMessageBox::StandardButton button) {
    whenADialogOpens(
        [button](QWidget* dialog) { qobject_cast<QMessageBox*>(dialog)->button(button)->click(); });
}

QPoint Editor::centreOf(const QString& item) {
    const QQuickItem* found = quickItem(item);
    return found->mapToScene(found->boundingRect().center()).toPoint();
}

QPoint Editor::topOf(const QString& item) {
    const QQuickItem* found = quickItem(item);
    return found->mapToScene({found->width() / 2, 8}).toPoint();
}

void Editor::clickItem(const QString& item, Qt::KeyboardModifiers modifiers) {
    QTest::mouseClick(find<QWidget>("quickHost"), Qt::LeftButton, modifiers, topOf(item));
    QTest::qWait(20);
}

void Editor::drag(QPoint from, QPoint to) {
    auto* host = find<QWidget>("quickHost");
    QTest::mousePress(host, Qt::LeftButton, {}, from);
    for (int step = 1; step <= 4; ++step) {
        QTest::mouseMove(host, from + (to - from) * step / 4);
        QTest::qWait(10);
    }
    QTest::mouseRelease(host, Qt::LeftButton, {}, to);
    QTest::qWait(20);
}

QString Editor::shown(const char* rows, int row, const char* role) {
    QTest::qWait(20);
    const auto pages = find<QQuickWidget>("quickHost")->rootObject()->childItems();
    const QQuickItem* page = *std::ranges::find_if(pages, &QQuickItem::isVisible);
    const auto* model =
        page->property("editor").value<QObject*>()->property(rows).value<editor::ui::RowModel*>();
    return model->value(row, role).toString();
}

bool Editor::undoesToTheSample() {
    const bool wasModified = document().isModified();
    QTest::keyClick(window_.get(), Qt::Key_Z, Qt::ControlModifier);
    QTest::qWait(20);
    return wasModified && !document().isModified();
}

QQuickItem* Editor::quickItem(const QString& name) {
    QTest::qWait(20);
    QList<QQuickItem*> pending = {find<QQuickWidget>("quickHost")->rootObject()};
    while (!pending.empty()) {
        QQuickItem* item = pending.takeLast();
        if (item->isVisible() && item->objectName() == name) {
            return item;
        }
        pending += item->childItems();
    }
    qFatal("The editor shows no '%s'.", qPrintable(name));
}

void Editor::whenADialogOpens(const std::function<void(QWidget*)>& answer) {
    QTimer::singleShot(10, window_.get(), [this, answer] {
        QWidget* dialog = QApplication::activeModalWidget();
        dialog != nullptr ? answer(dialog) : whenADialogOpens(answer);
    });
}

} // namespace playbench::tests
