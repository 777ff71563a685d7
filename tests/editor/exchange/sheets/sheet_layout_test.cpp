#include "editor/exchange/sheets/layout.h"
#include "editor/exchange/sheets/reading/table_areas.h"
#include "editor/exchange/sheets/reading/worksheet_reader.h"
#include "tests/editor/exchange/sheets/small_game.h"

#include <rapidcheck.h>

namespace playbench::tests {
namespace {

class SheetLayoutTest : public QObject {
    Q_OBJECT

    static std::string tablesIn(const std::string& text) {
        std::string found;
        for (const editor::TableArea& table :
             findTables(must(editor::readDelimited("a.csv", text, {})))) {
            found.append(table.title).append("@").append(table.range.name()).append(" ");
        }
        return found;
    }

private Q_SLOTS:
    void rowsAroundTheRecordsNeverBecomeRecords_data() {
        QTest::addColumn<QString>("text");
        const auto row = [](const char* name, const QString& above, const QString& between,
                            const QString& below) {
            QTest::newRow(name) << "id,name,max_health\n" + above + "rat,Rat,20\n" + between +
                                       "bat,Bat,5\n" + below;
        };
        row("switched off", "#rat,Old rat,999\n", "// imp,Imp,3\n", "# bat,Old bat,1\n");
        row("a comment with commas and quotes", "// Weak, \"cheap\" ones, first, always\n", "", "");
        row("titles of sections", "Vermin,,\n", "\n== Fliers ==\n", "\nLast edited by Ann\n");
        row("a title that is also an id", "Rat,,\n", "", "");
        row("dividing lines", "---,---,---\n", "", "====\n");
        row("units", "(key),(text),hp\n", "", "");
        row("meanings and types", "Unique id,Shown name,Hit points\nstring,string,int\n", "", "");
        row("the header again", "", "ID,Name,Max_health\n", "");
        row("totals and an average", "", "Subtotal,,20\n", "Total,,25\nAverage,,12.5\n");
        row("a total that is out of date", "", "", "Total:,,31\n");
        row("a total without a label", "", "", ",,25\n");
        row("a total on top", "TOTAL,,25\n", "", "");
        row("other marks of comments", ";rat,Old rat,999\n", "-- bat,Old bat,1\n", "");
        row("a total that counts", "", "", "Total,2 enemies,25\n");
        row("summaries with names", "", "", "Average HP,,12.5\nMax HP,,20\nCount,,2\n");
        row("a footnote", "", "", "\nNote: for normal difficulty, see the wiki\n");
        row("details below", "", "", "\nLast updated,2024-01-02,\nAuthor,Sam,\n");
        row("a title with a remark", "", "Fliers,(from wave 3),\n", "");
        row("a setting below", "", "", "\nMultiplier,1.5\n");
        row("formulas that were filled down", "", "", ",,0\n,FALSE,0\n,,0\n");
        QTest::newRow("settings beside")
            << "id,name,max_health,,Growth,1.2\nrat,Rat,20,,Base,10\nbat,Bat,5\n,,,,Cap,99\n";
        QTest::newRow("the id in another column")
            << "name,id,max_health\nOld,#rat,9\nRat,rat,20\nBat,bat,5\n";
        QTest::newRow("details above")
            << "Author,Ann\nDate,today\n\nid,name,max_health\nrat,Rat,20\nbat,Bat,5\n";
        QTest::newRow("comments with another delimiter")
            << "id;name;max_health\n# a, b, c, d\n# e, f, g, h\n# i, j, k, "
               "l\nrat;Rat;20\nbat;Bat;5\n";
        QTest::newRow("groups above")
            << "Details,,Values\nid,name,max_health\nrat,Rat,20\nbat,Bat,5\n";
    }

    void rowsAroundTheRecordsNeverBecomeRecords() {
        const QFETCH(QString, text);
        for (const std::string type : {"enemies", "beasts"}) {
            const FileImport done(gameOfOneRat(), "a.csv", text.toStdString(),
                                  {.type = type, .clearBlanks = true});
            QCOMPARE(recordsAfter(done, type), ratAndBat());
            PLAYBENCH_CONTAINS(done.messages, " left out");
        }
    }

