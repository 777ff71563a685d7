#include "editor/balance/wave_rows.h"
#include "runtime/sim/api/questions/run.h"
#include "runtime/sim/api/wave_table.h"
#include "runtime/sim/combat/statuses.h"
#include "runtime/sim/core/actor_snapshots.h"
#include "runtime/sim/rules/waves/spawning.h"
#include "runtime/sim/space/targets.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace playbench::tests {

namespace {

using sim::EventKind;
constexpr float wallFace = 100;

/// With nothing marching, and the general only if he is asked for.
Project quietSiege(bool hasGeneral = false) {
    const Project project = with(with(sample("siege"), "wave_tables/main/rules/group_size", "0"),
                                 "wave_tables/main/rules/duration", "600");
    return hasGeneral ? project : with(project, "characters/commander/defenders", "[]");
}

class Siege : public Run {
public:
    explicit Siege(const Project& project = quietSiege(), int wave = 1)
        : Run(project, "commander", wave) {}

    double& wall() { return health(sim::weakestWall(world())); }
    sim::Row at(const std::string& enemy, float distance, int lane, double healthFactor = 1) {
        const sim::Row row = sim::spawnEnemy(
            world(), {.enemy = world().content->find<content::EnemyDef>(enemy),
                      .position = {wallFace + distance, 14 + 28 * static_cast<float>(lane)},
                      .healthFactor = healthFactor});
        world().actors.identity[row].lane = lane;
        return row;
    }
    /// It stands still, and outlives any test.
    sim::Row post(float distance, int lane) {
        const sim::Row row = at("soldier", distance, lane, 1e4);
        world().actors.speed[row] = 0;
        return row;
    }
    double lost(sim::Row row) { return world().actors.maxHealth[row] - health(row); }
    void take(const std::string& upgrade, int levels = 1) {
        for (; levels > 0; --levels) {
            act("give_upgrade:" + upgrade);
        }
    }
    std::vector<int> ticksOf(EventKind kind) {
        std::vector<int> ticks;
        for (const auto& [tick, event] : events(kind)) {
            ticks.push_back(tick);
        }
        return ticks;
    }
    /// Of the first hit that the defender lands, after these upgrades.
    static double firstHit(const std::string& defender, const std::vector<std::string>& upgrades) {
        Siege run;
        run.act("add_defender:" + defender);
        for (const std::string& upgrade : upgrades) {
            run.take(upgrade);
        }
        run.post(300, 10);
        run.play(240);
        return run.events(EventKind::Hit).at(0).second.amount;
    }
};

class SiegeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void enemiesAppear800FromTheWallInTwentyLanes() {
        Siege run(with(with(quietSiege(), "wave_tables/main/rules/group_size", "250"),
                       "wave_tables/main/rules/spawn_interval", "600"));
        run.play(1);
        std::set<float> lanes;
        for (const auto& [tick, spawn] : run.events(EventKind::Spawn)) {
            QCOMPARE(length(sim::nearestPointOf(run.world(), sim::weakestWall(run.world()),
                                                spawn.position) -
                            spawn.position),
                     800.0F);
            lanes.insert(spawn.position.y);
        }
        QCOMPARE(lanes.size(), 20);
        run.play(600);
        for (const sim::Row row : run.enemies()) {
            QVERIFY(lanes.contains(run.world().actors.y[row]));
        }
    }

    void meleeEnemiesAdvanceAt30AndArchersAt20StoppingAt200ToShoot() {
        Siege run;
        const std::array rows = {run.at("soldier", 800, 1), run.at("brute", 800, 2),
                                 run.at("archer", 800, 3)};
        const auto distance = [&](int index) {
            return run.world().actors.x[rows.at(index)] - wallFace;
        };
        run.play(600);
        PLAYBENCH_NEAR(distance(0), 500, 0.1);
        PLAYBENCH_NEAR(distance(1), 500, 0.1);
        PLAYBENCH_NEAR(distance(2), 600, 0.1);
        Siege archery;
        const sim::Row archer = archery.at("archer", 220, 3);
        archery.play(55);
        QVERIFY(archery.events(EventKind::Fire).empty());
        archery.play(300);
        PLAYBENCH_NEAR(archery.world().actors.x[archer] - wallFace, 200, 0.4);
        QVERIFY(archery.wall() < 1000);
    }

