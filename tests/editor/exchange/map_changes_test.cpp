#include "editor/exchange/maps/tiled/writing/tiled_export.h"
#include "tests/editor/exchange/map_studio.h"
#include "tests/support/suite.h"

namespace playbench::tests {

namespace {

/// What changes around a map between two imports: its sheet, its layers and its neighbours.
class MapChangesTest : public QObject {
    Q_OBJECT

    static void putSheet(const MapStudio& studio, int columns) {
        studio.write("art.png", gradientPng(columns * 16, 32));
        studio.write("art.tsx", "<tileset name='art' tilewidth='16' tileheight='16' columns='" +
                                    std::to_string(columns) +
                                    "'><image source='art.png'/></tileset>");
    }

    static std::string map(const std::string& row, const std::string& tileset = "art.tsx") {
        return "<map orientation='orthogonal' tilewidth='16' tileheight='16' width='2' height='1'>"
               "<tileset firstgid='1' source='" +
               tileset + "'/><layer id='1' name='Ground' width='2' height='1'>" +
               "<data encoding='csv'>" + row + "</data></layer></map>";
    }

    static std::string world(const std::vector<Json>& tiles) {
        return ldtk::project({ldtk::level("Cave", 1, {ldtk::tiles(tiles)})}).dump();
    }

    static std::string rowOf(const MapStudio& studio, const std::string& id) {
        return studio.at("levels/" + id + "/layers/0/rows/0");
    }

    static void paint(const MapStudio& studio, const std::string& id, const std::string& row) {
        studio.change("levels/" + id, [&](Json& level) { level["layers"][0]["rows"][0] = row; });
    }

    /// A row of tiles that only this `kind` has. The first `edited` of its ten are repainted.
    static std::string longMap(int kind, int edited = 0) {
        std::string row;
        for (int x = 0; x < 10; ++x) {
            row.append(x == 0 ? "" : ",")
                .append(std::to_string(kind * 4 + x % 2 + (x < edited ? 3 : 1)));
        }
        return QString::fromStdString(map(row)).replace("width='2'", "width='10'").toStdString();
    }

private Q_SLOTS:
    void tilesKeepTheirPicturesWhenATiledSheetGetsWider() {
        const MapStudio studio;
        putSheet(studio, 4);
        studio.take("a.tmx", map("5,0"));
        studio.take("b.tmx", map("5,6"));
        paint(studio, "a", "4 7");
        paint(studio, "b", "4 6");
        studio.change("tilesets/art",
                      [](Json& set) { set["tiles"] = {{{"index", 4}, {"solid", true}}}; });
        putSheet(studio, 5);
        PLAYBENCH_CONTAINS(messagesOfMap(studio.take("a.tmx", map("6,0"))), "from 4 to 5 columns");
        QCOMPARE(rowOf(studio, "a") + ", " + rowOf(studio, "b"), "5 8, 5 7");
        QCOMPARE(studio.at("tilesets/art/tiles/0/index"), Json(5));
        QCOMPARE(studio.take("b.tmx", map("6,7")).conflicts, 0);
        QCOMPARE(rowOf(studio, "b"), "5 7");
    }

    void aMapThatTiledDidNotAdjustKeepsItsPictures() {
        const MapStudio studio;
        putSheet(studio, 4);
        studio.take("a.tmx", map("5,6"));
        studio.take("b.tmx", map("5,6"));
        putSheet(studio, 5);
        for (const char* file : {"a.tmx", "b.tmx"}) {
            PLAYBENCH_CONTAINS(messagesOfMap(studio.take(file)), "still has the tile numbers");
        }
        QCOMPARE(rowOf(studio, "a") + ", " + rowOf(studio, "b"), "5 6, 5 6");
        QCOMPARE(messagesOfMap(studio.take("a.tmx", map("6,7"))), "");
        studio.take("b.tmx", "", true);
        QCOMPARE(rowOf(studio, "a") + ", " + rowOf(studio, "b"), "5 6, 4 5");
    }

    void aSheetThatTiledHasNotSeenYetIsNamed() {
        const MapStudio studio;
        putSheet(studio, 4);
        studio.write("art.png", gradientPng(80, 32));
        PLAYBENCH_CONTAINS(messagesOfMap(studio.take("a.tmx", map("5,0"))),
                           "has 5 columns, and the file says 4");
    }

