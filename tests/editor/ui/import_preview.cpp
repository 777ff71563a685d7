#include "tests/editor/ui/import_preview.h"

#include "editor/ui/features/importing/tables/source_model.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QTableView>
#include <QTest>
#include <QTreeWidget>

namespace playbench::tests {
namespace {

void addLinesBelow(const QAbstractItemModel& model, const QModelIndex& parent, bool isTree,
                   QStringList& lines) {
    for (int row = 0; row < model.rowCount(parent); ++row) {
        QStringList cells;
        for (int column = 0; column < model.columnCount(parent); ++column) {
            cells.append(model.index(row, column, parent).data().toString());
        }
        lines.append(cells.join(" | "));
        if (isTree) {
            addLinesBelow(model, model.index(row, 0, parent), true, lines);
        }
    }
}

} // namespace

void waitForPreview(QWidget* dialog) {
    constexpr int patience = 120'000;
    const auto* preview = qobject_cast<editor::ui::ImportDialog*>(dialog);
    if (preview == nullptr || !QTest::qWaitFor([&] { return !preview->isBusy(); }, patience)) {
        qFatal("The preview did not come.");
    }
}

void importThroughTheMenu(Editor& editor, const std::string& nameInSandbox,
                          const std::function<void(QWidget*)>& answer) {
    editor.whenADialogOpens([&](QWidget* files) {
        editor.whenADialogOpens([&](QWidget* dialog) {
            waitForPreview(dialog);
            answer(dialog);
        });
        auto* line = files->findChild<QLineEdit*>();
        line->setText(QString::fromStdString(editor.sandbox().path(nameInSandbox)));
        QTest::keyClick(line, Qt::Key_Return);
    });
    editor.trigger("import");
}

ImportPreview::ImportPreview(Editor& editor, const std::string& nameInSandbox)
    : editor_(editor),
      dialog_(&editor.window(), editor.document(), editor.sandbox().path(nameInSandbox)) {
    dialog_.setModal(true);
    dialog_.show();
    if (!QTest::qWaitForWindowActive(&dialog_)) {
        qFatal("The dialog did not open.");
    }
    waitForPreview(&dialog_);
}

QString ImportPreview::textOf(const QString& label) {
    return find<QLabel>(label)->text();
}

QStringList ImportPreview::linesOf(const QString& view) {
    const auto* found = find<QAbstractItemView>(view);
    QStringList lines;
    addLinesBelow(*found->model(), {}, qobject_cast<const QTreeView*>(found) != nullptr, lines);
    return lines;
}

QModelIndex ImportPreview::cell(const std::string& name) {
    const editor::CellRange place = *editor::CellRange::parse(name + ":" + name);
    return find<QTableView>("sheet")->model()->index(static_cast<int>(place.top),
                                                     static_cast<int>(place.left));
}

QString ImportPreview::partsOfRow(int number) {
    const QAbstractItemModel& model = *find<QTableView>("sheet")->model();
    QString letters;
    for (int column = 0; column < model.columnCount(); ++column) {
        const QModelIndex one = model.index(number - 1, column);
        letters += QString("VHSO").at(one.data(editor::ui::SourceModel::partRole).toInt());
    }
    return letters;
}

void ImportPreview::click(const QString& button) {
    find<QAbstractButton>(button)->click();
    waitForPreview(&dialog_);
}

void ImportPreview::choose(const QString& comboBox, const QString& text) {
    auto* box = find<QComboBox>(comboBox);
    if (box->findText(text) < 0) {
        qFatal("'%s' does not offer '%s'.", qPrintable(comboBox), qPrintable(text));
    }
    box->setCurrentIndex(box->findText(text));
    Q_EMIT box->activated(box->currentIndex());
    waitForPreview(&dialog_);
}

void ImportPreview::enter(const QString& name, const QString& text) {
    auto* control = find<QWidget>(name);
    control->setFocus();
    QTest::keyClick(control, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(control, Qt::Key_Delete);
    QTest::keyClicks(control, text);
    QTest::keyClick(control, Qt::Key_Return);
    waitForPreview(&dialog_);
}

void ImportPreview::chooseTable(int row) {
    auto* tables = find<QTreeWidget>("tables");
    tables->setCurrentItem(tables->topLevelItem(row));
}

void ImportPreview::mark(const std::string& firstCell, const std::string& lastCell) {
    auto* grid = find<QTableView>("sheet");
    const QModelIndex first = cell(firstCell);
    const QModelIndex last = cell(lastCell);
    grid->setFocus();
    QTest::mouseClick(grid->viewport(), Qt::LeftButton, {}, grid->visualRect(first).center());
    for (int row = first.row(); row < last.row(); ++row) {
        QTest::keyClick(grid, Qt::Key_Down, Qt::ShiftModifier);
    }
    for (int column = first.column(); column < last.column(); ++column) {
        QTest::keyClick(grid, Qt::Key_Right, Qt::ShiftModifier);
    }
    click("markTable");
}

bool ImportPreview::proceed() {
    dialog_.proceedButton()->click();
    return !dialog_.isVisible();
}

} // namespace playbench::tests
