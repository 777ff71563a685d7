#include "editor/exchange/maps/ldtk/ldtk_tiles.h"
#include "editor/project/store/storage.h"
#include "tests/support/levels.h"
#include "tests/support/suite.h"

namespace playbench::tests {

namespace {

constexpr auto sheet = "<tileset firstgid='1' name='art' tilewidth='50' tileheight='50'><image "
                       "source='project/assets/tilesets/ruins.png'/></tileset>";

std::string tmx(const std::string& inside, const std::string& size = "width='2' height='2'") {
    return "<map orientation='orthogonal' tilewidth='50' tileheight='50' " + size + ">" + sheet +
           inside + "</map>";
}

std::string layerOf(const std::string& data, const std::string& size = "width='2' height='2'") {
    return "<layer id='1' name='Ground' " + size + ">" + data + "</layer>";
}

std::string packed(const QByteArray& bytes, qsizetype cut = 0) {
    return "<data encoding='base64' compression='zlib'>" +
           qCompress(bytes).sliced(4).chopped(cut).toBase64().toStdString() + "</data>";
}

Finished importMap(const Sandbox& sandbox, const std::string& text,
                   const std::string& name = "cave.tmx") {
    sandbox.write(name, text);
    return runProgram(sandbox, "playbench", {"import", "project", QString::fromStdString(name)});
}

Json stored(const Sandbox& sandbox, const std::string& field) {
    return valueIn(must(editor::loadProject(sandbox.path())), field);
}

class MapsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyEncodingGivesTheSameTiles() {
        const QByteArray bytes = QByteArray::fromHex("01000000 00000000 03000080 04000060");
        for (const std::string& data :
             {std::string("<data encoding='csv'>\r\n1,0,\r\n2147483651,1610612740\r\n</data>"),
              "<data encoding='base64'>\n " + bytes.toBase64().toStdString() + "\n</data>",
              packed(bytes),
              std::string("<data><tile gid='1'/><tile/><tile gid='2147483651'/><tile "
                          "gid='1610612740'/></data>")}) {
            const Sandbox sandbox;
            QCOMPARE(importMap(sandbox, tmx(layerOf(data))).errors, "");
            QCOMPARE(stored(sandbox, "levels/cave/layers/0/rows"), (Json{"0 .", "2h 3vd"}));
            QCOMPARE(
                sandbox.read("project/" + stored(sandbox, "tilesets/art/image").get<std::string>()),
                sandbox.read("project/assets/tilesets/ruins.png"));
        }
    }

    void badDataIsRefusedQuicklyAndChangesNothing_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        const auto add = [](const char* name, const std::string& text, const char* cause) {
            QTest::newRow(name) << QString::fromStdString(text) << cause;
        };
        const std::string good = tmx(layerOf("<data encoding='csv'>1,2,3,4</data>"));
        add("cut file", good.substr(0, good.size() - 25), "Line 1");
        add("too few", tmx(layerOf("<data encoding='csv'>1,2,3</data>")),
            "'Ground': It has 3 tiles, and its size calls for 4");
        add("no number", tmx(layerOf("<data encoding='csv'>1,x,3,4</data>")), "'x', at position 2");
        add("cut stream", tmx(layerOf(packed(QByteArray(16, 1), 5))), "damaged or cut short");
        add("bomb", tmx(layerOf(packed(QByteArray(50000000, 0)))), "unpack to more than its size");
        add("wide", tmx("", "width='100000' height='100000'"), "4,096 tiles a side");
        add("many",
            tmx(layerOf("<data/>", "width='4000' height='4000'"), "width='4000' height='4000'"),
            "8 million");
        add("far chunks",
            tmx(layerOf(
                    "<data encoding='csv'><chunk x='0' y='0' width='1' height='1'>1</chunk><chunk "
                    "x='900000000' y='0' width='1' height='1'>1</chunk></data>"),
                "width='1' height='1' infinite='1'"),
            "4,096 tiles a side");
        add("isometric", "<map orientation='isometric'/>", "only orthogonal");
        add("no tileset file", tmx("<tileset firstgid='99' source='gone.tsx'/>"),
            "It needs 'gone.tsx'");
        add("deep", tmx(QString("<group>").repeated(5000).toStdString()), "nested past the limit");
        add("far object", tmx("<objectgroup><object x='1e30' y='0'/></objectgroup>"),
            "'x' must be");
        add("wrong kind", tmx("", "width='two' height='2'"),
            "'width' must be a number, but is 'two'");
    }

