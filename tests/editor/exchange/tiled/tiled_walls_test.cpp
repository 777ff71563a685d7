#include "editor/exchange/maps/wall_names.h"
#include "tests/editor/exchange/tiled/tiled_studio.h"

namespace playbench::tests {

namespace {

class TiledWallsTest : public QObject {
    Q_OBJECT

    /// The rows of the level's walls in play, with a space between them. The editor must agree.
    static std::string wallsOf(const TiledStudio& studio) {
        const content::ContentPtr all = contentOf(studio.project);
        const sim::Solids played =
            sim::solidsOf(*all, (*all)[all->find<content::LevelDef>("cave")]);
        const JsonPtr art = resolve(studio.project, studio.project.find({"tilesets", "art"})).value;
        if (levelIn(studio.project, "cave").solids({editor::tilesetOf(art.get())}).cells !=
            played.cells) {
            return "The editor sees other walls.";
        }
        std::string text;
        for (std::size_t index = 0; index < played.cells.size(); ++index) {
            text += index % 6 == 0 && index != 0 ? " " : "";
            text += played.cells[index] != 0 ? '#' : '.';
        }
        return text;
    }

    /// Its top row is 0, 1, 2, 0, 0, 0.
    static std::string layer(const std::string& settings, const std::string& inside = "") {
        return "<layer width='6' height='3' " + settings + ">" + inside +
               "<data encoding='csv'>0,1,2,0,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0</data></layer>";
    }

    static std::string flag(const std::string& name, const std::string& value) {
        return "<properties><property name='" + name + "' type='bool' value='" + value +
               "'/></properties>";
    }

private Q_SLOTS:
    void namesAreReadByWholeWords() {
        for (const char* name :
             {"Collision", "collisions_2", "SolidGround", "not walkable", "NoWalk"}) {
            QVERIFY2(editor::namesCollision(name), name);
        }
        for (const char* name :
             {"No collision", "non_solid", "Consolidated", "Solid color", "Walls"}) {
            QVERIFY2(!editor::namesCollision(name), name);
        }
        QVERIFY(editor::namesWalls("stoneWalls"));
        QVERIFY(!editor::namesWalls("Wall shadows") && !editor::namesWalls("Wallpaper"));
    }

    void aTileLayerThatIsPlainlyCollisionGivesWalls() {
        TiledStudio studio;
        for (const std::string& layers :
             {layer("name='Collision'"), layer("name='obstacles' visible='0'"),
              layer("name='Rocks' class='Collision'"),
              layer("name='Rocks'", flag("collides", "true")),
              "<group name='Colliders'>" + layer("name='Rocks'") + "</group>"}) {
            QCOMPARE(studio.importLayers(layers), "");
            QCOMPARE(wallsOf(studio), ".##... ...... ......");
            QCOMPARE(studio.at("layers/0/rows/0"), Json(". 0 1 . . ."));
            PLAYBENCH_CONTAINS(studio.messages, "is a wall");
        }
        for (const std::string& layers :
             {layer("name='Ground'"), layer("name='No collision'"),
              layer("name='Collision'", flag("solid", "false")), layer("name='Walls'")}) {
            QCOMPARE(studio.importLayers(layers), "");
            QCOMPARE(wallsOf(studio), "...... ...... ......");
        }
        PLAYBENCH_CONTAINS(studio.messages, "the layer 'Walls' are only pictures");
    }

    void aCollisionLayerWithoutAnEmptyCellIsNamed() {
        TiledStudio studio;
        QCOMPARE(studio.importLayers(
                     "<layer name='Collision' width='6' height='3'><data "
                     "encoding='csv'>1,2,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1</data></layer>"),
                 "");
        QCOMPARE(wallsOf(studio), "...... ...... ......");
        PLAYBENCH_CONTAINS(studio.messages, "No cell of the layer 'Collision' is empty");
    }