    void aRepackedSheetKeepsItsNumbers() {
        const MapStudio studio;
        const auto put = [&](int columns) {
            const int width = columns * 16;
            const int height = 8 / columns * 16;
            putSheet(studio, columns);
            studio.write("art.png", paintedPng(width, height, [&](int x, int y) {
                             return std::string(3, static_cast<char>(y / 16 * columns + x / 16));
                         }));
        };
        put(4);
        studio.take("a.tmx", map("5,0"));
        paint(studio, "a", "4 7");
        put(2);
        QCOMPARE(messagesOfMap(studio.take("a.tmx")), "");
        QCOMPARE(rowOf(studio, "a"), "4 7");
    }

    void tilesOfAColumnThatIsCutOffAreNamedAndComeBackWithIt() {
        const MapStudio studio;
        studio.write("sheet.png", gradientPng(48, 32));
        studio.take("w.ldtk", world({ldtk::tile({0, 16}, {0, 0})}));
        paint(studio, "w", "3 5h 2 4");
        const std::string before = studio.read("game/levels/w.json");
        studio.write("sheet.png", gradientPng(32, 32));
        const editor::MapPlan plan = studio.take("w.ldtk");
        PLAYBENCH_CONTAINS(messagesOfMap(plan),
                           "of 2 tiles. The layer 'Ground' has one at x 1, y 0");
        QCOMPARE(studio.read("game/" + plan.images.back().file), before);
        studio.write("sheet.png", gradientPng(64, 32));
        studio.take("w.ldtk");
        QCOMPARE(rowOf(studio, "w"), "4 6h 2 5");
    }

    void anExtractFromBeforeTheSheetGrewKeepsItsPictures() {
        for (const bool isAdjusted : {false, true}) {
            const MapStudio studio;
            studio.write("sheet.png", gradientPng(32, 32));
            studio.take("w.ldtk", world({ldtk::tile({0, 16}, {0, 0})}));
            must(editor::extractTiledMap(studio.project(), studio.path("game"), {"levels", "w"},
                                         studio.path("w.tmj")));
            Json extract = Json::parse(studio.read("w.tmj"));
            Json& data = extract["layers"][0]["data"];
            data[2] = 3;
            studio.take("w.tmj", extract.dump());
            studio.write("sheet.png", gradientPng(48, 32));
            studio.take("w.ldtk");
            paint(studio, "w", "0 . 1 .");
            data = isAdjusted ? Json{4, 5, 4, 0, 0, 0, 0, 0} : Json{3, 4, 3, 0, 0, 0, 0, 0};
            extract["tilesets"][0]["columns"] = isAdjusted ? 3 : 2;
            QCOMPARE(studio.take("w.tmj", extract.dump()).conflicts, 0);
            QCOMPARE(rowOf(studio, "w"), "0 4 1 .");
        }
    }

    void extraLayersKeepWhatWasDoneToThemWhenOthersComeAndGo() {
        const MapStudio studio;
        studio.write("sheet.png", gradientPng(32, 32));
        const Json plain = ldtk::tile({0, 0}, {0, 0});
        const Json shifted = ldtk::tile({16, 0}, {4, 0});
        studio.take("w.ldtk", world({plain, shifted}));
        studio.change("levels/w", [](Json& level) {
            level["layers"][1].update({{"name", "Mine"}, {"solid", true}});
            level["layers"][1]["rows"][1] = "3 . . .";
        });
        Json mine = studio.at("levels/w/layers/1");
        mine.erase("group");
        for (const auto& tiles :
             std::vector<std::vector<Json>>{{plain, plain, shifted}, {shifted}, {plain, shifted}}) {
            QCOMPARE(studio.take("w.ldtk", world(tiles)).conflicts, 0);
            Json layers = studio.at("levels/w/layers");
            QCOMPARE(layers.size(), tiles.size());
            layers.back().erase("group");
            QCOMPARE(layers.back(), mine);
        }
    }

