#include "editor/exchange/maps/tiled/writing/tiled_export.h"
#include "editor/export/playable.h"
#include "editor/merge/merge.h"
#include "editor/project/cells/columns.h"
#include "editor/project/import_mark.h"
#include "tests/editor/exchange/map_studio.h"
#include "tests/support/suite.h"

namespace playbench::tests {

namespace {

class ReimportTest : public QObject {
    Q_OBJECT

    static constexpr auto artFile = "<tileset firstgid='1' source='art.tsx'/>";

    static std::string art(const std::string& inside = {}, const std::string& name = "art") {
        return "<tileset firstgid='1' name='" + name + "' tilewidth='16' tileheight='16'>" +
               "<image source='art.png'/>" + inside + "</tileset>";
    }

    static void putArt(const MapStudio& studio, const std::string& folder = "maps") {
        studio.write(folder + "/art.png", gradientPng(64, 16));
        studio.write(folder + "/art.tsx", art());
    }

    /// One row of tiles, and a layer of objects.
    static std::string cave(const std::string& row, const std::string& objects = chest(16),
                            const std::string& tileset = artFile) {
        const std::string size =
            "width='" + std::to_string(std::ranges::count(row, ',') + 1) + "' height='1'";
        return "<map orientation='orthogonal' tilewidth='16' tileheight='16' " + size + ">" +
               tileset + "<layer id='1' name='Ground' " + size + "><data encoding='csv'>" + row +
               "</data></layer><objectgroup id='2' name='Things'>" + objects +
               "</objectgroup></map>";
    }

    static std::string chest(int x) {
        return "<object id='1' name='loot' type='chest' x='" + std::to_string(x) + "' y='0'/>";
    }

    static void start(const MapStudio& studio, const std::string& row = "1,1,0,0") {
        putArt(studio);
        studio.take("maps/cave.tmx", cave(row));
    }

    static std::string world(const std::vector<Json>& levels) {
        return ldtk::project(levels).dump();
    }

    static Json tiled(const std::string& name, int number) {
        return ldtk::level(name, number, {ldtk::tiles({ldtk::tile({0, 16}, {0, 0})})});
    }

    static void forgetImports(const MapStudio& studio) {
        for (const editor::RecordPtr& record : studio.project().allRecords()) {
            if (record->value->contains(editor::importField)) {
                studio.change(record->key.name(),
                              [](Json& value) { value.erase(editor::importField); });
            }
        }
    }

private Q_SLOTS:
    void bothSidesChangesArrive() {
        const MapStudio studio;
        start(studio);
        const Json guard = {{"id", "guard"}, {"role", {{"kind", "enemy"}, {"enemy", "rat"}}}};
        const Json walls = {{"kind", "collision"}, {"name", "Walls"}, {"rows", {".#"}}};
        studio.change("levels/cave", [&](Json& level) {
            level["properties"]["weather"] = "fog";
            level["layers"][0]["rows"][0] = ". 0 3";
            level["layers"][1]["entities"][0]["role"]["gold"] = 500;
            level["layers"][1]["entities"].push_back(guard);
            level["layers"].insert(level["layers"].begin(), walls);
        });
        QCOMPARE(messagesOfMap(studio.take("maps/cave.tmx", cave("1,2,0,2", chest(48)))), "");
        const Json layers = studio.at("levels/cave/layers");
        QCOMPARE(layers[0], walls);
        QCOMPARE(layers[1]["rows"][0], Json(". 1 3 1"));
        QCOMPARE(layers[2]["entities"][0]["x"], Json(48));
        QCOMPARE(layers[2]["entities"][0]["role"]["gold"], Json(500));
        QCOMPARE(layers[2]["entities"][1], guard);
        QCOMPARE(studio.at("levels/cave/properties/weather"), Json("fog"));
        QVERIFY(studio.take("maps/cave.tmx").changes.patches.empty());
    }

