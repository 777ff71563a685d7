#include "runtime/base/limits.h"
#include "runtime/sim/api/command.h"
#include "runtime/sim/api/handle.h"
#include "runtime/sim/api/kinds.h"
#include "tests/support/field.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

/// With waves of one second, in which one dummy may live, and a warden who has the key.
std::string withWavesAndWarden(const char* changes) {
    return mergedJson(R"({"items/key": {"name": "Key", "item_type": "key_item"},
        "enemies/warden": {"extends": "dummy",
                           "triggers": [{"on": "death", "action": "other.give_item:key"}]},
        "wave_tables/main": {"waves": [{"enemy_weights": {"dummy": 1}, "max_alive": 1, "duration": 1}]},
        "modes/main": {"wave_table": "main",
                       "waves": {"endless": true, "announce_time": 0, "clear_time": 1}}})",
                      changes);
}

class RewardsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachLevelOfAJumpRunsItsTriggers() {
        Field run(
            R"({"modes/main": {"level_ups": {"xp_needed": 10}}, "characters/hero": {"triggers": [
            {"on": "level_up", "condition": "player_level == 3", "action": "give_gold:100"},
            {"on": "level_up", "action": "give_gold:amount"}]}})");
        run.cheat("give_xp:30");
        QCOMPARE(run.gold(), 100 + 2 + 3 + 4);
    }

    void aWardenStaysWhicheverScriptSpawnsItButDoesNotPileUp() {
        Field run(withWavesAndWarden(R"({"characters/hero": {"triggers": [
            {"on": "wave_start", "action": "spawn:warden"}]},
            "wave_tables/main": {"waves": [{"enemy_weights": {"dummy": 0}, "max_alive": 9, "duration": 1}]}})"));
        // To the middle of the third wave, which has its own warden beside the first.
        run.play(270);
        QCOMPARE(run.world().livingEnemies, 2);
    }

    void aWeaponOfNoDamageStillHits() {
        for (const char* trigger : {R"({"on": "deal", "action": "set_damage:4"})",
                                    R"({"on": "hit", "action": "damage:4"})"}) {
            Field run(R"({"characters/hero": {"weapons": ["zap"]},
                "weapons/zap": {"damage": 0, "cooldown": 60, "triggers": [)" +
                      std::string(trigger) + "]}}");
            run.spawn("post", {100, 0});
            run.play(30);
            QCOMPARE(run.damageTo("post"), 4);
        }
    }

    void aChestOfChoicesIsNotLostToAFullBag() {
        Field run(R"({"modes/main": {"player": {"inventory_slots": 1}},
            "characters/hero": {"items": ["stone"]}, "items/stone": {"name": "Stone"},
            "items/gem": {"name": "Gem"},
            "loot_tables/hoard": {"name": "Hoard",
                                  "entries": [{"item": "gem", "min_count": 3, "max_count": 3}]},
            "things": [[0, {"kind": "chest", "loot": "hoard", "choices": 3}]]})");
        run.play(2);
        run.cheat("take_item:stone");
        run.play(1);
        QCOMPARE(run.count("gem"), 3);
    }

    void whatIsPastItsMaxCountDropsEvenWithoutABag() {
        Field run(R"({"modes/main": {"player": {"inventory_slots": 0}},
            "items/key": {"name": "Key", "max_count": 1}})");
        run.cheat("give_item:key(count=2); take_item:key");
        run.play(1);
        QCOMPARE(run.count("key"), 1);
    }

    void anItemDropsAtTheLimitOfPickups() {
        Field run(R"({"items/key": {"name": "Key", "max_count": 1}})");
        run.world().pickups.resize(limits::pickups, {sim::PickupKind::Gold, {10, 10}, 1});
        run.cheat("give_item:key(count=2); take_item:key");
        run.play(1);
        QCOMPARE(run.count("key"), 1);
    }

    void aPlacedEnemyOutlastsTheWave() {
        Field run(
            withWavesAndWarden(R"({"things": [[200, {"kind": "enemy", "enemy": "warden"}]]})"));
        run.play(300);
        QCOMPARE(run.world().wave.number, 3);
        run.kill(run.enemies("warden").at(0));
        QCOMPARE(run.count("key"), 1);
    }

    void whatAnAreaSpawnsOnceOutlastsAFullFieldTheWaveAndAJourney() {
        Field run(withWavesAndWarden(R"({"levels/cave": {"name": "Cave"},
            "things": [[0, {"kind": "trigger_area", "action": "spawn:warden"}, 10]]})"));
        run.play(300);
        for (const auto& [level, wardens] : {std::pair("cave", 0), std::pair("field", 1)}) {
            must(run.simulation().apply(sim::Cheat{sim::Cheat::Kind::GoToLevel, level}));
            run.play(5);
            QCOMPARE(std::ssize(run.enemies("warden")), wardens);
        }
    }

    void theKeyGoesToThePlayerWhateverKillsItsKeeper() {
        for (const char* killer : {R"({"characters/hero": {"defenders": ["squire"]},
                  "defenders/squire": {"name": "Squire", "weapons": ["zap"]}})",
                                   R"({"hazards/pit": {"name": "Pit", "damage": 10},
                  "things": [[200, {"kind": "hazard", "hazard": "pit"}]]})"}) {
            Field run(withWavesAndWarden(killer));
            run.spawn("warden", {200, 0});
            run.play(50);
            QCOMPARE(run.count("key"), 1);
        }
    }

    void whatABossDropsOnTheExitComesAlongToTheNextFloor() {
        Field run(R"({"modes/main": {"level": null, "story": {"fade_time": 0}, "floors": [
                {"generator": "caves", "bosses": ["dummy"]}, {"generator": "caves"}]},
            "generators/caves": {"name": "Caves"},
            "enemies/dummy": {"gold_chance": 1, "gold_min": 50}})");
        const sim::Row boss = run.enemies().at(0);
        run.placeAt(run.world().actors.position(boss) + Vec2{20, 0});
        run.kill(boss);
        run.play(30);
        QCOMPARE(run.world().level.floor, 2);
        QCOMPARE(run.gold(), 50);
    }
};

const Suite<RewardsTest> rewardsSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "rewards_test.moc"
