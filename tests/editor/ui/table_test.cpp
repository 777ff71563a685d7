#include "tests/editor/ui/editor.h"
#include "tests/support/suite.h"

#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QTableView>

namespace playbench::tests {
namespace {

QClipboard& clipboard() {
    return *QGuiApplication::clipboard();
}

void selectRange(Editor& editor, int top, const QString& left, int bottom, const QString& right) {
    editor.clickCell(top, left);
    editor.clickCell(bottom, right, Qt::ShiftModifier);
}

std::string ofWaves(Editor& editor, const std::string& field, int count) {
    Json values = Json::array();
    for (int wave = 0; wave < count; ++wave) {
        values.push_back(
            editor.value("wave_tables/main", "/waves/" + std::to_string(wave) + "/" + field));
    }
    return values.dump();
}

QString headings(Editor& editor, Qt::Orientation orientation) {
    const QAbstractItemModel* model = editor.find<QTableView>("table")->model();
    QStringList names;
    while (names.size() <
           (orientation == Qt::Vertical ? model->rowCount() : model->columnCount())) {
        names += model->headerData(static_cast<int>(names.size()), orientation).toString();
    }
    return names.join(' ');
}

class TableTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void arithmeticAndValuesGoToEverySelectedCellInOneStep() {
        Editor editor;
        selectRange(editor, 0, "Interval (s)", 2, "Group size");
        Editor::typeAndEnter("*1.1");
        QCOMPARE(ofWaves(editor, "spawn_interval", 4), "[2.75,2.475,2.2,1.85]");
        QCOMPARE(ofWaves(editor, "group_size", 4), "[2,3,4,4]");
        Editor::typeAndEnter("+5");
        QCOMPARE(ofWaves(editor, "group_size", 4), "[7,8,9,4]");
        Editor::typeAndEnter("3");
        QCOMPARE(ofWaves(editor, "spawn_interval", 4), "[3,3,3,1.85]");
        QCOMPARE(editor.document().undoStack().count(), 3);
        editor.select("enemies/walker");
        editor.typeInCell(6, "Max health", "+5");
        QCOMPARE(editor.value("enemies/walker", "/max_health"), Json("20 + 8 * wave"));
    }

