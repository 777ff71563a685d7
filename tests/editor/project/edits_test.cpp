#include "editor/project/resolved_project.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

using editor::RecordKey;

RecordKey walker() {
    return {"enemies", "walker"};
}

class EditsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyEditCanBeUndoneAndRedone() {
        const Project& project = survivors();
        const RecordKey table = {"wave_tables", "main"};
        for (const editor::Edit& edit :
             {setField(project, walker(), "/wobble/rate", 9),
              removeField(project, walker(), "/xp_value"),
              insertEntry(project, table, "/waves", 2, Json::object()),
              duplicateEntry(project, table, "/waves/4"), moveEntry(project, table, "/waves/0", 5),
              renameKey(project, table, "/waves/0/enemy_weights/walker", "tank"),
              setKind(project, walker(), "/behavior", "charge"),
              createRecord(project, {"enemies", "slime"}),
              duplicateRecord(project, walker(), "twin"), deleteRecord(project, walker()),
              replaceText(project, walker(), "{")}) {
            const editor::ChangeSet changes = must(edit);
            const Project done = project.with(changes.patches);
            const Project undone = done.with(changes.inverted().patches);
            QCOMPARE(patchesBetween(project, done).size(), 1U);
            QCOMPARE(undone.allRecords(), project.allRecords());
            QCOMPARE(undone.with(changes.patches).allRecords(), done.allRecords());
        }
    }

    void aNewRecordOfAnyTypeHasNoErrors() {
        for (const schema::Property& type : survivors().catalog().types()) {
            if (type.key != "project") {
                const editor::Analysis analysis(
                    survivors().with(must(createRecord(survivors(), {type.key, "fresh"})).patches));
                QVERIFY2(analysis.count(editor::Severity::Error) == 0,
                         problemsOf(analysis.project()).c_str());
            }
        }
    }

    void idsAreUniqueWhateverTheirCaseAndSafeAsFileNames() {
        PLAYBENCH_CONTAINS(failureOf(createRecord(survivors(), {"enemies", "Walker"})),
                           "'walker' is taken");
        QVERIFY(!createRecord(survivors(), {"enemies", "../escape"}));
        QCOMPARE(freeId(survivors(), walker()), "walker_2");
    }

    void aCopyOfAnEntryGetsItsOwnId() {
        const RecordKey table = {"wave_tables", "main"};
        Project project = survivors();
        for (const char* wave : {"/waves/0", "/waves/1"}) {
            project = project.with(must(duplicateEntry(project, table, wave)).patches);
        }
        const Json& waves = project.find(table)->value->at("waves");
        QVERIFY(waves[1].at("id") != waves[2].at("id"));
    }

    void groupsMergeWithWhatTheyExtendAndFactorsApplyAfter() {
        const Project project = withFile(
            survivors(), "enemies/imp",
            R"({"extends": "runner", "wobble": {"rate": 9}, "multiply": {"max_health": 2, "wobble.rate": 2, "radius": 0.5}})");
        const editor::ResolvedProject resolved(project);
        const Json& imp = *resolved.valueOf({"enemies", "imp"});
        QCOMPARE(imp["wobble"], (Json{{"amplitude", 0.55}, {"rate", 18}}));
        QCOMPARE(imp["max_health"], Json("(8 + 4 * wave) * 2"));
        QCOMPARE(imp["radius"], Json(7));
    }

    void editingAnInheritedListMakesItTheRecordsOwn() {
        const Project project =
            with(withFile(survivors(), "elites/swift", R"({"extends": "fast"})"),
                 "elites/swift/modifiers/0/value", "3");
        const Json& modifiers = project.find({"elites", "swift"})->value->at("modifiers");
        QCOMPARE(modifiers.size(), 2U);
        QCOMPARE(modifiers[0]["stat"], Json("move_speed"));
    }

    void theIndexCoversFieldsMapKeysAndScripts() {
        const editor::ResolvedProject resolved(
            withFile(survivors(), "enemies/imp", R"({"extends": "walker"})"));
        QCOMPARE(resolved.usersOf(walker()), (std::set<RecordKey>{{"elites", "splitting"},
                                                                  {"enemies", "imp"},
                                                                  {"levels", "room_vault"},
                                                                  {"levels", "ruins"},
                                                                  {"wave_tables", "main"}}));
        QVERIFY(resolved.usersOf({"stats", "armor"}).contains({"modes", "main"}));
    }
};

const Suite<EditsTest> editsSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "edits_test.moc"
