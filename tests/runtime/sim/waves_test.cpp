#include "runtime/sim/api/event.h"
#include "runtime/sim/core/state/actors.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

Project harmless(const Project& project) {
    return with(with(project, "enemies/walker/contact_damage", "0"), "characters/sentinel/weapons",
                "[]");
}

Project withWave(const char* wave) {
    return with(stillSurvivors(), "wave_tables/main/waves/0", wave);
}

class WavesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theTableHasTheGivenWaves() {
        const auto content = contentOf(survivors());
        const auto& waves = (*content)[content->find<content::WaveTableDef>("main")].waves;
        QCOMPARE(waves.size(), 20U);
        for (const auto& [number, interval, group, most, elite, duration] :
             std::vector<std::tuple<int, double, int, int, double, double>>{
                 {1, 2.5, 2, 25, 0, 20},
                 {3, 2, 4, 45, 0, 20},
                 {5, 1.7, 5, 65, 0.03, 22},
                 {8, 1.3, 8, 100, 0.06, 22},
                 {10, 1.1, 10, 120, 0.08, 30},
                 {15, 0.75, 15, 190, 0.13, 28},
                 {20, 0.45, 22, 250, 0.2, 30}}) {
            const content::WaveDef& wave = waves[number - 1];
            QCOMPARE(std::tie(wave.spawnInterval, wave.groupSize, wave.maxAlive, wave.eliteChance,
                              wave.duration),
                     std::tie(interval, group, most, elite, duration));
            QCOMPARE(wave.bosses.size(), number % 10 == 0 ? 1U : 0U);
            QCOMPARE(wave.hazards > 0, number >= 3);
        }
        std::map<std::string, int> firstWaves;
        for (int index = 0; index < 20; ++index) {
            for (const auto& entry : waves[index].enemyWeights) {
                firstWaves.emplace(content->idOf(entry.record), index + 1);
            }
        }
        QCOMPARE(firstWaves, (std::map<std::string, int>{{"walker", 1},
                                                         {"runner", 3},
                                                         {"charger", 5},
                                                         {"tank", 8},
                                                         {"ranged", 8},
                                                         {"spawner", 10}}));
    }

    void aWaveIsAnnouncedFoughtAndCleared() {
        Run run(harmless(survivors()), "sentinel");
        run.play(90);
        QCOMPARE(run.world().livingEnemies, 0);
        run.play(1);
        QCOMPARE(run.world().livingEnemies, 2);
        run.play(20 * 60 - 1);
        QCOMPARE(run.world().wave.spawned, 8 * 2);
        QCOMPARE(run.world().livingEnemies, 0);
        QCOMPARE(run.player().gold, 5 + 2 * 1);
        run.play(149);
        QCOMPARE(run.world().wave.number, 1);
        run.play(2);
        QCOMPARE(run.world().wave.number, 2);
    }

    void withoutThePausesEnemiesCarryOver() {
        const Project shopless =
            survivors().with(must(removeField(survivors(), {"modes", "main"}, "/shop")).patches);
        Run run(with(harmless(shopless), "modes/main/waves",
                     R"({"announce_time": 0, "clear_time": 0})"),
                "sentinel");
        run.play(20 * 60 + 1);
        QCOMPARE(run.world().wave.number, 2);
        QVERIFY(run.world().livingEnemies > 16);
    }

    void groupsAppearOffScreenAndInsideTheArena() {
        Run run(
            withWave(R"({"enemy_weights": {"walker": 1}, "group_size": 500, "max_alive": 500})"));
        run.world().actors.place(run.body(), {40, 40});
        run.play(1);
        QCOMPARE(run.events(sim::EventKind::Spawn).size(), 500U);
        for (const auto& [tick, spawn] : run.events(sim::EventKind::Spawn)) {
            PLAYBENCH_NEAR(length(spawn.position - Vec2{40, 40}), 775, 125.01);
            QVERIFY(spawn.position.x >= 0 && spawn.position.y >= 0);
        }
    }

    void spawnsPastTheCapAreSkippedAndCountedButBossesCome() {
        Run run(withWave(
            R"({"enemy_weights": {"walker": 1}, "group_size": 4, "max_alive": 5, "spawn_interval": 2, "bosses": ["boss"]})"));
        run.play(180);
        QCOMPARE(run.world().livingEnemies, 5);
        QCOMPARE(run.world().wave.skipped, 3);
        run.play(1);
        QCOMPARE(run.enemies("boss").size(), 1U);
    }

    void minionsCountTowardsTheCap() {
        Run run(withWave(
            R"({"enemy_weights": {"spawner": 1}, "group_size": 1, "max_alive": 2, "spawn_interval": 99})"));
        run.play(600);
        QCOMPARE(run.world().livingEnemies, 2);
        QVERIFY(run.world().wave.skipped > 0);
    }

    void minAliveIsToppedUpAtEachInterval() {
        Run run(withWave(
            R"({"enemy_weights": {"walker": 1}, "group_size": 1, "min_alive": 10, "spawn_interval": 1})"));
        run.play(1);
        for (int kill = 0; kill < 4; ++kill) {
            run.kill(run.enemies().at(0));
        }
        QCOMPARE(run.world().livingEnemies, 6);
        run.play(60);
        QCOMPARE(run.world().livingEnemies, 10);
    }

    void typesAndElitesAreRolledByTheirWeights() {
        Run run(withWave(
            R"({"enemy_weights": {"walker": 3, "runner": 1, "tank": 0}, "group_size": 20000, "max_alive": 20000, "elite_chance": 0.2})"));
        run.play(1);
        PLAYBENCH_NEAR(static_cast<double>(run.enemies("walker").size()), 15000, 250);
        QVERIFY(run.enemies("tank").empty());
        std::map<std::string, int> elites;
        for (const sim::Identity& identity : run.world().actors.identity) {
            ++elites[identity.elite ? run.world().content->idOf(identity.elite) : ""];
        }
        PLAYBENCH_NEAR(elites[""], 16000, 230);
        PLAYBENCH_NEAR(elites["fast"], 4000 * 0.3, 140);
        PLAYBENCH_NEAR(elites["vampiric"], 4000 * 0.2, 115);
    }

    void outlivingTheLastWaveWinsEvenWithABossAlive() {
        Run run(with(stillSurvivors(), "wave_tables/main/waves",
                     R"([{"bosses": ["boss"], "duration": 5}])"));
        run.play(299);
        QCOMPARE(run.enemies("boss").size(), 1U);
        QCOMPARE(run.simulation().outcome(), sim::Outcome::Playing);
        run.play(1);
        QCOMPARE(run.simulation().outcome(), sim::Outcome::Victory);
    }
};

const Suite<WavesTest> wavesSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "waves_test.moc"
