#include "editor/export/export.h"
#include "playbench/simulation.h"
#include "runtime/sim/api/simulation.h"
#include "runtime/sim/api/snapshot.h"
#include "tests/support/projects.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

Bundle bundleOf(const Project& project) {
    const Sandbox sandbox;
    must(editor::exportBundle(editor::Analysis(project), sandbox.path("game.zip")));
    return must(Bundle::open(sandbox.path("game.zip")));
}

class LibraryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aBundleGivesFieldsByPath() {
        const Bundle bundle = bundleOf(survivors());
        QCOMPARE(must(bundle.number("enemies/walker/max_health", {{{"wave", 10}}})), 95);
        QCOMPARE(must(bundle.number("wave_tables/main/waves/0/group_size")), 2);
        QCOMPARE(must(bundle.number("enemies/boss/boss_bar")), 1);
        QCOMPARE(must(bundle.text("project/project/default_mode")), "main");
        QCOMPARE(must(bundle.keys("wave_tables/main/waves")).size(), 20);
        QCOMPARE(must(bundle.json("enemies/ranged/weapons")), R"(["spit"])");
        QCOMPARE(Json::parse(must(bundle.file("strings/source.json"))).at("enemies/walker/name"),
                 "Walker");
        PLAYBENCH_CONTAINS(failureOf(bundle.number("enemies/walker/max_health")), "reads 'wave'");
        PLAYBENCH_CONTAINS(failureOf(bundle.text("enemies/wakler/name")), "Did you mean 'walker'?");
        PLAYBENCH_CONTAINS(failureOf(bundle.number("enemies")), "is no number");
        PLAYBENCH_CONTAINS(failureOf(Bundle::open("no such.zip")), "no such.zip");
    }

    void theLanguageRunsOnTheGamesOwnFacts() {
        const Facts facts{{{"wave", 3}, {"armor", 2}, {"other.armor", 5}},
                          [](const std::string& question) { return question == "other.tag:fire"; }};
        QCOMPARE(must(must(Formula::parse("other.armor - armor / 4")).evaluate(facts)), 4.5);
        const Formula condition = must(Formula::parseCondition("other.tag:fire and not flag:wet"));
        QCOMPARE(must(condition.evaluate(facts)), 1);
        PLAYBENCH_CONTAINS(failureOf(condition.evaluate()), "'other.tag:fire'");
        PLAYBENCH_CONTAINS(failureOf(must(Formula::parse("1 / (wave - 3)")).evaluate(facts)),
                           "no finite");
        PLAYBENCH_CONTAINS(failureOf(Formula::parse("1 +")), "At byte 4");
        const std::vector<Deed> deeds =
            must(deedsOf("give_gold:5 * wave; spawn:walker(count=wave)", facts));
        QCOMPARE(deeds.at(0).numbers.at("amount"), 15);
        QCOMPARE(deeds.at(1).verb + " " + deeds.at(1).target, "spawn walker");
        QCOMPARE(deeds.at(1).numbers.at("count") + deeds.at(1).numbers.at("scale"), 4);
    }

    void itPlaysTheSameRunAsTheEditor() {
        Simulation run = must(Simulation::start(bundleOf(survivors()), {.seed = 5}));
        auto own = must(sim::Simulation::start(contentOf(survivors()), {.seed = 5}));
        QCOMPARE(run.offer(0)->kind + " " + run.offer(0)->options.at(0).path,
                 "character characters/sentinel");
        must(run.choose(0, 0));
        must(own.apply(sim::Choose{0, 0}));
        must(run.setInput(0, {.moveX = 1}));
        const std::array inputs = {sim::Input{{127, 0}}};
        for (int tick = 0; tick < 100; ++tick) {
            run.step();
            own.step(inputs);
        }
        QCOMPARE(run.stateHash(), sim::stateHash(own));
        QCOMPARE(std::ranges::count(run.bodies(), "walker", &Simulation::Body::id), 2);
        QCOMPARE(must(run.evaluate("health + wave")), 101);
        QCOMPARE(must(run.evaluate("has_weapon:projectile")), 1);
        PLAYBENCH_CONTAINS(failureOf(run.evaluate("has_item:nothing")), "nothing");
        PLAYBENCH_CONTAINS(failureOf(run.evaluate("gold", 1)), "no player");
        PLAYBENCH_CONTAINS(failureOf(run.setInput(1, {})), "no player");

        must(run.update(bundleOf(with(survivors(), "enemies/walker/max_health", "777"))));
        QCOMPARE(std::ranges::count(run.bodies(), 777, &Simulation::Body::maxHealth), 2);
    }
};

const Suite<LibraryTest> librarySuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "library_test.moc"