    void recordsThatOnlyLookLikeSuchRowsStay() {
        const auto idsOf = [](const std::string& text) {
            return csvInto("things", text).plan.created;
        };
        using Ids = std::vector<std::string>;
        QCOMPARE(idsOf("color,id\n#ff0000,red\n#00ff00,green\n"), (Ids{"red", "green"}));
        QCOMPARE(idsOf("id,name\n#001,A\n#002,B\n"), (Ids{"001", "002"}));
        QCOMPARE(idsOf("name,hp\nAnn,3\nMax,3\nTotal War,9\n"), (Ids{"Ann", "Max", "Total_War"}));
        QCOMPARE(idsOf("name,tier\nA,1\nB,3\nMax Potion,3\n"), (Ids{"A", "B", "Max_Potion"}));
        QCOMPARE(idsOf("level,xp\n1,10\n2,20\nMAX,0\n"), (Ids{"1", "2", "MAX"}));
        QCOMPARE(idsOf("name,hp\nEasy,1\nHard,3\n'Average,2\n"), (Ids{"Easy", "Hard", "Average"}));
        QCOMPARE(idsOf("color,cost\n#ff0000,1\nclear,0\n"), (Ids{"ff0000", "clear"}));
        QCOMPARE(idsOf("id,base,growth\nhp,10,2\nspeed,3,1\n"), (Ids{"hp", "speed"}));
        QCOMPARE(idsOf("key,value\nid,game1\nspeed,fast\n"), (Ids{"id", "speed"}));
        PLAYBENCH_CONTAINS(csvInto("things", "id,name,hp\n1,Rat,2\n2,-> Swamp,\n").messages,
                           "warning: Cell A3 (id): The row has next to nothing");
        const Project stats = csvInto("things", "id,hp\ntotal,1\n").project;
        QCOMPARE(csvInto("things", "id,hp\na,1\nb,2\ntotal,3\n", stats).at("things/total/hp"),
                 Json(3));
        QCOMPARE(idsOf("id,name\nmap,Map\nkey,Key\n"), (Ids{"map", "key"}));
        QCOMPARE(csvInto("enemies", "id,max_health\nrat,wave\n").at("enemies/rat/max_health"),
                 Json("wave"));
        PLAYBENCH_CONTAINS(csvInto("things", "name,id\n#1 Fan,fan\nRat,rat\n").messages,
                           "warning: Row 2 is left out: '#1 Fan' makes it a comment");
        QCOMPARE(csvInto("things", "name,id\n'#1 Fan,fan\n").at("things/fan/name"), Json("#1 Fan"));
    }

    void aRowThatMayBeASummaryIsNeverDroppedInSilence() {
        const FileImport horror =
            csvInto("things", "name,hp,xp\nImp,1,1\nOx,4,2\nTotal Horror,70,3\n");
        QCOMPARE(horror.at("things/Total_Horror/hp"), Json(70));
        PLAYBENCH_CONTAINS(horror.messages, "warning: Cell A4 (name): The row may sum up");
        QCOMPARE(
            csvInto("things", "name,tier\nA,1\nB,1\nTotal Recall,2\nC,2\n").plan.created.size(),
            4U);
        const FileImport waves =
            csvInto("wave_tables/main", "wave,duration,hazards\n1,5,1\n2,6,1\n,11,2\n");
        QCOMPARE(waves.at("wave_tables/main/waves").size(), 2U);
        PLAYBENCH_CONTAINS(waves.messages, "warning: Row 4 is left out");
        PLAYBENCH_CONTAINS(csvInto("things", "symbol,name\n.,Floor\n#,Wall\n").messages,
                           "warning: Row 3 is left out: '#' makes it a comment");
    }

    void aNotePastTheLastColumnDoesNotMakeItsRowTheHeader() {
        for (const std::string text :
             {"name,slot,price,\nSword,hand,3,\nAxe,hand,4,check this\nBow,back,5,\n",
              "name,slot,\nSword,hand,old\nAxe,hand,\nBow,back,\n",
              "name,price,,\nSword,3,a,b\nAxe,4,,\nBow,5,,\n"}) {
            QCOMPARE(csvInto("gear", text).plan.created,
                     (std::vector<std::string>{"Sword", "Axe", "Bow"}));
        }
    }

