#include "editor/checks/analysis.h"
#include "editor/project/store/storage.h"
#include "runtime/base/files.h"
#include "tests/support/levels.h"
#include "tests/support/suite.h"

#include <QDirIterator>
#include <QProcess>
#include <QStandardPaths>

namespace playbench::tests {

namespace {

QString outside(const QString& name) {
    return QString::fromStdString(outsideFiles()) + "/" + name;
}

Json jsonAt(const std::filesystem::path& file) {
    return Json::parse(must(readFile(file)));
}

/// What Tiled itself draws for one layer.
content::Image rasterised(const Sandbox& sandbox, const QString& map, const std::string& layer) {
    const std::filesystem::path picture = sandbox.path("picture.png");
    std::filesystem::remove(picture);
    QProcess tiled;
    tiled.start("tmxrasterizer", {"--show-layer", QString::fromStdString(layer), "--scale", "0.5",
                                  "--no-smoothing", map, QString::fromStdString(picture)});
    tiled.waitForFinished();
    const auto bytes = readFile(picture);
    return bytes ? must(content::decodeImage(*bytes)) : content::Image();
}

using Spots = std::multiset<std::tuple<int, int, int, std::uint32_t, int>>;

/// Each tile's pixel, number, flips and opacity in percent.
Spots spotsOf(const editor::Level& level, const std::string& name) {
    Spots spots;
    for (const editor::Layer& layer : level.layers) {
        for (const content::Cell cell : layer.name.starts_with(name) && layer.isVisible
                                            ? level.bounds().cells()
                                            : std::vector<content::Cell>()) {
            if (const content::Tile tile = layer.tiles.at(cell)) {
                const Vec2 corner = level.cornerOf(cell) + layer.offset;
                spots.emplace(corner.x, corner.y, tile.index(), tile.flips(),
                              std::lround(layer.opacity * 100));
            }
        }
    }
    return spots;
}

Spots spotsOf(const Json& layer) {
    Spots spots;
    for (const Json& tile : layer[layer["__type"] == "Tiles" ? "gridTiles" : "autoLayerTiles"]) {
        const int flips = tile["f"];
        spots.emplace(int(tile["px"][0]) + int(layer["__pxTotalOffsetX"]),
                      int(tile["px"][1]) + int(layer["__pxTotalOffsetY"]), tile["t"],
                      (flips % 2 == 1 ? content::Tile::flipX : 0) |
                          (flips > 1 ? content::Tile::flipY : 0),
                      std::lround(double(tile["a"]) * 100));
    }
    return spots;
}

void compareLayer(const editor::Level& level, const Json& source) {
    const editor::Layer& layer = *std::ranges::find(
        level.layers, source["__identifier"].get<std::string>(), &editor::Layer::name);
    for (int index = 0; index < std::ssize(source["intGridCsv"]); ++index) {
        QCOMPARE(std::max(0, layer.tiles.at({index % level.size.x, index / level.size.x}).index()),
                 int(source["intGridCsv"][index]));
    }
    if (const Spots spots = spotsOf(source); !spots.empty()) {
        QVERIFY(spotsOf(level, layer.name) == spots);
    }
    QCOMPARE(layer.entities.size(), source["entityInstances"].size());
    for (std::size_t index = 0; index < layer.entities.size(); ++index) {
        const Json& entity = source["entityInstances"][index];
        const sim::Area& area = layer.entities[index].area;
        QCOMPARE(area.toLevel({area.size.x * float(entity["__pivot"][0]),
                               area.size.y * float(entity["__pivot"][1])}),
                 (Vec2{entity["px"][0], entity["px"][1]}));
        for (const Json& field : entity["fieldInstances"]) {
            QCOMPARE(layer.entities[index]
                         .value->at("properties")
                         .at(field["__identifier"].get<std::string>()),
                     field["__value"]);
        }
    }
}

class RealMapsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() {
        if (!std::filesystem::exists(outsideFiles() / "tiled")) {
            QSKIP("Other people's maps are not here.");
        }
    }

    void aTiledMapLooksTheSameInTiledAfterTheRoundTrip_data() {
        QTest::addColumn<QString>("map");
        for (QDirIterator files(outside("tiled"), {"*.tmx", "map.json"}, QDir::Files,
                                QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString file = files.next();
            QTest::newRow(qPrintable(file.section('/', -2))) << file;
        }
    }

    void aTiledMapLooksTheSameInTiledAfterTheRoundTrip() {
        QFETCH(const QString, map);
        const Sandbox sandbox;
        const QString id = QFileInfo(map).baseName();
        QCOMPARE(runProgram(sandbox, "playbench", {"import", "project", map}).errors, "");
        QCOMPARE(runProgram(sandbox, "playbench", {"validate", "project"}).status, 0);
        QCOMPARE(runProgram(sandbox, "playbench",
                            {"extract", "project", "levels/" + id, "-o", id + ".tmj"})
                     .errors,
                 "");
        for (const editor::Layer& layer :
             levelIn(must(editor::loadProject(sandbox.path())), id.toStdString()).layers) {
            if (layer.hasCells()) {
                const content::Image theirs = rasterised(sandbox, map, layer.name);
                const content::Image ours = rasterised(
                    sandbox, QString::fromStdString(sandbox.path(id.toStdString() + ".tmj")),
                    layer.name);
                QVERIFY(theirs.pixels.find_first_not_of('\0') != std::string::npos);
                QCOMPARE(ours.width, theirs.width);
                QVERIFY(ours.pixels == theirs.pixels);
            }
        }
        PLAYBENCH_CONTAINS(
            runProgram(sandbox, "playbench", {"import", "project", id + ".tmj"}).output,
            "1 unchanged");
    }

    void aMissingImageIsADiagnostic() {
        const Sandbox sandbox;
        const Finished result = runProgram(
            sandbox, "playbench",
            {"import", "project", outside("tiled/pytiled_parser/layer_tests/b64_zstd/map.json")});
        QCOMPARE(result.status, 0);
        PLAYBENCH_CONTAINS(result.output, "[missing-asset]");
    }

    void everyLdtkLevelArrivesWhole() {
        for (const auto& [name, count] : {std::pair<std::string, int>{"Typical_TopDown_example", 3},
                                          {"multiWorldsTest", 13},
                                          {"SeparateLevelFiles", 3}}) {
            const Sandbox sandbox;
            const std::filesystem::path file = outsideFiles() / "ldtk" / (name + ".ldtk");
            PLAYBENCH_CONTAINS(runProgram(sandbox, "playbench",
                                          {"import", "project", QString::fromStdString(file)})
                                   .output,
                               std::to_string(count) + " levels created");
            const Project project = must(editor::loadProject(sandbox.path()));
            QCOMPARE(editor::Analysis(project).count(editor::Severity::Error), 0);
            const Json source = jsonAt(file);
            Json levels = source["levels"];
            for (const Json& world : source["worlds"]) {
                levels.insert(levels.end(), world["levels"].begin(), world["levels"].end());
            }
            for (const Json& listed : levels) {
                const Json level =
                    listed["externalRelPath"].is_null()
                        ? listed
                        : jsonAt(file.parent_path() / listed["externalRelPath"].get<std::string>());
                for (const Json& layer : level["layerInstances"]) {
                    compareLayer(
                        levelIn(project, name + "_" + level["identifier"].get<std::string>()),
                        layer);
                }
            }
        }
    }
};

const Suite<RealMapsTest> realMapsSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "real_maps_test.moc"
