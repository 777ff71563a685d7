#include "tests/editor/exchange/tiled/tiled_studio.h"

namespace playbench::tests {

namespace {

class TiledObjectsTest : public QObject {
    Q_OBJECT

    static std::string with(const std::string& properties) {
        return "<properties>" + properties + "</properties>";
    }

    static std::string number(const std::string& name, int value) {
        return "<property name='" + name + "' type='int' value='" + std::to_string(value) + "'/>";
    }

    static void writeProject(const TiledStudio& studio, const std::string& types,
                             const std::string& name = "maps/game.tiled-project",
                             const std::string& folder = ".") {
        studio.sandbox.write(
            name,
            quotedJson("{'folders': ['" + folder + "'], 'propertyTypes': [" + types + "]}").dump());
    }

    static constexpr auto chestClass = "{'name': 'chest', 'type': 'class', 'useAs': ['object'], "
                                       "'members': [{'name': 'gold', 'type': 'int', 'value': 90}]}";

private Q_SLOTS:
    void anEnumThatIsStoredAsANumberGivesARoleItsWord() {
        TiledStudio studio;
        const std::string object =
            "<object type='Enemy'><properties><property name='enemy' type='int' "
            "propertytype='Kind' value='1'/></properties></object>";
        QCOMPARE(studio.importObjects(object), "");
        PLAYBENCH_CONTAINS(studio.messages, "of an enum, which no .tiled-project file");
        const std::string id = survivors().records("enemies").front()->key.id;
        Json kind = {{"name", "Kind"}, {"type", "enum"}, {"values", {"Nobody", id}}};
        for (const bool areFlags : {false, true}) {
            kind["valuesAsFlags"] = areFlags;
            std::swap(kind["values"][0], kind["values"][areFlags ? 1 : 0]);
            studio.sandbox.write("maps/game.tiled-project",
                                 Json{{"propertyTypes", Json::array({kind})}}.dump());
            QCOMPARE(studio.importObjects(object), "");
            QCOMPARE(studio.entity("0/role/enemy"), Json(id));
        }
    }

    void anObjectWinsOverItsTemplateThatOverItsTileAndThatOverItsClass() {
        TiledStudio studio;
        writeProject(studio,
                     "{'name': 'crate', 'type': 'class', 'members': [{'name': 'a', 'value': "
                     "1}, {'name': 'b', 'value': 1}, {'name': 'c', 'value': 1}, {'name': "
                     "'d', 'value': 1}]}");
        studio.writeTileset("<tile id='2' class='crate'>" +
                            with(number("b", 2) + number("c", 2) + number("d", 2)) + "</tile>");
        studio.sandbox.write("maps/templates/box.tx",
                             "<template><tileset firstgid='10' source='../art.tsx'/><object "
                             "name='box' gid='12' width='20' height='30'>" +
                                 with(number("c", 3) + number("d", 3)) + "</object></template>");
        QCOMPARE(studio.importObjects("<object id='4' template='templates\\box.tx' x='5' y='40'>" +
                                      with(number("d", 4)) +
                                      "</object><object id='5' gid='3' type='chest'/>"),
                 "");
        QCOMPARE(studio.entity("0"),
                 quotedJson("{'id': 'tiled_4', 'name': 'box', 'role': {'kind': 'marker', "
                            "'category': 'crate'}, 'tile': '2', 'x': 5, 'y': 10, 'width': 20, "
                            "'height': 30, 'properties': {'a': 1, 'b': 2, 'c': 3, 'd': 4}}"));
        QCOMPARE(studio.entity("1/role/kind"), Json("chest"));
        QCOMPARE(studio.entity("1/properties"), quotedJson("{'b': 2, 'c': 2, 'd': 2}"));
        QCOMPARE(studio.at("tilesets"), Json::array({"art"}));
    }

    void aTileObjectWithoutASizeHasItsTilesAndTurnsAboutItsAnchor() {
        TiledStudio studio;
        studio.writeTileset("", "objectalignment='center'");
        QCOMPARE(studio.importObjects("<object id='1' gid='2147483649' x='100' y='100' visible='0' "
                                      "opacity='0.5'/><object id='2' gid='1' x='100' y='100' "
                                      "width='40' height='20' rotation='90'/>"),
                 "");
        QCOMPARE(studio.entity("0"),
                 quotedJson("{'id': 'tiled_1', 'tile': '0h', 'x': 75, 'y': 75, 'width': 50, "
                            "'height': 50, 'visible': false, 'opacity': 0.5}"));
        QCOMPARE((Json{studio.entity("1/x"), studio.entity("1/y")}), (Json{110, 80}));
    }

    void aTileOfACollectionShowsItsPartOfTheImage() {
        TiledStudio studio;
        QCOMPARE(
            studio.importLayers(
                "<tileset firstgid='100' name='props' tilewidth='99' tileheight='99'><tile "
                "id='3' x='50' y='0' width='30' height='20'><image "
                "source='../project/assets/tilesets/ruins.png' width='400' height='200'/></tile>"
                "</tileset><objectgroup><object id='1' gid='103' y='20'/></objectgroup>"),
            "");
        QCOMPARE(valueIn(studio.project, "tilesets/props/tiles/0/region"),
                 quotedJson("{'x': 50, 'y': 0, 'width': 30, 'height': 20}"));
        QCOMPARE((Json{studio.entity("0/width"), studio.entity("0/y")}), (Json{30, 0}));
    }

