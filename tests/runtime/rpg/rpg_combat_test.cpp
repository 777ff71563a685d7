#include "runtime/sim/api/content_rules.h"
#include "runtime/sim/combat/damage.h"
#include "tests/support/adventure.h"
#include "tests/support/levels.h"
#include "tests/support/suite.h"

namespace playbench::tests {

namespace {

using sim::EventKind;

void wield(Adventure& run, const std::string& item) {
    run.act("give_item:" + item);
    must(run.handle(item, sim::OptionKind::Equip));
    run.leave();
}

void hurt(Adventure& run, double amount, sim::Row attacker = sim::nobody) {
    sim::strike(run.world(), run.body(), {sim::Cause::Contact, attacker, amount});
}

class RpgCombatTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void thePlayerStartsWithTheSheetsStats() {
        Adventure run(rpg());
        for (const auto& [stat, value] : std::map<std::string, double>{{"max_health", 100},
                                                                       {"attack", 10},
                                                                       {"defense", 5},
                                                                       {"move_speed", 120},
                                                                       {"crit_chance", 0.05},
                                                                       {"crit_multiplier", 1.5},
                                                                       {"pickup_range", 100}}) {
            QCOMPARE(run.stat(run.body(), stat), value);
        }
        QCOMPARE(run.world().rules().player.bodyRadius, 8);
        QCOMPARE(run.world().actors.radius[run.body()], 10);
    }

    void aLevelTakes50Plus30LAndGivesStatsAndAFullHeal() {
        Adventure run;
        QCOMPARE(sim::xpNeeded(run.world().rules(), 4), 170);
        run.health(run.body()) = 1;
        run.act("give_xp:79");
        QCOMPARE(run.player().level, 1);
        run.act("give_xp:1");
        QCOMPARE(run.player().level, 2);
        QCOMPARE(run.health(run.body()), 110);
        QCOMPARE(run.stat(run.body(), "attack"), 12);
        QCOMPARE(run.stat(run.body(), "defense"), 6);
        QCOMPARE(run.stat(run.body(), "move_speed"), 123);
    }

    void defenseIsTakenOffAndAHitProtectsForHalfASecond() {
        Adventure run;
        hurt(run, 12);
        QCOMPARE(run.health(run.body()), 93);
        run.play(29);
        hurt(run, 12);
        QCOMPARE(run.health(run.body()), 93);
        run.play(1);
        hurt(run, 2);
        QCOMPARE(run.health(run.body()), 92);
    }

    void aDodgeCosts20EnergyAndProtectsForAQuarterSecond() {
        Adventure run(with(rpgField(), "modes/adventure/player/energy_regeneration", "0"));
        run.hold({1, 0}, true);
        run.play(1);
        run.hold({});
        QCOMPARE(run.player().spentEnergy, 20);
        run.play(14);
        QVERIFY(!sim::canBeHurt(run.world(), run.body()));
        run.play(1);
        QVERIFY(sim::canBeHurt(run.world(), run.body()));
        run.hold({0, 1}, true);
        run.play(600);
        QCOMPARE(run.events(EventKind::Dash).size(), 5);
    }

    void weaponsAttackWithin250() {
        for (const char* item : {"short_sword", "hunting_bow", "willow_staff"}) {
            for (const float distance : {245.0F, 255.0F}) {
                Adventure run;
                wield(run, item);
                run.dummy({distance, 0});
                run.play(60);
                QCOMPARE(run.events(EventKind::Fire).size() + run.events(EventKind::Swing).size() >
                             0,
                         distance < 250);
            }
        }
    }

    void theSwordCutsAnArcOf120Degrees() {
        Adventure run(with(rpgField(), "enemies/slime/radius", "1"));
        wield(run, "short_sword");
        run.dummy({30, 0});
        const sim::Row inside = run.dummy(directionOfTurns(55.0F / 360) * 45);
        const sim::Row outside = run.dummy(directionOfTurns(-66.0F / 360) * 45);
        run.play(2);
        QVERIFY(run.damageTo(inside) > 0);
        QCOMPARE(run.damageTo(outside), 0);
    }

    void theBowIsDrawnFor015SecondsAndShootsAFan() {
        Adventure run;
        wield(run, "hunting_bow");
        run.dummy({200, 0});
        run.play(9);
        QVERIFY(run.world().projectiles.empty());
        run.play(1);
        QCOMPARE(run.world().projectiles.size(), 2);
        QVERIFY(run.world().projectiles[0].velocity.y * run.world().projectiles[1].velocity.y < 0);
    }

    void theStaffHomesAndTheOrbOrbits() {
        Adventure run;
        wield(run, "willow_staff");
        const sim::Row target = run.dummy({200, 0});
        run.play(2);
        run.world().actors.place(target, run.position() + Vec2{170, 110});
        run.play(58);
        QCOMPARE(run.damageTo(target), 1.5 * 13);

        wield(run, "ember_orb");
        const sim::Row behind = run.dummy({-32, 0});
        run.play(60);
        QVERIFY(run.damageTo(behind) > 0);
    }

