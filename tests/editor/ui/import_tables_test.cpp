#include "editor/project/store/link_files.h"
#include "editor/ui/features/importing/tables/table_choices.h"
#include "tests/editor/ui/import_preview.h"
#include "tests/support/suite.h"
#include "tests/support/workbooks.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QProgressBar>
#include <QTableView>
#include <QThreadPool>
#include <QTreeWidget>

namespace playbench::tests {
namespace {

class ImportTablesTest : public QObject {
    Q_OBJECT

    static std::string gameBook() {
        return xlsxOf({{"Enemies", R"([["Monsters of the first act"], [],
                            ["id", "max_health", "gold_chance"],
                            ["walker", 77, {"percent": 0.125}], ["rat", 3]])"},
                       {"Arms", R"([["id", "damage"], ["sling", 4]])"},
                       {"Weapons", R"([["id", "damage"], ["club", 9]])"}});
    }

    static std::string manyEnemies(int count) {
        std::string text = "id,name,max_health\n";
        for (int number = 1; number <= count; ++number) {
            text += QString("rat_%1,Rat,%1\n").arg(number).toStdString();
        }
        return text;
    }

    static void clickProblem(ImportPreview& preview, int row) {
        auto* problems = preview.find<QListWidget>("messages");
        QTest::mouseClick(problems->viewport(), Qt::LeftButton, {},
                          problems->visualItemRect(problems->item(row)).center());
    }

private Q_SLOTS:
    void aWorkbooksSheetsAreTickedAndTypedAndComeInAsOneStep() {
        Editor editor;
        editor.sandbox().write("game.xlsx", gameBook());
        const Json health = editor.value("enemies/walker", "/max_health");
        ImportPreview preview(editor, "game.xlsx");
        preview.click("fillRequired");
        QCOMPARE(preview.linesOf("tables"),
                 QStringList({"Enemies | enemies", "Arms | Left out", "Weapons | weapons"}));
        QCOMPARE(preview.partsOfRow(3), "HHH");
        QCOMPARE(preview.partsOfRow(4), "VVV");
        QVERIFY(preview.partsOfRow(1)[0] == 'S' || preview.partsOfRow(1)[0] == 'O');
        QCOMPARE(preview.cell("C4").data().toString(), "12.5%");
        QCOMPARE(preview.linesOf("changeList").value(0), "enemies/walker");
        QCOMPARE(preview.linesOf("changeList").filter("→ 77").size(), 1);

        preview.chooseTable(1);
        QCOMPARE(preview.cell("A2").data().toString(), "sling");
        preview.choose("type", "weapons");
        preview.chooseTable(2);
        QTest::keyClick(preview.find<QWidget>("tables"), Qt::Key_Space);
        waitForPreview(&preview.dialog());
        QCOMPARE(preview.linesOf("tables"),
                 QStringList({"Enemies | enemies", "Arms | weapons", "Weapons | Left out"}));
        QCOMPARE(preview.textOf("summary"), "2 tables: 2 created, 1 updated, 0 unchanged");
        QCOMPARE(editor.value("enemies/walker", "/max_health"), health);

        QVERIFY(preview.proceed());
        QCOMPARE(editor.value("enemies/walker", "/gold_chance"), Json(0.125));
        QCOMPARE(editor.value("weapons/sling", "/damage"), Json(4));
        QVERIFY(editor.document().project().find({"weapons", "club"}) == nullptr);
        QCOMPARE(editor.document().undoStack().count(), 1);
        editor.document().undoStack().undo();
        QVERIFY(!editor.document().isModified());
    }

    void aProblemLeadsToItsCellOnAnotherSheet() {
        Editor editor;
        editor.sandbox().write(
            "game.xlsx",
            xlsxOf({{"Weapons", R"([["id", "damage"], ["nova", 9]])"},
                    {"Enemies", R"([["id", "radius"], ["walker", 3], ["tank", "wide"]])"}}));
        ImportPreview preview(editor, "game.xlsx");
        QVERIFY(!preview.canImport());
        QCOMPARE(preview.textOf("objection"), "The file has 1 error.");
        clickProblem(preview, 0);
        const QModelIndex cell = preview.find<QTableView>("sheet")->currentIndex();
        QCOMPARE(cell.data().toString(), "wide");
        QVERIFY(cell.data(Qt::DecorationRole).isValid());
        QVERIFY(!preview.cell("B2").data(Qt::DecorationRole).isValid());
        QCOMPARE(preview.find<QComboBox>("type")->currentText(), "enemies");
    }