    void listsAndClassesArriveAlikeFromXmlAndJson() {
        const Json expected = quotedJson(
            "{'drops': ['key', 7, [true]], 'patrol': {'pace': 1.5, 'stops': [{'place': 'well'}]}}");
        TiledStudio studio;
        QCOMPARE(
            studio.importObjects(
                "<object id='1'>" +
                with("<property name='drops' type='list'><item value='key'/><item type='int' "
                     "value='7'/><item type='list'><item type='bool' value='true'/></item>"
                     "</property><property name='patrol' type='class' propertytype='Patrol'>" +
                     with("<property name='pace' type='float' value='1.5'/><property "
                          "name='stops' type='list'><item type='class' propertytype='Stop'>" +
                          with("<property name='place' value='well'/>") + "</item></property>") +
                     "</property>") +
                "</object>"),
            "");
        QCOMPARE(studio.entity("0/properties"), expected);
        PLAYBENCH_CONTAINS(studio.messages, "No .tiled-project file beside or above the map "
                                            "defines the class 'Patrol'");
        studio.sandbox.write(
            "maps/cave.tmj",
            quotedJson(
                "{'orientation': 'orthogonal', 'width': 1, 'height': 1, 'tilewidth': 8, "
                "'tileheight': 8, 'layers': [], 'properties': [{'name': 'drops', 'type': "
                "'list', 'value': [{'type': 'string', 'value': 'key'}, {'type': 'int', "
                "'value': 7}, {'type': 'list', 'value': [{'type': 'bool', 'value': true}]}]}, "
                "{'name': 'patrol', 'type': 'class', 'propertytype': 'Patrol', 'value': "
                "{'pace': 1.5, 'stops': [{'type': 'class', 'propertytype': 'Stop', 'value': "
                "{'place': 'well'}}]}}]}")
                .dump());
        QCOMPARE(studio.importFile("maps/cave.tmj"), "");
        QCOMPARE(studio.at("properties"), expected);
    }

    void nestedClassesEnumsAndFlagsGetTheirDefaults() {
        TiledStudio studio;
        writeProject(
            studio,
            "{'name': 'Mood', 'type': 'enum', 'storageType': 'string', 'values': ['calm', 'wild']},"
            "{'name': 'Ways', 'type': 'enum', 'storageType': 'int', 'valuesAsFlags': true},"
            "{'name': 'Stats', 'type': 'class', 'useAs': ['property'], 'members': [{'name': 'hp', "
            "'type': 'int', 'value': 1}, {'name': 'pace', 'type': 'float', 'value': 2}]},"
            "{'name': 'Beast', 'type': 'class', 'useAs': ['object', 'layer', 'map'], 'members': ["
            "{'name': 'mood', 'type': 'string', 'propertyType': 'Mood', 'value': 'calm'},"
            "{'name': 'ways', 'type': 'int', 'propertyType': 'Ways', 'value': 5},"
            "{'name': 'stats', 'type': 'class', 'propertyType': 'Stats', 'value': {'hp': 9}}]}");
        QCOMPARE(studio.importLayers(
                     "<objectgroup class='Beast'><object id='1' type='Beast'>" +
                         with("<property name='mood' propertytype='Mood' value='wild'/>") +
                         "</object><object id='2' type='Stats'/></objectgroup>",
                     "class='Beast'"),
                 "");
        Json expected = quotedJson("{'mood': 'calm', 'ways': 5, 'stats': {'hp': 9, 'pace': 2}}");
        QCOMPARE(studio.at("properties"), expected);
        QCOMPARE(studio.at("layers/0/properties"), expected);
        expected["mood"] = "wild";
        QCOMPARE(studio.entity("0/properties"), expected);
        QCOMPARE(studio.entity("1/properties"), Json());
    }

    void aProjectAboveTheMapCountsIfItListsItsFolder() {
        TiledStudio studio;
        for (const auto& [folder, gold] : {std::pair{"maps", Json(90)}, {"other", Json()}}) {
            writeProject(studio, chestClass, "game.tiled-project", folder);
            QCOMPARE(studio.importObjects("<object id='1' type='chest'/>"), "");
            QCOMPARE(studio.entity("0/role/gold"), gold);
        }
    }

    void theObjectTypesOfAnOlderTiledGiveDefaultsToo() {
        TiledStudio studio;
        studio.sandbox.write("maps/objecttypes.xml",
                             "<objecttypes><objecttype name='chest'><property name='gold' "
                             "type='int' default='70'/></objecttype></objecttypes>");
        QCOMPARE(studio.importObjects("<object id='1' type='chest'/>"), "");
        QCOMPARE(studio.entity("0/role/gold"), Json(70));
        studio.sandbox.write("maps/game.tiled-project",
                             quotedJson("{'objectTypesFile': 'types.json'}").dump());
        studio.sandbox.write(
            "maps/types.json",
            quotedJson("[{'name': 'chest', 'properties': [{'name': 'gold', 'value': 80}]}]")
                .dump());
        QCOMPARE(studio.importObjects("<object id='1' type='chest'/>"), "");
        QCOMPARE(studio.entity("0/role/gold"), Json(80));
    }

