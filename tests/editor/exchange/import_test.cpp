#include "editor/exchange/files/import.h"
#include "tests/support/suite.h"

#include <QStringEncoder>

namespace playbench::tests {
namespace {

std::string messages(const std::string& bytes, const editor::Mapping& mapping,
                     const Project& project = survivors()) {
    const auto plan = planImport(project, "a.csv", bytes, mapping);
    std::string lines = failureOf(plan);
    for (const editor::Diagnostic& diagnostic :
         plan ? plan->diagnostics : std::vector<editor::Diagnostic>()) {
        lines += describe(diagnostic) + "\n";
    }
    return lines;
}

Project imported(const Project& project, const std::string& bytes, const editor::Mapping& mapping) {
    const auto plan = must(planImport(project, "a.csv", bytes, mapping));
    if (plan.errorCount() != 0) {
        qFatal("%s", messages(bytes, mapping, project).c_str());
    }
    return project.with(plan.changes.patches);
}

class ImportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void filesAsPeopleSaveThemGiveTheSameResult_data() {
        QTest::addColumn<QByteArray>("bytes");
        const auto row = [](const char* name, const QByteArray& bytes) {
            QTest::newRow(name) << bytes;
        };
        const QByteArray clean =
            "id,xp_value,gold_chance,boss_bar,name\ntank,1234.5,0.15,true,\"Big,"
            " Bad\"\nrunner,2,1,false,Élan\n";
        row("clean", clean);
        row("semicolons and decimal commas",
            "id;xp_value;gold_chance;boss_bar;name\ntank;1.234,5;0,"
            "15;WAHR;Big, Bad\nrunner;2;1;FALSCH;Élan\n");
        row("tabs", "id\txp_value\tgold_chance\tboss_bar\tname\ntank\t1 234.5\t.15\tyes\tBig, "
                    "Bad\nrunner\t2.0\t1e0\tno\tÉlan");
        row("percent and grouping", "id,xp_value,gold_chance,boss_bar,name\ntank,\"1,234.5\",15%,"
                                    "TRUE,\"Big, Bad\"\nrunner,+2,100 %,False,Élan\n");
        row("headers and spaces", " ID , XP value ,Gold Chance,BOSS_BAR, Name \n tank , 1234.5 "
                                  ",0.15,true, \"Big, Bad\"\nrunner,2,1,false,Élan \n");
        row("a title and blank rows",
            "\nEnemies for the demo,,,,\nVersion,3\n\n" +
                QByteArray(clean).replace("\nrunner", "\n,,,,\n\nrunner") + "\n\n");
        row("a byte order mark and CRLF", "\xEF\xBB\xBF" + QByteArray(clean).replace("\n", "\r\n"));
        row("old Mac line ends", QByteArray(clean).replace("\n", "\r"));
        row("UTF-16", QStringEncoder(QStringEncoder::Utf16LE,
                                     QStringEncoder::Flag::WriteBom)(QString::fromUtf8(clean)));
        row("Excel's sep line", "sep=,\r\n" + clean);
        row("units and totals",
            QByteArray(clean).replace("name\n", "name\n,xp,%,,\n") + "Total,1236.5,,,\n");
        row("full-width digits", QByteArray(clean).replace("1234.5", "１２３４．５"));
        row("empty columns", QByteArray(clean).replace("\n", ",,\n"));
        row("rows of types and comments",
            QByteArray(clean).replace("name\n",
                                      "name\nstring,float,float,bool,string\n# Big ones\n"));
    }

    void filesAsPeopleSaveThemGiveTheSameResult() {
        const QFETCH(QByteArray, bytes);
        for (const std::string type : {"enemies", "beasts"}) {
            const Project project = imported(survivors(), bytes.toStdString(), {.type = type});
            QCOMPARE(valueIn(project, type + "/tank/xp_value"), Json(1234.5));
            QCOMPARE(valueIn(project, type + "/tank/gold_chance"), Json(0.15));
            QCOMPARE(valueIn(project, type + "/tank/boss_bar"), Json(true));
            QCOMPARE(valueIn(project, type + "/tank/name"), Json("Big, Bad"));
            QCOMPARE(valueIn(project, type + "/runner/name"), Json("Élan"));
            QCOMPARE(valueIn(project, type + "/runner/gold_chance"), Json(1));
            QCOMPARE(patchesBetween(survivors(), project).size(), type == "enemies" ? 2U : 3U);
        }
    }

