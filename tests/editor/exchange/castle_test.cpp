#include "tests/editor/exchange/file_import.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

class CastleTest : public QObject {
    Q_OBJECT

    /// Columns are pairs of a name and CastleDB's text for its type.
    static Json sheet(const std::string& name,
                      const std::vector<std::pair<std::string, std::string>>& columns,
                      const char* lines = "[]") {
        Json made = {{"name", name}, {"columns", Json::array()}, {"lines", Json::parse(lines)}};
        for (const auto& [column, type] : columns) {
            made["columns"].push_back({{"name", column}, {"typeStr", type}});
        }
        return made;
    }

    static Json bestiary() {
        const Json monsters = sheet("monsters",
                                    {{"key", "0"},
                                     {"name", "1"},
                                     {"flies", "2"},
                                     {"life", "3"},
                                     {"pace", "4"},
                                     {"size", "5:Small,Large"},
                                     {"prey", "6:monsters"},
                                     {"drops", "8"},
                                     {"power", "9:Power"},
                                     {"immune", "10:Fire,Ice,Acid"},
                                     {"tint", "11"},
                                     {"extra", "17"}},
                                    R"([{"key": "rat", "name": "Rat", "flies": false, "life": 20,
            "pace": 1.5, "size": 0, "prey": "", "drops": [{"what": "tail", "count": 2}],
            "power": [0], "immune": 0, "tint": 255, "extra": {}},
            {"key": "owl", "name": "Owl", "flies": true, "life": 5, "pace": 3, "size": 1,
            "prey": "rat", "drops": [], "power": [1, 4, [0]], "immune": 5, "tint": 16746496,
            "extra": {"nocturnal": true}}])");
        return {
            {"sheets",
             {monsters, sheet("monsters@drops", {{"what", "6:spoils"}, {"count", "3"}}),
              sheet("monsters@extra", {{"nocturnal", "2"}}),
              sheet("spoils", {{"id", "0"}, {"price", "3"}}, R"([{"id": "tail", "price": 3}])")}},
            {"customTypes", Json::parse(R"([{"name": "Power", "cases": [
                {"name": "Bite", "args": []},
                {"name": "Repeat", "args": [{"name": "times", "typeStr": "3"},
                                            {"name": "what", "typeStr": "9:Power"}]}]}])")}};
    }

    static FileImport into(const Project& project, const Json& file) {
        return {project, "data.cdb", file.dump()};
    }

