#include "runtime/content/tile_art.h"
#include "tests/editor/exchange/map_studio.h"
#include "tests/support/suite.h"

namespace playbench::tests {

namespace {

class LdtkTest : public QObject {
    Q_OBJECT

    using Cell = content::Cell;

    static editor::Tilesets tilesetsOf(const Project& project, const editor::Level& level) {
        editor::Tilesets tilesets;
        for (const std::string& id : level.tilesets) {
            tilesets.push_back(editor::tilesetOf(
                editor::resolve(project, project.find({"tilesets", id})).value.get()));
        }
        return tilesets;
    }

    /// For each tile from the bottom layer up: the sheet's pixel at its top left, and where that
    /// is drawn.
    static std::string drawn(const MapStudio& studio) {
        const Project project = studio.project();
        const editor::Level level = levelIn(project, "world");
        const editor::Tilesets tilesets = tilesetsOf(project, level);
        content::TileArt art(project.assets());
        QStringList all;
        for (const editor::Layer& layer : level.layers) {
            for (const Cell cell : level.bounds().cells()) {
                if (const content::Tile tile = layer.tiles.at(cell); tile && layer.isVisible) {
                    const content::Image image = art.cut(*tilesets[tile.set()], tile.index());
                    const Vec2 foot = level.cornerOf(cell + Cell{0, 1}) + layer.offset;
                    all << QString("%1,%2 at %3,%4")
                               .arg(static_cast<int>(image.pixels.at(0)))
                               .arg(static_cast<int>(image.pixels.at(1)))
                               .arg(foot.x)
                               .arg(foot.y - static_cast<float>(image.height));
                }
            }
        }
        return all.join("; ").toStdString();
    }

    static std::string topWalls(const MapStudio& studio) {
        const Project project = studio.project();
        const editor::Level level = levelIn(project, "world");
        const sim::Solids solids = level.solids(tilesetsOf(project, level));
        std::string row;
        for (int x = 0; x < level.size.x; ++x) {
            row += solids.isSolid({x, 0}) ? '#' : '.';
        }
        return row;
    }

    static Json withLayers(const std::vector<Json>& layers) {
        return ldtk::project({ldtk::level("Cave", 1, layers)});
    }

    /// The top row has the values 1 to 4. Those whose names end in "*" are in the group.
    static Json withValues(const std::string& layer, const QStringList& names,
                           const std::string& group = {}) {
        Json file = withLayers(
            {ldtk::layer(3, layer, "IntGrid", {{"intGridCsv", {1, 2, 3, 4, 0, 0, 0, 0}}})});
        Json& definition = file["defs"]["layers"][2];
        definition["intGridValuesGroups"].push_back({{"uid", 7}, {"identifier", group}});
        // The order of the list means nothing.
        for (auto index = names.size() - 1; index >= 0; --index) {
            definition["intGridValues"].push_back(
                {{"value", index + 1},
                 {"identifier", names[index].section('*', 0, 0).toStdString()},
                 {"groupUid", names[index].endsWith('*') ? 7 : 0}});
        }
        return file;
    }

private Q_SLOTS:
    void tilesComeFromTheirPixelsInTheSheet_data() {
        QTest::addColumn<int>("width");
        QTest::addColumn<int>("padding");
        QTest::addColumn<int>("spacing");
        QTest::newRow("whole") << 48 << 0 << 0;
        QTest::newRow("partial column") << 40 << 0 << 0;
        QTest::newRow("spacing") << 52 << 0 << 2;
        QTest::newRow("padding, spacing and a partial column") << 50 << 3 << 1;
        QTest::newRow("padding wider than a tile") << 88 << 20 << 0;
    }

    void tilesComeFromTheirPixelsInTheSheet() {
        QFETCH(const int, width);
        QFETCH(const int, padding);
        QFETCH(const int, spacing);
        const int second = padding + 16 + spacing;
        const int third = second + 16 + spacing;
        const MapStudio studio;
        studio.write("sheet.png", gradientPng(width, width));
        Json file = withLayers({ldtk::tiles({ldtk::tile({padding, second}, {0, 0}),
                                             ldtk::tile({third, padding}, {16, 0}),
                                             ldtk::tile({second, third}, {32, 0})})});
        file["defs"]["tilesets"][0].update(
            {{"pxWid", width}, {"padding", padding}, {"spacing", spacing}});
        QCOMPARE(messagesOfMap(studio.take("world.ldtk", file.dump())), "");
        QCOMPARE(drawn(studio), QString("%1,%2 at 0,0; %3,%1 at 16,0; %2,%3 at 32,0")
                                    .arg(padding)
                                    .arg(second)
                                    .arg(third)
                                    .toStdString());
    }

