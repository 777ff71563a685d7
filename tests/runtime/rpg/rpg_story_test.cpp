#include "runtime/bots/bot_run.h"
#include "runtime/save/save_file.h"
#include "runtime/sim/api/questions/run.h"
#include "runtime/sim/rules/saving/saved_game.h"
#include "runtime/sim/rules/story/quests.h"
#include "tests/support/adventure.h"
#include "tests/support/levels.h"
#include "tests/support/suite.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace playbench::tests {

namespace {

using sim::QuestStage;

Adventure talkingTo(const char* lines) {
    Adventure run(with(rpg(), "dialogues/maren/lines", lines));
    run.visit("maren");
    must(run.simulation().apply(sim::Interact{0}));
    return run;
}

Project startingIn(const char* level) {
    return with(rpg(), "modes/adventure/level", Json(level).dump());
}

sim::SavedGame halfway() {
    Adventure run(rpg());
    run.act("start_quest:slime_trouble; progress:slime_trouble.slimes(count=2); "
            "give_item:chain_mail; give_item:antidote(count=2); give_xp:90; set_flag:armed");
    run.upgrade("thick_skin", 2);
    run.world().players[0].owedChoices = 0;
    must(run.handle("chain_mail", sim::OptionKind::Equip));
    run.leave();
    run.visit("garden_chest");
    run.visit("to_forest");
    run.play(30);
    run.health(run.body()) = 42;
    return sim::savedGameOf(run.world());
}

Adventure continued(const Project& project, const sim::SavedGame& saved) {
    Adventure run(project);
    run.simulation() = must(sim::Simulation::start(contentOf(project), {.saved = saved}));
    return run;
}

[[noreturn]] void saveForEver(const std::filesystem::path& file, sim::SavedGame saved) {
    while (true) {
        saved.kills = ++saved.gold;
        must(save::write(file, saved));
    }
}

class RpgStoryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anExitFadesFor03SecondsAndNamesSpawnAndFacing() {
        Adventure run(startingIn("forest"));
        run.visit("to_town");
        run.play(17);
        QCOMPARE(run.world().place().name, "Hushwood");
        run.play(1);
        QCOMPARE(run.world().place().name, "Bellmere");
        QCOMPARE(run.position(), run.entity("from_forest").area.centre());
        QCOMPARE(run.player().facing, Vec2({-1, 0}));
        run.play(900);
        QVERIFY(run.enemies().empty());
    }

    void theKillGateOpensOnceBothGolemsAreDead() {
        Adventure run(startingIn("dungeon"));
        run.world().playersAreInvulnerable = true;
        sim::meetPrerequisites(run.world(),
                               run.world().content->find<content::QuestDef>("the_seal"));
        run.act("start_quest:the_seal");
        const Vec2 gate = run.entity("seal").area.centre();
        for (int golem = 0; golem < 2; ++golem) {
            run.placeAt(gate + Vec2{0, 40});
            run.play(2);
            QVERIFY(run.world().map.walls.isSolid(run.world().map.walls.cellOf(gate)));
            run.kill(run.enemies("golem").front());
        }
        run.play(2);
        QVERIFY(!run.world().map.walls.isSolid(run.world().map.walls.cellOf(gate)));
    }

    void anNpcIsInReachWithin30AndTalkingPausesTheWorld() {
        Adventure run(rpg());
        const Vec2 edge = run.entity("maren").area.centre() + Vec2{0, 9};
        run.placeAt(edge + Vec2{0, 31});
        QVERIFY(!run.simulation().apply(sim::Interact{0}));
        run.placeAt(edge + Vec2{0, 29});
        must(run.simulation().apply(sim::Interact{0}));
        run.play(10, false);
        QCOMPARE(run.simulation().tick(), 0);
        QCOMPARE(run.line(), "hello");
    }

    void aFailedLineIsSkippedIgnoringItsNextAndAction() {
        Adventure run = talkingTo(
            R"([{"id": "a", "text": "A", "condition": "has_item:clapper", "action": "give_gold:9", "next": "c"}, {"id": "b", "text": "B", "action": "give_gold:2"}, {"id": "c", "text": "C"}])");
        QCOMPARE(run.line(), "b");
        QCOMPARE(run.player().gold, 2);
        run.choose(0);
        QCOMPARE(run.line(), "c");
        run.choose(0);
        QVERIFY(run.world().offers.empty());
    }

    void aFailedChoiceIsHiddenAndATakenOneActs() {
        Adventure run = talkingTo(
            R"([{"text": "A", "choices": [{"text": "x", "condition": "quest_active:moonleaf"}, {"text": "y", "action": "give_item:potion; heal; start_quest:slime_trouble", "next": 2}]}, {"text": "B"}, {"text": "C"}])");
        QCOMPARE(run.offer().options.size(), 1);
        QCOMPARE(run.count("potion"), 0);
        run.health(run.body()) = 1;
        run.choose(0);
        QCOMPARE(run.offer().line, 2);
        QCOMPARE(run.count("potion"), 1);
        QCOMPARE(run.health(run.body()), 100);
        QCOMPARE(run.stageOf("slime_trouble"), QuestStage::Active);
    }

