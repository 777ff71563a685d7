#include "editor/balance/starting_point.h"
#include "runtime/forecast/enemies.h"
#include "runtime/forecast/waves.h"
#include "runtime/sim/api/questions/run.h"
#include "runtime/sim/tick/world_access.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

/// Nothing dies, and no script spawns anything.
Project passive() {
    return with(with(survivors(), "characters/sentinel/weapons", "[]"), "enemies/spawner/triggers",
                "[]");
}

forecast::WaveForecast forecastOf(sim::Sandbox& sandbox, int wave) {
    return forecast::forecastWave(
        sandbox, sandbox.content()[*sandbox.rules().waveTable].waves.at(wave - 1), wave);
}

class ForecastTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void waveOneComesToWhatTheRulesSay() {
        auto sandbox =
            must(sim::Sandbox::open(contentOf(survivors()), {.characters = {"sentinel"}}));
        const forecast::WaveForecast wave = forecastOf(sandbox, 1);
        QCOMPARE(wave.spawns.value, 16.0);
        QCOMPARE(wave.health.value, 16.0 * 23);
        QCOMPARE(wave.damagePerSecond.value, 16.0 * 23 / 20);
        QCOMPARE(wave.gold.value, 16 * 0.5 + 7);
        QVERIFY(!wave.capReached);
        PLAYBENCH_CONTAINS(wave.spawns.working, "8 groups");
    }

    void spawnsElitesAndHealthAgreeWithPlay() {
        const Project project = with(with(passive(), "wave_tables/main/waves/9/max_alive", "9999"),
                                     "wave_tables/main/waves/9/hazards", "0");
        const auto all = contentOf(project);
        auto sandbox = must(sim::Sandbox::open(all, {.characters = {"sentinel"}}));
        const forecast::WaveForecast expected = forecastOf(sandbox, 10);
        constexpr int runs = 40;
        double elites = 0;
        double health = 0;
        for (std::uint64_t seed = 1; seed <= runs; ++seed) {
            auto simulation = must(sim::Simulation::start(all, {.seed = seed,
                                                                .characters = {"sentinel"},
                                                                .firstWave = 10,
                                                                .isInvulnerable = true}));
            const sim::World& world = sim::worldOf(simulation);
            while (world.tick < 90 + 30 * 60 - 1) {
                simulation.step();
            }
            QCOMPARE(static_cast<double>(world.wave.spawned), expected.spawns.value + 1);
            for (sim::Row row = 1; row < world.actors.size(); ++row) {
                elites += world.actors.identity[row].elite ? 1.0 / runs : 0;
                health += world.actors.maxHealth[row] / runs;
            }
        }
        PLAYBENCH_NEAR(elites, expected.elites.value, 2.5);
        PLAYBENCH_NEAR(health / expected.health.value, 1, 0.02);
    }

    void theCapThrottlesWhenItIsSaidTo() {
        const Project project = with(passive(), "wave_tables/main/waves/7/hazards", "0");
        auto sandbox = must(sim::Sandbox::open(contentOf(project), {.characters = {"sentinel"}}));
        Run run(with(project, "stats/max_health/base", "1000000"), "sentinel", 8);
        while (run.world().wave.skipped == 0) {
            run.play(1);
        }
        QCOMPARE(secondsFor(run.world().wave.elapsed - 1),
                 forecastOf(sandbox, 8).capReached.value_or(forecast::Derived()).value);
    }

    void timeToKillAgreesWithPlayToWithinOneShot() {
        const Project project = with(with(stillSurvivors(), "enemies/boss/move_speed", "0"),
                                     "enemies/boss/weapons", "[]");
        const auto all = contentOf(project);
        auto sandbox = must(sim::Sandbox::open(all, {.characters = {"berserker"}}));
        Run run(with(project, "enemies/boss/knockback_resistance", "1"), "berserker", 5);
        run.spawn("boss", {70, 0});
        while (run.player().kills == 0) {
            run.play(1);
        }
        PLAYBENCH_NEAR(
            secondsFor(run.world().tick),
            forecast::timeToKill(sandbox, {all->find<content::EnemyDef>("boss"), 5}).value, 0.5);
    }

    void aTypicalStartComesBackWholeAsAHeadStart() {
        const auto all = contentOf(survivors());
        sim::RunSetup setup = must(editor::setupAt(
            *all, {"wave_tables", "main"}, "/waves/14/duration", {.characters = {"warden"}}));
        setup.headStart = must(editor::typicalStartAt(all, {}, setup));
        QCOMPARE(setup.firstWave, 15);
        QVERIFY(setup.headStart.level > 8 && setup.headStart.build.size() > 8);
        const auto simulation = must(sim::Simulation::start(all, setup));
        QVERIFY(std::ranges::is_permutation(sim::headStartOf(simulation, 0).build,
                                            setup.headStart.build));
    }

    void playingFromARecipeOffersItAtOnce() {
        const auto all = contentOf(survivors());
        for (const char* id : {"supernova", "radiant_barrier", "piercing_barrage"}) {
            sim::RunSetup setup = must(editor::setupAt(*all, {"evolutions", id}, "", {}));
            setup.headStart = must(editor::typicalStartAt(all, {"evolutions", id}, setup));
            auto simulation = must(sim::Simulation::start(all, setup));
            while (all->idOf(sim::worldOf(simulation).offers.at(0).recipe) != id) {
                must(simulation.apply(sim::Choose{0, 0}));
            }
            QCOMPARE(simulation.tick(), 0);
        }
    }
};

const Suite<ForecastTest> forecastSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "forecast_test.moc"
