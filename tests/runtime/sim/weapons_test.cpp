#include "runtime/sim/combat/damage.h"
#include "runtime/sim/combat/weapons/weapons.h"
#include "runtime/sim/core/holdings.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

/// Tanks that stand still, do no harm and outlast any test.
Project targets() {
    return withFile(stillSurvivors(), "enemies/tank",
                    R"({"name": "Target", "max_health": 1000000, "move_speed": 0, "scale": 1.5,
                        "contact_damage": 0, "knockback_resistance": 1})");
}

class WeaponsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void projectilesGoForTheNearestEnemyWithinRange() {
        Run run(targets(), "sentinel");
        run.spawn("tank", {0, 805});
        run.play(10);
        QVERIFY(run.world().projectiles.empty());
        run.spawn("tank", {790, 0});
        run.spawn("tank", {-700, 0});
        run.play(1);
        QCOMPARE(normalised(run.world().projectiles.at(0).velocity), (Vec2{-1, 0}));
    }

    void extraShotsFanOut() {
        Run run(targets(), "sentinel");
        run.upgrade("multi_shot", 2);
        run.spawn("tank", {500, 0});
        run.play(1);
        QCOMPARE(run.world().projectiles.size(), 3U);
        for (int index = 0; index < 3; ++index) {
            const Vec2 velocity = run.world().projectiles[index].velocity;
            PLAYBENCH_NEAR(std::atan2(velocity.y, velocity.x), 0.15 * (index - 1), 1e-4);
        }
    }

    void orbitalsCircleAndHitOneEnemyOnlySoOften() {
        Run run(with(with(targets(), "characters/warden/stats", "{}"), "enemies/tank/scale", "4"),
                "warden");
        run.spawn("tank", {80, 0});
        run.play(240);
        const auto hits = run.events(sim::EventKind::Hit);
        int shortest = 1000;
        for (std::size_t index = 1; index < hits.size(); ++index) {
            shortest = std::min(shortest, hits[index].first - hits[index - 1].first);
        }
        QCOMPARE(shortest, 24);
        const sim::Wielded wielded(run.world(), run.body(),
                                   sim::findKit(run.world(), run.body())->holdings.at(0));
        const sim::Orbit orbit =
            sim::orbitOf(run.world(), wielded,
                         std::get<content::OrbitalDef>(run.world()[wielded.weapon].attack));
        QCOMPARE(orbit.distance, 80.0F);
        PLAYBENCH_NEAR(orbit.turns * fullTurn, std::fmod(3.5 * 4, fullTurn), 1e-4);
    }

    void aNovaHitsWithinItsRadiusAndAttackSpeedDividesItsCooldown() {
        Run run(targets(), "arcanist");
        const sim::Row inside = run.spawn("tank", {120 + 20, 0});
        const sim::Row outside = run.spawn("tank", {120 + 22, 0});
        run.play(300);
        const auto bursts = run.events(sim::EventKind::Burst);
        QCOMPARE(bursts.at(1).first - bursts.at(0).first, 144);
        QVERIFY(run.health(inside) < 1e6);
        QCOMPARE(run.health(outside), 1e6);
    }

    void damageIsMultipliedAndACriticalHitDoubles() {
        Run run(with(with(targets(), "weapons/projectile/damage", "10"), "stats/crit_chance/base",
                     "0.25"),
                "berserker");
        run.spawn("tank", {100, 0});
        run.play(30000);
        double criticals = 0;
        const auto hits = run.events(sim::EventKind::Hit);
        for (const auto& [tick, hit] : hits) {
            QCOMPARE(hit.amount, hit.critical ? 28.0 : 14.0);
            criticals += hit.critical ? 1 : 0;
        }
        PLAYBENCH_NEAR(criticals / static_cast<double>(hits.size()), 0.25, 0.05);
    }

    void aWeaponChangesPerLevelUpToItsMaximum() {
        Run run(with(targets(), "weapons/projectile/damage", R"("10 * level")"), "sentinel");
        sim::gain(run.world(), run.body(),
                  run.source<content::WeaponDef>(sim::SourceKind::Weapon, "projectile"), 99);
        run.spawn("tank", {500, 0});
        run.play(1);
        QCOMPARE(run.world().projectiles.at(0).damage, 50.0);
    }

    void aHitKnocksBackAndTheKnockDecays() {
        Run run(with(stillSurvivors(), "enemies/boss/move_speed", "0"));
        const sim::Row boss = run.spawn("boss", {700, 0});
        const auto weapon = run.world().content->find<content::WeaponDef>("projectile");
        sim::strike(run.world(), boss, {sim::Cause::Weapon, run.body(), 1, run.position(), weapon});
        QCOMPARE(run.world().actors.pushX[boss], 180.0F);
        run.play(6);
        PLAYBENCH_NEAR(run.world().actors.pushX[boss], 90, 0.01);
        run.play(30);
        PLAYBENCH_NEAR(run.world().actors.x[boss] - 3700, 180.0 * 180 / 2 / 900, 2);
    }

    void aDeathCountsOnceAndTheBodyTakesNoMoreHits() {
        Run run(stillSurvivors());
        const sim::Row walker = run.spawn("walker", {300, 0});
        const sim::DamageInfo blow = {sim::Cause::Weapon, run.body(), 1000, run.position()};
        QVERIFY(sim::strike(run.world(), walker, blow));
        QVERIFY(!sim::strike(run.world(), walker, blow));
        run.play(1);
        QCOMPARE(run.player().kills, 1);
        QVERIFY(run.enemies().empty());
    }
};

const Suite<WeaponsTest> weaponsSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "weapons_test.moc"
