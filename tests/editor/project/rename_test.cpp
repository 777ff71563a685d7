#include "editor/project/refactor/rename.h"
#include "editor/project/refactor/search.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

using editor::RecordKey;
using editor::ResolvedProject;

Project renamed(const Project& project, const std::string& name, const std::string& id) {
    return after(project, renameRecord(ResolvedProject(project), RecordKey::parse(name), id));
}

class RenameTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyRecordOfTheSampleCanBeRenamedAndRenamedBack() {
        int renames = 0;
        for (const auto& record : survivors().allRecords()) {
            const RecordKey& key = record->key;
            if (key == RecordKey::project() || isBuiltIn(key)) {
                continue;
            }
            const Project there = renamed(survivors(), key.name(), "zz_other");
            QCOMPARE(problemsOf(there), "");
            QVERIFY(ResolvedProject(there).usersOf(key).empty());
            QVERIFY(patchesBetween(survivors(), renamed(there, key.type + "/zz_other", key.id))
                        .empty());
            ++renames;
        }
        QVERIFY(renames > 80);
    }

    void fieldsMapKeysScriptsAndFactorsFollowAndTextDoesNot() {
        Project project = withFile(survivors(), "stats/luckiness", R"({"name": "Luckiness"})");
        project = withFile(
            project, "enemies/brute",
            R"json({"name": "walker luckiness", "extends": "walker", "stats": {"luckiness": 2},
            "multiply": {"stats.luckiness": 3}, "triggers": [{"on": "death", "condition": "luckiness > 1 and flag:walker",
            "action": "spawn:walker(count=luckiness + luckiness); spawn:walker"}]})json");
        project = renamed(renamed(project, "enemies/walker", "w"), "stats/luckiness", "fortune");
        QCOMPARE(
            valueIn(project, "enemies/brute"),
            Json::parse(R"json({"name": "walker luckiness", "extends": "w", "stats": {"fortune": 2},
            "multiply": {"stats.fortune": 3}, "triggers": [{"on": "death", "condition": "fortune > 1 and flag:walker",
            "action": "spawn:w(count=fortune + fortune); spawn:w"}]})json"));
        QCOMPARE(valueIn(project, "wave_tables/main/waves/0/enemy_weights"), (Json{{"w", 1}}));
    }

    void anHeirIsLeftAloneAndADefaultIsWrittenOut() {
        Project project = withFile(
            survivors(), "schemas/camps.schema",
            R"({"properties": {"guard": {"type": "string", "x-ref": "enemies", "default": "tank"}}})");
        project = withFile(withFile(project, "camps/north", "{}"), "camps/south",
                           R"({"extends": "north"})");
        project = renamed(project, "enemies/tank", "wall");
        QCOMPARE(valueIn(project, "camps/north"), (Json{{"guard", "wall"}}));
        QCOMPARE(valueIn(project, "camps/south"), (Json{{"extends", "north"}}));
    }

    void aRenameThatWouldChangeTheGameIsRefused() {
        const auto refusal = [](const Project& project, const std::string& name,
                                const std::string& id) {
            return failureOf(renameRecord(ResolvedProject(project), RecordKey::parse(name), id));
        };
        PLAYBENCH_CONTAINS(refusal(survivors(), "enemies/walker", "Tank"), "'tank' is taken");
        PLAYBENCH_CONTAINS(refusal(survivors(), "enemies/walker", "a b"), "An id has");
        PLAYBENCH_CONTAINS(refusal(survivors(), "enemies/wakler", "a"), "Did you mean 'walker'?");
        PLAYBENCH_CONTAINS(refusal(survivors(), "stats/max_health", "life"), "The engine reads");
        PLAYBENCH_CONTAINS(refusal(withFile(survivors(), "wave_tables/torn", "{\"walker\""),
                                   "enemies/walker", "a"),
                           "torn.json may name 'walker'");
        const Project lucky = with(withFile(survivors(), "stats/fortune", R"({"name": "F"})"),
                                   "items/bandage/condition", R"("fortune > 1")");
        PLAYBENCH_CONTAINS(refusal(lucky, "stats/fortune", "wave"), "would mean something else");
        PLAYBENCH_CONTAINS(refusal(lucky, "stats/fortune", "good-luck"),
                           "would mean something else");
        QCOMPARE(refusal(survivors(), "enemies/walker", "Walker"), "");
    }

    void aReplacementTakesOverWeightsListsAndHeirs() {
        Project project =
            withFile(survivors(), "enemies/brute", R"({"extends": "runner", "scale": 2})");
        project = with(project, "wave_tables/main/waves/0/bosses", R"(["runner"])");
        const Project merged = after(
            project, deleteRecords(ResolvedProject(project), {{"enemies", "runner"}}, "walker"));
        QCOMPARE(problemsOf(merged), "");
        QCOMPARE(valueIn(merged, "wave_tables/main/waves/2/enemy_weights"), (Json{{"walker", 10}}));
        QCOMPARE(valueIn(merged, "wave_tables/main/waves/0/bosses"), Json::array({"walker"}));
        QCOMPARE(valueIn(merged, "enemies/brute/extends"), Json("walker"));

        const Project promoted = after(
            project, deleteRecords(ResolvedProject(project), {{"enemies", "runner"}}, "brute"));
        QCOMPARE(problemsOf(promoted), "");
        QCOMPARE(valueIn(promoted, "enemies/brute/move_speed"),
                 valueIn(project, "enemies/runner/move_speed"));
        QCOMPARE(valueIn(promoted, "enemies/brute/scale"), Json(2));

        project = with(project, "enemies/tank/weapons", R"(["nova", "volley"])");
        project = after(project,
                        deleteRecords(ResolvedProject(project), {{"weapons", "volley"}}, "nova"));
        QCOMPARE(valueIn(project, "enemies/tank/weapons"), Json::array({"nova"}));
    }

    void aUseIsListedOnceInTheFileThatHoldsIt() {
        const Project project = withFile(survivors(), "enemies/big", R"({"extends": "boss"})");
        const auto uses = usesOf(ResolvedProject(project), {"weapons", "volley"});
        QVERIFY((uses == std::vector<editor::Location>{{{"enemies", "boss"}, "/weapons/0"}}));
    }

    void theSearchFindsIdsKeysAndValuesInAnyCase() {
        const Project project = withFile(
            withFile(Project(), "enemies/elan", R"({"name": "Élan", "stats": {"élan_x": 4711}})"),
            "enemies/torn", "{\"élan");
        QCOMPARE(searchProject(project, "ÉLAN", 10).size(), 3U);
        QCOMPARE(searchProject(project, "ÉLAN", 2).size(), 2U);
        QCOMPARE(searchProject(project, "471", 10).at(0).pointer, "/stats/élan_x");
        QCOMPARE(searchProject(project, "ela", 10).at(0).pointer, "");
    }
};

const Suite<RenameTest> renameSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "rename_test.moc"
