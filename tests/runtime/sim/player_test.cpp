#include "runtime/sim/api/questions/run.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/combat/rewards/growth.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/tick/world_access.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

class PlayerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void startsInTheMiddleOfTheArenaAndCannotLeaveIt() {
        Run run(stillSurvivors());
        QCOMPARE(run.position(), (Vec2{3000, 3000}));
        run.hold({1, 0});
        run.play(60);
        PLAYBENCH_NEAR(run.position().x, 3200, 0.1);
        run.play(1200);
        QCOMPARE(run.position().x, 6000.0F - 14);
    }

    void isNoFasterAlongADiagonal() {
        Run run(stillSurvivors());
        run.hold({1, 1});
        run.play(60);
        PLAYBENCH_NEAR(length(run.position() - Vec2{3000, 3000}), 200, 1);
    }

    void dashesFastWhileInvulnerableAndThenWaits() {
        Run run(stillSurvivors());
        run.hold({1, 0}, true);
        run.play(8);
        PLAYBENCH_NEAR(run.position().x - 3000, 650.0 * 8 / 60, 0.1);
        run.play(5);
        QVERIFY(!sim::canBeHurt(run.world(), run.body()));
        run.play(1);
        QVERIFY(sim::canBeHurt(run.world(), run.body()));
        run.play(70);
        const auto dashes = run.events(sim::EventKind::Dash);
        QCOMPARE(dashes.at(1).first - dashes.at(0).first, 72);
    }

    void isHurtWithinTwelvePixelsAndThenSafeForAWhile() {
        Run run(with(stillSurvivors(), "enemies/walker/move_speed", "0"));
        const sim::Row walker = run.spawn("walker", {14 + 12.5F, 0});
        run.play(5);
        QCOMPARE(run.health(run.body()), 100.0);
        run.world().actors.place(walker, run.position() + Vec2{14 + 11.5F, 0});
        run.play(37);
        const auto hits = run.events(sim::EventKind::Hit);
        QCOMPARE(hits.at(1).first - hits.at(0).first, 36);
        QCOMPARE(run.health(run.body()), 80.0);
    }

    void armorTakesOffEachHitDownToOne() {
        Run run(stillSurvivors(), "warden");
        sim::strike(run.world(), run.body(), {sim::Cause::Contact, sim::nobody, 10, {}});
        QCOMPARE(run.health(run.body()), 150.0 - 7);
        run.play(36);
        sim::strike(run.world(), run.body(), {sim::Cause::Contact, sim::nobody, 2, {}});
        QCOMPARE(run.health(run.body()), 150.0 - 8);
    }

    void regeneratesOnceASecond() {
        Run run(stillSurvivors());
        run.upgrade("regeneration", 2);
        run.health(run.body()) = 50;
        run.play(59);
        QCOMPARE(run.health(run.body()), 50.0);
        run.play(1);
        QCOMPARE(run.health(run.body()), 51.0);
    }

    void charactersStartWithTheirOverridesAndFullHealth() {
        using Stats = std::map<std::string, double>;
        for (const auto& [id, weapon, stats] :
             std::vector<std::tuple<std::string, std::string, Stats>>{
                 {"sentinel", "projectile", {{"max_health", 100}, {"damage_mult", 1}}},
                 {"berserker",
                  "projectile",
                  {{"damage_mult", 1.4}, {"move_speed", 240}, {"max_health", 80}}},
                 {"warden", "orbital", {{"max_health", 150}, {"armor", 3}, {"attack_speed", 0.85}}},
                 {"arcanist",
                  "nova",
                  {{"attack_speed", 1.25}, {"damage_mult", 1.15}, {"max_health", 70}}}}) {
            Run run(survivors(), id);
            for (const auto& [stat, value] : stats) {
                QCOMPARE(run.stat(run.body(), stat), value);
            }
            QCOMPARE(run.health(run.body()), stats.at("max_health"));
            const auto held = run.source<content::WeaponDef>(sim::SourceKind::Weapon, weapon);
            QCOMPARE(sim::levelOf(run.world(), run.body(), held), 1);
        }
    }

    void bonusesAddToTheCharactersOwn() {
        Run run(stillSurvivors(), "berserker");
        run.upgrade("might");
        QCOMPARE(run.stat(run.body(), "damage_mult"), 1.55);
    }

    void eachUpgradeGivesItsBonusPerLevelUpToThree() {
        for (const auto& [upgrade, stat, bonus] :
             std::vector<std::tuple<std::string, std::string, double>>{
                 {"might", "damage_mult", 0.15},
                 {"haste", "attack_speed", 0.12},
                 {"swiftness", "move_speed", 20},
                 {"vitality", "max_health", 15},
                 {"magnetism", "pickup_range", 20},
                 {"armor", "armor", 1},
                 {"regeneration", "regeneration", 0.5},
                 {"critical_eye", "crit_chance", 0.05},
                 {"multi_shot", "extra_projectiles", 1}}) {
            Run run(stillSurvivors());
            const double before = run.stat(run.body(), stat);
            run.upgrade(upgrade, 5);
            QCOMPARE(run.stat(run.body(), stat), before + 3 * bonus);
        }
    }

    void vitalityAlsoHeals() {
        Run run(stillSurvivors());
        run.health(run.body()) = 40;
        run.upgrade("vitality");
        run.play(1);
        QCOMPARE(run.health(run.body()), 55.0);
    }

    void xpComesWithTheKillAndFollowsTheCurve() {
        Run run(stillSurvivors());
        QCOMPARE(sim::xpNeeded(run.world().rules(), 1), 9.0);
        QCOMPARE(sim::xpNeeded(run.world().rules(), 10), 135.0);
        run.kill(run.spawn("tank", {1000, 0}));
        QCOMPARE(run.player().xp, 3.0);
        run.kill(run.spawn("boss", {1000, 0}));
        QCOMPARE(run.player().level, 3);
        QCOMPARE(run.player().xp, 28.0 - 9 - 15);
    }

    void aLevelUpPausesDrawsInPickupsAndOffersThreeThatAreNotFull() {
        for (std::uint64_t seed = 1; seed <= 10; ++seed) {
            Run run(stillSurvivors(), "unarmed", 1, seed);
            run.upgrade("might", 3);
            run.world().pickups.push_back({sim::PickupKind::Gold, {100, 100}, 1});
            sim::giveXp(run.world(), run.body(), 9);
            run.play(10, false);
            QCOMPARE(run.world().tick, 1);
            QCOMPARE(run.world().pickups.at(0).drawnTo, 0);
            std::set<int> offered;
            for (const sim::Option& option : run.world().offers.at(0).options) {
                offered.insert(option.source.slot);
            }
            QCOMPARE(offered.size(), 3U);
            QVERIFY(
                !offered.contains(run.world().content->find<content::UpgradeDef>("might").slot));
        }
    }

    void aModeCanLimitSlots() {
        Run run(with(with(stillSurvivors(), "modes/main/level_ups/upgrade_slots", "1"),
                     "modes/main/level_ups/weapon_slots", "1"),
                "sentinel");
        run.upgrade("might");
        sim::giveXp(run.world(), run.body(), 9);
        run.play(1, false);
        QCOMPARE(run.world().offers.at(0).options.size(), 1U);
        QVERIFY(!sim::canGain(run.world(), run.body(),
                              run.source<content::WeaponDef>(sim::SourceKind::Weapon, "nova")));
    }

    void pickupsAreDrawnInFromTheirRange() {
        Run run(stillSurvivors());
        run.world().pickups = {{sim::PickupKind::Gold, run.position() + Vec2{141, 0}, 1},
                               {sim::PickupKind::Gold, run.position() + Vec2{139, 0}, 5},
                               {sim::PickupKind::Health, run.position() + Vec2{11, 0}, 20}};
        run.health(run.body()) = 50;
        run.play(1);
        QCOMPARE(run.health(run.body()), 70.0);
        run.play(60);
        QCOMPARE(run.player().gold, 5);
        run.world().pickups = {{sim::PickupKind::Gold, {0, 0}, 1, 0}};
        run.play(120);
        QCOMPARE(run.world().pickups.at(0).speed, 650.0F);
    }

    void goldDropsByItsChanceAndHealthOrbsAreRare() {
        Run run(with(stillSurvivors(), "enemies/walker/xp_value", "0"));
        for (int kill = 0; kill < 4000; ++kill) {
            run.kill(run.spawn("walker", {900, 0}));
        }
        const auto dropped = [&](sim::PickupKind kind) {
            return static_cast<double>(
                std::ranges::count(run.world().pickups, kind, &sim::Pickup::kind));
        };
        PLAYBENCH_NEAR(dropped(sim::PickupKind::Gold), 2000, 110);
        PLAYBENCH_NEAR(dropped(sim::PickupKind::Health), 40, 22);
    }

    void theRunIsLostWhenEveryPlayerIsDead() {
        auto simulation = must(sim::Simulation::start(
            contentOf(with(survivors(), "modes/main/player/most_players", "4")),
            {.characters = {"sentinel", "warden", "arcanist", "berserker"}}));
        auto& world = sim::worldOf(simulation);
        for (const sim::Player& player : world.players) {
            QCOMPARE(simulation.outcome(), sim::Outcome::Playing);
            sim::strike(world, sim::rowOf(world, player.body),
                        {sim::Cause::Hazard, sim::nobody, 1000, {}});
            simulation.step();
        }
        QCOMPARE(simulation.outcome(), sim::Outcome::Defeat);
    }
};

const Suite<PlayerTest> playerSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "player_test.moc"