    void enemiesHaveTheSheetsRanges() {
        Adventure run;
        const content::EnemyDef& slime =
            run.world()[run.world().content->find<content::EnemyDef>("slime")];
        QCOMPARE(slime.attackRange, 35);
        QCOMPARE(slime.attackCooldown, 1.2);
        const sim::Row far = run.spawn("slime", {210, 0});
        const sim::Row near = run.spawn("slime", {-190, 0});
        run.play(30);
        QCOMPARE(run.world().actors.position(far) - run.position(), Vec2({210, 0}));
        QVERIFY(length(run.world().actors.position(near) - run.position()) < 180);
    }

    void aSlimeLunges() {
        Adventure run;
        const sim::Row slime = run.spawn("slime", {44, 0});
        run.play(20);
        QCOMPARE(run.health(run.body()), 100);
        run.play(8);
        QVERIFY(run.health(run.body()) < 100);
        QCOMPARE(run.stat(slime, "knockback_resistance"), 0);
    }

    void anArcherBacksOffStrafesAndShoots() {
        Adventure run;
        const sim::Row archer = run.spawn("skeleton_archer", {50, 0});
        run.play(185);
        const Vec2 offset = run.world().actors.position(archer) - run.position();
        QVERIFY(length(offset) > 100);
        run.play(30);
        const Vec2 later = run.world().actors.position(archer) - run.position();
        QVERIFY(dot(normalised(offset), normalised(later)) < 0.995F);
        QVERIFY(length(later) < 200);
        QVERIFY(run.health(run.body()) < 100);
    }

    void aBatIsFastAndJitteryAndHurtsOnContact() {
        Adventure run;
        const sim::Row bat = run.spawn("bat", {150, 0});
        float widest = 0;
        for (int tick = 0; tick < 150; ++tick) {
            run.play(1);
            widest = std::max(widest, std::fabs(run.world().actors.y[bat] - run.position().y));
        }
        QVERIFY(widest > 5);
        QVERIFY(run.health(run.body()) < 100);
    }

    void aGolemResistsKnockbackAndSlamsTheGround() {
        Adventure run;
        const sim::Row golem = run.spawn("golem", {44, 0});
        QCOMPARE(run.stat(golem, "knockback_resistance"), 0.8);
        run.play(40);
        QCOMPARE(run.events(EventKind::Burst).size(), 1);
        QVERIFY(run.world()[run.events(EventKind::Burst)[0].second.weapon].shake > 0);
        QVERIFY(run.health(run.body()) < 100);
    }

    void theMageCyclesItsMovesAndQuickensAt40Percent() {
        Adventure run;
        run.world().playersAreInvulnerable = true;
        const sim::Row mage = run.spawn("dark_mage", {190, 0});
        QVERIFY(run.world()[run.world().actors.identity[mage].enemy].bossBar);
        std::string moves;
        for (int tick = 0; tick < 480; ++tick) {
            const Vec2 before = run.world().actors.position(mage);
            run.play(1);
            const std::size_t shots = std::exchange(run.world().projectiles, {}).size();
            const bool charges = length(run.world().actors.position(mage) - before) > 5;
            moves +=
                shots > 0 ? std::to_string(shots) : (charges && !moves.ends_with('c') ? "c" : "");
        }
        QCOMPARE(moves.substr(0, 3), "13c");
        QCOMPARE(run.enemies("bat").size(), 2);

        const double speed = run.stat(mage, "move_speed");
        run.health(mage) = 0.4 * run.world().actors.maxHealth[mage] + 2;
        run.act("damage:1", mage);
        QCOMPARE(run.world().actors.identity[mage].phases, 0);
        run.act("damage:1", mage);
        QCOMPARE(run.world().actors.identity[mage].phases, 1);
        QVERIFY(run.stat(mage, "move_speed") > speed && run.stat(mage, "attack_speed") > 1);
    }

    void theForestSendsAGrowingWaveEvery12Seconds() {
        Adventure run(with(with(rpgField(), "modes/adventure/level", R"("forest")"),
                           "levels/forest/layers/2/entities/0/role",
                           R"({"kind": "player_start"})"));
        run.world().playersAreInvulnerable = true;
        run.play(720);
        QCOMPARE(run.enemies("slime").size(), 3);
        run.play(1);
        QCOMPARE(run.enemies().size(), 3 + 4);
        run.play(720);
        QCOMPARE(run.enemies().size(), 3 + 4 + 5);
        const sim::Row third = run.spawn("slime", {300, 0});
        PLAYBENCH_NEAR(run.health(third) / run.health(run.enemies("slime").front()), 1.08 * 1.08,
                       1e-9);
        PLAYBENCH_NEAR(run.stat(third, "contact_damage") /
                           run.stat(run.enemies("slime").front(), "contact_damage"),
                       1.08 * 1.08, 1e-9);
        run.play(720 * 4);
        QCOMPARE(run.enemies().size(), 20);
    }
};

const Suite<RpgCombatTest> rpgCombatSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "rpg_combat_test.moc"