    void aSecondTableNeedsNoHeaderInCommon() {
        QCOMPARE(tablesIn("name,damage\nSword,10\nAxe,12\n\narmor,defense\nHelm,3\n"),
                 "@A1:B3 @A5:B6 ");
        QCOMPARE(tablesIn("id,name,slot\nhelm,Helm,head\n\nspell,title,element\nbolt,Bolt,fire\n"),
                 "@A1:C2 @A4:C5 ");
        PLAYBENCH_CONTAINS(
            csvInto("things", "Foe,HP,,Item,Price\nRat,1,,Axe,5\nBat,2,,,\n").messages,
            "warning: Column 'Item': It is read with the columns before the blank one");
        QCOMPARE(tablesIn("name,damage\nSword,10\nAxe,12\n\nWand,wave\nBow,3\n"), "");
    }

    void aTransposedSheetIsRecognised() {
        for (const std::string text :
             {"id,rat,bat\nname,Rat,Bat\nmax_health,20,5\n",
              "Monsters\n\nid,rat,bat\n# old,1,2\nname,Rat,Bat\nmax_health,20,5\n",
              "name,Rat,Bat\nid,rat,bat\nmax_health,20,5\n"}) {
            for (const std::string type : {"enemies", "beasts"}) {
                const FileImport done = csvInto(type, text);
                QCOMPARE(recordsAfter(done, type), ratAndBat());
                QVERIFY(done.plan.reading.isTransposed);
            }
        }
        QCOMPARE(recordsAfter(csvInto("enemies", ",rat,bat\nname,Rat,Bat\nmax_health,20,5\n"),
                              "enemies"),
                 ratAndBat());
        QCOMPARE(
            recordsAfter(
                csvInto("enemies", "id,rat,bat,Notes\nname,Rat,Bat,\nmax_health,20,5,too low?\n"),
                "enemies"),
            ratAndBat());
        QCOMPARE(
            csvInto("wave_tables/main", "wave,1,2\nduration,5,6\n").at("wave_tables/main/waves"),
            Json::parse(R"([{"duration": 5}, {"duration": 6}])"));
    }

    void aTransposedSheetListsItsTitlesAndCommentsAsSkipped() {
        const FileImport done = csvInto(
            "enemies", "Monsters\n\nid,rat,bat\n# old,1,2\nname,Rat,Bat\nmax_health,20,5\n");
        QCOMPARE(done.plan.reading.skippedRows, (std::vector<std::size_t>{0, 3}));
    }

    void aSheetThatMayBeTransposedIsRefusedUntilItIsMarked() {
        const std::string text = "id,rat,bat\nhp,5,6\nhome,Sewer,Cave\n";
        PLAYBENCH_CONTAINS(csvInto("pets", text).messages,
                           "error: Column 'id': The sheet may be transposed");
        for (const std::string other :
             {"id,rat,bat\nhp,9,5\nspeed,3,9\n", "Name,Rat,Bat\nHealth,9,5\nDamage,2,1\n",
              "name,Rat,Bat\nhome,Sewer,Cave\nfood,Cheese,Moths\n"}) {
            PLAYBENCH_CONTAINS(csvInto("pets", other).messages, "The sheet may be transposed");
        }
        QCOMPARE(FileImport(Project(), "a.csv", text, {.type = "pets", .records = "columns"})
                     .at("pets/bat/home"),
                 Json("Cave"));
        QCOMPARE(FileImport(Project(), "a.csv", text, {.type = "pets", .records = "rows"})
                     .at("pets/home/bat"),
                 Json("Cave"));
        PLAYBENCH_CONTAINS(
            FileImport(Project(), "a.csv", text, {.type = "pets", .records = "down"}).messages,
            "must be rows or columns");
    }

    void messagesAndTheReadingNameTheWorksheetsOwnCells() {
        const FileImport done(gameOfOneRat(), "a.csv",
                              "x\n,id,#old,rat\n,name,Old,Rat\n,radius,1,wide\n",
                              {.type = "enemies", .range = "B2:D", .records = "columns"});
        PLAYBENCH_CONTAINS(done.messages,
                           "a.csv:4:4: error: Cell D4 (radius): 'wide' is not a number");
        PLAYBENCH_CONTAINS(done.messages, "Column C is left out: a comment");
        QCOMPARE(done.plan.reading.range.name(), "B2:D4");
        QCOMPARE(done.plan.reading.headerLines, std::vector<std::size_t>{1});
        QCOMPARE(done.plan.reading.skippedLines, std::vector<std::size_t>{2});
    }

