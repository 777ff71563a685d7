#include "runtime/sim/combat/damage.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

Project withTriggers(const char* triggers) {
    return with(stillSurvivors(), "characters/unarmed/triggers", triggers);
}

class ScriptsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aTriggerRunsOnItsEventWhenItsConditionHolds() {
        Run run(withTriggers(
            R"([{"on": "kill", "condition": "enemy:tank", "action": "heal:5; give_gold:wave + 1"}])"));
        run.health(run.body()) = 50;
        run.kill(run.spawn("walker", {900, 0}));
        QCOMPARE(run.health(run.body()), 50.0);
        run.kill(run.spawn("tank", {900, 0}));
        QCOMPARE(run.health(run.body()), 55.0);
        QCOMPARE(run.player().gold, 2);
    }

    void statusEffectsStackAndExpire() {
        Run run(withFile(withTriggers(R"([{"on": "kill", "action": "self.apply_status:rush"}])"),
                         "status_effects/rush",
                         R"({"name": "Rush", "duration": 1, "max_stacks": 2,
                             "modifiers": [{"stat": "move_speed", "operation": "percent", "value": 0.5}]})"));
        for (int kill = 0; kill < 3; ++kill) {
            run.kill(run.spawn("walker", {900, 0}));
        }
        QCOMPARE(run.stat(run.body(), "move_speed"), 400.0);
        run.play(60);
        QCOMPARE(run.stat(run.body(), "move_speed"), 200.0);
    }

    void aQuestPaysOnceWhenItsObjectivesAreMet() {
        Run run(withFile(
            withTriggers(R"([{"on": "kill", "action": "start_quest:hunt; progress:hunt.kills"}])"),
            "quests/hunt",
            R"({"title": "Hunt", "gold_reward": 25, "objectives": [{"id": "kills", "target": 2}]})"));
        run.kill(run.spawn("walker", {900, 0}));
        QCOMPARE(run.player().gold, 0);
        run.kill(run.spawn("walker", {900, 0}));
        run.kill(run.spawn("walker", {900, 0}));
        QCOMPARE(run.player().gold, 25);
    }

    void aChainOfTriggersEndsAtItsLimit() {
        Run run(withTriggers(R"([{"on": "hurt", "action": "self.damage:1"}])"));
        sim::strike(run.world(), run.body(), {sim::Cause::Hazard, sim::nobody, 1, {}});
        run.play(1);
        QCOMPARE(run.health(run.body()), 100.0 - 1 - limits::triggerChain);
    }

    void aModeCanBeWonByACondition() {
        Run run(with(stillSurvivors(), "modes/main/win_condition", R"("kills >= 1")"));
        run.kill(run.spawn("walker", {900, 0}));
        QCOMPARE(run.simulation().outcome(), sim::Outcome::Victory);
    }
};

const Suite<ScriptsTest> scriptsSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "scripts_test.moc"