    void aBentLaneIsFollowedRoundItsCorner() {
        Siege run(with(quietSiege(), "levels/field/layers/0/entities/2/points",
                       R"([{"x": 0, "y": 0}, {"x": 0, "y": 150}, {"x": -800, "y": 150}])"));
        const sim::Row row = run.at("soldier", 800, 0);
        run.play(240);
        PLAYBENCH_NEAR(length(run.world().actors.position(row) - Vec2{900, 134}), 0, 0.1);
        run.play(1800);
        PLAYBENCH_NEAR(run.world().actors.y[row], 164, 1);
        QVERIFY(run.wall() < 1000);
    }

    void theWallHas1000HealthAndAtNoneTheGameIsLost() {
        Siege run;
        QCOMPARE(run.wall(), 1000);
        run.wall() = 5;
        run.at("soldier", 12, 4);
        run.play(60);
        QCOMPARE(run.wall(), 1);
        QCOMPARE(run.simulation().outcome(), sim::Outcome::Playing);
        run.play(1);
        QCOMPARE(run.simulation().outcome(), sim::Outcome::Defeat);
    }

    void rulesMakeTenWavesThatTypesJoinAndTheLastAddsTheBoss() {
        const auto all = contentOf(sample("siege"));
        const content::ModeDef& mode = (*all)[all->project().defaultMode];
        QVERIFY(sim::tableOf(*all, mode).waves.empty());
        std::string types;
        std::string bosses;
        for (const content::WaveDef& wave : sim::wavesOf(*all, mode)) {
            QCOMPARE(wave.duration, 20);
            types += std::to_string(wave.enemyWeights.size());
            bosses += std::to_string(wave.bosses.size());
        }
        QCOMPARE(types, "1122333333");
        QCOMPARE(bosses, "0000000001");
    }

    void aPickOfThreeFollowsWavesOneToNineAndVictoryWaitsForTheLastEnemy() {
        Siege run(with(quietSiege(), "wave_tables/main/rules/duration", "20"));
        const sim::Handle survivor = sim::handleOf(run.world(), run.at("soldier", 700, 0, 1e5));
        run.world().playersAreInvulnerable = true;
        for (int wave = 1; wave <= 9; ++wave) {
            run.play(1200, false);
            QCOMPARE(run.simulation().tick(), wave * 1200);
            QCOMPARE(run.offer().kind, sim::OfferKind::Pick);
            QCOMPARE(run.offer().options.size(), 3);
            run.choose(0);
            QCOMPARE(std::pair(run.world().wave.number, run.world().wave.phase),
                     std::pair(wave + 1, sim::WavePhase::Combat));
        }
        run.play(1500, false);
        QVERIFY(run.world().offers.empty());
        QCOMPARE(run.simulation().outcome(), sim::Outcome::Playing);
        QVERIFY(run.world().actors.isAlive(sim::rowOf(run.world(), survivor)));
        while (!run.enemies().empty()) {
            run.kill(run.enemies().front());
        }
        QCOMPARE(run.simulation().outcome(), sim::Outcome::Victory);
    }

    void anEnemyKilledInATickDoesNotStrikeInIt() {
        const auto wallAfterATick = [](const char* order) {
            Siege run(with(with(quietSiege(), "modes/main/combat/order", order),
                           "characters/commander/defenders", R"(["lightning_mage"])"));
            run.at("soldier", 12, 8, 0.01);
            run.play(1);
            return run.enemies().empty() ? run.wall() : -1;
        };
        QCOMPARE(wallAfterATick(R"("players_first")"), 1000);
        QCOMPARE(wallAfterATick(R"("enemies_first")"), 996);
        QCOMPARE(valueIn(sample("siege"), "modes/main/combat/order"), Json("players_first"));
    }