    void aConflictIsNamedAndTheFileCanBePreferredLater() {
        const MapStudio studio;
        start(studio);
        studio.change("levels/cave", [](Json& level) {
            level["layers"][0]["rows"][0] = "0 3 3 .";
            level["layers"][1]["entities"][0]["x"] = 5;
        });
        const editor::MapPlan plan = studio.take("maps/cave.tmx", cave("1,2,0,0", chest(48)));
        QCOMPARE(plan.conflicts, 2);
        PLAYBENCH_CONTAINS(messagesOfMap(plan), "'Ground' has 1 cell (at x 1, y 0) painted");
        PLAYBENCH_CONTAINS(messagesOfMap(plan), "has 'x' 5 in Playbench, and 48 in the file");
        QCOMPARE(studio.at("levels/cave/layers/0/rows/0"), Json("0 3 3 ."));
        QCOMPARE(studio.take("maps/cave.tmx").conflicts, 0);
        studio.take("maps/cave.tmx", "", true);
        QCOMPARE(studio.at("levels/cave/layers/0/rows/0"), Json("0 1 3 ."));
        QCOMPARE(studio.at("levels/cave/layers/1/entities/0/x"), Json(48));
    }

    void aDeletedLayerStaysOnlyForWhatWasAddedToIt() {
        const MapStudio studio;
        studio.take("w.ldtk",
                    world({ldtk::level(
                        "Cave", 1, {ldtk::entities({ldtk::entity("Lamp", 5)}), ldtk::tiles({})})}));
        studio.change("levels/w", [](Json& level) {
            level["layers"][1]["entities"].push_back({{"id", "mine"}});
        });
        PLAYBENCH_CONTAINS(messagesOfMap(studio.take("w.ldtk", world({ldtk::level("Cave", 1)}))),
                           "'Things' was changed in Playbench, and deleted in the file");
        QCOMPARE(studio.at("levels/w/layers").size(), 1);
        QCOMPARE(studio.at("levels/w/layers/0/entities").dump(), R"([{"id":"mine"}])");
    }

    void whatWasAddedMovesWithAMapThatGrowsToTheLeft() {
        const MapStudio studio;
        start(studio, "1,2,3,0");
        studio.change("levels/cave", [](Json& level) {
            level["layers"][0]["rows"][0] = "0 1 2 3";
            level["layers"][1]["entities"].push_back({{"id", "mine"}, {"x", 1.1}});
        });
        QCOMPARE(messagesOfMap(studio.take("maps/cave.tmx", cave("0,0,1,2,3,0", chest(48)))), "");
        QCOMPARE(studio.at("levels/cave/layers/0/rows/0"), Json(". . 0 1 2 3"));
        QCOMPARE(studio.at("levels/cave/layers/1/entities/1/x"), Json(33.1));
        const editor::MapPlan cut = studio.take("maps/cave.tmx", cave("0,0,1,2,3", chest(48)));
        PLAYBENCH_CONTAINS(messagesOfMap(cut), "cuts off a part that was painted in Playbench");
        QCOMPARE(studio.at("levels/cave/layers/0/rows/0"), Json(". . 0 1 2 3"));
    }

    void wallsKeepTheirPixelsWhenLdtkGainsAFinerGrid() {
        const MapStudio studio;
        studio.take("w.ldtk", world({ldtk::level("Cave", 1, {ldtk::tiles({})})}));
        studio.change("levels/w", [](Json& level) {
            level["layers"].push_back({{"kind", "collision"}, {"rows", {".#"}}});
        });
        const Json fine = ldtk::layer(3, "Fine", "Tiles", {{"__gridSize", 8}});
        studio.take("w.ldtk", world({ldtk::level("Cave", 1, {fine, ldtk::tiles({})})}));
        QCOMPARE(studio.at("levels/w/layers/2/rows"),
                 (Json{"..##....", "..##....", "........", "........"}));
    }

    void tilesKeepTheirTilesetsInAListThatWasReordered() {
        const MapStudio studio;
        start(studio);
        studio.write("game/tilesets/mine.json", R"({"name": "Mine"})");
        studio.change("levels/cave", [](Json& level) {
            level["tilesets"] = {"mine", "art"};
            level["layers"][0]["rows"][0] = "1:0 1:0 7 .";
        });
        QCOMPARE(studio.take("maps/cave.tmx", cave("2,1,0,4")).conflicts, 0);
        QCOMPARE(studio.at("levels/cave/layers/0/rows/0"), Json("1:1 1:0 7 1:3"));
    }

