#include "editor/levels/layer_edits.h"
#include "editor/levels/tools/entity_tools.h"
#include "editor/levels/tools/tile_tools.h"
#include "editor/levels/world_map.h"
#include "editor/merge/merge.h"
#include "editor/project/refactor/rename.h"
#include "editor/project/text/record_text.h"
#include "runtime/base/random.h"
#include "tests/support/levels.h"
#include "tests/support/suite.h"

#include <rapidcheck.h>

namespace playbench::tests {

namespace {

using namespace editor;

constexpr int walls = 0;
constexpr int entities = 1;
constexpr int tiles = 2;

Project blank() {
    Json level =
        drawnLevel(std::vector<std::string>(4, "......"), {placed("player_start", {0, 0})});
    level["layers"].push_back(
        {{"kind", "tiles"}, {"rows", std::vector<std::string>(4, ". . . . . .")}});
    return playing(survivors(), level);
}

/// The tools on a level, without a window. The level follows splices, and the project is rewritten.
struct Desk {
    Project project;
    Level level;
    Bench bench;
    TileTools tileTools{bench};
    EntityTools entityTools{bench};
    std::vector<SpliceSet> history;
    std::string refusal;

    explicit Desk(Project start, int layer, const std::string& id = "arena")
        : project(std::move(start)), level(levelIn(project, id)) {
        bench = {&level,
                 layer,
                 Tool::Brush,
                 true,
                 [this](const std::string& set) {
                     return tilesetOf(
                         resolve(project, project.find({"tilesets", set})).value.get());
                 },
                 [this](const Result<SpliceSet>& edit) {
                     refusal = failureOf(edit);
                     if (edit) {
                         perform(history.emplace_back(*edit));
                     }
                     return bool(edit);
                 }};
        if (layer == tiles) {
            tileTools.setInk({{{1, 1}, {Tile::of(0, 7)}, {"ruins"}}});
        }
    }

    void perform(const SpliceSet& edit) {
        for (const Splice& splice : edit.splices) {
            level.apply(splice);
        }
        project = project.with(std::vector{patchFor(project, edit)});
    }

    Tools& tools() {
        return bench.layer == entities ? static_cast<Tools&>(entityTools) : tileTools;
    }

    void use(Tool tool, Cell from, Cell to, Pointer keys = {}) {
        useAt(tool, middleOf(from), middleOf(to), keys);
    }

    void useAt(Tool tool, Vec2 from, Vec2 to, Pointer keys = {}) {
        bench.tool = tool;
        keys.spot = from;
        tools().press(keys);
        keys.spot = to;
        tools().drag(keys);
        tools().release(keys);
    }

    Json value(const std::string& pointer) const {
        return valueIn(project, level.key.name() + pointer);
    }

    std::string rows() const {
        std::string text;
        for (const Json& row : value(layerPointer(bench.layer) + "/rows")) {
            text += (text.empty() ? "" : "|") + row.get<std::string>();
        }
        return text;
    }
};

void actAtRandom(Desk& desk, RandomStream& random) {
    const auto cell = [&] {
        const int index = random.below(8 * 6);
        return Cell{index % 8 - 1, index / 8 - 1};
    };
    const Cell from = cell();
    const Cell to = cell();
    const int action = random.below(14);
    if (action < 8) {
        desk.use(static_cast<Tool>(action), from, to, {{}, 4, random.chance(0.2), from.x % 2 == 0});
    } else if (action == 8) {
        desk.tools().turn(static_cast<Turn>(random.below(3)));
    } else if (action == 9) {
        desk.tools().selectAll();
        desk.tools().copy();
        desk.tools().paste(middleOf(to));
    } else if (action == 10) {
        desk.tools().removeSelection();
    } else if (action == 11) {
        desk.tools().nudge(from);
    } else {
        desk.tools().reset();
        desk.bench.layer = random.below(3);
    }
}

class ToolsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void rowsReadAsPeopleTypeThemAndNameWhatIsWrong() {
        const auto read = [](const char* text) {
            const auto row = content::parseRow(text, content::Notation::Tiles);
            return row ? content::rowText(*row, 4, content::Notation::Tiles) : row.error().message;
        };
        QCOMPARE(read("  0,\t1:12vh , ."), "0 1:12hv . .");
        for (const char* wrong :
             {"1 2x", "1 -2", "1 256:0", "1 1000000", "1 3:", "1 ..", "1 99999999999999999999"}) {
            PLAYBENCH_CONTAINS(read(wrong), "at x 1 is no tile");
        }
    }

