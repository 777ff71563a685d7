#include "editor/export/playable.h"
#include "runtime/bots/bot.h"
#include "runtime/sim/api/snapshot.h"
#include "runtime/sim/tick/world_access.h"
#include "tests/support/levels.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

namespace playbench::tests {

namespace {

using content::Cell;

const std::vector<std::string> divided = {
    "...........", //
    ".....#.....", //
    ".....#.....", //
    ".....#.....", //
    ".....#.....", //
    ".....#.....", //
};

Project dividedWith(std::vector<Json> entities, const std::vector<std::string>& plan = divided) {
    entities.push_back(placed("player_start", {2, 4}));
    return playing(stillSurvivors(), drawnLevel(plan, entities));
}

bool isInAWall(const sim::World& world, Vec2 spot) {
    return world.map.walls.regionAt(spot) == 0;
}

void edit(Run& run, const Project& project, const std::string& record = "levels/arena") {
    must(run.simulation().apply(sim::EditContent{editor::playableRecords(
        editor::ResolvedProject(project), {editor::RecordKey::parse(record)})}));
}

/// A third of it is wall, and the start is open.
std::vector<std::string> maze(std::uint64_t seed) {
    RandomStream random{seed};
    std::vector<std::string> plan(12, std::string(16, '.'));
    for (std::string& row : plan) {
        std::ranges::generate(row, [&] { return random.chance(0.3) ? '#' : '.'; });
    }
    plan[4][2] = '.';
    return plan;
}

class LevelsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aWallStopsThePlayerAtTheBodysEdgeAndLetsThemSlide() {
        Run run(dividedWith({}));
        QCOMPARE(run.position(), middleOf({2, 4}));
        run.hold({1, 0}, true);
        run.play(120);
        PLAYBENCH_NEAR(run.position().x, 250 - 14, 0.01);
        run.hold(normalised({1, -1}));
        run.play(180);
        QVERIFY(run.position().x > 300);
    }

    void solidTilesAreWallsAndSoIsAHiddenLayer() {
        Json level = drawnLevel({"....", "...#"}, {placed("player_start", {0, 0})});
        level["layers"][0]["visible"] = false;
        level["tilesets"] = {"ruins"};
        level["layers"].push_back({{"kind", "tiles"}, {"rows", {". 33 39h"}}});
        Run run(playing(stillSurvivors(), level));
        QVERIFY(!isInAWall(run.world(), middleOf({1, 0})));
        QVERIFY(isInAWall(run.world(), middleOf({2, 0})));
        QVERIFY(isInAWall(run.world(), middleOf({3, 1})));
    }

    void everyEnemyThatHasAWayArrivesAndNoneEntersAWall() {
        QVERIFY(rc::check([](std::uint8_t seed) {
            Run run(dividedWith({}, maze(seed)));
            run.world().playersAreInvulnerable = true;
            const sim::Walls& walls = run.world().map.walls;
            for (const Cell cell : editor::CellBox{{}, {16, 12}}.cells()) {
                if (walls.regionOf(cell) == walls.regionOf({2, 4}) && (cell.x + cell.y) % 5 == 0) {
                    run.spawn(cell.x % 2 == 0 ? "runner" : "tank", middleOf(cell) - run.position());
                }
            }
            const auto hasArrived = [&](sim::Row row) {
                return length(run.world().actors.position(row) - run.position()) < 40;
            };
            const std::vector<sim::Row> enemies = run.enemies();
            for (int tick = 0; tick < 6000 && !std::ranges::all_of(enemies, hasArrived); ++tick) {
                run.simulation().step();
                run.world().wave.elapsed = 0;
                RC_ASSERT(std::ranges::none_of(enemies, [&](sim::Row row) {
                    return isInAWall(run.world(), run.world().actors.position(row));
                }));
            }
            RC_ASSERT(std::ranges::all_of(enemies, hasArrived));
        }));
    }

    void wavesAppearOnlyWhereThePlayerCanBeReached() {
        std::vector<std::string> plan(40, std::string(40, '#'));
        plan[4].replace(1, 30, 30, '.');
        plan[18].replace(1, 38, 38, '.');
        Run run(playing(survivors(), drawnLevel(plan, {placed("player_start", {2, 4})})),
                "sentinel", 12);
        run.play(600);
        QVERIFY(run.events(sim::EventKind::Spawn).size() > 20);
        for (const auto& [tick, spawn] : run.events(sim::EventKind::Spawn)) {
            QCOMPARE(run.world().map.walls.cellOf(spawn.position).y, 4);
        }
        QVERIFY(std::ranges::none_of(run.world().hazards, [&](const sim::Hazard& one) {
            return isInAWall(run.world(), one.position);
        }));
    }

    void spawnZonesReplaceTheRingByTheirWeights() {
        const Json unused = {{"kind", "spawn_zone"}, {"weight", 0}};
        Run run(playing(survivors(), drawnLevel(divided, {placed("player_start", {0, 5}),
                                                          placed("spawn_zone", {5, 2}, {3, 2}),
                                                          placed(unused, {0, 0}, {2, 2})})),
                "sentinel");
        run.play(900);
        QVERIFY(run.events(sim::EventKind::Spawn).size() >= 10);
        for (const auto& [tick, spawn] : run.events(sim::EventKind::Spawn)) {
            QVERIFY((editor::CellBox{{6, 2}, {8, 4}}.holds(
                run.world().map.walls.cellOf(spawn.position))));
        }
    }

