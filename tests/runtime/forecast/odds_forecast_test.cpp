#include "runtime/forecast/kill_estimator.h"
#include "runtime/forecast/shop.h"
#include "runtime/forecast/waves.h"
#include "runtime/sim/api/loot_odds.h"
#include "runtime/sim/api/map/floor.h"
#include "runtime/sim/rules/items/shop.h"
#include "runtime/sim/rules/levels/floors.h"
#include "runtime/sim/rules/waves/spawning.h"
#include "tests/runtime/forecast/random_games.h"
#include "tests/support/suite.h"

#include <deque>

namespace playbench::tests {
namespace {

constexpr int shopsInARun = 4;

/// Waves of one tick, each followed by a shop whose shelves are short enough to run out.
Json randomShopRecords(int seed, int tiers, int items) {
    ContentDice dice(seed);
    const bool byWeights = dice.chance(0.5);
    Json records;
    Json shop = {{"name", "Shop"},
                 {"offers", dice.from(1, 6)},
                 {"roll", byWeights ? "weights" : "thresholds"},
                 {"price", "floor(base * (1 + wave / 3)) + player_level"},
                 {"brackets", {{{"from_wave", 1}}, {{"from_wave", 3}}}}};
    for (int tier = 0; tier < tiers; ++tier) {
        const std::string id = "tier" + std::to_string(tier);
        records["tiers/" + id] = {{"name", id}};
        shop["tiers"].push_back(id);
        for (Json& bracket : shop["brackets"]) {
            const std::string odds = std::to_string(dice.from(tier == 0 ? 1 : 0, 9));
            bracket["odds"][id] = byWeights ? odds + " + wave"
                                            : "min(1, (" + odds + " + wave) / " +
                                                  std::to_string(10 * (tier + 1)) + ")";
        }
    }
    for (int item = 0; item < items; ++item) {
        records["items/item" + std::to_string(item)] = {
            {"name", "Item"},
            {"tier", "tier" + std::to_string(dice.from(0, tiers - 1))},
            {"price", dice.from(5, 90)},
            {"condition", item == 1 ? "" : dice.oneOf({"", "", "wave >= 3", "wave < 2"})}};
    }
    records["shops/main"] = shop;
    records["enemies/rat"] = strawEnemy();
    const Json row = {{"enemy_weights", {{"rat", 1}}}, {"group_size", 0}, {"duration", 0.01}};
    records["wave_tables/main"] = {{"waves", Json(shopsInARun + 1, row)}};
    records["modes/main"] = {
        {"wave_table", "main"}, {"shop", "main"}, {"waves", {{"clear_time", 0}}}};
    return records;
}

script::Bindings newcomerAt(int wave) {
    return script::Bindings()
        .set(script::Variable::Wave, wave)
        .set(script::Variable::PlayerLevel, 1);
}

/// The shop after each wave of one run, in which nothing is bought.
std::vector<sim::Offer> shopsOfARun(const content::ContentPtr& all, int seed) {
    auto run = heroRun(all, seed);
    std::vector<sim::Offer> shops;
    while (run.outcome() == sim::Outcome::Playing) {
        run.step();
        if (!sim::worldOf(run).offers.empty()) {
            shops.push_back(sim::worldOf(run).offers.front());
            must(run.apply(sim::Choose{0, static_cast<int>(shops.back().options.size()) - 1}));
        }
    }
    return shops;
}

/// The steps from a cell to each open cell that can be walked to, by the cell's index.
std::map<int, int> stepsFrom(const sim::Walls& walls, sim::Cell start) {
    std::map<int, int> steps = {{walls.indexOf(start), 0}};
    for (std::deque queue = {start}; !queue.empty(); queue.pop_front()) {
        for (const sim::Cell way : sim::fourWays) {
            const sim::Cell next = queue.front() + way;
            if (!walls.isSolid(next) &&
                steps.emplace(walls.indexOf(next), steps[walls.indexOf(queue.front())] + 1)
                    .second) {
                queue.push_back(next);
            }
        }
    }
    return steps;
}

class OddsForecastTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aShopsOddsPricesAndSightingsAreThoseOfRuns() {
        constexpr int plays = 300;
        for (int seed = 1; seed <= 8; ++seed) {
            const auto all =
                contentOf(smallGame(randomShopRecords(seed, 1 + seed % 4, 3 + 2 * seed)));
            const auto id = all->find<content::ShopDef>("main");
            const content::ShopDef& shop = (*all)[id];
            const auto item = all->find<content::ItemDef>("item0");
            const auto visits =
                forecast::visitsTo((*all)[all->project().defaultMode], id, shopsInARun);
            const auto seen =
                forecast::chancesOfHavingSeen(*all, shop, item, visits, 1, shopsInARun, newcomerAt);
            const auto prices = forecast::averagePrices(*all, shop, 1, shopsInARun, newcomerAt);
            std::array<PlayedMean, shopsInARun> playedSeen;
            std::array<PlayedMean, shopsInARun> playedPrice;
            std::array<PlayedMean, shopsInARun> playedBest;
            for (int play = 0; play < plays; ++play) {
                const std::vector<sim::Offer> shops = shopsOfARun(all, play);
                QCOMPARE(shops.size(), visits.size());
                bool hasSeen = false;
                for (int index = 0; index < shopsInARun; ++index) {
                    const auto stock =
                        std::span(shops[index].options).first(shops[index].options.size() - 2);
                    double gold = 0;
                    double best = 0;
                    for (const sim::Option& option : stock) {
                        hasSeen = hasSeen || option.source.slot == item.slot;
                        gold += option.price;
                        best += (*all)[content::Ref<content::ItemDef>{option.source.slot}].tier ==
                                        shop.tiers.back()
                                    ? 1
                                    : 0;
                    }
                    playedSeen.at(index).add(hasSeen ? 1 : 0);
                    playedPrice.at(index).add(gold / static_cast<double>(stock.size()));
                    playedBest.at(index).add(best);
                    QCOMPARE(shops[index].options[stock.size()].price,
                             sim::priceOf(shop.rerollCost, newcomerAt(index + 1)));
                }
            }
            for (int index = 0; index < shopsInARun; ++index) {
                const auto offers = forecast::offersByTier(
                    forecast::shelvesAt(*all, shop, index + 1),
                    sim::tierShares(shop, index + 1, newcomerAt(index + 1)), shop.offers);
                QCOMPARE(playedSeen.at(index).disagreementWith(seen[index].value, 0.02), "");
                QCOMPARE(playedPrice.at(index).disagreementWith(prices[index].value), "");
                QCOMPARE(playedBest.at(index).disagreementWith(offers.back(), 0.02), "");
            }
        }
    }