    void twoFilesThatBothExistShareALevelOnlyWhenTheyAreToldTo() {
        const MapStudio studio;
        putSheet(studio, 4);
        studio.take("one/a.tmx", map("1,2", "../art.tsx"));
        const std::string told = messagesOfMap(studio.take("two/a.tmx", map("1,2", "../art.tsx")));
        PLAYBENCH_CONTAINS(told, "one/a.tmx");
        PLAYBENCH_CONTAINS(told, "--type levels/a");
        studio.take("one/w.ldtk", world({}));
        PLAYBENCH_CONTAINS(messagesOfMap(studio.take("two/w.ldtk", world({}))), "--type levels/w");
        must(editor::extractTiledMap(studio.project(), studio.path("game"), {"levels", "w"},
                                     studio.path("out/a.tmj")));
        studio.take("out/a.tmj");
        studio.take("three/a.tmx", map("3,3", "../art.tsx"), false, "a");
        QCOMPARE(studio.ids("levels"), "a a_2 a_3 w w_2");
        QCOMPARE(rowOf(studio, "a"), "2 2");
    }

    void aMapThatIsSavedInTheOtherFormatIsTheSameMap() {
        const MapStudio studio;
        putSheet(studio, 4);
        studio.take("a.tmx", map("1,2"));
        paint(studio, "a", "7 1");
        const editor::MapPlan plan = studio.take("a.tmj", R"({"orientation": "orthogonal",
            "tilewidth": 16, "tileheight": 16, "width": 2, "height": 1,
            "tilesets": [{"firstgid": 1, "source": "art.tsx"}], "layers": [{"type": "tilelayer",
            "id": 1, "name": "Ground", "width": 2, "height": 1, "data": [1, 3]}]})");
        PLAYBENCH_CONTAINS(messagesOfMap(plan), "a.tmx' saved in another format");
        QCOMPARE(studio.ids("levels") + " " + rowOf(studio, "a"), "a 7 2");
    }

    void renumberedMapsAreRefusedUntilTheirLevelsAreNamed() {
        const MapStudio studio;
        putSheet(studio, 4);
        studio.take("a.tmx", map("1,2"));
        studio.take("b.tmx", map("3,4"));
        paint(studio, "b", "2 7");
        studio.write("c.tmx", map("3,4"));
        studio.write("b.tmx", map("1,2"));
        studio.write("a.tmx", map("5,6"));
        PLAYBENCH_CONTAINS(failureOf(studio.plan("a.tmx")), "'a' came from is now 'b.tmx'");
        PLAYBENCH_CONTAINS(failureOf(studio.plan("b.tmx")), "that level, use --type levels/a.");
        PLAYBENCH_CONTAINS(failureOf(studio.plan("c.tmx")), "that level, use --type levels/b.");
        studio.take("b.tmx", "", false, "a");
        QVERIFY(!studio.plan("b.tmx"));
        studio.take("c.tmx", "", false, "b");
        for (const char* file : {"a.tmx", "b.tmx", "c.tmx"}) {
            studio.take(file);
        }
        QCOMPARE(studio.ids("levels"), "a a_2 b");
        QCOMPARE(rowOf(studio, "a") + ", " + rowOf(studio, "b") + ", " + rowOf(studio, "a_2"),
                 "0 1, 2 7, 4 5");
    }

    void mapsThatAreRenumberedAndEditedAtOnceAreNamed() {
        const MapStudio studio;
        putSheet(studio, 8);
        studio.take("a.tmx", longMap(0));
        studio.take("b.tmx", longMap(1));
        studio.write("c.tmx", longMap(1, 5));
        studio.write("b.tmx", longMap(0, 3));
        studio.write("a.tmx", longMap(2));
        PLAYBENCH_CONTAINS(messagesOfMap(must(studio.plan("a.tmx"))), "'b.tmx' is more like");
        PLAYBENCH_CONTAINS(messagesOfMap(must(studio.plan("c.tmx"))), "--type levels/b.");
        QCOMPARE(messagesOfMap(must(studio.plan("b.tmx", false, "a"))), "");
        const std::string before = studio.read("game/levels/b.json");
        const editor::MapPlan plan = studio.take("b.tmx");
        PLAYBENCH_CONTAINS(messagesOfMap(plan), "--type levels/a.");
        QCOMPARE(studio.read("game/" + plan.images.at(0).file), before);
    }