    void whatIsAmbiguousNamesTheCellAndTheOption() {
        PLAYBENCH_CONTAINS(messages("id,xp_value\ntank,(5)\n", {.type = "enemies"}),
                           "a formula or a negative number");
        QCOMPARE(valueIn(imported(survivors(), "id,a\nx,(5)\ntotal,9\n", {.type = "beasts"}),
                         "beasts/x/a"),
                 Json(-5));
        const std::string commas = "id,radius\ntank,\"96,97\"\n";
        PLAYBENCH_CONTAINS(messages(commas, {.type = "enemies"}),
                           "error: Cell B2 (radius): '96,97' may have a decimal mark");
        PLAYBENCH_CONTAINS(messages(commas, {.type = "enemies"}), "--decimal comma");
        QCOMPARE(valueIn(imported(survivors(), commas, {.type = "enemies", .decimal = "comma"}),
                         "enemies/tank/radius"),
                 Json(96.97));
        QCOMPARE(valueIn(imported(survivors(), commas, {.type = "beasts"}), "beasts/tank/radius"),
                 Json("96,97"));
        PLAYBENCH_CONTAINS(messages(commas, {.type = "beasts"}), "warning: Cell B2 (radius)");
        for (const std::string type : {"enemies", "beasts"}) {
            PLAYBENCH_CONTAINS(messages("id;xp_value\ntank;1.234\n", {.type = type}),
                               "error: Cell B2 (xp_value): '1.234' may have");
            QCOMPARE(valueIn(imported(survivors(), "id;xp_value\ntank;1.234\nboss;2,5\n",
                                      {.type = type}),
                             type + "/tank/xp_value"),
                     Json(1234));
        }
        PLAYBENCH_CONTAINS(messages("id,name\ntank,\x8E\xE1\n", {.type = "enemies"}),
                           "Line 2 is not UTF-8 text. Name the file's encoding with --encoding");
        QCOMPARE(valueIn(imported(survivors(), "id,name\ntank,\x8E\xE1\n",
                                  {.type = "enemies", .encoding = "windows-1250"}),
                         "enemies/tank/name"),
                 Json("Žá"));
    }

    void aBrokenSheetNamesThePlace() {
        const editor::Mapping enemies = {.type = "enemies"};
        PLAYBENCH_CONTAINS(messages("id,name\ntank,\"Open\nboss,B\n", enemies),
                           "Cell B2: The quote that starts this cell is never closed");
        PLAYBENCH_CONTAINS(messages("id,name\ntank,\"A\" b\nboss,\"B\"\n", enemies),
                           "Cell B2: Text follows the quote");
        PLAYBENCH_CONTAINS(messages("id,radius\ntank,2,5\n", enemies),
                           "Cell C2 is past the last column");
        PLAYBENCH_CONTAINS(messages("id,radius,Radius\ntank,2,5\n", enemies),
                           "Column B holds 'radius' already");
        PLAYBENCH_CONTAINS(messages("tank,2,5\nboss,3,4\n", enemies),
                           "does not look like a header");
        PLAYBENCH_CONTAINS(messages("id,behavior.distance\ntank,5\n", enemies),
                           "has no 'behavior.distance'");
        PLAYBENCH_CONTAINS(messages("id,radius\nwakler,5\n", enemies),
                           "'wakler' would be a new record");
        PLAYBENCH_CONTAINS(messages("\n\n", enemies), "It is empty");
        QCOMPARE(
            valueIn(imported(survivors(), "id,name\ntank,5\" gun\n", enemies), "enemies/tank/name"),
            Json("5\" gun"));
    }

    void oneBadCellStopsTheWholeImport() {
        for (const std::string cell : {"lots", "-4"}) {
            const auto plan =
                must(planImport(survivors(), "a.csv", "id,radius\nboss,30\ntank," + cell + "\n",
                                {.type = "enemies"}));
            QVERIFY(plan.changes.patches.empty());
            PLAYBENCH_CONTAINS(describe(plan.diagnostics.at(0)),
                               "a.csv:3:2: error: Cell B3 (radius)");
        }
        PLAYBENCH_CONTAINS(messages("id,max_health\ntank,15 +* wave\n", {.type = "enemies"}),
                           "error: Cell B2");
    }

