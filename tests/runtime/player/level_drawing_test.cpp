#include "runtime/content/tile_art.h"
#include "runtime/player/scene/level.h"
#include "runtime/player/sdl/picture.h"
#include "tests/support/levels.h"
#include "tests/support/run.h"
#include "tests/support/suite.h"

namespace playbench::tests {

namespace {

/// The colour in the middle of each cell of the first row, as "rrggbb".
std::string colorsOf(const Project& project) {
    Run run(project);
    player::Picture picture(200, 50, project.assets());
    picture.canvas().beginFrame({});
    player::drawLevel(picture.canvas(), run.simulation());
    QStringList colors;
    for (int x = 25; x < picture.width(); x += 50) {
        colors += QString::number(picture.pixels()[25 * picture.width() + x], 16).mid(2);
    }
    return colors.join(' ').toStdString();
}

class LevelDrawingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void layersAreDrawnInOrderWithTheirTintAndOffset() {
        const Json tileset = {
            {"name", "Flat"},
            {"tiles",
             {{{"index", 0}, {"color", "#ff8000"}}, {{"index", 1}, {"color", "#0000ff"}}}}};
        Json level = drawnLevel({"#..#"});
        level["floor_color"] = "#101010";
        level["tilesets"] = {"flat"};
        level["layers"][0]["color"] = "#808080";
        level["layers"].push_back(
            {{"kind", "tiles"}, {"tint", "#00ffff"}, {"offset_x", 50}, {"rows", {"0 . 1"}}});
        const Project project =
            playing(withFile(stillSurvivors(), "tilesets/flat", tileset.dump().c_str()), level);
        QCOMPARE(colorsOf(project), "808080 008000 101010 0000ff");
        QCOMPARE(colorsOf(with(project, "levels/arena/layers/2/visible", "false")),
                 "808080 101010 101010 808080");
    }

    void aTileIsCutPastMarginAndSpacingAndFlippedAsInTiled() {
        content::TileArt art(survivors().assets());
        const content::Image& sheet = art.image("assets/tilesets/ruins.png");
        content::TilesetDef def;
        def.image = "assets/tilesets/ruins.png";
        def.tileWidth = 30;
        def.tileHeight = 20;
        def.margin = 3;
        def.spacing = 2;
        QCOMPARE(art.slicingOf(def).columns, 12);
        const auto pixel = [](const content::Image& image, int x, int y) {
            return image.pixels.substr(static_cast<std::size_t>(y * image.width + x) * 4, 4);
        };
        const content::Image turned =
            art.cut(def, 12 + 9, content::Tile::flipDiagonal | content::Tile::flipX);
        QCOMPARE(turned.width, 20);
        for (const content::Cell own : editor::CellBox{{}, {30, 20}}.cells()) {
            // A quarter turn clockwise takes the top left corner to the top right.
            QVERIFY(pixel(turned, 19 - own.y, own.x) ==
                    pixel(sheet, 3 + 9 * 32 + own.x, 3 + 22 + own.y));
        }
        QCOMPARE(art.cut(def, art.slicingOf(def).count()).width, 0);
    }
};

const Suite<LevelDrawingTest> levelDrawingSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "level_drawing_test.moc"