    void badDataIsRefusedQuicklyAndChangesNothing() {
        QFETCH(const QString, text);
        QFETCH(const QString, cause);
        const Sandbox sandbox;
        const auto before = sandbox.files();
        const Finished result = importMap(sandbox, text.toStdString());
        QCOMPARE(result.status, 1);
        PLAYBENCH_CONTAINS(result.errors, cause.toStdString());
        QVERIFY(sandbox.files() == before);
    }

    void anLdtkProjectOfManyEmptyGridsIsRefused() {
        const Json layer = {
            {"__type", "Tiles"}, {"__identifier", "Empty"}, {"__gridSize", 1}, {"layerDefUid", 1}};
        Json project = {{"jsonVersion", "1.5.3"},
                        {"defaultGridSize", 1},
                        {"defs", {{"layers", {{{"uid", 1}}}}}}};
        for (int level = 0; level < 1000; ++level) {
            project["levels"].push_back({{"identifier", std::to_string(level)},
                                         {"pxWid", 2800},
                                         {"pxHei", 2800},
                                         {"layerInstances", Json::array({layer})}});
        }
        PLAYBENCH_CONTAINS(importMap(Sandbox(), project.dump(), "many.ldtk").errors,
                           "32 million tiles");
    }

    void objectsGetRolesAndWhatIsNotUsedIsListed() {
        const Sandbox sandbox;
        const Finished result = importMap(
            sandbox,
            tmx("<group name='g' offsetx='5'><objectgroup name='Things' parallaxx='2'>"
                "<object id='1' type='Player Start' x='10' y='20'><point/></object>"
                "<object id='2' class='enemy' x='0' y='0'><properties><property name='enemy' "
                "value='tank'/><property name='mood' type='int' value='3'/></properties></object>"
                "<object id='3' type='enemy' x='0' y='0'><properties><property name='enemy' "
                "value='dragon'/></properties></object>"
                "<object id='4' gid='2' x='0' y='100' width='50' height='40'/><object id='5' x='1' "
                "y='1'><text>Hi</text></object></objectgroup></group>"));
        const Json entities = stored(sandbox, "levels/cave/layers/0/entities");
        QCOMPARE(entities[0].dump(),
                 R"({"id":"tiled_1","role":{"kind":"player_start"},"x":15,"y":20})");
        QCOMPARE(entities[1]["role"], (Json{{"kind", "enemy"}, {"enemy", "tank"}}));
        QCOMPARE(entities[1]["properties"], (Json{{"mood", 3}}));
        QCOMPARE(entities[2]["role"]["kind"], Json("marker"));
        QCOMPARE(entities[3]["y"], Json(60));
        for (const char* listed : {"'parallaxx' of the layer 'Things'", "'text' of an object",
                                   "class 'enemy' became a marker"}) {
            PLAYBENCH_CONTAINS(result.output, listed);
        }
        QCOMPARE(runProgram(sandbox, "playbench", {"validate", "project", "--strict"}).status, 0);
    }

    void importingAgainUpdatesAndKeepsWhatWasAddedHere() {
        const Sandbox sandbox;
        const std::string things =
            "<objectgroup id='2'><object id='1' x='10' y='10'/></objectgroup>";
        importMap(sandbox, tmx(layerOf("<data encoding='csv'>1,1,1,1</data>") + things));
        Project saved = must(editor::loadProject(sandbox.path()));
        Json layers = valueIn(saved, "levels/cave/layers");
        layers[1]["entities"][0]["role"] = {{"kind", "chest"}};
        layers.push_back({{"kind", "collision"}, {"id", "mine"}, {"rows", {".#"}}});
        must(editor::saveProject(sandbox.path(),
                                 with(with(saved, "levels/cave/layers", layers.dump()),
                                      "tilesets/art/tiles", R"([{"index": 3, "solid": true}])"),
                                 saved));
        const std::string changed = tmx(layerOf("<data encoding='csv'>2,1,1,1</data>") + things);
        PLAYBENCH_CONTAINS(importMap(sandbox, changed).output, "0 levels created, 1 updated");
        layers[0]["rows"][0] = "1 0";
        QCOMPARE(stored(sandbox, "levels/cave/layers"), layers);
        QCOMPARE(stored(sandbox, "tilesets/art/tiles/0/solid"), Json(true));
        const auto before = sandbox.files();
        PLAYBENCH_CONTAINS(importMap(sandbox, changed).output, "0 updated, 1 unchanged");
        QVERIFY(sandbox.files() == before);
    }