    void shapesMakeWallsOfTheCellsThatTheyCover_data() {
        QTest::addColumn<QString>("object");
        QTest::addColumn<QString>("walls");
        const auto add = [](const char* name, const char* object, const char* walls) {
            QTest::newRow(name) << object << walls;
        };
        add("on the grid", "x='50' y='0' width='100' height='50'>", ".##... ...... ......");
        add("by hand", "x='46' y='3' width='109' height='52'>", ".##... ...... ......");
        add("thin fence", "x='0' y='52' width='150' height='4'>", "...... ###... ......");
        add("pebble", "x='104' y='104' width='6' height='6'>", "...... ...... ..#...");
        add("turned", "x='100' y='0' width='150' height='50' rotation='90'>",
            ".#.... .#.... .#....");
        add("ellipse", "x='0' y='0' width='300' height='150'><ellipse/>", ".####. ###### .####.");
        add("polygon", "x='0' y='0'><polygon points='0,0 150,0 150,50 50,50 50,150 0,150'/>",
            "###... #..... #.....");
        add("line", "x='210' y='0'><polyline points='0,0 0,110 90,110'/>", "....#. ....#. ....##");
        add("beyond the edge", "x='-900' y='-900' width='950' height='950'>",
            "#..... ...... ......");
        add("class wall", "type='wall' x='0' y='0' width='50' height='50'>",
            "#..... ...... ......");
        add("point", "x='25' y='25'><point/>", "...... ...... ......");
        add("ladder", "name='Ladder 2' width='50' height='50'>", "...... ...... ......");
        add("exit wall", "name='exit wall' width='50' height='50'>", "#..... ...... ......");
        add("beside a ladder", "name='wall near ladder' width='50' height='50'>",
            "#..... ...... ......");
        add("ladder on a wall", "name='ladder on wall' width='50' height='50'>",
            "...... ...... ......");
        add("chest", "type='chest' x='0' y='0' width='50' height='50'>", "...... ...... ......");
        add("sensor",
            "width='50' height='50'><properties><property name='isSensor' type='bool' "
            "value='true'/></properties>",
            "...... ...... ......");
    }

    void shapesMakeWallsOfTheCellsThatTheyCover() {
        QFETCH(const QString, object);
        QFETCH(const QString, walls);
        TiledStudio studio;
        QCOMPARE(studio.importObjects("<object " + object.toStdString() + "</object>", "collision"),
                 "");
        QCOMPARE(wallsOf(studio), walls.toStdString());
    }

    void onAnotherLayerOnlyObjectsThatSaySoAreWalls() {
        TiledStudio studio;
        studio.writeTileset(
            "<tile id='0'><objectgroup><object width='50' height='40'/></objectgroup></tile>"
            "<tile id='1'><objectgroup><object width='10' height='10'/></objectgroup></tile>");
        QCOMPARE(studio.importObjects("<object width='50' height='50'/>"
                                      "<object x='50' width='50' height='50' type='Collider'/>"
                                      "<object x='100' width='50' height='50'>" +
                                      flag("solid", "true") +
                                      "</object><object gid='1' x='150' y='50'/>"
                                      "<object gid='2' x='200' y='50'/>"),
                 "");
        QCOMPARE(wallsOf(studio), ".###.. ...... ......");
        PLAYBENCH_CONTAINS(studio.messages, "cover less than half of it");
    }

    void whatOnlySoundsLikeWallsIsListed() {
        TiledStudio studio;
        for (const std::string name : {"Block", "Barriers", "Boundaries"}) {
            QCOMPARE(
                studio.importLayers(layer(QString("name='%1'").arg(name.c_str()).toStdString())),
                "");
            PLAYBENCH_CONTAINS(studio.messages, "are only pictures");
            QCOMPARE(studio.importObjects("<object width='50' height='50'/>", name), "");
            PLAYBENCH_CONTAINS(studio.messages, "No walls come from 1 object");
        }
        QCOMPARE(studio.importObjects("<object name='exit' width='50' height='50'/>", "Collision"),
                 "");
        PLAYBENCH_CONTAINS(studio.messages, "because of their names: 'exit'");
    }

    void aLadderOrATriggersShapeMakesNoTileSolid() {
        TiledStudio studio;
        studio.writeTileset("<tile id='0'><objectgroup><object type='trigger' width='50' "
                            "height='50'/></objectgroup></tile>"
                            "<tile id='1' type='ladder'><objectgroup><object width='50' "
                            "height='50'/></objectgroup></tile>");
        QCOMPARE(studio.importLayers(layer("name='Ground'")), "");
        QCOMPARE(wallsOf(studio), "...... ...... ......");
    }

    void aTilesPropertyWinsOverItsShapes() {
        TiledStudio studio;
        studio.writeTileset("<tile id='0'>" + flag("collides", "false") +
                            "<objectgroup><object width='50' height='50'/></objectgroup></tile>"
                            "<tile id='1'>" +
                            flag("walkable", "false") + "</tile>");
        QCOMPARE(studio.importLayers(layer("name='Ground'")), "");
        QCOMPARE(wallsOf(studio), "..#... ...... ......");
    }
};

const Suite<TiledWallsTest> tiledWallsSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "tiled_walls_test.moc"
