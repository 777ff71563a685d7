#include "tests/editor/exchange/file_import.h"
#include "tests/support/suite.h"
#include "tests/support/workbooks.h"

namespace playbench::tests {
namespace {

class SeveralTablesTest : public QObject {
    Q_OBJECT

    static SheetSketch health(const std::string& name, int amount, bool isHidden = false) {
        return {name,
                R"([["id", "max_health"], ["tank", )" + std::to_string(amount) + "]]",
                {},
                isHidden};
    }

    static SheetSketch prices(const std::string& name) {
        return {name, R"([["id", "name", "price"], ["horn", "Horn", 12]])"};
    }

    static FileImport book(const std::vector<SheetSketch>& sheets,
                           const editor::Mapping& mapping = {}) {
        return {survivors(), "balance.xlsx", xlsxOf(sheets), mapping};
    }

private Q_SLOTS:
    void eachSheetGoesToTheTypeThatItsNameTells() {
        const auto done = book({health("Drafts", 1), health("Enemy", 99), prices("ITEMS")});
        QCOMPARE(done.at("enemies/tank/max_health"), Json(99));
        QCOMPARE(done.at("items/horn/price"), Json(12));
        QCOMPARE(done.plan.created, std::vector<std::string>{"items/horn"});
        PLAYBENCH_CONTAINS(done.messages, "warning: The sheet 'Drafts' is left out");
    }

    void aTypePicksItsSheet() {
        const auto done = book({health("Drafts", 1), health("Enemies", 99), prices("Items")},
                               {.type = "enemies"});
        QCOMPARE(done.at("enemies/tank/max_health"), Json(99));
        QCOMPARE(done.plan.changes.patches.size(), 1U);
    }

    void sheetsThatFitEquallyAreListed() {
        const std::vector sheets = {health("May", 1), health("June", 2)};
        PLAYBENCH_CONTAINS(book(sheets, {.type = "enemies"}).messages,
                           "the sheet 'May' and the sheet 'June'. Choose one with --table");
        QCOMPARE(book(sheets, {.type = "enemies", .table = "june"}).at("enemies/tank/max_health"),
                 Json(2));
        PLAYBENCH_CONTAINS(book(sheets, {.table = "July"}).messages, "It has no table 'July'");
    }

    void aHiddenSheetIsReadOnlyWhenItIsAskedFor() {
        const std::vector sheets = {health("Drafts", 1), health("Enemies", 99, true)};
        QCOMPARE(book(sheets, {.type = "enemies"}).at("enemies/tank/max_health"), Json(99));
        const auto whole = book({prices("Items"), sheets.back(), health("Lookups", 1, true)});
        QCOMPARE(whole.plan.changes.patches.size(), 1U);
        PLAYBENCH_CONTAINS(whole.messages, "'Enemies' is hidden, so it is left out");
        QVERIFY(whole.messages.find("Lookups") == std::string::npos);
    }

    void aSheetMayReferToALaterOne() {
        const auto done = book({{"Enemies", R"([["id", "extends"], ["cub", "wolf"]])"},
                                {"Enemy", R"([["id", "extends"], ["wolf", "tank"]])"}});
        QCOMPARE(done.plan.created.size(), 2U);
        QVERIFY(done.plan.missing.empty());
    }

    void anErrorInOneSheetStopsAll() {
        const auto done =
            book({prices("Items"), {"Enemies", R"([["id", "boss_bar"], ["tank", "perhaps"]])"}});
        QCOMPARE(done.plan.errorCount(), 1U);
        QVERIFY(done.plan.changes.patches.empty());
        PLAYBENCH_CONTAINS(done.messages, "Enemies");
    }

    void anIdThatWindowsRefusesIsNamedWhenItIsMade() {
        const Sandbox sandbox;
        sandbox.write("items.csv", "id,name,price\ncon,Horn,12\n");
        PLAYBENCH_CONTAINS(
            runProgram(sandbox, "playbench", {"import", "project", "items.csv"}).output,
            "[unportable-name]");
        PLAYBENCH_CONTAINS(
            runProgram(sandbox, "playbench", {"rename", "project", "items/con", "aux"}).output,
            "[unportable-name]");
    }

    void sheetsThatDisagreeAreRefused() {
        const auto done = book({health("Enemies", 98), health("Enemy", 99)});
        PLAYBENCH_CONTAINS(done.messages, "[tables-disagree]");
        QVERIFY(done.plan.changes.patches.empty());
        QCOMPARE(book({health("Enemies", 99), health("Enemy", 99)}).plan.errorCount(), 0U);
    }

    void aJsonFileMayHaveAListForEachType() {
        const FileImport done(
            survivors(), "game.json",
            R"({"enemies": {"tank": {"max_health": 99}, "boss": {"max_health": 7}},
                                  "items": [{"id": "horn", "name": "Horn", "price": 12}]})");
        QCOMPARE(done.at("enemies/tank/max_health"), Json(99));
        QCOMPARE(done.at("items/horn/price"), Json(12));
    }

    void theTypesOfSheetsAreSavedWithTheMapping() {
        const Sandbox sandbox;
        const auto run = [&](int amount, const QStringList& options) {
            sandbox.write("a.xlsx",
                          xlsxOf({health("Foes", amount), prices("Loot"), prices("Items")}));
            return runProgram(sandbox, "playbench",
                              QStringList{"import", "project", "a.xlsx", "--format=json"} +
                                  options);
        };
        const Finished first = run(98, {"--into=Foes=enemies", "--into=Loot=spoils",
                                        "--into=Items=", "--save-mapping=m.json"});
        QCOMPARE(first.status, 0);
        QCOMPARE(Json::parse(first.output)["tables"][1]["type"], Json("spoils"));
        const Json second = Json::parse(run(99, {"--mapping=m.json"}).output);
        QCOMPARE(second["updated"], Json::array({"enemies/tank"}));
        QCOMPARE(second["unchanged"], Json(1));
        QVERIFY(!sandbox.files().contains("items/horn.json"));
    }
};

const Suite<SeveralTablesTest> severalTablesSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "several_tables_test.moc"