    void tilesKeepTheirPicturesWhenAnLdtkSheetGetsWider() {
        const MapStudio studio;
        studio.write("sheet.png", gradientPng(32, 32));
        studio.take("w.ldtk", world({tiled("Cave", 1)}));
        studio.change("levels/w", [](Json& level) { level["layers"][0]["rows"][0] = "2 3"; });
        studio.change("tilesets/Sheet",
                      [](Json& set) { set["tiles"] = {{{"index", 3}, {"solid", true}}}; });
        studio.write("game/levels/own.json", R"({"name": "Own", "width": 1, "height": 1,
            "tilesets": ["Sheet"], "layers": [{"kind": "tiles", "rows": ["3h"]}]})");
        studio.write("sheet.png", gradientPng(48, 32));
        QCOMPARE(studio.take("w.ldtk").conflicts, 0);
        QCOMPARE(studio.at("levels/w/layers/0/rows/0"), Json("3 4 . ."));
        QCOMPARE(studio.at("levels/own/layers/0/rows/0"), Json("4h"));
        QCOMPARE(studio.at("tilesets/Sheet/tiles/0/index"), Json(4));
    }

    void recordsThatWereRenamedInPlaybenchAreFound() {
        const MapStudio studio;
        putArt(studio);
        const auto rat = [](const std::string& id) {
            return "<object id='" + id + "' type='enemy' x='0' y='0'><properties><property " +
                   "name='enemy' value='rat'/></properties></object>";
        };
        studio.take("maps/cave.tmx", cave("1,2", rat("1")));
        studio.rename("levels/cave", "den");
        studio.rename("tilesets/art", "stones");
        studio.rename("enemies/rat", "vermin");
        QVERIFY(studio.take("maps/cave.tmx").changes.patches.empty());
        for (const std::string row : {"1,3", "1,4"}) {
            QCOMPARE(messagesOfMap(studio.take("maps/cave.tmx", cave(row, rat("1") + rat("2")))),
                     "");
        }
        QCOMPARE(studio.ids("levels") + ", " + studio.ids("tilesets"), "den, stones");
        QCOMPARE(studio.at("levels/den/layers/0/rows/0"), Json("0 3"));
        QCOMPARE(studio.at("levels/den/layers/1/entities/1/role/enemy"), Json("vermin"));
    }

    void ldtkLevelsLayersAndTilesetsAreKnownUnderNewNames() {
        const MapStudio studio;
        studio.write("sheet.png", gradientPng(32, 32));
        studio.take("w.ldtk", world({tiled("A", 1)}));
        studio.change("levels/w", [](Json& level) { level["layers"][0]["rows"][1] = "1"; });
        Json file = ldtk::project({tiled("A", 2), tiled("B", 1)});
        file["levels"][1]["layerInstances"][0]["__identifier"] = "Floor";
        file["defs"]["tilesets"][0]["identifier"] = "Stones";
        studio.write("sheet.png", gradientPng(32, 32, 9));
        QCOMPARE(messagesOfMap(studio.take("w.ldtk", file.dump())), "");
        QCOMPARE(studio.ids("levels") + ", " + studio.ids("tilesets"), "w w_A, Sheet");
        QCOMPARE(studio.at("levels/w/name"), Json("B"));
        QCOMPARE(studio.at("levels/w/layers").size(), 1);
        QCOMPARE(studio.at("levels/w/layers/0/name"), Json("Floor"));
        QCOMPARE(studio.at("levels/w/layers/0/rows/1"), Json("1"));
        QCOMPARE(studio.read("game/assets/tilesets/sheet.png"), studio.read("sheet.png"));
        PLAYBENCH_CONTAINS(messagesOfMap(studio.take("w.ldtk", world({tiled("A", 2)}))),
                           "The level 'w' is no longer in the file");
    }

