#include "runtime/forecast/status.h"
#include "runtime/sim/api/loot_odds.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/combat/rewards/loot.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/tick/script_runner.h"
#include "tests/support/adventure.h"
#include "tests/support/levels.h"
#include "tests/support/suite.h"

namespace playbench::tests {

namespace {

using sim::OptionKind;

void hit(Adventure& run, sim::Row enemy, double amount) {
    sim::strike(run.world(), enemy, {sim::Cause::Weapon, run.body(), amount});
    sim::runTriggers(run.world());
}

int stacksOf(Adventure& run, sim::Row row, const std::string& status) {
    return sim::levelOf(run.world(), row,
                        run.source<content::StatusEffectDef>(sim::SourceKind::Status, status));
}

Project withTrinkets(Project project, int count) {
    for (int index = 0; index < count; ++index) {
        project = withFile(project, "items/trinket" + std::to_string(index),
                           R"({"name": "Trinket", "item_type": "accessory"})");
    }
    return project;
}

class RpgPowersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aLevelUpPausesAndOffersThreePerksBelowLevel3() {
        Adventure run;
        const auto& perks = run.world().content->all<content::UpgradeDef>();
        QCOMPARE(perks.size(), 12);
        for (const auto perk : std::span(perks).first(9)) {
            run.upgrade(run.world().content->idOf(perk), 3);
        }
        run.upgrade(run.world().content->idOf(perks.back()), 2);
        run.act("give_xp:80");
        run.play(5, false);
        QCOMPARE(run.simulation().tick(), 1);
        QCOMPARE(run.offer().options.size(), 3);
        for (const sim::Option& option : run.offer().options) {
            QVERIFY(option.source.slot >= perks[9].slot);
        }
    }

    void perksAddTheirStatsForEachLevel() {
        for (const auto& [perk, stat, value] :
             std::vector<std::tuple<std::string, std::string, double>>{
                 {"attack_up", "attack", 3},
                 {"speed_boost", "move_speed", 20},
                 {"thick_skin", "defense", 2},
                 {"critical_eye", "crit_chance", 0.05},
                 {"multishot", "extra_projectiles", 1}}) {
            Adventure run;
            const double base = run.stat(run.body(), stat);
            run.upgrade(perk, 2);
            QCOMPARE(run.stat(run.body(), stat), base + 2 * value);
        }
    }

    void vampirismThornsRegenerationAndXpBoost() {
        Adventure run;
        const sim::Row enemy = run.dummy({100, 0});
        run.health(run.body()) = 50;
        run.upgrade("vampirism");
        hit(run, enemy, 100);
        QCOMPARE(run.health(run.body()), 53);
        run.upgrade("thorns");
        sim::strike(run.world(), run.body(), {sim::Cause::Contact, enemy, 25});
        run.upgrade("regeneration");
        run.play(120);
        QCOMPARE(run.damageTo(enemy), 100 + 0.2 * 20);
        QCOMPARE(run.health(run.body()), 53 - 20 + 2);
        run.upgrade("xp_boost");
        run.act("give_xp:20");
        QCOMPARE(run.player().xp, 25);
    }

    void lastStandAddsHalfBelow30Percent() {
        Adventure run;
        const sim::Row enemy = run.dummy({100, 0});
        run.upgrade("last_stand");
        run.health(run.body()) = 30;
        hit(run, enemy, 10);
        run.health(run.body()) = 29;
        hit(run, enemy, 10);
        QCOMPARE(run.damageTo(enemy), 10 + 15);
    }

    void hitsBurnAndSlow() {
        Adventure run;
        const sim::Row enemy = run.dummy({100, 0});
        const double speed = run.stat(enemy, "move_speed");
        run.upgrade("burning_strikes");
        run.upgrade("frost_touch");
        hit(run, enemy, 1);
        QCOMPARE(stacksOf(run, enemy, "burn"), 1);
        QCOMPARE(run.stat(enemy, "move_speed"), speed * 0.7);
    }