    void aProblemInJsonLeadsToItsEntry() {
        Editor editor;
        editor.sandbox().write("enemies.jsonl", "{\"id\": \"walker\", \"radius\": 3}\n"
                                                "{\"id\": \"tank\", \"radius\": \"wide\"}\n");
        ImportPreview preview(editor, "enemies.jsonl");
        clickProblem(preview, 0);
        QCOMPARE(preview.find<QTableView>("sheet")->currentIndex().data().toString(), "wide");
        QVERIFY(!preview.find<QWidget>("markTable")->isVisible());
        QVERIFY(!preview.find<QWidget>("delimiter")->isVisible());
    }

    void tablesThatTouchAreMarkedAndOneIsTurned() {
        Editor editor;
        editor.sandbox().write("design.csv", "id,max_health,id,club,sling\n"
                                             "rat,3,damage,9,4\n"
                                             "imp2,5,,,\n");
        ImportPreview preview(editor, "design.csv");
        preview.click("fillRequired");
        preview.mark("A1", "B3");
        preview.choose("type", "enemies");
        QCOMPARE(preview.partsOfRow(1), "HHOOO");
        preview.mark("C1", "E2");
        preview.choose("records", "In columns");
        preview.choose("type", "weapons");
        QCOMPARE(preview.linesOf("tables"), QStringList({"A1:B | enemies", "C1:E2 | weapons"}));
        QCOMPARE(preview.partsOfRow(2), "VVHVV");
        QCOMPARE(preview.partsOfRow(3), "VVOOO");
        QVERIFY(preview.proceed());
        QCOMPARE(editor.value("enemies/imp2", "/max_health"), Json(5));
        QCOMPARE(editor.value("weapons/sling", "/damage"), Json(4));
    }

    void aTransposedSheetAndStackedTablesAreRecognised() {
        Editor editor;
        editor.sandbox().write("enemies.csv", "id,rat,imp2\nmax_health,3,5\nmove_speed,40,50\n");
        editor.sandbox().write("all.csv", "Enemies\nid,max_health\nrat,3\n\n"
                                          "Weapons\nid,damage\nclub,9\n");
        {
            ImportPreview turned(editor, "enemies.csv");
            QCOMPARE(turned.find<QComboBox>("records")->currentText(), "Automatic: in columns");
            QCOMPARE(turned.partsOfRow(2), "HVV");
        }
        ImportPreview stacked(editor, "all.csv");
        stacked.click("fillRequired");
        QCOMPARE(stacked.textOf("summary"), "2 tables: 2 created, 0 updated, 0 unchanged");
        const QStringList found = stacked.linesOf("tables");
        stacked.mark("A1", "B7");
        QCOMPARE(stacked.linesOf("tables").size(), 1);
        stacked.enter("range", "");
        QCOMPARE(stacked.linesOf("tables"), found);
    }

    void aMarkReplacesOnlyTheTablesThatItOverlaps() {
        editor::ui::TableChoices choices;
        for (const auto& [sheet, range] :
             {std::pair{"a", "A1:B2"}, {"a", "A5:B6"}, {"a", "A9:B"}, {"b", ""}}) {
            choices.tables.push_back({.mapping = {.table = sheet, .range = range}});
        }
        QCOMPARE(choices.mark("a", *editor::CellRange::parse("B6:C7")), 1U);
        QCOMPARE(choices.mark("a", *editor::CellRange::parse("D20:E21")), 3U);
        std::string places;
        for (const auto& entry : choices.tables) {
            places.append(entry.mapping.table).append(entry.mapping.range).append(" ");
        }
        QCOMPARE(places, std::string("aA1:B2 aB6:C7 aA9:B aD20:E21 b "));
    }

    void aSavedMappingBringsBackTicksTypesAndFields() {
        Editor editor;
        editor.sandbox().write("game.xlsx", gameBook());
        QStringList tables;
        {
            ImportPreview first(editor, "game.xlsx");
            first.click("fillRequired");
            first.choose("field:gold_chance", "chest_chance");
            first.chooseTable(1);
            first.enter("type", "slings");
            tables = first.linesOf("tables");
            editor.answerFileDialog("mine.json");
            first.click("saveMapping");
        }
        ImportPreview second(editor, "game.xlsx");
        editor.answerFileDialog("mine.json");
        second.click("loadMapping");
        QCOMPARE(second.linesOf("tables"), tables);
        QCOMPARE(tables[1], "Arms | slings (new)");
        QVERIFY(second.proceed());
        QCOMPARE(editor.value("enemies/walker", "/chest_chance"), Json(0.125));
        QCOMPARE(editor.value("slings/sling", "/damage"), Json(4));
    }