    void wallsStopShotsAndHideTargets() {
        Run run(dividedWith({placed({{"kind", "enemy"}, {"enemy", "tank"}}, {6, 4})}), "sentinel");
        run.play(200);
        QVERIFY(run.events(sim::EventKind::Fire).empty());
        run.world().projectiles.push_back(
            {.position = run.position(),
             .velocity = {9000, 0},
             .radius = 4,
             .damage = 5,
             .ticksLeft = 60,
             .owner = {},
             .weapon = run.world().content->all<content::WeaponDef>().front()});
        run.play(3);
        QVERIFY(run.world().projectiles.empty());
        QVERIFY(run.events(sim::EventKind::Hit).empty());
    }

    void aPlacedEnemyWaitsUntilItSeesAPlayerInRange() {
        Run run(dividedWith(
            {placed({{"kind", "enemy"}, {"enemy", "walker"}, {"detection_range", 120}}, {2, 0})}));
        run.play(60);
        QCOMPARE(run.world().actors.position(run.enemies().at(0)), middleOf({2, 0}));
        run.hold({0, -1});
        run.play(30);
        run.hold({});
        run.play(30);
        QVERIFY(run.world().actors.position(run.enemies().at(0)).y > 35);
    }

    void aTriggerAreaFiresOnCrossingAndAChestOpensOnce() {
        const Json toll = {{"kind", "trigger_area"}, {"action", "give_gold:1"}, {"once", false}};
        const Json gift = {{"kind", "trigger_area"}, {"action", "give_gold:10"}, {"when", "left"}};
        const Json closed = {
            {"kind", "trigger_area"}, {"action", "give_gold:1000"}, {"condition", "flag:never"}};
        Run run(dividedWith({placed(toll, {2, 0}, {1, 2}), placed(gift, {2, 0}, {1, 2}),
                             placed(closed, {2, 0}, {1, 2}),
                             placed({{"kind", "chest"}, {"gold", 100}}, {2, 0})}));
        const int before = run.player().gold;
        for (const auto& [way, gold] :
             {std::pair{-1.0F, 101}, {1.0F, 111}, {-1.0F, 112}, {1.0F, 112}}) {
            run.hold({0, way});
            run.play(90);
            QCOMPARE(run.player().gold - before, gold);
        }
    }

    void aLiveEditMovesWhatANewWallCoversAndBringsInOnlyWhatIsNew() {
        Json guard = placed({{"kind", "enemy"}, {"enemy", "tank"}}, {8, 4});
        guard["id"] = "guard";
        const Json trap = placed({{"kind", "hazard"}, {"hazard", "spike_trap"}}, {9, 0});
        Run run(dividedWith({guard, trap}));
        std::vector<std::string> plan = divided;
        plan[4] = "..#..#..#..";
        edit(run,
             dividedWith({placed({{"kind", "enemy"}, {"enemy", "walker"}}, {10, 5}), guard, trap},
                         plan));
        QCOMPARE(run.enemies().size(), 2);
        QCOMPARE(run.world().hazards.size(), 1);
        QVERIFY(isInAWall(run.world(), middleOf({2, 4})));
        for (sim::Row row = 0; row < run.world().actors.size(); ++row) {
            QVERIFY(!isInAWall(run.world(), run.world().actors.position(row)));
        }
    }

    void aRunCanStartAnywhereInAnyLevel() {
        const auto start = [](const std::string& level, Vec2 spot) {
            return sim::Simulation::start(
                contentOf(survivors()),
                {.characters = {"sentinel"}, .level = level, .start = spot});
        };
        QCOMPARE(must(start("ruins", {410, 520})).frame().bodies.position(0), (Vec2{410, 520}));
        QCOMPARE(must(start("ruins", {10, 620})).frame().bodies.position(0), middleOf({1, 12}));
        PLAYBENCH_CONTAINS(failureOf(start("runis", {})), "Did you mean 'ruins'?");
    }

    void aRestoredRunAmongWallsPlaysOnTheSame() {
        const auto start = [] {
            return must(sim::Simulation::start(contentOf(survivors()), {.mode = "ruins",
                                                                        .characters = {"sentinel"},
                                                                        .firstWave = 8,
                                                                        .isInvulnerable = true}));
        };
        const auto play = [](sim::Simulation& simulation, int ticks) {
            replay::HeldInputs inputs = {};
            for (bots::Bot bot(bots::skills().front(), 0, 1); ticks > 0; --ticks) {
                if (const auto command = bot.decide(simulation)) {
                    must(replay::send(*command, simulation, inputs));
                }
                simulation.step(inputs);
            }
        };
        sim::Simulation whole = start();
        sim::Simulation resumed = start();
        play(whole, 900);
        must(sim::restore(resumed, sim::takeSnapshot(whole)));
        play(whole, 900);
        play(resumed, 900);
        QVERIFY(whole.frame().players[0].kills > 0);
        QCOMPARE(sim::firstDifference(whole, resumed).value_or(""), "");
    }
};

const Suite<LevelsTest> levelsSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "levels_test.moc"
