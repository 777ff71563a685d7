#include "editor/levels/freeze.h"
#include "runtime/sim/api/map/floor.h"
#include "runtime/sim/space/generators/carving.h"
#include "tests/support/levels.h"
#include "tests/support/suite.h"

namespace playbench::tests {

namespace {

using content::Cell;

struct Generator {
    content::ContentPtr all;
    const content::GeneratorDef& def;
    std::vector<sim::Room> rooms;

    Generator(const Project& project, const std::string& id)
        : all(contentOf(project)), def((*all)[all->find<content::GeneratorDef>(id)]),
          rooms(sim::roomsFor(*all, def)) {}
    sim::Floor floor(std::uint64_t seed) const { return sim::generateFloor(def, rooms, seed); }
};

/// Counted apart from the generators' own search: one region, with walls all round it.
bool isOneEnclosedRegion(const sim::Solids& solids) {
    const sim::Walls walls(solids, {1, 1});
    const editor::CellBox inside = {{1, 1}, {solids.width - 1, solids.height - 1}};
    return !walls.isEmpty() &&
           std::ranges::all_of(
               editor::CellBox{{}, {solids.width, solids.height}}.cells(), [&](Cell cell) {
                   return walls.isSolid(cell) || (walls.regionOf(cell) == 1 && inside.holds(cell));
               });
}

class GeneratorsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyFloorOfAThousandSeedsIsConnectedAndInsideItsBounds() {
        for (const char* id : {"caves", "halls"}) {
            const Generator generator(survivors(), id);
            for (std::uint64_t seed = 1; seed <= 1000; ++seed) {
                // What is dug is connected by itself, and not only once the rest is filled in.
                sim::Floor dug{sim::Solids(generator.def.width, generator.def.height, true)};
                RandomStream random = RandomStream::derive(seed, "floor");
                std::visit([&](const auto& method) { carve(dug, method, generator.rooms, random); },
                           generator.def.method);
                const sim::Floor floor = generator.floor(seed);
                QVERIFY2(floor.solids.cells == dug.solids.cells &&
                             isOneEnclosedRegion(floor.solids),
                         qPrintable(QString("%1 %2").arg(id).arg(seed)));
                QVERIFY(!floor.solids.isSolid(floor.start) && !floor.solids.isSolid(floor.exit) &&
                        floor.distance > 0);
                QVERIFY(std::ranges::none_of(
                    floor.spawns, [&](Cell spawn) { return floor.solids.isSolid(spawn); }));
            }
        }
    }

    void theWalkerFollowsTheRuleSheet() {
        const Generator usual(survivors(), "caves");
        const auto& walker = std::get<content::WalkerDef>(usual.def.method);
        QCOMPARE(std::tuple(usual.def.width, usual.def.height, walker.steps, walker.endChance,
                            walker.splitChance, walker.mostWalkers),
                 std::tuple(50, 50, 500, 0.25, 0.25, 5));
        QCOMPARE(usual.floor(1).start, (Cell{25, 25}));
        const auto largest = [](const std::string& method) {
            const Generator generator(with(survivors(), "generators/caves/method", method),
                                      "caves");
            int area = 0;
            for (int seed = 0; seed < 300; ++seed) {
                area = std::max(area, generator.floor(seed).area);
            }
            return area;
        };
        // The last walker never ends; and with splits alone, 1, 2 and then 3 walkers lay a cell
        // each.
        QCOMPARE(largest(R"({"kind": "walker", "steps": 4, "end_chance": 1, "split_chance": 0})"),
                 5);
        QCOMPARE(
            largest(
                R"({"kind": "walker", "steps": 3, "end_chance": 0, "split_chance": 1, "most_walkers": 3})"),
            7);
    }

    void extremeSettingsStillGiveConnectedFloors() {
        for (
            const char* method :
            {R"({"kind": "bsp", "smallest_part": 5, "smallest_room": 254, "corridor_width": 8})",
             R"({"kind": "bsp", "smallest_part": 9, "smallest_room": 1, "room_tags": ["room"], "room_chance": 1, "corridor_width": 3})",
             R"({"kind": "bsp", "smallest_part": 256})"}) {
            for (const char* width : {"8", "61"}) {
                const Generator generator(with(with(survivors(), "generators/halls/method", method),
                                               "generators/halls/width", width),
                                          "halls");
                for (int seed = 0; seed < 30; ++seed) {
                    QVERIFY(isOneEnclosedRegion(generator.floor(seed).solids));
                }
            }
        }
    }

    void roomsArePickedByTagAndWeight() {
        const auto picks = [](const Project& project) {
            const Generator generator(with(project, "generators/halls/method/smallest_part", "12"),
                                      "halls");
            std::map<std::string, double> counts;
            for (int seed = 0; seed < 400; ++seed) {
                for (const sim::PlacedRoom& room : generator.floor(seed).rooms) {
                    ++counts[generator.all->idOf(room.level)];
                }
            }
            return counts;
        };
        auto weighted = picks(with(survivors(), "levels/room_vault/weight", "3"));
        PLAYBENCH_NEAR(weighted["room_vault"] / weighted["room_gallery"], 3, 0.5);
        QCOMPARE(picks(with(survivors(), "levels/room_vault/tags", R"(["other"])")).size(), 1);
    }

    void aFrozenFloorIsAnOrdinaryLevelWithTheSameWalls() {
        const Generator generator(survivors(), "halls");
        const sim::Floor floor = generator.floor(7);
        QVERIFY(!floor.rooms.empty());
        const Project project =
            with(after(survivors(), editor::freezeFloor(survivors(), *generator.all, "halls", 7)),
                 "modes/main/level", R"("halls_7")");
        QCOMPARE(problemsOf(project), "");
        const content::ContentPtr all = contentOf(project);
        QVERIFY(sim::solidsOf(*all, (*all)[all->find<content::LevelDef>("halls_7")]).cells ==
                floor.solids.cells);
        const std::vector<editor::Entity> entities =
            levelIn(project, "halls_7").layers.back().entities;
        QCOMPARE(entities.front().area.centre(), middleOf(floor.start));
        QCOMPARE(std::ranges::count(entities, "spawn_zone", &editor::Entity::kind), 8);
        QVERIFY(std::ranges::count(entities, "chest", &editor::Entity::kind) +
                    std::ranges::count(entities, "hazard", &editor::Entity::kind) ==
                std::ssize(floor.rooms));
    }
};

const Suite<GeneratorsTest> generatorsSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "generators_test.moc"
