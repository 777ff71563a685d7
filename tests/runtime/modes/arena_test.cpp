#include "runtime/bots/bot.h"
#include "runtime/player/screens/screens.h"
#include "runtime/sim/api/questions.h"
#include "runtime/sim/api/snapshot.h"
#include "runtime/sim/api/wave_table.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/combat/rewards/drops.h"
#include "runtime/sim/rules/players/profiles.h"
#include "tests/support/buttons.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace playbench::tests {

namespace {

using player::Button;

/// Without pillars in the way of a test, and with no lobster unless `hasWaves`.
Project arenaSample(bool hasWaves = false) {
    const Project project =
        with(with(sample("arena"), "modes/main/waves/announce_time", hasWaves ? "0" : "600"),
             "modes/main/pickups/health_orb_chance", "0");
    return with(project, "loot_tables/dropped_arms/drop_chance", "0");
}

class Arena : public Run {
public:
    explicit Arena(const Project& project = arenaSample(), int wave = 1, int players = 1,
                   std::vector<sim::Profile> profiles = {})
        : Run(project, sim::RunSetup{.characters = std::vector<std::string>(players, "murmillo"),
                                     .firstWave = wave,
                                     .profiles = std::move(profiles)}) {}

    void setOut() {
        while (!world().offers.empty()) {
            must(simulation().apply(
                sim::Choose{offer().player, static_cast<int>(offer().options.size()) - 1}));
        }
    }
    int optionOf(const std::string& item) {
        return static_cast<int>(
            std::ranges::find(offer().options,
                              source<content::ItemDef>(sim::SourceKind::Item, item),
                              &sim::Option::source) -
            offer().options.begin());
    }
    void pick(const std::string& item) { choose(optionOf(item)); }
    std::set<std::string> worn() {
        std::set<std::string> ids;
        for (const sim::ProfileEntry& kept : sim::keptOf(world(), body())) {
            if (kept.isWorn) {
                ids.insert(world().content->idOf(content::Ref<content::ItemDef>{kept.source.slot}));
            }
        }
        return ids;
    }
    void fall(int player = 0) {
        sim::strike(world(), sim::rowOf(world(), world().players[player].body),
                    {sim::Cause::Hazard, sim::nobody, 1e8});
        play(1);
    }
};

using Ids = std::set<std::string>;

class ArenaTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachWaveHasOneEnemyMoreUpToTwentyAndEndsWhenTheyAreDead() {
        int former = 0;
        for (const int wave : {1, 2, 3, 4, 18, 19, 41}) {
            Arena run(arenaSample(true), wave);
            run.setOut();
            run.world().playersAreInvulnerable = true;
            run.play(1500);
            const int count = static_cast<int>(run.enemies().size());
            QCOMPARE(count, wave == 1 ? count : (wave <= 4 ? former + 1 : 20));
            former = count;
            while (!run.enemies().empty()) {
                QCOMPARE(run.world().wave.phase, sim::WavePhase::Combat);
                run.kill(run.enemies().front());
            }
            QCOMPARE(run.world().wave.phase, sim::WavePhase::Clear);
            run.play(100);
            QVERIFY(run.enemies().empty());
            run.play(25);
            QCOMPARE(run.world().wave.number, wave + 1);
        }
    }

    void healthAndDamageGrowByTheWaveBeforeTheEnemyActs() {
        for (const int wave : {1, 2, 11}) {
            Arena run(arenaSample(), wave);
            run.setOut();
            PLAYBENCH_NEAR(run.health(run.spawn("lobster", {30, 0})), 10 * (1 + 0.15 * (wave - 1)),
                           1e-9);
            run.play(30);
            PLAYBENCH_NEAR(run.events(sim::EventKind::Hit).at(0).second.amount,
                           5 * (1 + 0.10 * (wave - 1)), 1e-9);
        }
    }

    void killsPayTenTwentyFiveAndTwoHundredFiftyAndTheBossDropsHealth() {
        Arena run;
        run.setOut();
        for (const auto& [enemy, gold] : {std::pair{"lobster", 10}, std::pair{"armed_lobster", 25},
                                          std::pair{"lobster_king", 250}}) {
            const int before = run.player().gold;
            QVERIFY(run.world().pickups.empty());
            run.kill(run.spawn(enemy, {400, 0}));
            QCOMPARE(run.player().gold - before, gold);
        }
        QCOMPARE(run.world().pickups.at(0).kind, sim::PickupKind::Health);
    }

    void everyFifthWaveAddsTheBoss() {
        const auto all = contentOf(sample("arena"));
        for (int wave = 1; wave <= 60; ++wave) {
            QCOMPARE(sim::waveAt(sim::tableOf(*all, (*all)[all->project().defaultMode]), wave)
                         .bosses.size(),
                     wave % 5 == 0 ? 1 : 0);
        }
    }