    void eachUpgradeAddsThePenaltyOrBonusOfTheSheet_data() {
        QTest::addColumn<QString>("defender");
        QTest::addColumn<double>("factor");
        for (const auto& [upgrade, defender, factor] :
             std::vector<std::tuple<const char*, const char*, double>>{
                 {"general_pierce", "general", 1},
                 {"general_arrows", "general", 0.8},
                 {"general_damage", "general", 1.6},
                 {"ice_pierce", "ice_mage", 0.8},
                 {"ice_radius", "ice_mage", 1},
                 {"fire_damage", "fire_mage", 1.6},
                 {"fire_radius", "fire_mage", 1},
                 {"lightning_targets", "lightning_mage", 0.8},
                 {"lightning_damage", "lightning_mage", 1.6},
                 {"boulder_damage", "boulders", 1.6},
                 {"boulder_count", "boulders", 0.8}}) {
            QTest::newRow(upgrade) << defender << factor;
        }
    }

    void eachUpgradeAddsThePenaltyOrBonusOfTheSheet() {
        QFETCH(const QString, defender);
        QFETCH(const double, factor);
        const std::string id = defender.toStdString();
        PLAYBENCH_NEAR(Siege::firstHit(id, {QTest::currentDataTag()}),
                       Siege::firstHit(id, {}) * factor, 1e-9);
    }

    void penaltiesAndBonusesCompoundAndStayWithTheirWeapon() {
        PLAYBENCH_NEAR(
            Siege::firstHit("general", {"general_arrows", "general_arrows", "general_damage",
                                        "general_damage", "general_damage", "fire_damage"}),
            12 * 0.8 * 0.8 * 1.6 * 1.6 * 1.6, 1e-9);
    }

    void eachDefenderKeepsItsPace() {
        for (const auto& [defender, ticks] : std::map<std::string, int>{{"general", 30},
                                                                        {"ice_mage", 300},
                                                                        {"fire_mage", 252},
                                                                        {"lightning_mage", 120},
                                                                        {"boulders", 240}}) {
            Siege run;
            run.act("add_defender:" + defender);
            run.post(500, 3);
            run.play(620);
            const std::vector<int> shots = run.ticksOf(EventKind::Fire);
            QCOMPARE(shots.at(1) - shots.at(0), ticks);
            QCOMPARE(shots.at(2) - shots.at(1), ticks);
        }
    }

    void theGeneralIsThereFromTheStartAndShootsFromTheCentreLane() {
        Siege run(quietSiege(true));
        const std::array rows = {run.post(200, 10), run.post(260, 10), run.post(320, 10)};
        run.play(28);
        QCOMPARE(run.events(EventKind::Fire).at(0).second.position.y,
                 run.world().map.lanes.at(10).area.corner.y);
        QCOMPARE(std::pair(run.lost(rows[0]), run.lost(rows[1])), std::pair(12.0, 0.0));
        run.take("general_pierce");
        run.play(30);
        QCOMPARE(std::pair(run.lost(rows[1]), run.lost(rows[2])), std::pair(12.0, 0.0));
        run.take("general_arrows");
        run.play(3);
        QCOMPARE(run.world().projectiles.size(), 2);
    }

    void aShardFreezesForOneSecondAndItsUpgradesPierceAndWiden() {
        Siege run;
        run.take("ice_mage");
        const sim::Row target = run.at("soldier", 200, 5, 100);
        run.play(120);
        PLAYBENCH_NEAR(run.world().actors.x[target] - wallFace, 200 - 30, 0.01);
        const auto frozen = [](const char* upgrade, float distance, int lane) {
            Siege wide;
            wide.take("ice_mage");
            wide.take(upgrade);
            wide.post(200, 5);
            const sim::Row other = wide.post(distance, lane);
            wide.play(40);
            return sim::isStunned(wide.world(), other);
        };
        // A radius reaches the edge of a body, which is 11 from its centre.
        QVERIFY(!frozen("general_pierce", 260, 5));
        QVERIFY(frozen("ice_radius", 260, 5));
        QVERIFY(!frozen("ice_radius", 262, 5));
        QVERIFY(frozen("ice_pierce", 400, 5));
    }

    void aFrozenEnemyDoesNotAttack() {
        Siege run;
        sim::stun(run.world(), run.at("soldier", 12, 4), 1);
        run.play(59);
        QCOMPARE(run.wall(), 1000);
        run.play(1);
        QCOMPARE(run.wall(), 996);
    }

