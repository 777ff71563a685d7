#include "runtime/sim/api/questions.h"
#include "runtime/sim/api/snapshot.h"
#include "runtime/sim/combat/statuses.h"
#include "runtime/sim/core/actor_snapshots.h"
#include "tests/support/field.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

/// With a slow "arrow" of 10, and damage that is multiplied by `power`.
std::string withArrowAndPower(const char* changes) {
    return mergedJson(R"({"stats/power": {"name": "Power", "base": 1},
        "modes/main": {"combat": {"damage_dealt": "amount * power"}},
        "weapons/arrow": {"name": "Arrow", "damage": 10, "cooldown": 60, "knockback": 0,
                          "attack": {"kind": "projectile", "speed": 100, "lifetime": 10}}})",
                      changes);
}

class ActorSnapshotsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aShotKeepsTheStatsTriggersAndNameOfADeadShooter() {
        Field run(withArrowAndPower(R"({
            "weapons/arrow": {"triggers": [{"on": "hit", "action": "apply_status:venom"}]},
            "status_effects/venom": {"name": "Venom", "duration": 1, "triggers": [
                {"on": "interval", "action": "self.damage:other.power"}]},
            "enemies/archer": {"extends": "dummy", "weapons": ["arrow"],
                               "stats": {"power": 3, "crit_chance": 1},
                               "triggers": [{"on": "deal", "action": "set_damage:amount + 1"}]},
            "things": [[250, {"kind": "enemy", "enemy": "archer"}]]})"));
        run.play(10);
        run.kill(run.enemies().at(0));
        run.play(300);
        QCOMPARE(run.ownHealth(), 100 - (10 * 3 * 2 + 1) - 3);
        for (const auto& [tick, hit] : run.events(sim::EventKind::Hit)) {
            QCOMPARE(run.world().content->idOf(hit.attacker), "archer");
        }
    }

    void aShotKeepsABuffAndAWeaponThatHaveGoneAndGainsNoNewOnes() {
        Field run(withArrowAndPower(R"({
            "weapons/arrow": {"triggers": [{"on": "hit", "action": "give_gold:level"}]},
            "items/bow": {"name": "Bow", "weapon": "arrow"},
            "items/ring": {"name": "Ring", "modifiers": [{"stat": "power", "value": 100}]},
            "status_effects/rage": {"name": "Rage", "duration": 0.5,
                                    "modifiers": [{"stat": "power", "value": 1}]},
            "things": [[250, {"kind": "enemy", "enemy": "post"}]]})"));
        run.cheat("give_item:bow(count=2); apply_status:rage");
        run.play(5);
        run.cheat("take_item:bow(count=2); give_item:ring");
        run.play(200);
        QCOMPARE(run.damageTo("post"), 20);
        QCOMPARE(run.gold(), 2);
    }

    void aHazardKeepsTheStatsOfItsDeadMaker() {
        Field run(withArrowAndPower(R"({
            "hazards/pool": {"name": "Pool", "damage": 10, "player_share": 1, "interval": 1},
            "enemies/dummy": {"stats": {"power": 3},
                              "triggers": [{"on": "death", "action": "self.place_hazard:pool"}]}})"));
        run.kill(run.spawn("dummy", {40, 0}));
        run.play(90);
        QCOMPARE(run.ownHealth(), 70);
    }

    void makersAreForgottenWithoutTouchingThoseInUse() {
        Field run(withArrowAndPower(R"({
            "weapons/arrow": {"cooldown": 0.01, "attack": {"speed": 1000}},
            "characters/hero": {"weapons": ["arrow"], "triggers": [
                {"on": "interval", "every": 0.01, "action": "give_gold:1"}]},
            "modes/main": {"combat": {"damage_dealt": "gold + 1"}},
            "things": [[500, {"kind": "enemy", "enemy": "post"}]]})"));
        run.play(300);
        const sim::Snapshot middle = sim::takeSnapshot(run.simulation());
        run.play(300);
        double expected = 0;
        for (const auto& [tick, hit] : run.events(sim::EventKind::Hit)) {
            QCOMPARE(hit.amount, ++expected);
        }
        QVERIFY(expected > 500 && run.world().snapshots.all.size() < 100);
        QVERIFY(sim::snapshotsAreSound(run.world()));
        sim::State damaged = run.world();
        damaged.snapshots.grants.pop_back();
        QVERIFY(!sim::snapshotsAreSound(damaged));
        const std::uint64_t hash = sim::stateHash(run.simulation());
        must(sim::restore(run.simulation(), middle));
        run.play(300);
        QCOMPARE(sim::stateHash(run.simulation()), hash);
    }

    void whatAPlayersTriggerFiresFromAnEnemyIsThePlayersAndSparesThatEnemy() {
        for (const std::string attack :
             {R"({"kind": "strike"})", R"({"kind": "projectile", "homing": 5})",
              R"({"kind": "swing", "reach": 130})", R"({"kind": "orbital", "distance": 120})"}) {
            Field run(R"({"characters/hero": {"weapons": ["zap"]},
                "weapons/zap": {"damage": 1, "cooldown": 60,
                                "triggers": [{"on": "hit", "action": "other.fire:arc"}]},
                "things": [[100, {"kind": "enemy", "enemy": "post"}],
                           [220, {"kind": "enemy", "enemy": "dummy"}]],
                "weapons/arc": {"name": "Arc", "damage": 10, "attack": )" +
                      attack + R"(,
                                "triggers": [{"on": "kill", "action": "give_gold:3"}]}})");
            run.play(60);
            QCOMPARE(run.ownHealth(), 100);
            QCOMPARE(run.damageTo("post"), 1);
            QCOMPARE(run.gold(), 3);
        }
    }

    void whatAnEnemysTriggerFiresFromAPlayerIsTheEnemys() {
        Field run(R"({"weapons/burst": {"name": "Burst", "damage": 5, "attack": {"kind": "nova"}},
            "enemies/post": {"triggers": [{"on": "hurt", "action": "other.fire:burst"}]}})");
        run.act("damage:1", run.spawn("post", {50, 0}));
        QCOMPARE(run.ownHealth(), 95);
        QCOMPARE(run.damageTo("post"), 1);
    }

    void aStatusActsForTheSideThatAppliedIt() {
        Field run(R"json({"status_effects/bomb": {"name": "Bomb", "triggers": [
            {"on": "death", "action": "self.blast:10 (radius=200)"}]}})json");
        run.spawn("post", {100, 0});
        const sim::Row bearer = run.spawn("dummy", {50, 0});
        run.act("apply_status:bomb", bearer);
        run.kill(bearer);
        QCOMPARE(run.ownHealth(), 100);
        QCOMPARE(run.damageTo("post"), 10);
    }

    void aStatusThatAnEnemysDeathGivesIsAReward() {
        Field run(R"json({"status_effects/aura": {"name": "Aura", "triggers": [
                {"on": "gain", "action": "self.blast:10 (radius=200)"}]},
            "enemies/dummy": {"triggers": [{"on": "death", "action": "apply_status:aura"}]}})json");
        run.spawn("post", {100, 0});
        run.kill(run.spawn("dummy", {50, 0}));
        QCOMPARE(run.ownHealth(), 100);
        QCOMPARE(run.damageTo("post"), 10);
    }

    void aWaitingEnemyDoesNothing() {
        Field run(
            R"({"enemies/nest": {"extends": "post", "detection_range": 100, "weapons": ["zap"],
                                       "triggers": [{"on": "interval", "action": "spawn:dummy"}]},
            "things": [[300, {"kind": "enemy", "enemy": "nest"}]]})");
        run.play(120);
        QCOMPARE(run.ownHealth(), 100);
        QCOMPARE(run.enemies().size(), 1);
        run.act("damage:1; other.heal", run.enemies().at(0));
        run.play(60);
        QCOMPARE(run.ownHealth(), 90);
        QCOMPARE(run.enemies().size(), 2);
    }

    void gnawingFollowsAttackSpeed() {
        for (const double speed : {0.5, 1.0, 2.0}) {
            Field run(R"({"modes/main": {"defense": {"walls": true}},
                "things": [[300, {"kind": "wall"}, 40], [350, {"kind": "enemy", "enemy": "dummy"}]],
                "enemies/dummy": {"contact_damage": 10, "attack_cooldown": 1,
                                  "stats": {"attack_speed": )" +
                      std::to_string(speed) + "}}}");
            run.play(600);
            QCOMPARE(run.health(sim::rowOf(run.world(), run.world().structures.at(0))),
                     1000 - 100 * speed);
        }
    }

    void aStunStopsWhatAScriptFiresAndHoldsAWarning() {
        Field run(
            R"({"enemies/post": {"contact_damage": 7, "attack_range": 100, "attack_cooldown": 60,
            "moves": [{"warning": 0.5, "melee": true}],
            "triggers": [{"on": "interval", "action": "fire:zap"}]},
            "modes/main": {"player": {"hit_invulnerability": 0}}})");
        const sim::Row enemy = run.spawn("post", {80, 0});
        run.play(1);
        sim::stun(run.world(), enemy, 1.1);
        run.play(80);
        QCOMPARE(run.ownHealth(), 100);
        run.play(50);
        QCOMPARE(run.ownHealth(), 100 - 7 - 10);
    }
};

const Suite<ActorSnapshotsTest> actorSnapshotsSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "actor_snapshots_test.moc"