    void aTilesDataAndTagsStayWithItsPicture() {
        const MapStudio studio;
        // The image has gained a column since LDtk numbered its tiles.
        studio.write("sheet.png", gradientPng(48, 32));
        Json file = withLayers({ldtk::tiles({ldtk::tile({0, 16}, {16, 0})})});
        file["defs"]["tilesets"][0].update(
            Json::parse(R"({"customData": [{"tileId": 2, "data": "x"}],
            "enumTags": [{"enumValueId": "Solid", "tileIds": [2]}]})"));
        studio.take("world.ldtk", file.dump());
        QCOMPARE(studio.at("tilesets/Sheet/tiles").dump(),
                 R"([{"index":3,"properties":{"data":"x","tags":["Solid"]},"solid":true}])");
        QCOMPARE(topWalls(studio), ".#..");
    }

    void layersKeepTheirOrderGridsOffsetsAndLooks() {
        const MapStudio studio;
        studio.write("sheet.png", gradientPng(32, 32));
        Json flipped = ldtk::tile({16, 16}, {16, 0});
        flipped.update({{"f", 3}, {"a", 0.5}});
        const Json fine = ldtk::layer(3, "Fine", "AutoLayer",
                                      {{"__gridSize", 8},
                                       {"__tilesetDefUid", 4},
                                       {"__pxTotalOffsetX", 3},
                                       {"autoLayerTiles", {ldtk::tile({0, 16}, {8, -4})}}});
        Json ground = ldtk::tiles({ldtk::tile({16, 0}, {16, 0}), flipped});
        ground["__opacity"] = 0.8;
        studio.take("world.ldtk", withLayers({fine, ground}).dump());
        QCOMPARE(drawn(studio), "16,0 at 16,0; 16,16 at 16,0; 0,16 at 11,-4");
        QCOMPARE(studio.at("levels/world/layers/0/opacity"), Json(0.8));
        QCOMPARE(studio.at("levels/world/layers/1/opacity"), Json(0.4));
        QCOMPARE(studio.at("levels/world/layers/1/rows/1"), Json(". . 3hv . . . . ."));
    }

    void aSmallTileLiesInItsCellByThePivot() {
        const MapStudio studio;
        studio.write("sheet.png", gradientPng(32, 32));
        Json file = withLayers({ldtk::tiles({ldtk::tile({8, 0}, {16, 0})})});
        file["defs"]["tilesets"][0]["tileGridSize"] = 8;
        file["defs"]["layers"][1].update({{"tilePivotX", 0.5}, {"tilePivotY", 1}});
        studio.take("world.ldtk", file.dump());
        QCOMPARE(drawn(studio), "8,0 at 20,8");
    }

    void whatHasNoPictureIsNamed() {
        const MapStudio studio;
        studio.write("sheet.png", gradientPng(32, 32));
        Json file = withLayers({ldtk::tiles({ldtk::tile({32, 0}, {0, 0})})});
        PLAYBENCH_CONTAINS(messagesOfMap(studio.take("world.ldtk", file.dump())),
                           "lie outside the image of 'Sheet'");
        file["defs"]["tilesets"][0].update(
            {{"relPath", nullptr}, {"embedAtlas", "LdtkIcons"}, {"pxWid", 512}});
        PLAYBENCH_CONTAINS(messagesOfMap(studio.take("world.ldtk", file.dump())),
                           "LDtk's own icons");
        QCOMPARE(studio.at("tilesets/Sheet/image"), Json());
        QCOMPARE(studio.at("levels/world/layers/0/rows/0"), Json("2 . . ."));
    }

    void valuesAreWallsByWholeWords_data() {
        QTest::addColumn<QString>("layer");
        QTest::addColumn<QString>("values");
        QTest::addColumn<QString>("walls");
        QTest::addColumn<QString>("message");
        QTest::newRow("names") << "Terrain" << "Walls,non_solid,swallow_hole,stoneWall" << "#..#"
                               << "";
        QTest::newRow("group") << "Terrain" << "stone*,fake_wall*,grass,brick*" << "#..#" << "";
        QTest::newRow("unnamed") << "Collisions" << ",,," << "####" << "1 ";
        QTest::newRow("layer") << "Collisions" << "dirt,ladder,stone,water" << "#.#."
                               << "not taken for walls: 'water' and 'ladder'";
        QTest::newRow("beside walls")
            << "Collisions" << "wall,dirt,dirt,dirt" << "#..." << "'dirt'";
        QTest::newRow("no walls") << "Biomes" << ",,desert,ice" << "...." << "";
    }

