#include "editor/balance/starting_point.h"
#include "runtime/replay/playthrough.h"
#include "runtime/save/recording_file.h"
#include "runtime/sim/rules/levels/entities.h"
#include "runtime/sim/rules/story/quests.h"
#include "tests/support/levels.h"
#include "tests/support/run.h"
#include "tests/support/stories.h"
#include "tests/support/suite.h"

namespace playbench::tests {

namespace {

sim::RunSetup setupAtQuest(const Project& project, const std::string& quest) {
    const content::ContentPtr all = contentOf(project);
    const editor::RecordKey key = {"quests", quest};
    sim::RunSetup setup = must(editor::setupAt(*all, key, "", {}));
    setup.headStart = must(editor::typicalStartAt(all, key, setup));
    return must(editor::withStorySoFar(all, key, setup));
}

sim::QuestStage stageIn(Run& run, const std::string& quest) {
    return sim::questStage(run.world(), run.world().content->find<content::QuestDef>(quest));
}

class StorySoFarTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theFirstQuestStartsAsTheGameDoes() {
        QVERIFY(!setupAtQuest(rpg(), "slime_trouble").saved);
    }

    void aQuestWaitsAtItsGiverWithWhatCameBefore() {
        Run run(rpg(), setupAtQuest(rpg(), "the_way_down"));
        QCOMPARE(stageIn(run, "moonleaf"), sim::QuestStage::Complete);
        QCOMPARE(stageIn(run, "the_way_down"), sim::QuestStage::NotStarted);
        QVERIFY(sim::hasFlag(run.world(), "leaf_3"));
        QCOMPARE(run.count("great_potion"), 1);
        QCOMPARE(run.count("moonleaf"), 0);
        QCOMPARE(run.count("crypt_key"), 0);
        QCOMPARE(run.player().gold, 20 + 25 + 30);
    }

    void theLastQuestCanBeFinishedFromItsStart() {
        Run run(rpg(), setupAtQuest(rpg(), "ring_the_bell"));
        QCOMPARE(stageIn(run, "ring_the_bell"), sim::QuestStage::Active);
        QCOMPARE(run.count("clapper"), 1);
        QCOMPARE(run.health(run.body()), run.stat(run.body(), "max_health"));
        QCOMPARE(run.count("crypt_key"), 1);
        QVERIFY(run.enemies("dark_mage").empty());
        QVERIFY(run.enemies("golem").empty());
        QCOMPARE(run.enemies("bat").size(), 4U);
        QVERIFY(run.world().map.closedGates.empty());
    }

    void whatOnlyPlayDecidesIsTakenToHaveHappened() {
        const Project project =
            storyOf({{"quests/first", {{"title", "First"}}},
                     {"quests/second", {{"title", "Second"}, {"prerequisites", {"first"}}}},
                     {"items/pass", {{"name", "Pass"}}},
                     {"npcs/mayor", {{"name", "Mayor"}, {"quest", "second"}}},
                     {"dialogues/guard",
                      {{"lines",
                        {{{"text", "Pass."},
                          {"condition", "gold >= 5"},
                          {"action", "give_item:pass; start_quest:first"}}}}}}});
        Run run(project, setupAtQuest(project, "second"));
        QCOMPARE(run.count("pass"), 1);
    }

    void aRecordingKeepsSuchAStart() {
        const Sandbox sandbox("rpg");
        const auto played =
            must(replay::Playthrough::start(contentOf(rpg()), setupAtQuest(rpg(), "the_seal")));
        must(
            save::writeRecording(sandbox.path("run.zip"), played.recording(), content::noAssets()));
        Run again(rpg(), must(save::readRecording(sandbox.path("run.zip"))).recording.setup);
        QCOMPARE(again.count("crypt_key"), 1);
        QCOMPARE(stageIn(again, "the_seal"), sim::QuestStage::Active);
    }

    void exportAndVerifyReportWhatValidateDoes() {
        const Sandbox sandbox("rpg");
        sandbox.write("project/quests/orphan.json", R"({"title": "Orphan"})");
        const QStringList command = {"export", "project", "-o", "game.zip"};
        for (const QStringList& arguments : {command, QStringList{"verify", "game.zip"}}) {
            const Finished finished = runProgram(sandbox, "playbench", arguments);
            QCOMPARE(finished.status, 0);
            PLAYBENCH_CONTAINS(finished.output + finished.errors, "[quest-never-starts]");
        }
        Json project = Json::parse(sandbox.read("project/project.json"));
        project["checks"]["quest-never-starts"] = "error";
        sandbox.write("project/project.json", project.dump());
        QCOMPARE(runProgram(sandbox, "playbench", command).status, 1);
    }
};

const Suite<StorySoFarTest> storySoFarSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "story_so_far_test.moc"
