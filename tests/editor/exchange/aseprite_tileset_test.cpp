#include "editor/export/export.h"
#include "editor/project/store/storage.h"
#include "runtime/bundle/bundle.h"
#include "runtime/content/tile_art.h"
#include "tests/runtime/content/aseprite_files.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

class AsepriteTilesetTest : public QObject {
    Q_OBJECT

    static std::string pixels() { return ase::bytes({255, 0, 0, 255, 0, 0, 255, 255}); }

    /// Imports the level "cave", whose tileset "sheet" has a red and a blue tile.
    static int importCave(const Sandbox& sandbox) {
        sandbox.write("sheet.aseprite",
                      ase::still({2, 1}, {ase::layer(), ase::cel(pixels(), {.width = 2})}));
        sandbox.write(
            "cave.tmx",
            "<map orientation='orthogonal' width='2' height='1' tilewidth='32' tileheight='32'>"
            "<tileset firstgid='1' name='sheet' tilewidth='1' tileheight='1' tilecount='2' "
            "columns='2'><image source='sheet.aseprite'/></tileset><layer id='1' name='a' "
            "width='2' height='1'><data encoding='csv'>2,1</data></layer></map>");
        return runProgram(sandbox, "playbench", {"import", "project", "cave.tmx"}).status;
    }

    static Json imageOf(const Sandbox& sandbox) {
        return valueIn(must(editor::loadProject(sandbox.path())), "tilesets/sheet/image");
    }

private Q_SLOTS:
    void theFileReachesTheBundleAndIsCutIntoTiles() {
        const Sandbox sandbox;
        QCOMPARE(importCave(sandbox), 0);
        QCOMPARE(imageOf(sandbox), Json("assets/tilesets/sheet.aseprite"));
        const editor::Analysis analysis(must(editor::loadProject(sandbox.path())));
        must(exportBundle(analysis, sandbox.path("game.zip")));
        const bundle::Bundle opened = must(bundle::read(sandbox.path("game.zip")));
        const auto all = must(content::Content::load(opened.records));
        content::TileArt art(content::assetsInMemory(opened.entries));
        QCOMPARE(art.cut((*all)[all->find<content::TilesetDef>("sheet")], 1).pixels,
                 pixels().substr(4));
    }

    void tiledGetsAPngAndTheProjectKeepsItsFile() {
        const Sandbox sandbox;
        QCOMPARE(importCave(sandbox), 0);
        QCOMPARE(runProgram(sandbox, "playbench",
                            {"extract", "project", "levels/cave", "-o", "cave.tmj"})
                     .status,
                 0);
        const std::string picture = sandbox.read(Json::parse(sandbox.read("cave.tmj"))
                                                     .at("tilesets")
                                                     .at(0)
                                                     .at("image")
                                                     .get<std::string>());
        QVERIFY(picture.starts_with("\x89PNG"));
        QCOMPARE(must(content::decodeImage(picture)).pixels, pixels());
        QCOMPARE(runProgram(sandbox, "playbench", {"import", "project", "cave.tmj"}).status, 0);
        QCOMPARE(imageOf(sandbox), Json("assets/tilesets/sheet.aseprite"));
    }
};

const Suite<AsepriteTilesetTest> asepriteTilesetSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "aseprite_tileset_test.moc"