    void aRangeLeavesOutTheRestAndSaysWhenTheTableGoesOn() {
        const auto within = [](const std::string& range) {
            return FileImport(gameOfOneRat(), "a.csv",
                              "id,name,max_health,x\nrat,Rat,20,1\nbat,Bat,5\nimp,Imp,3\n",
                              {.type = "enemies", .range = range});
        };
        QCOMPARE(recordsAfter(within("A1:C3"), "enemies"), ratAndBat());
        PLAYBENCH_CONTAINS(within("A1:C3").messages, "warning: Cell A4: The table seems to go on");
        QCOMPARE(within("A1:C").messages, "");
        PLAYBENCH_CONTAINS(within("F1:G9").messages, "F1:G9 is empty");
        PLAYBENCH_CONTAINS(within("all").messages, "--range must be cells such as");
    }

    void tablesBelowAndBesideEachOtherAreFound() {
        QCOMPARE(tablesIn("Gear\nid,slot\nhelm,head\n\nSpells\nid,element,cost\nzap,air,3\n"),
                 "Gear@A2:B3 Spells@A6:C7 ");
        QCOMPARE(tablesIn("id,name,slot\nhelm,Helm,head\nid,name,element\nwand,Wand,fire\n"),
                 "@A1:C2 @A3:C4 ");
        QCOMPARE(tablesIn("name,hp\nRat,2\n\nitem,price,weight\nAxe,3,4\n"), "@A1:B2 @A4:C5 ");
        QCOMPARE(tablesIn("id,hp,,id,price\nrat,2,,axe,3\nbat,5\n"), "@A1:B3 @D1:E2 ");
        QCOMPARE(tablesIn("id,hp,,level,xp\nrat,2,,1,0\n,,,2,10\n"), "@A1:B2 @D1:E3 ");
    }

    void blankRowsAndColumnsAloneDoNotSplitATable() {
        QCOMPARE(tablesIn("id,name,,hp,speed\nrat,Rat,,2,3\n\nbat,Bat,,wave,4\nimp,Imp,,1,1\n"),
                 "");
        QCOMPARE(tablesIn("id,hp\nrat,2\n\nid,hp\nbat,5\n"), "");
        QCOMPARE(tablesIn("Author,Ann\nVersion,3\n\nid,name,hp\nrat,Rat,2\n"), "");
        QCOMPARE(tablesIn("id,rat,bat\nname,Rat,Bat\n\nhome,Sewer,Cave\nhp,5,6\n"), "");
    }

    void aMergedHeaderHeadsAGroupOfFields() {
        const Json expected = Json::parse(
            R"({"name": "Rat", "max_health": 20, "move_speed": 30, "wobble": {"rate": 2, "amplitude": 0.5}})");
        const FileImport done =
            workbookInto("enemies", R"([["Balance"],
            ["id", "name", "Wobble", null, "Combat"],
            [null, null, "rate", "amplitude", "max_health", "move_speed"],
            ["Vermin"],
            ["rat", "Rat", 2, 0.5, 20, 30]])",
                         {"A1:F1", "A2:A3", "B2:B3", "C2:D2", "E2:F2", "A4:F4"});
        QCOMPARE(done.at("enemies/rat"), expected);
        QCOMPARE(done.plan.reading.headerLines, (std::vector<std::size_t>{1, 2}));
        QCOMPARE(done.plan.reading.skippedLines, (std::vector<std::size_t>{0, 3}));
        for (const std::string header :
             {"id,name,Wobble,,Combat,\n,,rate,amplitude,max_health,move_speed\n",
              ",,Wobble,,Stats,\nid,name,rate,amplitude,max_health,move_speed\n"}) {
            QCOMPARE(csvInto("enemies", header + "rat,Rat,2,0.5,20,30\n").at("enemies/rat"),
                     expected);
        }
        QCOMPARE(workbookInto("things", R"([["id", "Damage"], [null, "min", "max"], ["a", 1, 2]])",
                              {"A1:A2", "B1:C1"})
                     .at("things/a"),
                 (Json{{"damage_min", 1}, {"damage_max", 2}}));
        QCOMPARE(csvInto("things", ",Attack,,Defence,\nid,min,max,min,max\nrat,1,2,3,4\n")
                     .at("things/rat"),
                 Json::parse(
                     R"({"attack_min": 1, "attack_max": 2, "defence_min": 3, "defence_max": 4})"));
    }