    void burnDeals3AStackTwiceASecondAndBurstsAtFive() {
        Adventure run;
        const sim::Row enemy = run.dummy({100, 0});
        run.act("apply_status:burn; apply_status:burn", enemy);
        run.play(120);
        QCOMPARE(run.damageTo(enemy), 4 * 6);
        run.act("apply_status:burn", enemy);
        run.play(179);
        QCOMPARE(stacksOf(run, enemy, "burn"), 3);
        const double before = run.damageTo(enemy);
        run.act("apply_status:burn; apply_status:burn", enemy);
        QCOMPARE(run.damageTo(enemy) - before, 45);
        QCOMPARE(stacksOf(run, enemy, "burn"), 0);
    }

    void freezeSlowsAPlayerTooAndStunsAtThree() {
        Adventure run(withFile(
            rpgField(), "status_effects/mud",
            R"({"name": "Mud", "modifiers": [{"stat": "move_speed", "operation": "multiply", "value": 0.5}]})"));
        run.act("apply_status:freeze; apply_status:mud");
        QCOMPARE(run.stat(run.body(), "move_speed"), 120 * 0.7 * 0.5);
        run.act("apply_status:freeze; apply_status:freeze");
        QCOMPARE(stacksOf(run, run.body(), "freeze"), 0);
        const Vec2 start = run.position();
        run.hold({1, 0});
        run.play(120);
        QCOMPARE(run.position(), start);
        run.play(1);
        QVERIFY(run.position().x > start.x);
    }

    void poisonLasts2SecondsLongerAStackAndFeedsItsSource() {
        Adventure run;
        const sim::Row enemy = run.dummy({100, 0});
        run.upgrade("vampirism");
        run.health(run.body()) = 50;
        run.act(
            "apply_status:poison; apply_status:poison; apply_status:poison; apply_status:poison",
            enemy);
        QCOMPARE(stacksOf(run, enemy, "poison"), 3);
        run.play(600);
        QCOMPARE(run.damageTo(enemy), 7 * 3 * 2);
        QCOMPARE(run.health(run.body()), 50 + 42 * 0.03);
    }

    void theForecastOfAStatusIsWhatPlayGives() {
        const content::ContentPtr all = contentOf(rpg());
        const auto courseOf = [&](const char* status, int stacks) {
            return must(forecast::statusTimeline(all, {.characters = {"wanderer"}},
                                                 all->find<content::StatusEffectDef>(status),
                                                 stacks, all->find<content::EnemyDef>("slime")));
        };
        QCOMPARE(courseOf("burn", 2).damage.back(), 36);
        QCOMPARE(courseOf("burn", 5).damage.back(), 45);
        QCOMPARE(courseOf("poison", 2).damage.size(), 5 * 60 + 1);
        QCOMPARE(courseOf("freeze", 1).speedShare, 0.7);
        QCOMPARE(courseOf("freeze", 3).stunSeconds, 2);
    }

    void theTwentyFirstItemDropsAtThePlayersFeet() {
        Adventure run(withTrinkets(rpgField(), 21));
        for (int index = 0; index < 21; ++index) {
            run.act("give_item:trinket" + std::to_string(index));
        }
        run.play(30);
        QCOMPARE(run.count("trinket19"), 1);
        QCOMPARE(run.count("trinket20"), 0);
        QCOMPARE(run.world().pickups.at(0).position, run.position());
        must(run.handle("trinket0", OptionKind::Equip));
        run.leave();
        run.play(30);
        QCOMPARE(run.count("trinket20"), 1);
    }

    void equippingFindsTheSlotAndAddsBonuses() {
        Adventure run;
        run.act("give_item:leather_vest; give_item:chain_mail; give_item:knight_sword; "
                "give_item:hare_charm");
        QCOMPARE(run.stat(run.body(), "defense"), 5);
        for (const char* item : {"leather_vest", "knight_sword", "hare_charm", "chain_mail"}) {
            must(run.handle(item, OptionKind::Equip));
        }
        QCOMPARE(run.stat(run.body(), "defense"), 5 + 4);
        QCOMPARE(run.stat(run.body(), "attack"), 10 + 6);
        QCOMPARE(run.stat(run.body(), "move_speed"), 120 + 18);
    }