    void valuesAreWallsByWholeWords() {
        QFETCH(const QString, layer);
        QFETCH(const QString, values);
        QFETCH(const QString, walls);
        QFETCH(const QString, message);
        const MapStudio studio;
        const std::string told = messagesOfMap(studio.take(
            "world.ldtk", withValues(layer.toStdString(), values.split(','), "Walls").dump()));
        QCOMPARE(topWalls(studio), walls.toStdString());
        QCOMPARE(told.empty(), message.isEmpty());
        PLAYBENCH_CONTAINS(told, message.trimmed().toStdString());
    }

    void aTileLayerNamedCollisionGivesWalls() {
        const MapStudio studio;
        studio.write("sheet.png", gradientPng(32, 32));
        studio.take("world.ldtk",
                    withLayers({ldtk::tiles({ldtk::tile({0, 0}, {32, 0})}, "Collision")}).dump());
        QCOMPARE(topWalls(studio), "..#.");
    }

    void entitiesAreWallsAsTiledsObjectsAre() {
        const auto at = [](int x, const char* kind, const Json& fields = Json::object()) {
            Json entity = ldtk::entity(kind, x + 5, fields);
            entity["px"] = {x * 16, 0};
            return entity;
        };
        Json layer = ldtk::entities(
            {at(0, "Collider"), at(1, "Wall"), at(2, "Crate", {{"Solid", true}}), at(3, "Ladder")});
        const MapStudio studio;
        PLAYBENCH_CONTAINS(messagesOfMap(studio.take("world.ldtk", withLayers({layer}).dump())),
                           "became a wall to defend");
        QCOMPARE(topWalls(studio), "#.#.");
        layer["__identifier"] = "Collisions";
        const std::string told = messagesOfMap(studio.take(
            "world.ldtk",
            withLayers({layer, ldtk::tiles({ldtk::tile({0, 0}, {48, 0})}, "Walls")}).dump()));
        QCOMPARE(topWalls(studio), "###.");
        PLAYBENCH_CONTAINS(told, "because of their names: 'Ladder'");
        PLAYBENCH_CONTAINS(told, "the layer 'Walls' are only pictures");
    }

    void valuesFollowTheirOwnGridAndOffset() {
        const MapStudio studio;
        Json file = withValues("Terrain", {"wall", "mud"});
        Json& layers = file["levels"][0]["layerInstances"];
        layers[0].update({{"__gridSize", 24},
                          {"__cWid", 3},
                          {"__pxTotalOffsetX", -8},
                          {"intGridCsv", {1, 2, 1, 0, 0, 0}}});
        layers.push_back(ldtk::tiles({}));
        studio.take("world.ldtk", file.dump());
        QCOMPARE(studio.at("levels/world/tile_size"), Json(8));
        QCOMPARE(topWalls(studio), "##...###");
    }

    void filesOfEarlyVersionsAreRead() {
        const MapStudio studio;
        const Json file = Json::parse(R"({"jsonVersion": "0.6.2", "defaultGridSize": 16, "defs": {
            "layers": [{"uid": 3, "intGridValues": [{"identifier": "mud"}, {"identifier": "wall"}]}],
            "entities": [{"uid": 5, "width": 8, "height": 10, "pivotX": 0.5, "pivotY": 1}]},
            "levels": [{"identifier": "Cave", "uid": 9, "pxWid": 48, "pxHei": 16, "layerInstances": [
              {"__type": "Entities", "__identifier": "Things", "layerDefUid": 1,
               "entityInstances": [{"__identifier": "Lamp", "defUid": 5, "px": [8, 16]}]},
              {"__type": "IntGrid", "__identifier": "Land", "layerDefUid": 3, "__gridSize": 16,
               "__cWid": 3, "__cHei": 1, "intGrid": [{"coordId": 0, "v": 0}, {"coordId": 2, "v": 1}]}]}]})");
        studio.take("world.ldtk", file.dump());
        QCOMPARE(topWalls(studio), "..#");
        const Json lamp = studio.at("levels/world/layers/1/entities/0");
        QCOMPARE((Json{lamp["x"], lamp["y"], lamp["width"], lamp["height"]}), (Json{4, 6, 8, 10}));
    }