    void filesThatWereMovedOrRenamedAreKnown() {
        const MapStudio studio;
        start(studio, "1,2,3,4");
        studio.write("maps/sheet.png", gradientPng(32, 32));
        studio.take("maps/w.ldtk", world({tiled("A", 1), tiled("B", 2)}));
        studio.rename("levels/cave", "den");
        std::filesystem::rename(studio.path("maps"), studio.path("levels"));
        studio.write("levels/art.png", gradientPng(64, 16, 9));
        studio.take("levels/cave.tmx", cave("4,3,2,1"));
        std::filesystem::rename(studio.path("levels/cave.tmx"), studio.path("levels/mine.tmx"));
        std::filesystem::rename(studio.path("levels/w.ldtk"), studio.path("levels/game.ldtk"));
        studio.take("levels/mine.tmx");
        studio.take("levels/game.ldtk");
        QCOMPARE(studio.ids("levels") + ", " + studio.ids("tilesets"), "den w_A w_B, art Sheet");
        QCOMPARE(studio.read("game/assets/tilesets/art.png"), studio.read("levels/art.png"));
    }

    void anotherFileNeverReplacesALevel() {
        const MapStudio studio;
        start(studio);
        putArt(studio, "other");
        PLAYBENCH_CONTAINS(messagesOfMap(studio.take("other/cave.tmx", cave("2,3,4,2", ""))),
                           "'cave' came from another map");
        QVERIFY(studio.take("other/cave.tmx").changes.patches.empty());
        // A project that was saved under a new name keeps its iids.
        studio.take("one.ldtk", world({ldtk::level("A", 1)}));
        studio.take("two.ldtk", world({ldtk::level("A", 1)}));
        QCOMPARE(studio.ids("levels"), "cave cave_2 one two");
        QCOMPARE(studio.at("levels/cave/layers/0/rows/0"), Json("0 0 . ."));
    }

    void aGivenIdMakesASecondLevelOfOneFile() {
        const MapStudio studio;
        start(studio);
        studio.take("maps/cave.tmx", "", false, "copy");
        QCOMPARE(studio.take("maps/cave.tmx", cave("2,1,0,0")).updated,
                 std::vector<std::string>{"cave"});
        QCOMPARE(studio.take("maps/cave.tmx", "", false, "copy").updated,
                 std::vector<std::string>{"copy"});
    }

    void twoMapsShareTheTilesetOfOneFile() {
        const MapStudio studio;
        start(studio);
        studio.change("tilesets/art",
                      [](Json& set) { set["tiles"] = {{{"index", 3}, {"solid", true}}}; });
        studio.write("maps/art.tsx", art("<tile id='1'><properties><property name='solid' "
                                         "type='bool' value='true'/></properties></tile>"));
        studio.write("maps/art.png", gradientPng(64, 16, 9));
        studio.take("maps/mine.tmx", cave("2,1"));
        QCOMPARE(studio.ids("tilesets"), "art");
        QCOMPARE(studio.at("tilesets/art/tiles").size(), 2);
        QCOMPARE(studio.read("game/assets/tilesets/art.png"), studio.read("maps/art.png"));
    }

    void equalEmbeddedTilesetsAreOneUntilTheyDiffer() {
        const MapStudio studio;
        putArt(studio);
        studio.take("maps/a.tmx", cave("1,2", "", art()));
        studio.take("maps/b.tmx", cave("3,4", "", art()));
        QCOMPARE(studio.ids("tilesets"), "art");
        QVERIFY(studio.take("maps/a.tmx").changes.patches.empty());
        QVERIFY(studio.take("maps/b.tmx").changes.patches.empty());
        const std::string shifted = "<tileoffset x='4' y='0'/>";
        PLAYBENCH_CONTAINS(messagesOfMap(studio.take("maps/b.tmx", cave("3,4", "", art(shifted)))),
                           "'art_2'");
        studio.take("maps/b.tmx", cave("3,4", "", art(shifted, "renamed")));
        QCOMPARE(studio.ids("tilesets"), "art art_2");
        QCOMPARE(studio.at("tilesets/art/offset_x"), Json());
    }