private Q_SLOTS:
    void eachKindOfColumnGivesItsValue() {
        const FileImport done = into(survivors(), bestiary());
        QCOMPARE(done.messages, "");
        QCOMPARE(done.at("monsters/owl/name"), Json("Owl"));
        QCOMPARE(done.at("monsters/owl/flies"), Json(true));
        QCOMPARE(done.at("monsters/rat/pace"), Json(1.5));
        QCOMPARE(done.at("monsters/owl/size"), Json("Large"));
        QCOMPARE(done.at("monsters/owl/prey"), Json("rat"));
        QCOMPARE(done.at("monsters/rat/prey"), Json());
        QCOMPARE(done.at("monsters/rat/drops"), Json::parse(R"([{"what": "tail", "count": 2}])"));
        QCOMPARE(done.at("monsters/owl/power"),
                 Json::parse(R"({"kind": "Repeat", "times": 4, "what": {"kind": "Bite"}})"));
        QCOMPARE(done.at("monsters/owl/immune"), Json::array({"Fire", "Acid"}));
        QCOMPARE(done.at("monsters/rat/tint"), Json("#0000ff"));
        QCOMPARE(done.at("monsters/owl/tint"), Json("#ff8800"));
        QCOMPARE(done.at("monsters/owl/extra/nocturnal"), Json(true));
        QCOMPARE(done.at("spoils/tail/price"), Json(3));
        QCOMPARE(problemsOf(done.project), "");
    }

    void itsTypesAndReferencesAreCheckedAfterwards() {
        const Project project = into(survivors(), bestiary()).project;
        PLAYBENCH_CONTAINS(problemsOf(withFile(project, "spoils/tail", nullptr)), "'tail'");
        PLAYBENCH_CONTAINS(problemsOf(with(project, "monsters/owl/prey", R"("cat")")), "'cat'");
        PLAYBENCH_CONTAINS(problemsOf(with(project, "monsters/owl/size", R"("Huge")")), "Huge");
        PLAYBENCH_CONTAINS(problemsOf(with(project, "monsters/owl/life", "1.5")), "whole number");
    }

    void importingAgainChangesNothing() {
        const FileImport again = into(into(survivors(), bestiary()).project, bestiary());
        QCOMPARE(again.plan.summary(), "0 created, 0 updated, 3 unchanged");
        QVERIFY(again.plan.changes.patches.empty());
    }

    void newColumnsAndChoicesExtendTheType() {
        const Project project =
            with(into(survivors(), bestiary()).project, "monsters/rat/notes", R"("Too weak?")");
        Json file = bestiary();
        Json& monsters = file["sheets"][0];
        monsters["columns"][5]["typeStr"] = "5:Tiny,Small,Large";
        monsters["columns"].push_back({{"name", "legs"}, {"typeStr", "3"}});
        monsters["lines"][0]["legs"] = 4;
        const FileImport done = into(project, file);
        QCOMPARE(done.messages, "");
        QCOMPARE(done.at("monsters/rat/legs"), Json(4));
        QCOMPARE(done.at("monsters/rat/size"), Json("Tiny"));
        QCOMPARE(done.at("monsters/rat/notes"), Json("Too weak?"));
        QCOMPARE(problemsOf(done.project), "");
    }

    void aColumnOfIntegersMayBecomeOneOfFloats() {
        const auto loot = [](const char* type, const char* lines) {
            return Json{{"sheets", {sheet("loot", {{"id", "0"}, {"odds", type}}, lines)}}};
        };
        const Project project = into(survivors(), loot("3", R"([{"id": "a", "odds": 1}])")).project;
        QCOMPARE(into(project, loot("4", R"([{"id": "a", "odds": 1.5}])")).at("loot/a/odds"),
                 Json(1.5));
    }

    void itsLevelsDoNotBecomeOurs() {
        Json levels =
            sheet("levels", {{"id", "0"}, {"width", "3"}}, R"([{"id": "one", "width": 5}])");
        levels["props"]["level"] = Json::object();
        const FileImport done = into(survivors(), {{"sheets", {levels}}});
        QCOMPARE(done.at("castle_levels/one/width"), Json(5));
        QCOMPARE(done.at("levels/one"), Json());
    }

    void aListOfOneColumnFillsAListOfIds() {
        const Json file = {
            {"sheets",
             {sheet("enemies", {{"id", "0"}, {"tags", "8"}},
                    R"([{"id": "tank", "tags": [{"tag": "slow"}, {"tag": "big"}]}])"),
              sheet("enemies@tags", {{"tag", "1"}})}}};
        QCOMPARE(into(survivors(), file).at("enemies/tank/tags"), Json::array({"slow", "big"}));
    }

    void linesWithoutIdsGoByTheirPosition() {
        const auto rooms = [](const char* lines) {
            return Json{{"sheets", {sheet("rooms", {{"width", "3"}}, lines)}}};
        };
        const FileImport first = into(survivors(), rooms(R"([{"width": 50}, {"width": 50}])"));
        const FileImport done = into(first.project, rooms(R"([{"width": 50}, {"width": 60}])"));
        QCOMPARE(done.plan.summary(), "0 created, 1 updated, 1 unchanged");
        QCOMPARE(done.at("rooms/2/width"), Json(60));
    }

    void aValueThatFitsNoChoiceNamesItsPlace() {
        for (const auto& [column, value] : std::map<std::string, Json>{
                 {"size", 2}, {"immune", 8}, {"power", Json::array({7})}, {"tint", "red"}}) {
            Json file = bestiary();
            file["sheets"][0]["lines"][1][column] = value;
            PLAYBENCH_CONTAINS(into(survivors(), file).messages,
                               "Sheet 'monsters', line 2, '" + column + "'");
        }
    }

    void aListWithoutItsSheetIsRefused() {
        Json file = bestiary();
        file["sheets"].erase(1);
        PLAYBENCH_CONTAINS(into(survivors(), file).messages, "needs 'monsters@drops'");
    }
};

const Suite<CastleTest> castleSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "castle_test.moc"