    void anNpcGivesAQuestOnceItsPrerequisiteIsMet() {
        Adventure run(rpg());
        run.visit("corvin");
        must(run.simulation().apply(sim::Interact{0}));
        run.play(1);
        QCOMPARE(run.stageOf("the_old_trail"), QuestStage::NotStarted);
        run.act("start_quest:slime_trouble; progress:slime_trouble.slimes(count=5)");
        must(run.simulation().apply(sim::Interact{0}));
        QCOMPARE(run.stageOf("the_old_trail"), QuestStage::Active);
    }

    void aQuestCountsOnlyWhileActiveAndPaysOnce() {
        Adventure run;
        run.act("progress:slime_trouble.slimes(count=4); start_quest:slime_trouble; "
                "progress:slime_trouble.slimes(count=4); start_quest:slime_trouble");
        QCOMPARE(run.stageOf("slime_trouble"), QuestStage::Active);
        run.act("progress:slime_trouble.slimes; start_quest:slime_trouble; "
                "progress:slime_trouble.slimes(count=5)");
        QCOMPARE(run.stageOf("slime_trouble"), QuestStage::Complete);
        QCOMPARE(run.player().gold, 20);
        QCOMPARE(run.player().xp, 40);
    }

    void theLevelDecidesWhichKillsCount() {
        for (const char* level : {"town", "forest"}) {
            Adventure run(startingIn(level));
            run.act("start_quest:slime_trouble");
            run.kill(run.spawn("bat", {0, 40}));
            run.kill(run.spawn("slime", {0, 40}));
            QCOMPARE(sim::progressOf(run.world(), run.world().quests.at(0), 0),
                     level == std::string("forest") ? 1 : 0);
        }
    }

    void aBotFollowsTheQuestsToTheEnd() {
        const content::ContentPtr all = contentOf(rpg());
        int wins = 0;
        for (std::uint64_t seed = 1; seed <= 6; ++seed) {
            const bots::RunResult result =
                must(bots::playRun(all, {.seed = seed}, *bots::findSkill("average"), 60 * 60 * 15));
            QVERIFY(result.outcome != sim::Outcome::Playing);
            wins += result.outcome == sim::Outcome::Victory ? 1 : 0;
        }
        QVERIFY(wins >= 4);
    }

    void aSaveKeepsAllProgress() {
        const Sandbox sandbox;
        const sim::SavedGame saved = halfway();
        must(save::write(sandbox.path("save.json"), saved));
        Adventure run = continued(rpg(), must(save::read(sandbox.path("save.json"))));
        QCOMPARE(run.world().place().name, "Hushwood");
        QCOMPARE(run.position(), saved.position);
        QCOMPARE(run.player().level, 2);
        QCOMPARE(run.health(run.body()), 42);
        QCOMPARE(run.stat(run.body(), "defense"), 5 + 1 + 4 + 4);
        QCOMPARE(run.count("antidote"), 2);
        QCOMPARE(sim::progressOf(run.world(), run.world().quests.at(0), 0), 2);
        QVERIFY(sim::hasFlag(run.world(), "armed") && saved.gold > 15);
        run.play(5);
        run.visit("to_town");
        run.play(30);
        run.visit("garden_chest");
        QCOMPARE(run.player().gold, saved.gold);
    }

    void aSaveLoadsAfterContentIsAddedAndRemoved() {
        Project changed = withFile(withFile(rpg(), "upgrades/thick_skin", nullptr),
                                   "items/aaa_first", R"({"name": "First"})");
        changed = withFile(changed, "quests/aaa_first", R"({"title": "First"})");
        QVERIFY(sim::missingFrom(*contentOf(changed), halfway()) ==
                std::vector<std::string>{"upgrades/thick_skin"});
        Adventure run = continued(changed, halfway());
        QCOMPARE(run.stat(run.body(), "defense"), 5 + 1 + 4);
        QCOMPARE(run.count("antidote"), 2);
        QCOMPARE(run.stageOf("slime_trouble"), QuestStage::Active);
    }

    void aSaveSurvivesAKillDuringSaving() {
        const Sandbox sandbox;
        sim::SavedGame saved = halfway();
        saved.flags.resize(3000, "padding");
        must(save::write(sandbox.path("save.json"), saved));
        for (int round = 0; round < 25; ++round) {
            const pid_t child = fork();
            QVERIFY(child >= 0);
            if (child == 0) {
                saveForEver(sandbox.path("save.json"), saved);
            }
            usleep(3000 + round * 617);
            kill(child, SIGKILL);
            waitpid(child, nullptr, 0);
            const sim::SavedGame read = must(save::read(sandbox.path("save.json")));
            QCOMPARE(read.flags.size(), 3000);
            QVERIFY(read.gold == saved.gold || read.gold == read.kills);
        }
    }

    void aDamagedSaveSaysWhere() {
        const Sandbox sandbox;
        must(save::write(sandbox.path("save.json"), halfway()));
        Json json = Json::parse(sandbox.read("save.json"));
        json["held"][0]["count"] = "many";
        sandbox.write("save.json", json.dump());
        PLAYBENCH_CONTAINS(failureOf(save::read(sandbox.path("save.json"))),
                           "is damaged at /held/0/count");
        sandbox.write("save.json", R"({"format": 2})");
        PLAYBENCH_CONTAINS(failureOf(save::read(sandbox.path("save.json"))), "has format 2");
    }
};

const Suite<RpgStoryTest> rpgStorySuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "rpg_story_test.moc"