    void aFireballDealsFullDamageToItsTargetAndHalfNearIt() {
        for (const int levels : {0, 1}) {
            Siege run;
            run.take("fire_mage");
            run.take("fire_radius", levels);
            const std::array rows = {run.post(200, 14), run.post(280, 14), run.post(330, 14),
                                     run.post(332, 14)};
            run.play(60);
            QCOMPARE(run.lost(rows[1]), run.lost(rows[0]) / 2);
            QCOMPARE(run.lost(rows[0]), 56);
            QCOMPARE(run.lost(rows[2]), levels * 28);
            QCOMPARE(run.lost(rows[3]), 0);
        }
    }

    void lightningStrikesTheNearestAndPrefersDifferentOnes() {
        Siege run;
        run.take("lightning_mage");
        const std::array rows = {run.post(100, 8), run.post(200, 8), run.post(300, 8)};
        run.play(10);
        QCOMPARE((std::array{run.lost(rows[0]), run.lost(rows[1]), run.lost(rows[2])}),
                 (std::array{24.0, 24.0, 0.0}));
        run.take("lightning_targets", 2);
        run.play(120);
        PLAYBENCH_NEAR(run.lost(rows[0]), 24 + 2 * 24 * 0.64, 1e-6);
        PLAYBENCH_NEAR(run.lost(rows[2]), 24 * 0.64, 1e-6);
    }

    void bouldersRollUpLanesAndHitAgainAfterAFifthOfASecond() {
        Siege run;
        run.take("boulders");
        run.post(200, 17);
        run.play(200);
        const std::vector<int> hits = run.ticksOf(EventKind::Hit);
        QCOMPARE(hits.at(1) - hits.at(0), 12);
        run.take("boulder_count");
        run.post(200, 2);
        run.world().projectiles.clear();
        run.play(60);
        std::set<float> lanes;
        for (const sim::Projectile& boulder : run.world().projectiles) {
            QVERIFY(boulder.velocity.x > 0);
            lanes.insert(boulder.position.y);
        }
        QCOMPARE(lanes, (std::set{14 + 28 * 2.0F, 14 + 28 * 17.0F}));
    }

    void aDefendersUpgradesAreOfferedOnlyOnceItIsUnlocked() {
        Siege run(quietSiege(true));
        const auto offered = [&] {
            std::set<std::string> ids;
            for (int round = 0; round < 100; ++round) {
                run.world().offers.clear();
                run.world().players[0].owedPicks = 1;
                run.play(1, false);
                for (const sim::Option& option : run.offer().options) {
                    ids.insert(run.world().content->idOf(
                        content::Ref<content::UpgradeDef>{option.source.slot}));
                }
            }
            return ids;
        };
        std::set<std::string> expected = {"general_pierce", "general_arrows", "general_damage",
                                          "ice_mage",       "fire_mage",      "lightning_mage",
                                          "boulders"};
        QCOMPARE(offered(), expected);
        run.take("fire_mage");
        expected.erase("fire_mage");
        expected.insert({"fire_damage", "fire_radius"});
        QCOMPARE(offered(), expected);
    }

    void aDefenderWithHealthIsAttackedAndFalls() {
        Siege run(with(with(quietSiege(true), "defenders/general/max_health", "6"),
                       "levels/field/layers/0/entities/22/x", "400"));
        run.at("soldier", 330, 10, 1e4);
        run.play(200);
        QCOMPARE(run.world().structures.size(), 1);
        QCOMPARE(
            sim::levelOf(run.world(), run.body(),
                         run.source<content::DefenderDef>(sim::SourceKind::Defender, "general")),
            0);
    }

    void aTableMadeFromTheRulesPlaysTheSame() {
        const Project& ruled = sample("siege");
        const Project table =
            after(ruled, editor::rowsFromRules(ruled, *contentOf(ruled), "main", false));
        QCOMPARE(valueIn(table, "wave_tables/main/rules"), Json());
        QCOMPARE(valueIn(table, "wave_tables/main/waves").size(), 10);
        Siege first(ruled);
        Siege second(table);
        first.play(13000);
        second.play(13000);
        QCOMPARE(first.world().wave.number, 10);
        QCOMPARE(first.world().actors.x, second.world().actors.x);
        QCOMPARE(first.world().actors.health, second.world().actors.health);
    }
};

const Suite<SiegeTest> siegeSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "siege_test.moc"