    void anotherMapsTilesetOrImageOfTheSameNameIsNotReplaced() {
        const Sandbox sandbox;
        const auto before = sandbox.files();
        sandbox.write("ruins.png", sandbox.read("project/assets/tilesets/ruins.png") + "other");
        importMap(sandbox, "<map orientation='orthogonal' tilewidth='9' tileheight='9' width='1' "
                           "height='1'><tileset firstgid='1' name='ruins' tilewidth='9' "
                           "tileheight='9'><image source='ruins.png'/></tileset></map>");
        QCOMPARE(stored(sandbox, "tilesets/ruins_2/image"), Json("assets/tilesets/ruins_2.png"));
        QVERIFY(std::ranges::includes(sandbox.files(), before));
    }

    void imageCollectionsAndTerrainSetsArrive() {
        const Sandbox sandbox;
        importMap(sandbox,
                  tmx("<tileset firstgid='100' name='props' tilewidth='9' tileheight='9'><tile "
                      "id='7'><image source='project/assets/tilesets/ruins.png'/></tile><tile "
                      "id='9'><image source='gone.png'/></tile>"
                      "<wangsets><wangset name='w' type='corner'><wangcolor "
                      "name='Sand'/><wangcolor name='Mud'/><wangtile tileid='7' "
                      "wangid='0,1,0,2,0,1,0,1'/></wangset></wangsets></tileset>" +
                      layerOf("<data encoding='csv'>107,109,1,0</data>")));
        QCOMPARE(stored(sandbox, "levels/cave/layers/0/rows"), (Json{"1:7 1:9", "0 ."}));
        QCOMPARE(
            stored(sandbox, "tilesets/props/tiles/0").dump(),
            R"({"image":"assets/tilesets/ruins.png","index":7,"joins":"e se s","terrain":"Mud"})");
        PLAYBENCH_CONTAINS(runProgram(sandbox, "playbench", {"validate", "project"}).output,
                           "assets/tilesets/gone.png");
    }

    void aDrawnLevelComesBackFromTiledUnchanged() {
        const Sandbox sandbox;
        Project saved = must(editor::loadProject(sandbox.path()));
        Json layers = valueIn(saved, "levels/ruins/layers");
        layers.push_back({{"kind", "collision"},
                          {"id", "extra"},
                          {"name", "Extra"},
                          {"color", "#102030"},
                          {"rows", std::vector(27, std::string(36, '.') + "#")}});
        layers[1]["rows"][0] = "1:0" + layers[1]["rows"][0].get<std::string>().substr(1);
        const Project colored =
            withFile(saved, "tilesets/flat",
                     Json{{"name", "Flat"}, {"tiles", {{{"index", 0}, {"color", "#ff0000"}}}}}
                         .dump()
                         .c_str());
        must(editor::saveProject(sandbox.path(),
                                 with(with(colored, "levels/ruins/layers", layers.dump()),
                                      "levels/ruins/tilesets", R"(["ruins", "flat"])"),
                                 saved));
        QCOMPARE(runProgram(sandbox, "playbench",
                            {"extract", "project", "levels/ruins", "-o", "out/ruins.tmj"})
                     .status,
                 0);
        QCOMPARE(runProgram(sandbox, "playbench", {"import", "project", "out/ruins.tmj"}).output,
                 "Imported: 0 levels created, 0 updated, 1 unchanged.\n");
    }

    void stackedTilesKeepTheirOrderInAsFewLayersAsThatTakes() {
        editor::TileStack stack({3, 1}, 16, 16);
        int index = 0;
        for (const int x : {0, 16, 8, 0, 32, -4}) {
            stack.add({x, 0}, content::Tile::of(0, index++), 1);
        }
        std::string planes;
        for (const auto& plane : stack.planes()) {
            planes += std::to_string(plane.offset.x) + ": " +
                      content::rowText(plane.tiles.rows[0], 3, content::Notation::Tiles) + "|";
        }
        QCOMPARE(planes, "0: 0 1 4|8: 2 . .|0: 3 . .|-4: 5 . .|");
    }
};

const Suite<MapsTest> mapsSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "maps_test.moc"