    void anImageThatWasRepaintedInTheProjectStays() {
        const MapStudio studio;
        start(studio);
        const std::string ours = gradientPng(64, 16, 1);
        studio.write("game/assets/tilesets/art.png", ours);
        QCOMPARE(studio.take("maps/cave.tmx").conflicts, 0);
        studio.write("maps/art.png", gradientPng(64, 16, 2));
        QCOMPARE(studio.take("maps/cave.tmx").conflicts, 1);
        QCOMPARE(studio.read("game/assets/tilesets/art.png"), ours);
        studio.take("maps/cave.tmx", "", true);
        QCOMPARE(studio.read("game/assets/tilesets/art.png"), studio.read("maps/art.png"));
    }

    void aCopyOfALevelIsNotTakenForIt() {
        const MapStudio studio;
        studio.take("w.ldtk", world({ldtk::level("Old", 1)}));
        studio.apply(editor::duplicateRecord(studio.project(), {"levels", "w"}, "a_duplicate"));
        studio.write("game/levels/a_file_copy.json", studio.read("game/levels/w.json"));
        studio.write("game/levels/an_heir.json", R"({"extends": "w"})");
        QCOMPARE(studio.take("w.ldtk", world({ldtk::level("New", 1)})).updated,
                 std::vector<std::string>{"w"});
        const Project project = studio.project();
        QVERIFY(!editor::standingAlone(project, project.find({"levels", "an_heir"}))
                     .contains(editor::importField));
        for (const char* gone : {"w", "a_file_copy", "an_heir"}) {
            std::filesystem::remove(studio.path("game/levels") / (gone + std::string(".json")));
        }
        QCOMPARE(studio.take("w.ldtk").created, std::vector<std::string>{"w"});
    }

    void anExtractAndTheMapThatTheLevelCameFromEachHaveABaseline() {
        const MapStudio studio;
        start(studio);
        studio.change("levels/cave", [](Json& level) {
            level["layers"][1]["entities"].push_back({{"id", "mine"}, {"x", 3}});
        });
        must(editor::extractTiledMap(studio.project(), studio.path("game"), {"levels", "cave"},
                                     studio.path("out/cave.tmj")));
        studio.rename("tilesets/art", "stones");
        studio.change("levels/cave",
                      [](Json& level) { level["layers"][0]["rows"][0] = "0 0 2 ."; });
        Json map = Json::parse(studio.read("out/cave.tmj"));
        map["layers"][0]["data"][3] = 4;
        QCOMPARE(studio.take("out/cave.tmj", map.dump()).conflicts, 0);
        QCOMPARE(studio.take("maps/cave.tmx", cave("2,1,0,0")).conflicts, 0);
        QVERIFY(studio.take("out/cave.tmj").changes.patches.empty());
        QCOMPARE(studio.at("levels/cave/layers/0/rows/0"), Json("1 0 2 3"));
        QCOMPARE(studio.at("levels/cave/layers/1/entities").size(), 2);
        QCOMPARE(studio.ids("levels") + ", " + studio.ids("tilesets"), "cave, stones");
    }

    void aSheetOfTilesetsLeavesTheirMarksAlone() {
        const Project project;
        const auto columns =
            editor::columnsOf(project.schemaOf("tilesets"),
                              {[](const std::string& /*pointer*/) { return false; }, {}});
        QCOMPARE(std::ranges::count(columns, "/image", &editor::Column::pointer), 1);
        QCOMPARE(std::ranges::count(columns, "/$import", &editor::Column::pointer), 0);
    }