    void cellsAreCopiedAndPastedAsASpreadsheetHasThem() {
        Editor editor;
        selectRange(editor, 1, "Enemy weights", 2, "Interval (s)");
        QTest::keyClick(Editor::focus(), Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(clipboard().text(), "walker: 1\t2.25\nrunner: 3, walker: 7\t2\n");
        editor.clickCell(19, "Enemy weights");
        QTest::keyClick(Editor::focus(), Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(editor.value("wave_tables/main", "/waves/19/spawn_interval"), Json(2.25));
        QCOMPARE(editor.value("wave_tables/main", "/waves/20/enemy_weights"),
                 (Json{{"runner", 3}, {"walker", 7}}));
        QVERIFY(editor.undoesToTheSample());

        clipboard().setText("15%\r\n");
        selectRange(editor, 0, "Elite chance (0 to 1)", 2, "Elite chance (0 to 1)");
        editor.trigger("paste");
        QCOMPARE(ofWaves(editor, "elite_chance", 4), "[0.15,0.15,0.15,0.01]");
        clipboard().setText("0.5\nlots\n0.5\n");
        editor.trigger("paste");
        QCOMPARE(ofWaves(editor, "elite_chance", 1), "[0.15]");
    }

    void cellsWithHeadersAndIdsArePastedById() {
        Editor editor;
        editor.select("enemies/walker");
        editor.clickCell(6, "Name");
        editor.trigger("copyWithHeaders");
        QCOMPARE(clipboard().text(), "id\tname\nwalker\tWalker\n");
        clipboard().setText("id\tname\textends\ntank\t\"Two\nlines\"\t\nimp\t'=Imp\twalker\n");
        editor.trigger("paste");
        QCOMPARE(editor.value("enemies/tank", "/name"), Json("Two\nlines"));
        QCOMPARE(editor.value("enemies/imp", "/name"), Json("=Imp"));
    }

    void fillRepeatsContinuesOrEvensOut() {
        Editor editor;
        selectRange(editor, 0, "Max alive", 3, "Max alive");
        QTest::keyClick(Editor::focus(), Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(ofWaves(editor, "max_alive", 4), "[25,25,25,25]");
        selectRange(editor, 0, "Interval (s)", 4, "Interval (s)");
        editor.trigger("fillSeries");
        QCOMPARE(ofWaves(editor, "spawn_interval", 5), "[2.5,2.25,2,1.75,1.5]");
        editor.typeInCell(3, "Max alive", "100");
        selectRange(editor, 0, "Max alive", 3, "Max alive");
        editor.trigger("fillBetween");
        QCOMPARE(ofWaves(editor, "max_alive", 4), "[25,50,75,100]");
    }

    void sortingAndFilteringChangeOnlyTheViewAndEditsReachTheRowsShown() {
        Editor editor;
        editor.select("enemies/walker");
        editor.clickCell(0, "Max health");
        editor.trigger("sortDescending");
        QCOMPARE(headings(editor, Qt::Vertical), "boss spawner tank charger walker ranged runner");
        auto* filter = editor.find<QLineEdit>("filter");
        filter->setText("chase max_health < 100");
        QTRY_COMPARE(headings(editor, Qt::Vertical), "tank walker runner");
        QVERIFY(!editor.document().isModified());
        selectRange(editor, 0, "Scale", 1, "Scale");
        Editor::typeAndEnter("3");
        QCOMPARE(editor.value("enemies/walker", "/scale"), Json(3));
        QCOMPARE(editor.value("enemies/charger", "/scale"), Json(1.1));
    }

    void columnsAreExpandedHiddenAndShadedAndStaySo() {
        Editor editor;
        editor.clickCell(0, "Enemy weights");
        editor.trigger("expandColumns");
        editor.typeInCell(0, "Enemy weights › tank", "2");
        QCOMPARE(editor.value("wave_tables/main", "/waves/0/enemy_weights"),
                 (Json{{"tank", 2}, {"walker", 1}}));
        editor.clickCell(0, "Hazards");
        editor.trigger("hideColumns");
        editor.clickCell(0, "Group size");
        editor.trigger("colorScale");
        editor.select("enemies/walker");
        editor.select("wave_tables/main", "/waves/0/group_size");
        QVERIFY(!headings(editor, Qt::Horizontal).contains("Hazards"));
        const QModelIndex first = editor.find<QTableView>("table")->currentIndex();
        const auto shadeOf = [&](int row) {
            return first.siblingAtRow(row).data(Qt::BackgroundRole).value<QColor>().alpha();
        };
        QVERIFY(shadeOf(0) < shadeOf(10) && shadeOf(10) < shadeOf(19));
        editor.trigger("showColumns");
        QVERIFY(headings(editor, Qt::Horizontal).contains("Hazards"));
    }

    void theInspectorEditsAllSelectedRecords() {
        Editor editor;
        editor.select("enemies/walker");
        selectRange(editor, 5, "Name", 6, "Name");
        QCOMPARE(editor.inRow<QLineEdit>("/scale", "editor")->placeholderText(), "Several values");
        QCOMPARE(editor.inRow<QLineEdit>("/radius", "editor")->text(), "14");
        editor.typeInForm("/scale", "2.5");
        editor.click("/tags", "add");
        for (const char* record : {"enemies/tank", "enemies/walker"}) {
            QCOMPARE(editor.value(record, "/scale"), Json(2.5));
            QCOMPARE(editor.value(record, "/tags").size(), 1U);
        }
        QCOMPARE(editor.document().undoStack().count(), 2);
    }

    void severalWavesAreDeletedTogether() {
        Editor editor;
        editor.clickCell(0, "Group size");
        editor.clickCell(2, "Group size", Qt::ControlModifier);
        editor.trigger("delete");
        QCOMPARE(ofWaves(editor, "spawn_interval", 2), "[2.25,1.85]");
        QVERIFY(editor.undoesToTheSample());
    }
};

const Suite<TableTest> tableSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "table_test.moc"
