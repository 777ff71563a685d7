#include "runtime/sim/api/event.h"
#include "runtime/sim/core/state/state.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

float distanceTo(Run& run, sim::Row row) {
    return length(run.world().actors.position(row) - run.position());
}

class EnemiesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void healthAndSpeedGrowWithTheWave() {
        for (const int w : {1, 12}) {
            Run run(stillSurvivors(), "unarmed", w);
            for (const auto& [id, health, speed] :
                 std::vector<std::tuple<std::string, double, double>>{
                     {"walker", 15 + 8 * w, 55 + 2 * w},
                     {"runner", 8 + 4 * w, 110 + 3 * w},
                     {"tank", 50 + 15 * w, 35 + w},
                     {"ranged", 12 + 5 * w, 50 + 1.5 * w},
                     {"charger", 20 + 7 * w, 50 + 1.5 * w},
                     {"spawner", 80 + 20 * w, 30},
                     {"boss", 500 + 80 * w, 45}}) {
                const sim::Row row = run.spawn(id, {900, 0});
                QCOMPARE(run.health(row), health);
                QCOMPARE(run.stat(row, "move_speed"), speed);
            }
            QCOMPARE(run.stat(run.enemies("runner").at(0), "scale"), 0.7);
            QCOMPARE(run.stat(run.enemies("tank").at(0), "scale"), 1.5);
            QCOMPARE(run.stat(run.enemies("boss").at(0), "scale"), 2.8);
        }
    }

    void chasersCloseInEachWithItsOwnWobble() {
        Run run(stillSurvivors());
        const sim::Row first = run.spawn("walker", {900, 0});
        const sim::Row second = run.spawn("walker", {900, 0});
        run.play(300);
        const sim::Columns& actors = run.world().actors;
        PLAYBENCH_NEAR(distanceTo(run, first), 900 - 57 * 5, 12);
        QVERIFY(actors.y[first] != actors.y[second]);
        QVERIFY(actors.wobbleStep[first] != actors.wobbleStep[second]);
        QVERIFY(actors.wobbleAmplitude[first] != actors.wobbleAmplitude[second]);
    }

    void enemiesOverlapUnlessTheModeSeparatesThem() {
        const auto gapWith = [](const char* separation) {
            Run run(with(with(stillSurvivors(), "enemies/walker/move_speed", "0"),
                         "modes/main/combat/separation", separation));
            const sim::Row first = run.spawn("walker", {500, 0});
            const sim::Row second = run.spawn("walker", {504, 0});
            run.play(120);
            return length(run.world().actors.position(first) - run.world().actors.position(second));
        };
        QCOMPARE(gapWith("0"), 4.0F);
        QVERIFY(gapWith("200") > 24);
    }

    void aRangedEnemyKeepsItsDistanceAndShoots() {
        Run run(stillSurvivors());
        const sim::Row far = run.spawn("ranged", {600, 0});
        const sim::Row near = run.spawn("ranged", {-100, 0});
        run.play(600);
        PLAYBENCH_NEAR(distanceTo(run, far), 300, 45);
        PLAYBENCH_NEAR(distanceTo(run, near), 300, 45);
        QVERIFY(run.health(run.body()) < 100);
    }

    void aChargerWarnsChargesInALockedDirectionAndRecovers() {
        using enum sim::ChargePhase;
        Run run(with(stillSurvivors(), "enemies/charger/contact_damage", "0"));
        const sim::Row charger = run.spawn("charger", {340, 0});
        const auto ticksIn = [&](sim::ChargePhase phase) {
            int ticks = 0;
            for (; sim::findKit(run.world(), charger)->charge.phase == phase && ticks < 999;
                 ++ticks) {
                run.play(1);
            }
            return ticks;
        };
        ticksIn(Walking);
        PLAYBENCH_NEAR(distanceTo(run, charger), 320, 1.5);
        const Vec2 start = run.world().actors.position(charger);
        const Vec2 aim = normalised(run.position() - start);
        run.hold({0, 1});
        QCOMPARE(ticksIn(Warning), 27);
        run.hold({});
        QCOMPARE(ticksIn(Charging), 24);
        QCOMPARE(ticksIn(Recovering), 18);
        PLAYBENCH_NEAR(length(run.world().actors.position(charger) - (start + aim * (550 * 0.4F))),
                       0, 2);
        QCOMPARE(ticksIn(Walking), 210);
    }

    void aSpawnerHangsBackAndMakesTwoOrThreeMinionsAtATime() {
        Run run(with(with(stillSurvivors(), "enemies/runner/contact_damage", "0"),
                     "wave_tables/main/waves/0/max_alive", "500"));
        const sim::Row spawner = run.spawn("spawner", {500, 0});
        run.play(6000);
        std::map<int, int> countByTick;
        for (const auto& [tick, event] : run.events(sim::EventKind::Spawn)) {
            ++countByTick[tick];
        }
        std::set<int> counts;
        for (const auto& [tick, count] : countByTick) {
            counts.insert(count);
        }
        QCOMPARE(counts, (std::set{2, 3}));
        QVERIFY(distanceTo(run, spawner) > 350);
    }

    void elitesChangeTheirStatsAndGiveTripleXp() {
        Run run(stillSurvivors());
        const sim::Row fast = run.spawn("walker", {900, 0}, "fast");
        const sim::Row tanky = run.spawn("walker", {900, 0}, "tanky");
        QCOMPARE(run.stat(fast, "move_speed"), 57 * 1.8);
        QCOMPARE(run.health(fast), 23 * 1.3);
        QCOMPARE(run.health(tanky), 23 * 3.0);
        QCOMPARE(run.stat(tanky, "scale"), 1.3);
        QCOMPARE(run.stat(tanky, "contact_damage"), 15.0);
        run.kill(tanky);
        QCOMPARE(run.player().xp, 3.0);
    }

    void aSplittingEliteDiesIntoTwoSmallWalkers() {
        Run run(stillSurvivors());
        const sim::Row tank = run.spawn("tank", {900, 0}, "splitting");
        QCOMPARE(run.health(tank), 65 * 1.5);
        run.kill(tank);
        QCOMPARE(run.enemies("walker").size(), 2U);
        QCOMPARE(run.stat(run.enemies().at(0), "scale"), 0.6);
        QCOMPARE(run.health(run.enemies().at(1)), 23 * 0.3);
    }

    void aVampiricEliteHealsEveryThreeSeconds() {
        Run run(stillSurvivors());
        const sim::Row walker = run.spawn("walker", {900, 0}, "vampiric");
        QCOMPARE(run.health(walker), 46.0);
        run.health(walker) = 10;
        run.play(179);
        QCOMPARE(run.health(walker), 10.0);
        run.play(1);
        QCOMPARE(run.health(walker), 10 + 0.08 * 46);
    }

    void hazardsHurtEnemiesAndThePlayerByHalf() {
        Run run(with(with(stillSurvivors(), "enemies/tank/move_speed", "0"),
                     "enemies/tank/contact_damage", "0"),
                "unarmed", 4);
        const sim::Row tank = run.spawn("tank", {20, 0});
        sim::Hazard trap;
        trap.type = run.world().content->find<content::HazardDef>("spike_trap");
        trap.position = run.position();
        run.world().hazards.push_back(trap);
        run.play(3 * 36);
        QCOMPARE(run.health(tank), 110.0 - 3 * 12);
        QCOMPARE(run.health(run.body()), 100.0 - 3 * 6);
    }

    void trapsStandStillAndFirePoolsDrift() {
        Run run(with(stillSurvivors(), "wave_tables/main/waves/0/hazards", "60"));
        std::set<std::string> seen;
        for (const sim::Hazard& hazard : run.world().hazards) {
            const std::string& id = *seen.insert(run.world().content->idOf(hazard.type)).first;
            PLAYBENCH_NEAR(length(hazard.velocity), id == "fire_pool" ? 25 : 0,
                           id == "fire_pool" ? 10 : 0);
        }
        QCOMPARE(seen, (std::set<std::string>{"fire_pool", "spike_trap"}));
    }
};

const Suite<EnemiesTest> enemiesSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "enemies_test.moc"