    void aLevelWithoutABaselineLosesNothing() {
        const MapStudio studio;
        start(studio);
        forgetImports(studio);
        QCOMPARE(studio.take("maps/cave.tmx").summary(),
                 "0 levels created, 0 updated, 1 unchanged");
        forgetImports(studio);
        studio.change("levels/cave", [](Json& level) {
            level["name"] = "The cave";
            level["layers"][0]["rows"][0] = "0 0 3";
            level["layers"][1]["entities"][0]["role"]["gold"] = 500;
            level["layers"][1]["entities"].push_back({{"id", "mine"}});
        });
        const std::string before = studio.read("game/levels/cave.json");
        const editor::MapPlan plan = studio.take("maps/cave.tmx", cave("2,1,0,0", chest(48)));
        QCOMPARE(studio.at("levels/cave/name"), Json("The cave"));
        QCOMPARE(studio.at("levels/cave/layers/0/rows/0"), Json("1 0 3 ."));
        const Json things = studio.at("levels/cave/layers/1/entities");
        QCOMPARE((Json{things[0]["x"], things[0]["role"]["gold"], things[1]["id"]}),
                 (Json{48, 500, "mine"}));
        PLAYBENCH_CONTAINS(messagesOfMap(plan), "had 'x' 16");
        PLAYBENCH_CONTAINS(messagesOfMap(plan), plan.images.at(0).file);
        QCOMPARE(studio.read("game/" + plan.images.at(0).file), before);
        QCOMPARE(studio.ids("tilesets"), "art");
    }

    void ldtkLevelsWithoutABaselineAreKnownByTheirIids() {
        const MapStudio studio;
        studio.write("sheet.png", gradientPng(32, 32));
        studio.take("w.ldtk", world({tiled("A", 1), tiled("B", 2)}));
        forgetImports(studio);
        studio.rename("levels/w_B", "den");
        studio.rename("tilesets/Sheet", "stones");
        studio.take("w.ldtk", world({tiled("New", 3), tiled("B", 1), tiled("C", 2)}));
        QCOMPARE(studio.ids("levels") + ", " + studio.ids("tilesets"), "den w_A w_New, stones");
    }

    void aDamagedBaselineCountsAsNone() {
        const MapStudio studio;
        start(studio);
        for (const Json& damaged : {Json("AAAA"), Json(7)}) {
            studio.change("levels/cave", [&](Json& level) {
                level[editor::importField]["source"]["baseline"] = damaged;
            });
            studio.take("maps/cave.tmx", cave("2,1,0,0"));
            QCOMPARE(studio.at("levels/cave/layers/0/rows/0"), Json("1 0 . ."));
        }
        studio.change("levels/cave", [](Json& level) { level["layers"][0]["rows"][0] = "what"; });
        studio.write("maps/cave.tmx", cave("3,1,0,0"));
        PLAYBENCH_CONTAINS(failureOf(studio.plan("maps/cave.tmx")),
                           "levels/cave.json must be repaired");
    }

    void theBaselineIsSmallAndStaysOutOfPlayAndOfMergeConflicts() {
        const MapStudio studio;
        std::string row = "1";
        for (int x = 1; x < 4000; ++x) {
            row += x % 7 == 0 ? ",2" : ",3";
        }
        start(studio, row);
        const Json base = *studio.project().find({"levels", "cave"})->value;
        QVERIFY(base[editor::importField].dump().size() < base["layers"].dump().size() / 10);
        const editor::Analysis analysis(studio.project());
        QVERIFY(!editor::playableRecord(analysis.resolved(), {"levels", "cave"})
                     .value->contains(editor::importField));
        studio.take("maps/cave.tmx", cave("4" + row.substr(1)));
        const Json ours = *studio.project().find({"levels", "cave"})->value;
        studio.take("maps/cave.tmx", cave(row, chest(48)));
        const Json theirs = *studio.project().find({"levels", "cave"})->value;
        int conflicts = 0;
        const auto count = [&](const editor::Conflict& /*conflict*/) {
            ++conflicts;
            return editor::Side::Ours;
        };
        const Json merged =
            editor::mergeValues(&base, &ours, &theirs, count, {"levels"}).value_or(Json());
        QCOMPARE(conflicts, 0);
        studio.write("game/levels/cave.json", merged.dump());
        QCOMPARE(studio.take("maps/cave.tmx", cave("4" + row.substr(1), chest(48))).summary(),
                 "0 levels created, 0 updated, 1 unchanged");
    }
};

const Suite<ReimportTest> reimportSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "reimport_test.moc"