    void aDamagedProjectIsNamedOnlyIfAClassIsNeeded() {
        TiledStudio studio;
        studio.sandbox.write("maps/game.tiled-project", "{\n<<<<<<< HEAD");
        QCOMPARE(studio.importObjects("<object id='1'/>"), "");
        PLAYBENCH_CONTAINS(studio.importObjects("<object id='1' type='chest'/>"),
                           "It needs 'game.tiled-project'. Line 2");
    }

    void classesThatGrowWithoutEndAreRefused() {
        const auto holding = [](int own, int inner, int count) {
            Json type = {{"name", std::to_string(own)}, {"type", "class"}};
            for (int member = 0; member < count; ++member) {
                type["members"].push_back(
                    {{"name", std::string(2000, 'm') + std::to_string(member)},
                     {"type", "class"},
                     {"propertyType", std::to_string(inner)}});
            }
            return type.dump();
        };
        TiledStudio studio;
        writeProject(studio, holding(0, 0, 1));
        PLAYBENCH_CONTAINS(studio.importObjects("<object id='1' type='0'/>"), "holds itself");
        std::string types = holding(0, 1, 10);
        for (int depth = 1; depth < 12; ++depth) {
            types.append(",").append(holding(depth, depth + 1, 10));
        }
        writeProject(studio, types);
        PLAYBENCH_CONTAINS(studio.importObjects("<object id='1' type='0'/>"), "limit of 64 MiB");
    }

    void aNumberThatWasLeftAsTextStillFitsItsRole() {
        TiledStudio studio;
        QCOMPARE(studio.importObjects("<object type='chest'>" +
                                      with("<property name='gold' value='90'/>") + "</object>"),
                 "");
        QCOMPARE(studio.entity("0/role"), quotedJson("{'kind': 'chest', 'gold': 90}"));
    }

    void aReferenceToAnObjectBecomesItsEntitysId() {
        TiledStudio studio;
        QCOMPARE(studio.importObjects("<object id='1'>" +
                                      with("<property name='opens' type='object' value='7'/>"
                                           "<property name='none' type='object' value='0'/>"
                                           "<property name='gone' type='object' value='8'/>") +
                                      "</object><object id='7'/>"),
                 "");
        QCOMPARE(studio.entity("0/properties"),
                 quotedJson("{'opens': 'tiled_7', 'none': '', 'gone': 8}"));
        QCOMPARE(studio.entity("1/id"), Json("tiled_7"));
        PLAYBENCH_CONTAINS(studio.messages, "'gone' of an object of the layer 'Things' refers");
    }

    void aGroupsSettingsMultiplyIntoItsLayers() {
        TiledStudio studio;
        QCOMPARE(studio.importLayers(
                     "<group name='Far' opacity='0.5' tintcolor='#ff0080' parallaxx='0.5' "
                     "offsetx='4'><objectgroup opacity='0.5' tintcolor='#80ffff' parallaxx='0.5'/>"
                     "<objectgroup draworder='index'/><imagelayer x='3' y='2'/></group>",
                     "renderorder='left-up'"),
                 "");
        QCOMPARE(studio.at("layers/0/opacity"), Json(0.25));
        QCOMPARE(studio.at("layers/0/tint"), Json("#800080"));
        QCOMPARE(studio.at("layers/0/tiled/parallaxx"), Json(0.25));
        QCOMPARE(studio.at("layers/0/draw_order"), Json("top_down"));
        QCOMPARE(studio.at("layers/1/draw_order"), Json());
        QCOMPARE(studio.at("layers/2/offset_x"), Json(7));
        QCOMPARE(studio.at("render_order"), Json("left_up"));
        PLAYBENCH_CONTAINS(studio.messages, "'parallaxx' of the layer");
    }

    void tilesFromBeforeVersionOneTwoKeepTheirProperties() {
        TiledStudio studio;
        studio.sandbox.write(
            "maps/cave.json",
            quotedJson("{'orientation': 'orthogonal', 'width': 1, 'height': 1, 'tilewidth': 8, "
                       "'tileheight': 8, 'layers': [], 'tilesets': [{'firstgid': 1, 'name': 'old', "
                       "'tilewidth': 8, 'tileheight': 8, 'tiles': {'4': {'type': 'rock'}}, "
                       "'tileproperties': {'4': {'collides': 'true'}}}]}")
                .dump());
        QCOMPARE(studio.importFile("maps/cave.json"), "");
        QCOMPARE(valueIn(studio.project, "tilesets/old/tiles"),
                 quotedJson("[{'index': 4, 'solid': true, 'properties': {'collides': 'true'}, "
                            "'tiled': {'type': 'rock'}}]"));
    }
};

const Suite<TiledObjectsTest> tiledObjectsSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "tiled_objects_test.moc"
