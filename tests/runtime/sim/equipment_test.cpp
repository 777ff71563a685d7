#include "editor/export/playable.h"
#include "runtime/sim/api/questions/run.h"
#include "runtime/sim/core/state/state.h"
#include "tests/support/field.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

class EquipmentTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void changingArmorCostsNoHealthAndGivesNone() {
        Field run(R"({"characters/hero": {"items": ["mail"]},
            "items/mail": {"name": "Mail", "item_type": "armor",
                           "modifiers": [{"stat": "max_health", "value": 50}]},
            "items/plate": {"name": "Plate", "item_type": "armor",
                            "modifiers": [{"stat": "max_health", "value": 60}]}})");
        run.cheat("give_item:plate");
        run.handle("plate");
        QCOMPARE(run.maxHealth(), 160);
        QCOMPARE(run.ownHealth(), 150);
        run.handle("plate");
        run.handle("plate");
        QCOMPARE(run.ownHealth(), 100);
    }

    void oneStatusOrSynergyInPlaceOfAnotherCostsNoHealth() {
        Field run(R"({"modes/main": {"synergies": true}, "characters/hero": {"items": ["idol"]},
            "items/idol": {"name": "Idol", "tags": ["holy"]},
            "synergies/chosen": {"name": "Chosen", "needs": [{"tag": "holy"}],
                                 "modifiers": [{"stat": "max_health", "value": 50}]},
            "status_effects/bear": {"name": "Bear", "modifiers": [{"stat": "max_health", "value": 50}]},
            "status_effects/bull": {"extends": "bear", "name": "Bull"}})");
        QCOMPARE(run.ownHealth(), 150);
        run.play(1);
        run.cheat("take_item:idol; apply_status:bear");
        run.cheat("clear_status:bear; damage:10; apply_status:bull");
        QCOMPARE(run.ownHealth(), 140);
        run.cheat("clear_status:bull; give_item:idol");
        QCOMPARE(run.ownHealth(), 140);
    }

    void aSynergyHoldsFromTheStartByTheCharactersOwnTag() {
        Field run(R"({"modes/main": {"synergies": true}, "characters/hero": {"tags": ["holy"]},
            "synergies/chosen": {"name": "Chosen", "needs": [{"tag": "holy"}],
                                 "modifiers": [{"stat": "max_health", "value": 50}]}})");
        QCOMPARE(run.ownHealth(), 150);
    }

    void offAndOnResetsNoCooldownAndPaysNoGainAgain() {
        for (const std::string kind : {"strike", "orbital"}) {
            Field run(R"({"modes/main": {"synergies": true}, "characters/hero": {"items": ["wand"]},
                "items/wand": {"name": "Wand", "item_type": "weapon", "weapon": "zap", "tags": ["holy"]},
                "synergies/chosen": {"name": "Chosen", "needs": [{"tag": "holy"}],
                                     "triggers": [{"on": "gain", "action": "give_gold:100"}]},
                "things": [[80, {"kind": "enemy", "enemy": "post"}]],
                "weapons/zap": {"cooldown": 30, "triggers": [{"on": "gain", "action": "give_gold:1"}],
                                "attack": {"kind": ")" +
                      kind + R"("}}})");
            for (int round = 0; round < 3; ++round) {
                run.play(120);
                run.handle("wand");
                QCOMPARE(run.weaponLevel("zap"), 0);
                run.handle("wand");
            }
            QCOMPARE(run.damageTo("post"), 10);
            QCOMPARE(run.gold(), 101);
        }
    }

    void aSynergyPaysAgainForPartsThatAreGainedAnew() {
        Field run(
            R"({"modes/main": {"synergies": true}, "items/ore": {"name": "Ore", "tags": ["ore"]},
            "synergies/smelt": {"name": "Smelt", "needs": [{"tag": "ore"}],
                                "triggers": [{"on": "gain", "action": "take_item:ore; give_gold:5"}]}})");
        run.cheat("give_item:ore");
        run.cheat("give_item:ore");
        QCOMPARE(run.gold(), 10);
    }

    void anItemTakesBackExactlyTheWeaponThatItGave() {
        Field run(R"({"weapons/zap": {"max_level": 1},
            "items/tome": {"name": "Tome", "weapon": "zap"},
            "items/wand": {"name": "Wand", "item_type": "weapon", "weapon": "zap"}})");
        run.cheat("give_item:tome; take_item:tome");
        QCOMPARE(run.weaponLevel("zap"), 0);
        run.cheat("give_item:tome; give_item:wand");
        run.handle("wand");
        run.cheat("take_item:tome");
        QCOMPARE(run.weaponLevel("zap"), 1);
        run.cheat("give_weapon:zap");
        for (int times = 0; times < 3; ++times) {
            run.handle("wand");
            QCOMPARE(run.weaponLevel("zap"), 1);
        }
    }

    void aWeaponWithoutASlotComesWhenThereIsOne() {
        Field run(R"({"modes/main": {"level_ups": {"weapon_slots": 1}},
            "weapons/bolt": {"name": "Bolt", "damage": 1},
            "items/tome": {"name": "Tome", "weapon": "zap"},
            "items/rod": {"name": "Rod", "weapon": "bolt"}})");
        run.cheat("give_item:tome; give_item:rod");
        QCOMPARE(run.weaponLevel("bolt"), 0);
        run.cheat("take_item:tome");
        QCOMPARE(run.weaponLevel("bolt"), 1);
    }

    void aScrollThatIsUsedLeavesItsWeapon() {
        Field run(
            R"({"items/scroll": {"name": "Scroll", "item_type": "consumable", "weapon": "zap"}})");
        run.cheat("give_item:scroll");
        run.handle("scroll");
        QCOMPARE(run.count("scroll"), 0);
        QCOMPARE(run.weaponLevel("zap"), 1);
    }

    void anEvolutionKeepsTheCooldownAndOutlastsTakingItsItemOff() {
        Field run(R"({"modes/main": {"evolutions": {"delivery": "at_once"}},
            "characters/hero": {"items": ["wand"]}, "weapons/zap": {"cooldown": 30},
            "weapons/storm": {"extends": "zap", "name": "Storm"}, "upgrades/focus": {"name": "Focus"},
            "items/wand": {"name": "Wand", "item_type": "weapon", "weapon": "zap"},
            "evolutions/storm": {"weapon": "zap", "result": "storm",
                                 "catalyst": {"kind": "upgrade", "upgrade": "focus"}},
            "things": [[80, {"kind": "enemy", "enemy": "post"}]]})");
        run.play(10);
        run.cheat("give_upgrade:focus");
        run.handle("wand");
        QCOMPARE(run.weaponLevel("storm"), 0);
        run.handle("wand");
        run.play(10);
        QCOMPARE(run.weaponLevel("storm"), 1);
        QCOMPARE(run.damageTo("post"), 10);
    }

    void whatATwoHanderPushesOutOfTheBagIsNotGainedAnew() {
        Field run(R"({"modes/main": {"player": {"inventory_slots": 1}},
            "characters/hero": {"items": ["sword", "shield"]},
            "items/sword": {"name": "Sword", "item_type": "weapon",
                            "triggers": [{"on": "gain", "action": "give_gold:1"}]},
            "items/shield": {"extends": "sword", "name": "Shield", "item_type": "off_hand"},
            "items/maul": {"name": "Maul", "item_type": "two_handed"}})");
        run.cheat("give_item:maul");
        run.handle("maul");
        QCOMPARE(run.count("sword"), 0);
        run.cheat("take_item:shield");
        run.play(1);
        QCOMPARE(run.count("sword"), 1);
        QCOMPARE(run.gold(), 2);
    }

    void aWeaponCardUsesAWeaponSlotAloneAndIsOfferedOnlyWithOne() {
        for (const int slots : {1, 2}) {
            Field run(R"({"characters/hero": {"weapons": ["zap"]},
                "weapons/bolt": {"name": "Bolt", "damage": 1},
                "upgrades/card": {"name": "Card", "max_level": 1,
                                  "triggers": [{"on": "gain", "action": "give_weapon:bolt"}]},
                "upgrades/vigor": {"name": "Vigor", "max_level": 1,
                                   "modifiers": [{"stat": "max_health", "value": 10}]},
                "modes/main": {"level_ups": {"xp_needed": 1, "upgrade_slots": 1, "weapon_slots": )" +
                      std::to_string(slots) + "}}}");
            run.cheat("give_xp:2");
            QCOMPARE(std::ssize(run.offer().options), slots);
            run.play(1);
            QCOMPARE(run.weaponLevel("bolt"), slots - 1);
            QCOMPARE(run.maxHealth(), 110);
        }
    }

    void aPhaseThatRaisesTheMaximumDoesNotSetOffTheNext() {
        Field run(R"({"enemies/dummy": {"phases": [
            {"health": 0.5, "action": "heal", "modifiers": [{"stat": "max_health", "value": 90}]},
            {"health": 0.25}]}})");
        const sim::Row boss = run.spawn("dummy", {100, 0});
        run.act("damage:5", boss);
        QCOMPARE(run.world().actors.identity[boss].phases, 1);
        QCOMPARE(run.health(boss), 100);
    }

    void aLiveEditSwapsTheWeaponOfAWornItemAndKeepsHealth() {
        const Project before = fieldWith(R"({"characters/hero": {"items": ["wand"]},
            "weapons/zap": {"modifiers": [{"stat": "max_health", "value": 50}]},
            "weapons/bolt": {"extends": "zap", "name": "Bolt"},
            "items/wand": {"name": "Wand", "item_type": "weapon", "weapon": "zap"}})");
        Field run(before);
        const editor::ResolvedProject edited(with(before, "items/wand/weapon", R"("bolt")"));
        must(run.simulation().apply(sim::EditContent{
            editor::playableRecords(edited, {editor::RecordKey::parse("items/wand")})}));
        QCOMPARE(run.weaponLevel("zap"), 0);
        QCOMPARE(run.weaponLevel("bolt"), 1);
        QCOMPARE(run.ownHealth(), 150);
    }

    void aDefenderTravelsAsItIs() {
        Field run(R"({"characters/hero": {"defenders": ["squire"]}, "levels/cave": {"name": "Cave"},
            "defenders/squire": {"name": "Squire", "max_health": 50,
                                 "triggers": [{"on": "gain", "action": "give_gold:7"}]}})");
        const auto squire = [&] { return sim::rowOf(run.world(), run.world().structures.at(0)); };
        run.health(squire()) = 20;
        must(run.simulation().apply(sim::Cheat{sim::Cheat::Kind::GoToLevel, "cave"}));
        QCOMPARE(run.health(squire()), 20);
        QCOMPARE(run.gold(), 7);
        QVERIFY(length(run.world().actors.position(squire()) - run.position()) < 50);
    }

    void aRoomsModifiersHoldInsideAndItsGainRunsOnce() {
        Field run(R"({"modes/main": {"level": null, "floors": [{"generator": "caves"}]},
            "generators/caves": {"name": "Caves", "start_room": "shrine"},
            "levels/shrine": {"name": "Shrine", "width": 3, "height": 3,
                              "modifiers": [{"stat": "max_health", "value": 50}],
                              "triggers": [{"on": "gain", "action": "give_gold:100"},
                                           {"on": "interval", "action": "give_gold:1"}]}})");
        const Vec2 start = run.position();
        QCOMPARE(run.ownHealth(), 150);
        run.play(60);
        QCOMPARE(run.gold(), 101);
        run.placeAt(run.world().map.spawnZones.at(0).area.centre());
        run.play(60);
        QCOMPARE(run.maxHealth(), 100);
        run.placeAt(start);
        run.play(60);
        QCOMPARE(run.maxHealth(), 150);
        QCOMPARE(run.gold(), 102);
    }
};

const Suite<EquipmentTest> equipmentSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "equipment_test.moc"