    void fieldsGiveRolesInAnySpelling_data() {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("fields");
        QTest::addColumn<QString>("role");
        QTest::addColumn<QString>("message");
        const char* rat = R"({"enemy":"rat","kind":"enemy"})";
        QTest::newRow("null") << "Enemy" << R"({"enemy": "rat", "elite": null})" << rat << "";
        QTest::newRow("empty") << "Enemy" << R"({"enemy": "rat", "elite": ""})" << rat << "";
        QTest::newRow("enum") << "ENEMY" << R"({"Enemy": "Rat"})" << rat << "";
        QTest::newRow("name") << "Enemy" << R"({"enemy": "Sewer_Rat"})" << rat << "";
        QTest::newRow("camel case")
            << "Enemy" << R"({"enemy": "rat", "DetectionRange": 9})"
            << R"({"detection_range":9,"enemy":"rat","kind":"enemy"})" << "";
        QTest::newRow("choice") << "Pickup" << R"({"Gives": "Health"})"
                                << R"({"gives":"health","kind":"pickup"})" << "";
        QTest::newRow("unknown") << "Enemy" << R"({"Enemy": "Dragon"})"
                                 << R"({"category":"Enemy","kind":"marker"})"
                                 << "'Enemy' is 'Dragon'";
        QTest::newRow("wrong type")
            << "Chest" << R"({"Gold": "lots"})"
            << R"({"category":"Chest","kind":"marker"})" << "'Gold' is 'lots'";
    }

    void fieldsGiveRolesInAnySpelling() {
        QFETCH(const QString, kind);
        QFETCH(const QString, fields);
        QFETCH(const QString, role);
        QFETCH(const QString, message);
        const MapStudio studio;
        const Json entity = ldtk::entity(kind.toStdString(), 5, Json::parse(fields.toStdString()));
        PLAYBENCH_CONTAINS(
            messagesOfMap(studio.take("world.ldtk", withLayers({ldtk::entities({entity})}).dump())),
            message.toStdString());
        QCOMPARE(studio.at("levels/world/layers/0/entities/0/role").dump(), role.toStdString());
    }