    void itUpdatesByIdAndLeavesAloneWhatTheSheetOmits() {
        const std::string sheet = "id,scale,behavior,look.color\nTANK,,keep distance,#112233\n";
        Json expected = valueIn(survivors(), "enemies/tank");
        expected["look"]["color"] = "#112233";
        expected["behavior"] = {{"kind", "keep_distance"}};
        const Project project = imported(survivors(), sheet, {.type = "enemies"});
        QCOMPARE(patchesBetween(survivors(), project).size(), 1U);
        QCOMPARE(valueIn(project, "enemies/tank"), expected);
        PLAYBENCH_CONTAINS(messages(sheet, {.type = "enemies"}),
                           "1 blank cell left a value as it was");
        expected.erase("scale");
        QCOMPARE(valueIn(imported(survivors(), sheet, {.type = "enemies", .clearBlanks = true}),
                         "enemies/tank"),
                 expected);
    }

    void wavesGoByTheirNumberAndABlankWeightIsNoWeight() {
        const editor::Mapping main = {.type = "wave_tables/main"};
        const Project project = imported(
            survivors(),
            "Wave,Enemy weights.Walker,enemy_weights.runner,Interval (s)\n21,,2,9\n3,5,,\n", main);
        QCOMPARE(valueIn(project, "wave_tables/main/waves/2/enemy_weights"), (Json{{"walker", 5}}));
        QCOMPARE(valueIn(project, "wave_tables/main/waves/2/spawn_interval"), Json(2));
        QCOMPARE(valueIn(project, "wave_tables/main/waves/20"),
                 (Json{{"enemy_weights", {{"runner", 2}}}, {"spawn_interval", 9}}));
        PLAYBENCH_CONTAINS(messages("wave,duration\n22,5\n", main), "from 1 to 21");
        PLAYBENCH_CONTAINS(messages("wave,duration\n2,5\n2,6\n", main),
                           "Row 2 is number 2 already");
    }

    void aForeignTableIsMappedAndWhatItRefersToCanBeCreated() {
        const std::string table =
            R"({"meta": 1, "rounds": [{"duration_sec": 30, "mix": {"imp": 1}, "music": "a"}, {"duration_sec": 9, "mix": {}, "boss": "ogre"}]})";
        editor::Mapping mapping = {.type = "wave_tables",
                                   .columns = {{"duration_sec", "duration"},
                                               {"mix", "enemy_weights"},
                                               {"boss", "bosses"}}};
        const auto plan = must(planImport(survivors(), "rounds.json", table, mapping));
        QCOMPARE(plan.diagnostics.size(), 4U);
        PLAYBENCH_CONTAINS(plan.diagnostics[0].message, "'meta' is no table");
        PLAYBENCH_CONTAINS(plan.diagnostics[1].message, "Column 'music'");
        const Project project = survivors().with(plan.changes.patches);
        QCOMPARE(valueIn(project, "wave_tables/rounds/waves/1"),
                 Json::parse(R"({"duration": 9, "enemy_weights": {}, "bosses": ["ogre"]})"));
        const editor::Analysis analysis(project);
        QCOMPARE(analysis.diagnostics().at(0).fix.value_or(editor::Fix()).label,
                 "Create the enemy imp");
        QCOMPARE(problemsOf(
                     after(project, createMissing(project, analysis.resolved().missingRecords()))),
                 "");
        mapping.createMissing = true;
        QCOMPARE(problemsOf(survivors().with(
                     must(planImport(survivors(), "rounds.json", table, mapping)).changes.patches)),
                 "");
    }

    void aNewTypeGetsIdsAndASchemaThatItsRecordsMeet() {
        const std::string sheet =
            "Name,Code,MaxHealth,,Note\nLion Ant,007,5,x,\nlion ant,12,,,\n,3,n/a,,Old\n";
        const Project project = imported(survivors(), sheet, {.type = "beasts"});
        QCOMPARE(problemsOf(project), "");
        QCOMPARE(valueIn(project, "beasts/Lion_Ant"),
                 Json::parse(
                     R"({"name": "Lion Ant", "code": "007", "max_health": "5", "column_d": "x"})"));
        QCOMPARE(valueIn(project, "beasts/lion_ant_2/code"), Json("12"));
        QCOMPARE(project.records("beasts").size(), 3U);
        PLAYBENCH_CONTAINS(messages(sheet, {.type = "beasts"}),
                           "warning: Cell C4 (MaxHealth): 'n/a' is not read as a number");
        QVERIFY(
            must(planImport(project, "a.csv", sheet, {.type = "beasts"})).changes.patches.empty());
    }
};

const Suite<ImportTest> importSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "import_test.moc"