    void aFloorsShopIsVisitedOnlyOnLeavingThatFloor() {
        const auto all = contentOf(sample("crossover"));
        const auto shop = all->find<content::ShopDef>("stores");
        std::vector<int> played;
        auto run = must(sim::Simulation::start(
            all, {.characters = {"miner"}, .isInvulnerable = true, .isTrial = true}));
        sim::World& world = sim::worldOf(run);
        while (run.outcome() == sim::Outcome::Playing && run.tick() < 60'000) {
            slayEverything(world);
            for (const sim::PlacedEntity& entity : world.map.entities) {
                if (entity.as<content::ExitDef>() != nullptr && sim::isWayDownOpen(world)) {
                    world.actors.place(sim::rowOf(world, world.players[0].body),
                                       entity.area.centre());
                }
            }
            run.step();
            for (const sim::Offer& offer : std::exchange(world.offers, {})) {
                if (offer.shop == shop) {
                    played.push_back(world.wave.number);
                }
            }
        }
        QCOMPARE(run.outcome(), sim::Outcome::Victory);
        QCOMPARE(forecast::visitsTo(world.rules(), shop, 100), played);
    }

    void theLargestShopIsFollowedThroughTenThousandWaves() {
        Json records = randomShopRecords(3, 12, 50);
        records["shops/main"]["offers"] = 6;
        const auto all = contentOf(smallGame(records));
        const auto id = all->find<content::ShopDef>("main");
        const auto visits = forecast::visitsTo((*all)[all->project().defaultMode], id, 10'000);
        const auto seen =
            forecast::chancesOfHavingSeen(*all, (*all)[id], all->find<content::ItemDef>("item1"),
                                          visits, 9977, 10'000, newcomerAt);
        QCOMPARE(seen.size(), 24U);
        PLAYBENCH_CONTAINS(seen.back().working, "10000 visits");
    }

    void lootOddsAndAKillsWorthAreThoseOfRealKills() {
        for (int seed = 1; seed <= 8; ++seed) {
            ContentDice dice(seed);
            Json records = {{"enemies/rat", strawEnemy({{"loot", "bones"},
                                                        {"xp_value", dice.from(0, 5)},
                                                        {"gold_chance", 0.5},
                                                        {"gold_max", dice.from(1, 6)},
                                                        {"chest_chance", 0.1}})},
                            {"modes/main",
                             {{"evolutions", {{"delivery", dice.oneOf({"card", "chest"})}}},
                              {"pickups", {{"xp_orbs", true}, {"gold_orbs", true}}}}},
                            {"loot_tables/bones",
                             {{"name", "Bones"},
                              {"gold_max", dice.from(0, 20)},
                              {"xp", dice.from(0, 9)},
                              {"drop_chance", dice.oneOf({0.3, 1})}}}};
            for (const std::string id : {"a", "b", "c"}) {
                records["items/" + id] = {{"name", id}, {"sell_price", dice.from(0, 30)}};
                records["loot_tables/bones"]["entries"].push_back(
                    {{"item", id},
                     {"weight", dice.from(id == "a" ? 1 : 0, 4)},
                     {"max_count", dice.from(1, 3)}});
            }
            const auto all = contentOf(smallGame(records));
            const auto rat = all->find<content::EnemyDef>("rat");
            auto run = heroRun(all, seed);
            sim::World& world = sim::worldOf(run);
            std::map<std::string, PlayedMean> played;
            for (int kill = 0; kill < 1500; ++kill) {
                sim::spawnEnemy(world, {rat, {100, 100}});
                slayEverything(world);
                std::map<std::string, double> got = {{"xp", 0},    {"gold", 0},   {"value", 0},
                                                     {"first", 0}, {"copies", 0}, {"nothing", 1}};
                for (const sim::Pickup& pickup : std::exchange(world.pickups, {})) {
                    got["xp"] += pickup.kind == sim::PickupKind::Xp ? pickup.amount : 0;
                    got["gold"] += pickup.kind == sim::PickupKind::Gold ||
                                           pickup.kind == sim::PickupKind::Chest
                                       ? pickup.amount
                                       : 0;
                    if (pickup.kind == sim::PickupKind::Item) {
                        got["nothing"] = 0;
                        got["value"] = pickup.amount * world[pickup.item].sellPrice;
                        got["first"] = all->idOf(pickup.item) == "a" ? 1 : 0;
                        got["copies"] = got["first"] * pickup.amount;
                    }
                }
                for (const auto& [name, amount] : got) {
                    played[name].add(amount);
                }
                run.step();
            }
            auto sandbox = sandboxOf(all);
            const sim::KillTotals worth = forecast::KillEstimator(sandbox, 1, 1).ofEnemy(rat);
            const auto odds = sim::lootOddsOf(*all, (*all)[*(*all)[rat].loot]);
            for (const auto& [name, expected] : {std::pair{"xp", worth.xp},
                                                 {"gold", worth.gold},
                                                 {"value", worth.itemValue},
                                                 {"value", odds.itemValue},
                                                 {"first", odds.entries[0].chance},
                                                 {"copies", odds.entries[0].copies},
                                                 {"nothing", odds.chanceOfNothing}}) {
                QCOMPARE(played[name].disagreementWith(expected), "");
            }
        }
    }

    void elitesComeInTheirShares() {
        for (int seed = 1; seed <= 6; ++seed) {
            ContentDice dice(seed);
            Json records = {
                {"enemies/rat", strawEnemy()},
                {"modes/main",
                 {{"wave_table", "main"},
                  {"waves", {{"elites", dice.oneOf({Json::array(), Json::array({"a", "c"})})}}}}},
                {"wave_tables/main",
                 {{"waves",
                   {{{"enemy_weights", {{"rat", 1}}},
                     {"group_size", 3000},
                     {"max_alive", 3000},
                     {"elite_chance", 1}}}}}}};
            for (const std::string id : {"a", "b", "c"}) {
                records["elites/" + id] = {{"name", id},
                                           {"weight", dice.from(id == "a" ? 1 : 0, 5)}};
            }
            auto run = heroRun(contentOf(smallGame(records)), seed);
            run.step();
            double total = 0;
            for (const auto& [elite, share] :
                 forecast::eliteShares(*run.content(), run.frame().rules())) {
                const auto count = std::ranges::count(sim::worldOf(run).actors.identity, elite,
                                                      &sim::Identity::elite);
                PLAYBENCH_NEAR(static_cast<double>(count) / 3000, share, 0.035);
                total += static_cast<double>(count);
            }
            QCOMPARE(total, 3000);
        }
    }

    void aGeneratorsAreaAndDistanceAreThoseOfTheFloorInPlay() {
        for (int seed = 1; seed <= 12; ++seed) {
            ContentDice dice(seed);
            const auto all = contentOf(smallGame(
                {{"generators/caves",
                  {{"name", "Caves"},
                   {"width", dice.from(30, 60)},
                   {"height", dice.from(30, 60)},
                   {"method", {{"kind", dice.oneOf({"walker", "bsp"})}}}}},
                 {"modes/main", {{"level", nullptr}, {"floors", {{{"generator", "caves"}}}}}}}));
            const auto run = heroRun(all, seed);
            const sim::World& world = sim::worldOf(run);
            const content::GeneratorDef& def = (*all)[all->find<content::GeneratorDef>("caves")];
            const sim::Floor shown =
                sim::generateFloor(def, sim::roomsFor(*all, def), sim::floorSeed(world.seed, 1));
            const sim::Walls& walls = world.map.walls;
            const std::map<int, int> steps = stepsFrom(walls, walls.cellOf(world.level.start));
            const auto exit =
                std::ranges::find_if(world.map.entities, [](const sim::PlacedEntity& one) {
                    return one.as<content::ExitDef>() != nullptr;
                });
            QCOMPARE(shown.area, std::ssize(steps));
            QCOMPARE(shown.distance, steps.at(walls.indexOf(walls.cellOf(exit->area.centre()))));
        }
    }
};

const Suite<OddsForecastTest> oddsForecastSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "odds_forecast_test.moc"