    void theBossIsFiveLobstersAndFollowsTheLobster() {
        const Project steady = with(arenaSample(), "enemies/lobster/speed_variation", "0");
        Arena run(steady);
        const sim::Row lobster = run.spawn("lobster", {300, 0});
        const sim::Row boss = run.spawn("lobster_king", {-400, 0});
        const sim::World& world = run.world();
        QCOMPARE(std::pair(run.health(boss), run.stat(boss, "contact_damage")),
                 std::pair(50.0, 25.0));
        QCOMPARE(world.actors.radius[boss], 5 * world.actors.radius[lobster]);
        PLAYBENCH_NEAR(world.actors.speed[boss], 1.2 * world.actors.speed[lobster], 1e-3);
        const content::EnemyDef& small = world[world.actors.identity[lobster].enemy];
        const content::EnemyDef& large = world[world.actors.identity[boss].enemy];
        QCOMPARE(std::pair(large.knockback, large.attackRange),
                 std::pair(5 * small.knockback, 5 * small.attackRange));

        Arena later(with(steady, "enemies/lobster/max_health", "12"), 5);
        later.setOut();
        PLAYBENCH_NEAR(later.health(later.spawn("lobster_king", {-140, 0})), 12 * 5 * 1.6, 1e-9);
        later.play(61);
        PLAYBENCH_NEAR(later.events(sim::EventKind::Hit).at(0).second.amount, 25 * 1.4, 1e-9);
        QVERIFY(later.world().actors.pushX[later.body()] > 700);
    }

    void theKillerGetsTheGoldAndEveryPlayerTheWaveBonus() {
        Arena run(arenaSample(true), 2, 2);
        run.setOut();
        run.world().playersAreInvulnerable = true;
        run.play(300);
        const int count = static_cast<int>(run.enemies("lobster").size());
        for (const sim::Row row : run.enemies()) {
            sim::strike(
                run.world(), row,
                {sim::Cause::Weapon, sim::rowOf(run.world(), run.world().players[1].body), 1e6});
        }
        run.play(1);
        QCOMPARE(run.world().players[0].gold, 25 + 5 * 2);
        QCOMPARE(run.world().players[1].gold, 10 * count + 25 + 5 * 2);
    }

    void aNewProfileHas500AndTheLoadoutIsWornOnSpawn() {
        Arena run;
        QCOMPARE(run.player().profile.bank, 500);
        run.pick("gladius");
        run.pick("buckler");
        run.pick("leather");
        run.pick("leather");
        QVERIFY(!run.simulation().apply(sim::Choose{0, run.optionOf("bronze")}));
        const sim::Profile profile = sim::profileOf(run.world(), 0, {});
        QCOMPARE(profile.bank, 500 - 150 - 100 - 90);
        QCOMPARE(profile.gear.size(), 3);
        Arena next(arenaSample(), 1, 1, {profile});
        next.setOut();
        QCOMPARE(next.worn(), (Ids{"gladius", "buckler"}));
        QCOMPARE(next.stat(next.body(), "armor"), 4);
        QCOMPARE(next.count("leather"), 1);
    }

    void deathKeepsATenthOfEverythingOr500() {
        for (const auto& [bank, gold, kept] :
             {std::tuple{9000, 1239, 1023}, std::tuple{500, 4499, 500},
              std::tuple{500, 4510, 501}}) {
            Arena run(arenaSample(), 1, 1, {{.bank = bank}});
            run.pick("trident");
            run.setOut();
            run.world().players[0].gold = gold;
            run.fall();
            QCOMPARE(run.simulation().outcome(), sim::Outcome::Defeat);
            QCOMPARE(sim::settledProfileOf(run.world(), 0, {}),
                     (sim::Profile{.bank = kept, .runs = 1}));
        }
    }

    void aFallenPlayerIsSettledOnceWhileTheOtherFightsOn() {
        Arena run(arenaSample(true), 1, 2, {{.bank = 8000}, {.bank = 8000}});
        run.setOut();
        run.fall(1);
        run.world().playersAreInvulnerable = true;
        run.play(200);
        while (!run.enemies().empty()) {
            run.kill(run.enemies().front());
        }
        run.play(200);
        QCOMPARE(run.simulation().outcome(), sim::Outcome::Playing);
        QCOMPARE(sim::livingBody(run.world(), run.world().players[1]), sim::nobody);
        QCOMPARE(sim::settledProfileOf(run.world(), 1, {}).bank, 800);
        QCOMPARE(sim::settledProfileOf(run.world(), 0, {}).bank, 806);
    }