    void eachToolDrawsItsShape() {
        Desk desk(blank(), walls);
        desk.use(Tool::Rectangle, {4, 3}, {1, 0}, {.spot = {}, .isShift = true});
        QCOMPARE(desk.rows(), ".####.|.#..#.|.#..#.|.####.");
        desk.use(Tool::Fill, {2, 1}, {2, 1});
        QCOMPARE(desk.rows(), ".####.|.####.|.####.|.####.");
        desk.use(Tool::Eraser, {0, 1}, {9, 1});
        desk.use(Tool::Rectangle, {0, 2}, {5, 3}, {.spot = {}, .isSecondary = true});
        QCOMPARE(desk.rows(), ".####.|......|......|......");
        desk.use(Tool::Line, {0, 2}, {5, 3});
        QCOMPARE(desk.rows(), ".####.|......|####..|...###");
    }

    void paintingOneTileChangesOneLineOfTheFile() {
        Desk desk(survivors(), 0, "ruins");
        desk.tileTools.setInk({{{1, 1}, {Tile::of(0, 7)}, {"ruins"}}});
        desk.use(Tool::Brush, {3, 9}, {3, 9});
        const auto linesOf = [](const Project& project) {
            return QString::fromStdString(*project.find({"levels", "ruins"})->bytes).split('\n');
        };
        const QStringList before = linesOf(survivors());
        const QStringList now = linesOf(desk.project);
        QCOMPARE(now.size(), before.size());
        QCOMPARE(std::inner_product(now.begin(), now.end(), before.begin(), 0, std::plus(),
                                    std::not_equal_to()),
                 1);
    }

    void aPickedBlockIsStampedTurnedAndMoved() {
        Desk desk(with(with(blank(), "levels/arena/layers/2/rows/0", R"("1 2 . . . .")"),
                       "levels/arena/tilesets", R"(["ruins"])"),
                  tiles);
        desk.use(Tool::Picker, {0, 0}, {1, 0});
        QCOMPARE(desk.bench.tool, Tool::Stamp);
        desk.tileTools.turn(Turn::FlipX);
        desk.use(Tool::Stamp, {0, 1}, {3, 1});
        QCOMPARE(desk.rows(), "1 2 . . . .|2h 1h 2h 1h . .|. . . . . .|. . . . . .");
        desk.use(Tool::Select, {0, 0}, {1, 0});
        desk.use(Tool::Select, {0, 0}, {4, 2});
        desk.tileTools.turn(Turn::Clockwise);
        // Tiled's flags for a quarter turn are horizontal and diagonal.
        QCOMPARE(desk.rows(), ". . . . . .|2h 1h 2h 1h . .|. . . . 1hd .|. . . . 2hd .");
        for (int turn = 0; turn < 3; ++turn) {
            desk.tileTools.turn(Turn::Clockwise);
        }
        QCOMPARE(desk.value("/layers/2/rows/2"), Json(". . . . 1 2"));
    }

    void aMovedSelectionLeavesWhatItPassedOver() {
        Desk desk(with(blank(), "levels/arena/layers/0/rows/1", Json("##.#..").dump()), walls);
        desk.use(Tool::Select, {0, 1}, {1, 1});
        for (const int way : {-1, -1, 1, 1, 1, 1, 1, 1}) {
            desk.tileTools.nudge({way, 0});
        }
        QCOMPARE(desk.rows(), "......|...###|......|......");
        desk.tileTools.nudge({-1, 0});
        desk.tileTools.removeSelection();
        QCOMPARE(desk.rows(), "......|...#..|......|......");
    }