    void aCellMergedDownHoldsForEachOfItsRecords() {
        const FileImport waves =
            workbookInto("wave_tables/main", R"([["wave", "Enemy weights", null, "duration"],
            [null, "rat", "bat"], [1, 2, 3, 9], [2, 1, null, null]])",
                         {"A1:A2", "B1:C1", "D1:D2", "D3:D4"});
        QCOMPARE(waves.at("wave_tables/main/waves"),
                 Json::parse(R"([{"enemy_weights": {"rat": 2, "bat": 3}, "duration": 9},
            {"enemy_weights": {"rat": 1}, "duration": 9}])"));
        const FileImport families = workbookInto(
            "things", R"([["family", "name"], ["Undead", "Ghoul"], [null, "Lich"]])", {"A2:A3"});
        QCOMPARE(families.at("things/Lich/family"), Json("Undead"));
        PLAYBENCH_CONTAINS(workbookInto("things",
                                        R"([["id", "drop"], ["rat", "tail"], [null, "tooth"]])",
                                        {"A2:A3"})
                               .messages,
                           "error: Cell A3 (id) of the sheet 'Tab': The id is merged");
    }

    void whateverTheLayoutEachRowIsARecordOrIsNamed() {
        const Project project = gameOfOneRat();
        QVERIFY(rc::check([&] {
            const auto below = [](std::size_t limit) {
                return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, limit));
            };
            const editor::Grid::value_type texts = {
                "",     "",    "",    "",  "id", "name",  "max_health", "wobble",
                "rate", "rat", "Bat", "5", "10", "Total", "#",          "int"};
            editor::Worksheet sheet;
            for (std::size_t rows = 1 + below(8); rows > 0; --rows) {
                for (std::string& cell : sheet.cells.emplace_back(below(7))) {
                    cell = texts[below(texts.size())];
                }
            }
            for (std::size_t count = below(3); count > 0; --count) {
                const std::size_t top = below(8);
                const std::size_t left = below(7);
                sheet.merged.push_back({top, left, top + below(4), left + below(4)});
            }
            for (const editor::TableArea& area : findTables(sheet)) {
                RC_ASSERT(area.range.top < area.range.bottom &&
                          area.range.bottom < sheet.cells.size());
            }
            const editor::Table table = {"a.xlsx", "", std::make_shared<editor::Worksheet>(sheet)};
            const editor::SheetLayout layout(project, "enemies");
            const auto read = readSheet(
                table, {.records = below(3) == 0 ? "columns" : ""}, [&](const std::string& text) {
                    return layout.targetOf(text) != editor::SheetLayout::Target();
                });
            if (!read || read->reading.isTransposed) {
                return;
            }
            for (std::size_t row = 0; row < sheet.cells.size(); ++row) {
                const auto uses = std::ranges::count(read->rows, static_cast<int>(row) + 1,
                                                     &editor::Sheet::Row::number) +
                                  std::ranges::count(read->reading.headerLines, row) +
                                  std::ranges::count(read->reading.skippedLines, row);
                RC_ASSERT(uses == 1 || (uses == 0 && std::ranges::all_of(sheet.cells[row],
                                                                         &std::string::empty)));
            }
        }));
    }

    void aCancelledImportStops() {
        const editor::Progress progress;
        const auto file = must(editor::openImportFile("a.csv", "id,name\nrat,Rat\n", {}));
        QVERIFY(planImport(gameOfOneRat(), file, {.type = "enemies"}, progress));
        progress.cancel();
        PLAYBENCH_CONTAINS(
            failureOf(planImport(gameOfOneRat(), file, {.type = "enemies"}, progress)),
            "cancelled");
        QCOMPARE(progress.stage(), "Reading rows");
    }
};

const Suite<SheetLayoutTest> sheetLayoutSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "sheet_layout_test.moc"