    void otherFieldsArriveAsTheyAre() {
        const MapStudio studio;
        const Json fields = Json::parse(R"({"Flag": true, "Nothing": null, "Text": "a\nb",
            "Spots": [{"cx": 1, "cy": 2}], "Mixed": [1.5, null], "Link": {"entityIid": "a"}})");
        Json entity = ldtk::entity("Lamp", 5, fields);
        entity.update({{"__pivot", {0.5, 1}}, {"px", {24, 32}}, {"height", 20}});
        Json file = withLayers({ldtk::entities({entity})});
        file["levels"][0]["fieldInstances"] = entity["fieldInstances"];
        file["levels"][0]["layerInstances"][0]["__pxTotalOffsetY"] = 2;
        studio.take("world.ldtk", file.dump());
        const Json lamp = studio.at("levels/world/layers/0/entities/0");
        QCOMPARE(lamp["properties"], fields);
        QCOMPARE((Json{lamp["x"], lamp["y"]}), (Json{16, 14}));
        QCOMPARE(studio.at("levels/world/properties/Spots"), fields["Spots"]);
    }

    void exitsLeadToTheLevelsAndSpawnPointsThatTheyName() {
        const MapStudio studio;
        const Json target = {{"entityIid", ldtk::iid(8)}, {"levelIid", ldtk::iid(2)}};
        const Json cave = ldtk::level(
            "Cave", 2,
            {ldtk::entities({ldtk::entity("SpawnPoint", 7), ldtk::entity("SpawnPoint", 8),
                             ldtk::entity("Exit", 9, {{"Level", "Town"}})})});
        Json file = ldtk::project(
            {ldtk::level("Town", 1, {ldtk::entities({ldtk::entity("Exit", 6, {{"To", target}})})}),
             cave});
        studio.write("world/Cave.ldtkl", cave.dump());
        file["levels"][1].update(
            {{"layerInstances", nullptr}, {"externalRelPath", "world\\Cave.ldtkl"}});
        studio.take("world.ldtk", file.dump());
        const Json spawns = studio.at("levels/world_Cave/layers/0/entities");
        QVERIFY(spawns[0]["name"] != spawns[1]["name"]);
        QCOMPARE(studio.at("levels/world_Town/layers/0/entities/0/role"),
                 (Json{{"kind", "exit"}, {"level", "world_Cave"}, {"spawn", spawns[1]["name"]}}));
        QCOMPARE(spawns[2]["role"]["level"], Json("world_Town"));
    }

    void aLaneGoesThroughItsPoints() {
        const MapStudio studio;
        const Json lane = ldtk::entity("Lane", 5, Json::parse(R"({"Path": [{"cx": 3, "cy": 1}]})"));
        studio.take("world.ldtk", withLayers({ldtk::entities({lane})}).dump());
        QCOMPARE(studio.at("levels/world/layers/0/entities/0/points").dump(),
                 R"([{"x":8,"y":8},{"x":40,"y":24}])");
    }

    void levelsWithOneNameInSeveralWorldsAllArrive() {
        const MapStudio studio;
        Json file = ldtk::project({});
        file["worlds"] = {
            {{"identifier", "Day"}, {"levels", {ldtk::level("Town", 1), ldtk::level("TOWN", 2)}}},
            {{"identifier", "Night"},
             {"worldLayout", "LinearHorizontal"},
             {"levels", {ldtk::level("Gate", 3), ldtk::level("Town", 4)}}}};
        studio.take("w.ldtk", file.dump());
        QCOMPARE(studio.ids("levels"), "w_Gate w_Night_Town w_Town w_TOWN_2");
        QCOMPARE(studio.at("levels/w_Night_Town/properties/ldtk_place/order"), Json(1));
    }

    void aBackgroundIsCroppedScaledOrRepeated() {
        const MapStudio studio;
        studio.write("sky.png", gradientPng(20, 20));
        const auto pixel = [&](int x, int y) {
            const content::Image image = must(content::decodeImage(studio.read(
                "game/" + studio.at("levels/world/layers/0/image").get<std::string>())));
            const std::size_t at = std::size_t{4} * (y * image.width + x);
            return Json{image.width, image.height, image.pixels.at(at), image.pixels.at(at + 1)};
        };
        Json file = withLayers({});
        file["levels"][0].update(Json::parse(R"({"bgRelPath": "sky.png", "__bgPos":
            {"cropRect": [4, 2, 16, 8], "scale": [3, 4], "topLeftPx": [8, 0]}})"));
        studio.take("world.ldtk", file.dump());
        QCOMPARE(pixel(7, 31), (Json{48, 32, 6, 9}));
        QCOMPARE(studio.at("levels/world/layers/0/offset_x"), Json(8));
        file["levels"][0]["bgPos"] = "Repeat";
        studio.take("world.ldtk", file.dump());
        QCOMPARE(pixel(45, 21), (Json{64, 32, 5, 1}));
    }

    void aLevelThatIsNotWhereTheProjectSaysIsRefused() {
        const MapStudio studio;
        Json file = withLayers({});
        file["levels"][0]["layerInstances"] = nullptr;
        const auto refusal = [&] {
            studio.write("world.ldtk", file.dump());
            return failureOf(studio.plan("world.ldtk"));
        };
        PLAYBENCH_CONTAINS(refusal(), "'Cave': It has no 'layerInstances'");
        file["levels"][0]["externalRelPath"] = "Cave.ldtkl";
        PLAYBENCH_CONTAINS(refusal(), "It needs 'Cave.ldtkl'");
        studio.write("Cave.ldtkl", ldtk::level("Town", 2).dump());
        PLAYBENCH_CONTAINS(refusal(), "'Cave.ldtkl' does not hold this level");
    }

    void anImportReportsItsProgressAndCanBeCancelled() {
        const MapStudio studio;
        studio.write("world.ldtk", withLayers({ldtk::entities({})}).dump());
        const editor::Progress progress;
        QVERIFY(editor::planMapImport(studio.project(), studio.path("world.ldtk"), "", progress));
        QCOMPARE(progress.share(), 1);
        progress.cancel();
        PLAYBENCH_CONTAINS(failureOf(editor::planMapImport(
                               studio.project(), studio.path("world.ldtk"), "", progress)),
                           "cancelled");
    }
};

const Suite<LdtkTest> ldtkSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "ldtk_test.moc"