    void theResultsShowWavesTimeKillsAndSettlementAndLeadToCamp() {
        Arena run(arenaSample(), 7, 1, {{.bank = 7000}});
        run.setOut();
        run.kill(run.spawn("lobster", {300, 0}));
        run.play(3720);
        run.fall();
        const player::Menu menu = player::resultsMenu(run.simulation());
        std::string facts;
        for (const player::Fact& fact : menu.facts) {
            facts += fact.label + " " + fact.value + "; ";
        }
        QCOMPARE(facts, "Wave 7; Time 1:02; Kills 1; Bank 7000; Gold 10; Gear 0; New bank 701; ");
        QCOMPARE(menu.buttons.front().caption.name, "To camp");
    }

    void aTwoHanderAndAnOffHandItemDisplaceEachOtherInTheArmoryAndOnTheGround() {
        Arena run(arenaSample(), 1, 1, {{.bank = 5000}});
        run.pick("gladius");
        run.pick("buckler");
        run.pick("trident");
        QCOMPARE(run.worn(), Ids{"trident"});
        run.pick("buckler");
        QCOMPARE(run.worn(), Ids{"buckler"});
        run.pick("gladius");
        run.setOut();
        const auto find = [&](const char* item) {
            sim::drop(run.world(), {.kind = sim::PickupKind::Item,
                                    .position = run.position(),
                                    .amount = 1,
                                    .item = run.world().content->find<content::ItemDef>(item)});
            run.play(1);
            return run.worn();
        };
        QCOMPARE(find("great_axe"), Ids{"great_axe"});
        QCOMPARE(find("tower_shield"), Ids{"tower_shield"});
        QCOMPARE(find("flail"), (Ids{"flail", "tower_shield"}));
    }

    void theSheetPreviewsTheSelectedItemAndNamesOneWithoutAnIcon() {
        Arena run;
        run.pick("buckler");
        const std::uint64_t before = sim::stateHash(run.simulation());
        const player::Menu menu =
            player::campMenu(run.simulation(), run.offer(), run.optionOf("war_bow"));
        QCOMPARE(std::pair(menu.slots.at(0).item, menu.slots.at(1).item),
                 (std::pair<std::string, std::string>("War bow", "War bow")));
        QVERIFY(!menu.slots.at(0).look.sprite);
        QCOMPARE(std::ranges::find(menu.facts, "Armor", &player::Fact::label)->value, "4 → 0");
        QCOMPARE(sim::stateHash(run.simulation()), before);
    }

    void aSwingWaitsForThePlayerSnapsToTheAimAndHoldsIt() {
        Arena run(with(arenaSample(), "enemies/lobster/max_health", "1000"));
        run.pick("gladius");
        run.setOut();
        const sim::Row above = run.spawn("lobster", {0, -60});
        const sim::Row below = run.spawn("lobster", {0, 60});
        run.act("stun:60(radius=200)");
        run.play(30);
        QCOMPARE(run.health(above), 1000);
        run.input({.aim = sim::Stick::of({0, -1}), .attack = true});
        run.play(1);
        run.input({.move = sim::Stick::of({1, 0}), .aim = sim::Stick::of({0, 1})});
        run.play(7);
        QCOMPARE(run.player().facing, (Vec2{0, -1}));
        QCOMPARE(std::pair(run.health(above), run.health(below)), std::pair(990.0, 1000.0));
        run.play(2);
        QCOMPARE(run.player().facing, (Vec2{1, 0}));
    }

    void aDashHoldsItsDirectionToTheEnd() {
        Arena run;
        run.setOut();
        const Vec2 start = run.position();
        run.hold({1, 0}, true);
        run.play(1);
        run.hold({-1, 1});
        run.play(10);
        QCOMPARE(run.position().y, start.y);
        PLAYBENCH_NEAR(run.position().x - start.x, 700 * 11.0 / 60, 0.01);
    }

    void twoSimulationsGivenTheSameCommandsAgreeOnEveryTick() {
        Arena first(sample("arena"), 4, 4);
        Arena second(sample("arena"), 4, 4);
        std::vector<bots::Bot> players;
        players.reserve(4);
        for (int player = 0; player < 4; ++player) {
            players.emplace_back(bots::skills().front(), player, 1);
        }
        replay::HeldInputs inputs = {};
        for (int tick = 0; tick < 2500; ++tick) {
            for (bots::Bot& bot : players) {
                if (const auto command = bot.decide(first.simulation())) {
                    must(replay::send(*command, first.simulation(), inputs));
                    must(replay::send(*command, second.simulation(), inputs));
                }
            }
            first.simulation().step(inputs);
            second.simulation().step(inputs);
            QCOMPARE(sim::stateHash(first.simulation()), sim::stateHash(second.simulation()));
        }
        QVERIFY(first.world().wave.number > 5);
        PLAYBENCH_CONTAINS(
            failureOf(sim::Simulation::start(contentOf(sample("siege")), {.characters = {"", ""}})),
            "at most 1 player");
    }
};

const Suite<ArenaTest> arenaSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "arena_test.moc"
