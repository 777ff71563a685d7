#include "editor/checks/analysis.h"
#include "editor/testing/scenario.h"
#include "editor/testing/scenario_setup.h"
#include "runtime/bots/bot.h"
#include "runtime/replay/playthrough.h"
#include "tests/support/projects.h"
#include "tests/support/suite.h"

namespace playbench::tests {

namespace {

namespace {

editor::ScenarioResult resultOf(const Project& project, const std::string& id) {
    const auto suite = must(editor::suiteOf(editor::Analysis(project)));
    return editor::runScenario(
        suite.content, *std::ranges::find(suite.scenarios, id, &content::ResolvedRecord::id));
}

editor::ScenarioResult resultExpecting(const std::string& expectation) {
    const std::string text =
        R"({"name": "Trial", "seconds": 4, "characters": ["sentinel"], "action": "give_gold:100", "expectations": [)" +
        expectation + "]}";
    return resultOf(withFile(survivors(), "scenarios/trial", text.c_str()), "trial");
}

} // namespace

class ScenarioTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void anExpectationIsCheckedAtTheEndAtFirstOrAlways() {
        QCOMPARE(resultExpecting(R"({"that": "gold >= 80 and gold <= 120"})").failure, "");
        const auto poor = resultExpecting(R"({"description": "Rich", "that": "gold > 120"})");
        QCOMPARE(poor.failure, "Rich fails at 4 s. 'gold > 120' does not hold: gold is 100.");
        QCOMPARE(
            resultExpecting(R"({"at": "first", "when": "time >= 1", "that": "time < 2"})").failure,
            "");
        PLAYBENCH_CONTAINS(
            resultExpecting(R"({"at": "first", "when": "wave >= 5", "that": "health > 0"})")
                .failure,
            "ended before 'wave >= 5'");
        const auto late = resultExpecting(R"({"at": "always", "that": "time < 2"})");
        QCOMPARE(late.tick, 120);
        QCOMPARE(late.recording->notes.at(0).tick, 120);
        QCOMPARE(resultExpecting("").failure, "It expects nothing.");
    }

    void aCapturedPlaytestOutlastsAHarmlessChangeAndNotAHarmfulOne() {
        auto run = must(replay::Playthrough::start(contentOf(survivors()), {.seed = 2}));
        bots::Bot bot(bots::skills().front(), 0, 2);
        for (int step = 0; step < 4000; ++step) {
            if (const auto command = bot.decide(run.simulation())) {
                must(run.apply(*command));
            }
            run.step();
        }
        const Project captured = after(survivors(), editor::captureScenario(survivors(), run));
        QCOMPARE(problemsOf(captured), "");
        QCOMPARE(resultOf(captured, "playtest").failure, "");
        QCOMPARE(resultOf(with(captured, "enemies/walker/contact_damage", "9"), "playtest").failure,
                 "");
        QVERIFY(!resultOf(with(captured, "enemies/walker/max_health", "5000"), "playtest")
                     .failure.empty());
    }

    void coverageHasWhatARunMetAndNothingElse() {
        const replay::Coverage early = resultOf(survivors(), "early_waves").coverage;
        QVERIFY(early.hasMet({"enemies", "walker"}));
        QVERIFY(!early.hasMet({"enemies", "spawner"}));
        const replay::Coverage story = resultOf(rpg(), "whole_story").coverage;
        const replay::Coverage idle = resultOf(rpg(), "safe_town").coverage;
        const auto things = replay::thingsIn(*contentOf(rpg()));
        for (const char* type : {"enemies", "items", "dialogues", "quests"}) {
            QVERIFY2(std::ranges::any_of(things,
                                         [&](const auto& thing) {
                                             return thing.type == type && story.hasMet(thing) &&
                                                    !idle.hasMet(thing);
                                         }),
                     type);
        }
    }

    void aMistypedCommandIsReportedAtItsLine() {
        PLAYBENCH_CONTAINS(problemsOf(with(survivors(), "scenarios/early_waves/input",
                                           R"(["0 input 0 200 0 0 0"])")),
                           "[invalid-scenario]");
    }
};

const Suite<ScenarioTest> scenarioSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "scenario_test.moc"