    void aTerrainPicksItsEdgesAndCorners() {
        Desk desk(with(with(blank(), "levels/arena/height", "6"), "levels/arena/width", "7"),
                  tiles);
        desk.tileTools.setInk({{{1, 1}, {Tile::of(0, 9)}, {"ruins"}}, "Moss"});
        desk.use(Tool::Rectangle, {1, 1}, {4, 4});
        QCOMPARE(desk.rows(),
                 ". . . . . .|. 0 1 1 2 . .|. 8 9 9 10 . .|. 8 9 9 10 . .|. 16 17 17 18 . .");
        desk.use(Tool::Eraser, {4, 4}, {4, 4});
        QCOMPARE(desk.rows(),
                 ". . . . . .|. 0 1 1 2 . .|. 8 9 9 10 . .|. 8 9 3 18 . .|. 16 17 18 . . .");
    }

    void aLockedOrBrokenLayerIsLeftAlone() {
        for (const auto& [field, value, cause] :
             {std::tuple{"locked", "true", "is locked"}, {"rows/1", R"("..x")", "has errors"}}) {
            Desk desk(with(blank(), std::string("levels/arena/layers/0/") + field, value), walls);
            desk.use(Tool::Brush, {0, 1}, {0, 1});
            PLAYBENCH_CONTAINS(desk.refusal, cause);
            QVERIFY(desk.history.empty());
        }
    }

    void entitiesArePlacedMovedShapedAndTurned() {
        Desk desk(blank(), entities);
        const auto box = [&] {
            return Json{desk.value("/layers/1/entities/1/x"), desk.value("/layers/1/entities/1/y"),
                        desk.value("/layers/1/entities/1/width"),
                        desk.value("/layers/1/entities/1/height")}
                .dump();
        };
        desk.entityTools.setModel(
            sharedJson(startingEntity(desk.project, desk.level, "spawn_zone")));
        desk.use(Tool::Brush, {3, 2}, {2, 1});
        QCOMPARE(box(), "[100,50,100,100]");
        desk.useAt(Tool::Select, {150, 100}, {203, 98});
        desk.useAt(Tool::Select, {250, 150}, {298, 152});
        QCOMPARE(box(), "[150,50,150,100]");
        desk.entityTools.turn(Turn::Clockwise);
        QCOMPARE(box(), "[175,25,100,150]");
        desk.entityTools.togglePoint({{225, 0}});
        QCOMPARE(
            desk.value("/layers/1/entities/1/points").dump(),
            R"([{"x":0,"y":0},{"x":50,"y":-25},{"x":100,"y":0},{"x":100,"y":150},{"x":0,"y":150}])");
        desk.useAt(Tool::Select, {-20, -20}, {400, 190});
        desk.entityTools.copy();
        desk.entityTools.paste({150, 100});
        QCOMPARE(desk.entityTools.selection(), (std::vector{2, 3}));
        QCOMPARE(problemsOf(desk.project), "");
    }

    void anyStrokesUndoToTheSameBytesAndTheLevelFollowsTheFile() {
        const Project base = with(blank(), "levels/arena/layers/0/rows", "[\"#\"]");

        const Project both = withFile(base, "levels/heir", "{\n  \"extends\": \"arena\"\n}\n");
        QVERIFY(rc::check([&](std::uint32_t seed) {
            RandomStream random{seed};
            Desk desk(both, tiles, seed % 2 == 0 ? "arena" : "heir");
            desk.entityTools.setModel(sharedJson(
                startingEntity(desk.project, desk.level, seed % 3 == 0 ? "lane" : "exit")));
            for (int step = 0; step < 25; ++step) {
                actAtRandom(desk, random);
            }
            const Level read = levelIn(desk.project, desk.level.key.id);
            for (const int layer : {walls, entities, tiles}) {
                RC_ASSERT(
                    bool(read.layers[layer].tiles.rows == desk.level.layers[layer].tiles.rows));
                RC_ASSERT(std::ranges::equal(read.layers[layer].entities,
                                             desk.level.layers[layer].entities,
                                             [](const Entity& one, const Entity& other) {
                                                 return *one.value == *other.value;
                                             }));
            }
            SpliceSet all{"", desk.level.key};
            for (const SpliceSet& step : desk.history) {
                all.append(step.splices);
            }
            desk.perform(all.inverted());
            RC_ASSERT(bool(desk.project.find(all.key)->bytes == both.find(all.key)->bytes));
        }));
    }