    void aMapThatIsRedrawnOrCopiedIsNotTakenForARenumberedOne() {
        const MapStudio studio;
        putSheet(studio, 8);
        studio.take("a.tmx", longMap(0));
        studio.take("b.tmx", longMap(1));
        QCOMPARE(messagesOfMap(studio.take("a.tmx", longMap(0, 9))), "");
        QCOMPARE(messagesOfMap(studio.take("c.tmx", longMap(1, 3))), "");
        QCOMPARE(messagesOfMap(studio.take("a.tmx", longMap(1, 2))), "");
    }

    void aNewTilesetThatLooksTheSameLeavesTheOldOneItsRecord() {
        for (const std::string folder : {"maps/", "moved/"}) {
            const MapStudio studio;
            const auto put = [&](const std::string& name) {
                studio.write("maps/" + name + ".png", gradientPng(64, 32));
                studio.write("maps/" + name + ".tsx",
                             std::string("<tileset name='")
                                 .append(name)
                                 .append("' tilewidth='16' tileheight='16'><image source='")
                                 .append(name)
                                 .append(".png'/></tileset>"));
            };
            put("art");
            put("snow");
            studio.take("maps/a.tmx", map("1,2"));
            std::filesystem::rename(studio.path("maps/"), studio.path(folder));
            studio.take(folder + "a.tmx",
                        map("9,1", "snow.tsx'/><tileset firstgid='9' source='art.tsx"));
            QCOMPARE(studio.ids("tilesets") + ", " + rowOf(studio, "a"), "art snow, 0 1:0");
            QCOMPARE(studio.at("tilesets/art/name"), Json("art"));
            QCOMPARE(studio.at("tilesets/art/image"), Json("assets/tilesets/art.png"));
            QCOMPARE(studio.at("tilesets/snow/image"), Json("assets/tilesets/snow.png"));
        }
    }

    void aNewObjectNeverGetsTheIdOfOneThatAnotherMapStillHas() {
        const MapStudio studio;
        const auto source = [](const std::string& x) {
            return "<map orientation='orthogonal' tilewidth='16' tileheight='16' width='2' "
                   "height='1'>"
                   "<objectgroup id='1'><object id='1' name='old' y='0' x='" +
                   x + "'/></objectgroup></map>";
        };
        studio.take("a.tmx", source("5"));
        studio.change("levels/a", [](Json& level) { level["layers"][0]["entities"].clear(); });
        must(editor::extractTiledMap(studio.project(), studio.path("game"), {"levels", "a"},
                                     studio.path("out/a.tmj")));
        Json extract = Json::parse(studio.read("out/a.tmj"));
        extract["layers"][0]["objects"].push_back({{"id", 1}, {"name", "new"}, {"x", 5}, {"y", 0}});
        PLAYBENCH_CONTAINS(messagesOfMap(studio.take("out/a.tmj", extract.dump())), "'tiled_1_2'");
        const Json entities = studio.at("levels/a/layers/0/entities");
        QCOMPARE(studio.take("a.tmx", source("9")).conflicts, 1);
        QCOMPARE(studio.at("levels/a/layers/0/entities"), entities);
    }

    void aPathInAnotherLetterCaseFindsTheOneFileThatFits() {
        const MapStudio studio;
        putSheet(studio, 4);
        if (std::filesystem::exists(studio.path("ART.tsx"))) {
            QSKIP("This file system does not tell cases apart.");
        }
        studio.write("Sets/Art.TSX", studio.read("art.tsx"));
        studio.write("Sets/ART.png", studio.read("art.png"));
        QCOMPARE(messagesOfMap(studio.take("maps/a.tmx", map("1,2", "..\\sets\\art.tsx"))), "");
        studio.write("Sheet.PNG", gradientPng(32, 32));
        QCOMPARE(messagesOfMap(studio.take("w.ldtk", world({ldtk::tile({0, 0}, {0, 0})}))), "");
        studio.write("SETS/art.tsx", studio.read("art.tsx"));
        PLAYBENCH_CONTAINS(failureOf(studio.plan("maps/a.tmx")), "in another letter case");
    }
};

const Suite<MapChangesTest> mapChangesSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "map_changes_test.moc"
