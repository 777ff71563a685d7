#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

/// The sample in a git repository that `playbench setup` has prepared, on the branch main.
class Repository {
public:
    struct Replacement {
        std::string file;
        std::string from;
        std::string to;
    };

    Repository() {
        require(git({"init", "-b", "main"}));
        require(playbench({"setup", "project"}));
        require(git({"add", "."}));
        require(git({"commit", "-m", "Start"}));
    }

    Finished git(const QStringList& arguments) const { return runGit(sandbox_, arguments); }
    Finished playbench(const QStringList& arguments) const {
        return runProgram(sandbox_, "playbench", arguments);
    }

    std::string read(const std::string& file) const { return sandbox_.read("project/" + file); }
    void write(const std::string& file, const std::string& text) const {
        sandbox_.write("project/" + file, text);
    }

    void commitFile(const std::string& file, const std::string& text) const {
        write(file, text);
        require(git({"add", "."}));
        require(git({"commit", "-m", "Add"}));
    }

    void commitOn(const QString& branch, const std::vector<Replacement>& replacements) const {
        require(git({"checkout", "-b", branch, "main"}));
        for (const auto& [file, from, to] : replacements) {
            std::string text = sandbox_.read("project/" + file);
            sandbox_.write("project/" + file, text.replace(text.find(from), from.size(), to));
        }
        require(git({"commit", "-a", "-m", branch}));
    }

private:
    static void require(const Finished& run) {
        if (run.status != 0) {
            qFatal("%s", run.errors.c_str());
        }
    }

    Sandbox sandbox_;
};

class TeamworkTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void twoBranchesThatEditNeighbouringFieldsMergeCleanlyInRealGit() {
        const Repository repository;
        repository.commitOn(
            "theirs", {{"enemies/walker.json", "\"contact_damage\": 10", "\"contact_damage\": 12"},
                       {"wave_tables/main.json", "\"group_size\": 2,", "\"group_size\": 5,"}});
        repository.commitOn("ours",
                            {{"enemies/walker.json", "\"xp_value\": 1", "\"xp_value\": 4"},
                             {"wave_tables/main.json", "\"max_alive\": 25", "\"max_alive\": 26"}});
        const Finished merge = repository.git({"merge", "theirs", "-m", "Merge"});
        QVERIFY2(merge.status == 0, (merge.output + merge.errors).c_str());
        QCOMPARE(repository.playbench({"diff", "git:main", "project"}).output,
                 "changed enemies/walker\n  contact_damage: 10 → 12\n  xp_value: 1 → 4\n"
                 "changed wave_tables/main\n  waves.0.group_size: 2 → 5\n  waves.0.max_alive: 25 → "
                 "26\n2 records differ.\n");
        QCOMPARE(repository.playbench({"fmt", "project", "--check"}).status, 0);
        QCOMPARE(repository.git({"status", "--porcelain"}).output, "");
    }

    void aRealConflictStopsGitAndShowsBothValues() {
        const Repository repository;
        repository.commitOn("theirs", {{"enemies/walker.json", "\"contact_damage\": 10",
                                        "\"contact_damage\": 12"}});
        repository.commitOn(
            "ours", {{"enemies/walker.json", "\"contact_damage\": 10", "\"contact_damage\": 14"}});
        const Finished merge = repository.git({"merge", "theirs", "-m", "Merge"});
        QCOMPARE(merge.status, 1);
        PLAYBENCH_CONTAINS(
            merge.output + merge.errors,
            "enemies/walker.json: conflict in contact_damage: ours 14, theirs 12, base 10");
        const Finished validated = repository.playbench({"validate", "project"});
        QCOMPARE(validated.status, 1);
        PLAYBENCH_CONTAINS(validated.output, "A merge left a conflict in contact_damage");
        QCOMPARE(repository.playbench({"export", "project", "-o", "a.zip"}).status, 1);
        PLAYBENCH_CONTAINS(repository.playbench({"resolve", "project"}).output,
                           "enemies/walker contact_damage\n  ours:    14\n  theirs:  12\n");
        QCOMPARE(repository
                     .playbench({"resolve", "project", "enemies/walker", "contact_damage", "--take",
                                 "theirs"})
                     .status,
                 0);
        QCOMPARE(repository.git({"diff", "theirs"}).output, "");
    }

    void branchesThatHaveMergedEachOtherAndStillDisagreeStop() {
        const Repository repository;
        for (const char* value : {"12", "14"}) {
            repository.commitOn(value, {{"enemies/walker.json", "\"contact_damage\": 10",
                                         std::string("\"contact_damage\": ") + value}});
        }
        QCOMPARE(repository.git({"merge", "-s", "ours", "12", "-m", "Keep 14"}).status, 0);
        QCOMPARE(repository.git({"checkout", "12"}).status, 0);
        QCOMPARE(repository.git({"merge", "-s", "ours", "14^", "-m", "Keep 12"}).status, 0);
        QCOMPARE(repository.git({"merge", "14", "-m", "Merge"}).status, 1);
        PLAYBENCH_CONTAINS(repository.playbench({"resolve", "project"}).output, "1 conflict.");
    }

    void anObjectiveThatAnotherFileNamesByPositionIsFollowed_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("other");
        for (const char* command : {"merge", "rebase", "cherry-pick", "squash"}) {
            for (const char* other : {"mover", "user"}) {
                QTest::addRow("%s %s", command, other) << command << other;
            }
        }
    }

    void anObjectiveThatAnotherFileNamesByPositionIsFollowed() {
        const QFETCH(QString, command);
        const QFETCH(QString, other);
        const Repository repository;
        repository.commitFile("quests/hunt.json",
                              R"({"title": "Hunt", "objectives": [{"description": "Rats"}]})");
        repository.commitOn("mover", {{"quests/hunt.json", "[", R"([{"description": "Bats"},)"}});
        repository.commitOn("user",
                            {{"enemies/walker.json", "{",
                              R"({"triggers": [{"on": "death", "action": "progress:hunt.0"}],)"}});
        QCOMPARE(repository.git({"checkout", other == "user" ? "mover" : "user"}).status, 0);
        if (command == "squash") {
            QCOMPARE(repository.git({"merge", "--squash", other}).status, 0);
        }
        const Finished merged = command == "squash" ? repository.git({"commit", "-m", "Squash"})
                                                    : repository.git({command, other});
        PLAYBENCH_CONTAINS(merged.output + merged.errors, "enemies/walker.json: names entries");
        QCOMPARE(merged.status == 0, command == "rebase");
        if (merged.status != 0) {
            QCOMPARE(repository.git({"commit", "-m", "Go on"}).status, 0);
        }
        QCOMPARE(
            Json::parse(repository.git({"show", "HEAD:enemies/walker.json"}).output)["triggers"],
            Json::parse(R"([{"on": "death", "action": "progress:hunt.1"}])"));
        QCOMPARE(repository.git({"status", "--porcelain"}).output, "");
    }

    void aRecordThatOneSideDeletedAndTheOtherChangedIsAConflict() {
        const Repository repository;
        repository.commitFile("enemies/spare.json", R"({"name": "Spare", "max_health": 1})");
        repository.commitOn("theirs", {{"enemies/spare.json", "1", "2"}});
        QCOMPARE(repository.git({"checkout", "main"}).status, 0);
        QCOMPARE(repository.git({"rm", "enemies/spare.json"}).status, 0);
        QCOMPARE(repository.git({"commit", "-m", "Delete"}).status, 0);
        QCOMPARE(repository.git({"merge", "theirs"}).status, 1);
        for (const char* command : {"validate", "resolve"}) {
            const Finished found = repository.playbench({command, "project"});
            QCOMPARE(found.status, 1);
            PLAYBENCH_CONTAINS(found.output, "We deleted this file, and they changed it.");
        }
        QCOMPARE(repository.git({"add", "enemies/spare.json"}).status, 0);
        QCOMPARE(repository.playbench({"validate", "project"}).status, 0);
    }

    void aCloneWithoutTheDriverCanStillChooseASide() {
        const Repository repository;
        QCOMPARE(repository.git({"config", "--remove-section", "merge.playbench"}).status, 0);
        for (const char* value : {"12", "14"}) {
            repository.commitOn(value, {{"enemies/walker.json", "\"contact_damage\": 10",
                                         std::string("\"contact_damage\": ") + value}});
        }
        QCOMPARE(repository.git({"merge", "12"}).status, 1);
        PLAYBENCH_CONTAINS(repository.playbench({"validate", "project"}).output,
                           "unresolved merge conflict");
        QCOMPARE(repository.playbench({"resolve", "project", "--take", "theirs"}).status, 0);
        QCOMPARE(repository.git({"diff", "12"}).output, "");
    }

    void aFileThatOneSideBrokeKeepsBothVersions() {
        const Repository repository;
        repository.commitOn("theirs", {{"enemies/walker.json", "\"contact_damage\": 10", "oops"}});
        repository.commitOn("ours",
                            {{"enemies/walker.json", "\"xp_value\": 1", "\"xp_value\": 4"}});
        QCOMPARE(repository.git({"merge", "theirs"}).status, 1);
        PLAYBENCH_CONTAINS(repository.playbench({"resolve", "project"}).output, "oops");
    }

    void setupLeavesAnotherHookAlone() {
        const Repository repository;
        repository.write(".git/hooks/prepare-commit-msg", "true\n");
        PLAYBENCH_CONTAINS(repository.playbench({"setup", "project"}).output, "add this line");
        QCOMPARE(repository.read(".git/hooks/prepare-commit-msg"), "true\n");
    }

    void mergeKeepsTheOrderOfKeysWithoutASchemaAndLeavesBrokenFilesAlone() {
        const Sandbox sandbox;
        sandbox.write("base", R"({"z": 1, "a": 1})");
        sandbox.write("ours", R"({"z": 2, "a": 1})");
        sandbox.write("theirs", R"({"z": 3, "m": 1, "a": 1})");
        QCOMPARE(runProgram(sandbox, "playbench", {"merge", "base", "ours", "theirs", "--dry-run"})
                     .status,
                 1);
        QCOMPARE(runProgram(sandbox, "playbench",
                            {"merge", "base", "ours", "theirs", "--prefer", "theirs"})
                     .status,
                 0);
        const std::string merged = "{\n  \"z\": 3,\n  \"m\": 1,\n  \"a\": 1\n}\n";
        QCOMPARE(sandbox.read("ours"), merged);
        sandbox.write("theirs", "{");
        PLAYBENCH_CONTAINS(
            runProgram(sandbox, "playbench", {"merge", "base", "ours", "theirs"}).errors,
            "THEIRS cannot be merged. Line 1");
        QCOMPARE(sandbox.read("ours"), merged);
    }

    void renameChangesTheFilesOnlyWithoutDryRun() {
        const Repository repository;
        const Finished preview = repository.playbench(
            {"rename", "project", "enemies/walker", "shambler", "--dry-run", "--format", "json"});
        QCOMPARE(Json::parse(preview.output)["changes"].size(), 5U);
        QCOMPARE(repository.git({"status", "--porcelain"}).output, "");
        QCOMPARE(repository.playbench({"rename", "project", "enemies/walker", "shambler"}).status,
                 0);
        QCOMPARE(repository.playbench({"validate", "project", "--strict"}).status, 0);
        PLAYBENCH_CONTAINS(repository.playbench({"diff", "git:HEAD", "project"}).output,
                           "renamed enemies/walker → enemies/shambler");
        QCOMPARE(repository.playbench({"rename", "project", "enemies/walker", "a"}).status, 1);
        QCOMPARE(repository.playbench({"diff", "git:nowhere", "project"}).status, 2);
    }

    void diffComparesAProjectWithABundleByResolvedValues() {
        const Sandbox sandbox;
        QCOMPARE(runProgram(sandbox, "playbench", {"export", "project", "-o", "a.zip"}).status, 0);
        QCOMPARE(
            runProgram(sandbox, "playbench", {"diff", "a.zip", "project", "--exit-code"}).status,
            0);
        sandbox.write("a.csv", "id,radius\nwalker,15\n");
        QCOMPARE(
            runProgram(sandbox, "playbench", {"import", "project", "a.csv", "--type", "enemies"})
                .status,
            0);
        const Finished diff = runProgram(
            sandbox, "playbench", {"diff", "a.zip", "project", "--exit-code", "--format", "json"});
        QCOMPARE(diff.status, 1);
        QCOMPARE(Json::parse(diff.output)["changes"][0]["fields"],
                 Json::parse(R"([{"pointer": "/radius", "old": 14, "new": 15}])"));
    }

    void fmtRewritesOnlyWhatIsUntidyAndReportsWhatItCannotRead() {
        const Sandbox sandbox;
        const auto files = sandbox.files();
        sandbox.write("project/enemies/tank.json",
                      "\xEF\xBB\xBF" + Json::parse(files.at("enemies/tank.json")).dump());
        const Finished check = runProgram(sandbox, "playbench", {"fmt", "project", "--check"});
        QCOMPARE(check.status, 1);
        QCOMPARE(check.output, "enemies/tank.json\nWould rewrite 1 file.\n");
        QCOMPARE(runProgram(sandbox, "playbench", {"fmt", "project"}).status, 0);
        QVERIFY(sandbox.files() == files);
        sandbox.write("project/enemies/tank.json", R"({"name": "A", "name": "B"})");
        QCOMPARE(runProgram(sandbox, "playbench", {"fmt", "project"}).status, 1);
        QCOMPARE(sandbox.read("project/enemies/tank.json"), R"({"name": "A", "name": "B"})");
    }

    void aSavedMappingReadsTheNextSheetAndASheetTellsItsOwnType() {
        const Sandbox sandbox;
        sandbox.write("a.csv", "duration_sec;junk\n31,5;x\n");
        const Finished first = runProgram(sandbox, "playbench",
                                          {"import", "--map", "duration_sec=duration", "project",
                                           "a.csv", "--type", "wave_tables/main", "--save-mapping",
                                           "project/mappings/a.json", "--format", "json"});
        QCOMPARE(Json::parse(first.output)["unmapped"], Json::array({"junk"}));
        sandbox.write("b.csv", "duration_sec\n32\n");
        QCOMPARE(runProgram(sandbox, "playbench",
                            {"import", "project", "b.csv", "--mapping", "project/mappings/a.json"})
                     .status,
                 0);
        QCOMPARE(runProgram(sandbox, "playbench",
                            {"eval", "project", "wave_tables/main", "waves.0.duration"})
                     .output,
                 "32\n");
        QCOMPARE(runProgram(sandbox, "playbench", {"validate", "project", "--strict"}).status, 0);
        QCOMPARE(runProgram(sandbox, "playbench",
                            {"extract", "project", "wave_tables/main", "-o", "c.tsv"})
                     .status,
                 0);
        QCOMPARE(runProgram(sandbox, "playbench", {"import", "project", "c.tsv"}).output,
                 "Imported into wave_tables: 0 created, 0 updated, 1 unchanged.\n");
        QCOMPARE(runProgram(sandbox, "playbench", {"import", "project", "b.csv"}).status, 2);
    }

    void newMapsTheSchemasForVsCodeAndANewTypeJoinsThem() {
        const Sandbox sandbox;
        QCOMPARE(runProgram(sandbox, "playbench", {"new", "game"}).status, 0);
        PLAYBENCH_CONTAINS(sandbox.read("game/.gitattributes"), "merge=playbench");
        sandbox.write("a.csv", "id,size\nhorde,5\n");
        QCOMPARE(runProgram(sandbox, "playbench", {"import", "game", "a.csv", "--type", "factions"})
                     .status,
                 0);
        const Json mapping =
            Json::parse(sandbox.read("game/.vscode/settings.json"))["json.schemas"];
        QCOMPARE(mapping.back()["fileMatch"], Json::array({"/factions/*.json"}));
        for (const Json& entry : mapping) {
            QVERIFY(
                Json::parse(sandbox.read("game/" + textOf(entry, "url"))).contains("properties"));
        }
    }
};

const Suite<TeamworkTest> teamworkSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "teamwork_test.moc"