    void resizingMovesTilesAndEntitiesAlikeAndKnowsTheLimit() {
        const Project project =
            playing(survivors(), drawnLevel({"#..", "..#"}, {placed("player_start", {1, 1})}));
        const Project resized =
            after(project, resizeLevel(project, levelIn(project), {4, 3}, {2, 1}));
        QCOMPARE(valueIn(resized, "levels/arena/layers/0/rows"), (Json{"....", "..#.", "...."}));
        QCOMPARE(levelIn(resized).layers[1].entities[0].area.centre(), middleOf({3, 2}));
        PLAYBENCH_CONTAINS(failureOf(resizeLevel(project, levelIn(project), {4096, 4096}, {})),
                           "8 million");
    }

    void aTeamsOwnTypeCanBePlacedRenamedAndPlayed() {
        const Project typed =
            withFile(withFile(blank(), "schemas/torches.schema", "{}"), "torches/tall", "{}");
        Desk desk(typed, entities);
        desk.entityTools.setModel(sharedJson(startingEntity(typed, desk.level, "torches")));
        desk.use(Tool::Brush, {2, 2}, {2, 2});
        const Project renamed = after(desk.project, renameRecord(ResolvedProject(desk.project),
                                                                 {"torches", "tall"}, "bright"));
        QCOMPARE(valueIn(renamed, "levels/arena/layers/1/entities/1/role"),
                 (Json{{"kind", "torches"}, {"record", "bright"}}));
        QCOMPARE(problemsOf(renamed), "");
        QVERIFY(contentOf(renamed));
    }

    void twoBranchesThatPaintOtherRowsAndPlaceEntitiesMerge() {
        const auto branch = [](int row) {
            Desk desk(blank(), walls);
            desk.use(Tool::Brush, {row, row}, {row, row});
            desk.bench.layer = entities;
            desk.entityTools.setModel(
                sharedJson(startingEntity(desk.project, desk.level, "chest")));
            desk.use(Tool::Brush, {5, row}, {5, row});
            return desk.value("");
        };
        const Json base = valueIn(blank(), "levels/arena");
        const Json ours = branch(1);
        const Json theirs = branch(2);
        int conflicts = 0;
        const auto merged = mergeValues(&base, &ours, &theirs, [&](const Conflict& /*conflict*/) {
            ++conflicts;
            return Side::Ours;
        });
        QCOMPARE(conflicts, 0);
        QCOMPARE((*merged)["layers"][walls]["rows"],
                 (Json{"......", ".#....", "..#...", "......"}));
        QCOMPARE((*merged)["layers"][entities]["entities"].size(), 3);
    }

    void theWorldMapPutsALevelOnTheSideOfTheExitToIt() {
        const auto exitTo = [](const char* level, Cell cell) {
            return placed({{"kind", "exit"}, {"level", level}}, cell);
        };
        const Project project =
            playing(survivors(), drawnLevel({"...", "...", "..."},
                                            {exitTo("ruins", {0, 1}), exitTo("room_vault", {1, 2}),
                                             exitTo("nowhere", {2, 1})}));
        const WorldMap map =
            mapWorld({levelIn(project), levelIn(project, "ruins"), levelIn(project, "room_vault"),
                      levelIn(project, "room_gallery")});
        QVERIFY((map.places == std::vector<Cell>{{1, 0}, {0, 0}, {1, 1}, {2, 0}}));
        QCOMPARE(std::ranges::count(map.links, true, &WorldMap::Link::isBroken), 1);
    }
};

const Suite<ToolsTest> toolsSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "tools_test.moc"