    void aSavedMappingFindsTablesAgainThatHaveGrown() {
        Editor editor;
        const std::string weapons = "\nArms\nid,damage\nnova,9\n";
        editor.sandbox().write("all.csv", "Foes\nid,max_health\nwalker,3\n" + weapons);
        {
            ImportPreview first(editor, "all.csv");
            first.chooseTable(0);
            first.choose("type", "enemies");
            first.chooseTable(1);
            first.choose("type", "weapons");
            editor.answerFileDialog("mine.json");
            first.click("saveMapping");
        }
        editor.sandbox().write("all.csv",
                               "Foes\nid,max_health\nwalker,3\ntank,4\n" + weapons + "spit,2\n");
        ImportPreview second(editor, "all.csv");
        editor.answerFileDialog("mine.json");
        second.click("loadMapping");
        QCOMPARE(second.textOf("summary"), "2 tables: 0 created, 4 updated, 0 unchanged");
    }

    void aMappingOfOnlyHeadersAndFieldsLoads() {
        Editor editor;
        editor.sandbox().write("enemies.csv", "id,toughness\nwalker,3\n");
        editor.sandbox().write("mine.json", R"({"toughness": "max_health"})");
        ImportPreview preview(editor, "enemies.csv");
        editor.answerFileDialog("mine.json");
        preview.click("loadMapping");
        QVERIFY(preview.proceed());
        QCOMPARE(editor.value("enemies/walker", "/max_health"), Json(3));
    }

    void anotherEncodingReadsTheFileAgain() {
        Editor editor;
        editor.sandbox().write("enemies.csv", "id,name\nwalker,Rat\xE9\n");
        ImportPreview preview(editor, "enemies.csv");
        QVERIFY(!preview.canImport());
        QVERIFY(preview.textOf("objection").contains("“Encoding”"));
        preview.choose("encoding", "windows-1252");
        QCOMPARE(preview.cell("B2").data().toString(), "Raté");
        QVERIFY(preview.proceed());
        QCOMPARE(editor.value("enemies/walker", "/name"), Json("Raté"));
    }

    void aFileThatChangesNothingCanStillBeLinked() {
        Editor editor;
        editor.sandbox().write("enemies.csv", "id\nwalker\n");
        ImportPreview preview(editor, "enemies.csv");
        QVERIFY(!preview.canImport());
        preview.click("keepLinked");
        QVERIFY(preview.proceed());
        QCOMPARE(editor.document().project().records(editor::linkFolder).size(), 1U);
        editor.document().undoStack().undo();
        QVERIFY(editor.document().project().records(editor::linkFolder).empty());
    }

    void translationsArePreviewed() {
        Editor editor;
        editor.sandbox().write("de.po", "msgid \"\"\nmsgstr \"Language: de\\n\"\n\n"
                                        "msgctxt \"enemies.walker.name\"\nmsgid \"Walker\"\n"
                                        "msgstr \"Geher\"\n");
        ImportPreview preview(editor, "de.po");
        QVERIFY(preview.linesOf("changeList").contains("enemies.walker.name: Geher"));
        QVERIFY(!preview.find<QWidget>("sheet")->isVisible());
        QVERIFY(preview.proceed());
        PLAYBENCH_CONTAINS(editor.value("languages/de", "").dump(), "Geher");
    }

    void aPlanForAProjectThatHasChangedIsMadeAgain() {
        Editor editor;
        editor.sandbox().write("enemies.csv", "id,max_health\nwalker,77\n");
        ImportPreview preview(editor, "enemies.csv");
        const Project& project = editor.document().project();
        editor.document().apply(editor::ChangeSet{
            "edit", patchesBetween(project, with(project, "enemies/walker/max_health", "55"))});
        preview.dialog().accept();
        QCOMPARE(editor.value("enemies/walker", "/max_health"), Json(55));
        waitForPreview(&preview.dialog());
        QCOMPARE(preview.linesOf("changeList").filter("55 → 77").size(), 1);
        QVERIFY(preview.proceed());
        QCOMPARE(editor.value("enemies/walker", "/max_health"), Json(77));
    }