    void onlyConsumablesAreUsed() {
        Adventure run;
        run.act("give_item:potion; give_item:crypt_key");
        run.health(run.body()) = 10;
        QVERIFY(!run.handle("crypt_key", OptionKind::Use));
        must(run.handle("potion", OptionKind::Use));
        QCOMPARE(run.health(run.body()), 50);
        QCOMPARE(run.count("potion"), 0);
    }

    void theMerchantSellsAndBuysAtTheItemsPrices() {
        Adventure run(rpg());
        run.act("give_gold:20");
        run.visit("tobin");
        must(run.simulation().apply(sim::Interact{0}));
        run.choose(0);
        must(run.handle("potion", OptionKind::Take));
        QVERIFY(!run.handle("potion", OptionKind::Take));
        QCOMPARE(run.player().gold, 5);
        must(run.handle("potion", OptionKind::Sell));
        QCOMPARE(run.player().gold, 11);
    }

    void raritiesAreWhiteGreenBlueAndPurple() {
        const content::ContentPtr all = contentOf(rpg());
        const auto colorOf = [&](const char* id) {
            return (*all)[all->find<content::TierDef>(id)].color;
        };
        QVERIFY(colorOf("common").red > 230 && colorOf("common").green > 230 &&
                colorOf("common").blue > 230);
        QVERIFY(colorOf("uncommon").green >
                std::max(colorOf("uncommon").red, colorOf("uncommon").blue));
        QVERIFY(colorOf("rare").blue > colorOf("rare").green &&
                colorOf("rare").green > colorOf("rare").red);
        QVERIFY(colorOf("epic").green < std::min(colorOf("epic").red, colorOf("epic").blue));
    }

    void lootRollsAsItsOddsSay() {
        const content::ContentPtr all = contentOf(
            withFile(rpg(), "loot_tables/golem",
                     R"({"name": "T", "gold_min": 2, "gold_max": 5, "xp": 7, "drop_chance": 0.4,
            "entries": [{"item": "potion", "weight": 3, "max_count": 3}, {"item": "antidote"}]})"));
        const content::LootTableDef& table = (*all)[all->find<content::LootTableDef>("golem")];
        const sim::LootOdds odds = sim::lootOddsOf(*all, table);
        QCOMPARE(odds.entries[0].chance, 0.3);
        QCOMPARE(odds.chanceOfNothing, 0.6);
        QCOMPARE(odds.itemValue, 0.6 * 6 + 0.1 * 4);
        constexpr int rolls = 40'000;
        RandomStream random;
        double gold = 0;
        double potions = 0;
        for (int roll = 0; roll < rolls; ++roll) {
            const sim::Loot loot = sim::rollLoot(table, random);
            QVERIFY(loot.xp == 7 && loot.gold >= 2 && loot.gold <= 5);
            gold += loot.gold;
            potions += loot.item == table.entries[0].item ? loot.count : 0;
        }
        PLAYBENCH_NEAR(gold / rolls, 3.5, 0.02);
        PLAYBENCH_NEAR(potions / rolls, 0.6, 0.02);
    }

    void orbsAccelerateToThePlayerFrom100() {
        Adventure run;
        run.kill(run.spawn("slime", {125, 0}));
        run.play(60);
        QCOMPARE(run.player().xp, 0);
        run.placeAt(run.position() + Vec2{40, 0});
        run.play(2);
        const float first = run.world().pickups.at(0).speed;
        run.play(1);
        QVERIFY(run.world().pickups.at(0).speed > first);
        run.play(60);
        QVERIFY(run.player().xp > 0 && run.player().gold > 0);
    }

    void aChestGivesItsItemGoldAndOneRollOnce() {
        Adventure run(withFile(
            rpg(), "loot_tables/chest",
            R"({"name": "T", "gold_min": 4, "gold_max": 4, "entries": [{"item": "antidote"}]})"));
        for (const char* place : {"garden_chest", "start", "garden_chest"}) {
            run.visit(place);
        }
        QCOMPARE(run.player().gold, 15 + 4);
        QCOMPARE(run.count("potion"), 1);
        QCOMPARE(run.count("antidote"), 1);
    }
};

const Suite<RpgPowersTest> rpgPowersSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "rpg_powers_test.moc"
