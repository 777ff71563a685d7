#include "runtime/forecast/shop.h"
#include "runtime/sim/api/shop_odds.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/rules/items/shop.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

using Item = content::Ref<content::ItemDef>;

constexpr int reroll = 4;
constexpr int leave = 5;

Project selling(const char* items) {
    return with(stillSurvivors(), "shops/main/items", items);
}

sim::Shelves shelvesOf(const content::Content& all) {
    return sim::shelvesOf(all, all[all.find<content::ShopDef>("main")]);
}

Run atShop(const Project& project, int wave, int gold) {
    Run run(project, "unarmed", wave);
    run.world().players[0].gold = gold;
    sim::openShop(run.world(), *run.world().rules().shop);
    sim::refreshShops(run.world());
    return run;
}

const std::vector<sim::Option>& optionsOf(Run& run) {
    return run.world().offers.at(0).options;
}

/// Each tier's share of what a real shop offers over many rerolls.
std::vector<double> rolledShares(const Project& project, int wave, int rolls) {
    Run run = atShop(project, wave, 1'000'000'000);
    const auto& tiers = run.world()[run.world().offers.at(0).shop].tiers;
    std::vector<double> shares(tiers.size());
    for (int roll = 0; roll < rolls; ++roll) {
        for (int index = 0; index < 4; ++index) {
            const auto tier = run.world()[Item{optionsOf(run).at(index).source.slot}].tier;
            shares.at(std::ranges::find(tiers, *tier) - tiers.begin()) += 0.25 / rolls;
        }
        run.choose(reroll);
    }
    return shares;
}

class ShopTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void opensAfterTheClearAndWaits() {
        Run run(with(stillSurvivors(), "wave_tables/main/waves/0/duration", "1"));
        run.play(60 + 149, false);
        QVERIFY(run.world().offers.empty());
        run.play(100, false);
        QCOMPARE(run.world().tick, 60 + 150);
        QCOMPARE(run.world().offers.at(0).kind, sim::OfferKind::Shop);
        run.choose(leave);
        run.play(1);
        QCOMPARE(run.world().wave.number, 2);
    }

    void offersFourDifferentItemsAtThePriceOfTheWave() {
        for (const int wave : {1, 7, 15}) {
            Run run = atShop(stillSurvivors(), wave, 0);
            std::set<int> items;
            for (int index = 0; index < 4; ++index) {
                const sim::Option& option = optionsOf(run).at(index);
                const auto base = static_cast<int>(run.world()[Item{option.source.slot}].price);
                QCOMPARE(option.price, base * (100 + 12 * wave) / 100);
                items.insert(option.source.slot);
            }
            QCOMPARE(items.size(), 4U);
            QCOMPARE(optionsOf(run).size(), 6U);
        }
    }

    void rerollsGrowDearerWithinAVisit() {
        Run run = atShop(stillSurvivors(), 10, 100);
        for (const int cost : {4, 5, 6}) {
            QCOMPARE(optionsOf(run).at(reroll).price, cost);
            run.choose(reroll);
        }
        QCOMPARE(run.player().gold, 85);
    }

    void aPurchaseCostsGoldChangesStatsAndSellsTheSlot() {
        Run run = atShop(selling(R"(["glass_cannon"])"), 5, 200);
        run.choose(0);
        QCOMPARE(run.player().gold, 200 - 64);
        QCOMPARE(run.stat(run.body(), "damage_mult"), 1.35);
        QCOMPARE(run.health(run.body()), 75.0);
        QVERIFY(optionsOf(run).at(0).isSold);
        QVERIFY(!run.simulation().apply(sim::Choose{0, 0}));
    }

    void theMaskTradesArmorForForce() {
        Run run = atShop(selling(R"(["berserker_mask"])"), 15, 126);
        run.choose(0);
        QCOMPARE(run.player().gold, 0);
        QCOMPARE(run.stat(run.body(), "damage_mult"), 1.25);
        QCOMPARE(run.stat(run.body(), "attack_speed"), 1.2);
        sim::strike(run.world(), run.body(), {sim::Cause::Contact, sim::nobody, 10, {}});
        QCOMPARE(run.health(run.body()), 87.0);
    }

    void nothingIsSoldOnCredit() {
        Run run = atShop(selling(R"(["berserker_mask"])"), 15, 125);
        QVERIFY(!run.simulation().apply(sim::Choose{0, 0}));
        QCOMPARE(run.player().gold, 125);
    }

    void anItemGrantsAWeaponAndThenLevelsItUntilItIsFull() {
        Run run = atShop(selling(R"(["nova_shard"])"), 1, 1000);
        for (int level = 1; level <= 5; ++level) {
            run.choose(0);
            QCOMPARE(sim::levelOf(run.world(), run.body(),
                                  run.source<content::WeaponDef>(sim::SourceKind::Weapon, "nova")),
                     level);
            run.choose(1);
        }
        QCOMPARE(optionsOf(run).size(), 2U);
    }

    void thereAreTwoDozenItemsInFourTiers() {
        const auto all = contentOf(survivors());
        const sim::Shelves shelves = shelvesOf(*all);
        QCOMPARE(shelves.size(), 4U);
        QVERIFY(shelves[0].size() + shelves[1].size() + shelves[2].size() + shelves[3].size() >=
                24);
    }

    void earlyShopsHaveNoLegendary() {
        for (int wave = 1; wave <= 5; ++wave) {
            QCOMPARE(rolledShares(stillSurvivors(), wave, 500)[3], 0.0);
        }
    }

    void lateShopsFollowTheirOdds() {
        const std::vector<double> shares = rolledShares(stillSurvivors(), 16, 5000);
        const std::array odds = {0.2, 0.35, 0.3, 0.15};
        for (std::size_t tier = 0; tier < odds.size(); ++tier) {
            PLAYBENCH_NEAR(shares[tier], odds.at(tier), 0.012);
        }
    }

    void thresholdsAreTierOrBetterOnOneRollAndCanReadStats() {
        Project project = with(with(stillSurvivors(), "shops/main/roll", Json("thresholds").dump()),
                               "stats/luck/base", "50");
        project = with(
            project, "shops/main/brackets",
            R"([{"odds": {"uncommon": 0.6, "rare": "0.05 * wave", "legendary": "luck / 500"}}])");
        const std::vector<double> shares = rolledShares(project, 6, 5000);
        const std::array odds = {0.4, 0.3, 0.2, 0.1};
        for (std::size_t tier = 0; tier < odds.size(); ++tier) {
            PLAYBENCH_NEAR(shares[tier], odds.at(tier), 0.012);
        }
    }

    void theForecastAgreesWithRollsEvenWhenTiersRunOut() {
        const Project project = selling(
            R"(["coffee", "clover", "buckler", "scope", "ember", "twin_sigil", "blood_pact"])");
        const auto all = contentOf(project);
        const auto odds =
            sim::tierShares((*all)[all->find<content::ShopDef>("main")], 16, script::Bindings());
        const std::vector<double> expected = forecast::offersByTier(shelvesOf(*all), odds, 4);
        const std::vector<double> rolled = rolledShares(project, 16, 5000);
        for (std::size_t tier = 0; tier < expected.size(); ++tier) {
            PLAYBENCH_NEAR(rolled[tier], expected[tier] / 4, 0.01);
        }
        PLAYBENCH_NEAR(
            forecast::chanceOfItem(shelvesOf(*all), expected, all->find<content::ItemDef>("scope"))
                .value,
            rolled[1] * 4, 0.02);
    }
};

const Suite<ShopTest> shopSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "shop_test.moc"