    void aLongListOfChangesPutsUpdatesFirstAndCanBeSearched() {
        Editor editor;
        editor.sandbox().write("enemies.csv", manyEnemies(700) + "walker,Walker,77\n");
        ImportPreview preview(editor, "enemies.csv");
        QCOMPARE(preview.linesOf("changeList").value(0), "enemies/walker");
        QVERIFY(preview.linesOf("changeList").endsWith("and 201 more"));
        preview.find<QLineEdit>("findChange")->setText("rat_699");
        QCOMPARE(preview.linesOf("changeList").value(0), "enemies/rat_699");
    }

    void newerWorkCancelsTheOlderWhoseResultIsNeverTaken() {
        editor::ui::ImportJob job;
        std::vector<int> taken;
        const auto take = [&](Result<int> result) { taken.push_back(*result); };
        job.start<int>(
            [](const editor::Progress& progress) {
                while (progress.report("Waiting", 1, 2)) {
                    QThread::msleep(1);
                }
                return 1;
            },
            take);
        QTRY_COMPARE(job.progress().share(), 0.5);
        job.start<int>([](const editor::Progress& /*progress*/) { return 2; }, take);
        QTRY_VERIFY(!job.isBusy());
        QVERIFY(QThreadPool::globalInstance()->waitForDone(60'000));
        QCoreApplication::processEvents();
        QCOMPARE(taken, std::vector{2});
    }

    void cancellingALongFileMidwayLeavesTheProjectAlone() {
        Editor editor;
        editor.sandbox().write("enemies.csv", manyEnemies(150'000));
        {
            editor::ui::ImportDialog dialog(&editor.window(), editor.document(),
                                            editor.sandbox().path("enemies.csv"));
            dialog.show();
            QTRY_VERIFY_WITH_TIMEOUT(editor.find<QProgressBar>("progress", &dialog)->isVisible(),
                                     60'000);
            QVERIFY(!dialog.proceedButton()->isEnabled());
            QTest::keyClick(&dialog, Qt::Key_Escape);
            QVERIFY(!dialog.isVisible());
        }
        QVERIFY(QThreadPool::globalInstance()->waitForDone(120'000));
        QCoreApplication::processEvents();
        QVERIFY(!editor.document().isModified());
    }

    void markupInNamesAndCellsStaysText() {
        Editor editor;
        editor.sandbox().write("game.xlsx",
                               xlsxOf({{"<b>A&B", R"([["id", "<i>name"], ["rat", "<h1>Rat"]])"}}));
        ImportPreview preview(editor, "game.xlsx");
        preview.enter("type", "<u>x");
        QVERIFY(!preview.textOf("objection").isEmpty());
        for (const QLabel* label : preview.dialog().findChildren<QLabel*>()) {
            QCOMPARE(label->textFormat(), Qt::PlainText);
        }
        preview.choose("type", "enemies");
        QVERIFY(preview.cell("B2").data(Qt::ToolTipRole).toString().contains("&lt;h1&gt;Rat"));
        QVERIFY(preview.find<QTreeWidget>("tables")->topLevelItem(0)->toolTip(0).contains(
            "&lt;b&gt;A&amp;B"));
        QVERIFY(preview.find<QTreeWidget>("columns")->topLevelItem(1)->toolTip(0).contains(
            "&lt;i&gt;name"));
    }

    void theKeyboardReachesEveryPartAndChoosesAField() {
        Editor editor;
        editor.sandbox().write("enemies.csv", "id,max_health\nwalker,3\n");
        ImportPreview preview(editor, "enemies.csv");
        QStringList reached;
        for (int step = 0; step < 17; ++step) {
            reached.append(Editor::focus()->objectName());
            QTest::keyClick(Editor::focus(), Qt::Key_Tab);
        }
        QCOMPARE(reached.join(' '), "tables encoding delimiter decimal createMissing fillRequired "
                                    "clearBlanks keepLinked type range records headerRow skipRows "
                                    "sheet columns changeList messages");
        auto* columns = preview.find<QTreeWidget>("columns");
        columns->setFocus();
        columns->setCurrentItem(columns->topLevelItem(1));
        QTest::keyClick(columns, Qt::Key_Space);
        QAbstractItemView* fields = preview.find<QComboBox>("field:max_health")->view();
        QVERIFY(fields->isVisible());
        QTest::keyClicks(fields, "xp_");
        QTest::keyClick(fields, Qt::Key_Return);
        waitForPreview(&preview.dialog());
        QVERIFY(preview.proceed());
        QCOMPARE(editor.value("enemies/walker", "/xp_value"), Json(3));
    }
};

const Suite<ImportTablesTest> importTablesSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "import_tables_test.moc"
