#include "runtime/player/scene/level.h"
#include "runtime/player/sdl/picture.h"
#include "tests/editor/exchange/tiled/tiled_studio.h"
#include "tests/support/run.h"

#include <QStandardPaths>

#include <random>

namespace playbench::tests {

namespace {

/// The player must draw a map as Tiled's own rasterizer does.
class TiledPictureTest : public QObject {
    Q_OBJECT

    static constexpr int side = 256;

    /// Four tiles of 48 px, each with a colour for every quarter, so that every flip shows.
    static void writeSheet(const Sandbox& sandbox) {
        player::Picture sheet(192, 48);
        sheet.canvas().beginFrame({});
        for (const content::Cell quarter : editor::CellBox{{}, {8, 2}}.cells()) {
            const auto shade = [&](int step) {
                return static_cast<std::uint8_t>(40 + (quarter.x * step + quarter.y * 97) % 210);
            };
            sheet.canvas().fill(
                {static_cast<float>(quarter.x * 24), static_cast<float>(quarter.y * 24), 24, 24},
                {shade(53), shade(131), shade(171)});
        }
        must(sheet.savePng(sandbox.path("sheet.png")));
    }

    /// Nothing in it reaches past its edges, where the two pictures would differ in size.
    static std::string randomMap(unsigned seed) {
        std::mt19937 random(seed);
        const auto pick = [&](const QStringList& words) { return words[random() % words.size()]; };
        const auto between = [&](int least, int most) { return least + random() % (most - least); };
        const auto looks = [&] {
            return pick(
                {"", "opacity='0.5'", "tintcolor='#ff8040'", "opacity='0.8' tintcolor='#40ffff'"});
        };
        QString map = "<map orientation='orthogonal' width='8' height='8' tilewidth='32' "
                      "tileheight='32' backgroundcolor='#000000' renderorder='" +
                      pick({"right-down", "right-up", "left-down", "left-up"});
        map += "'><tileset firstgid='1' name='sheet' tilewidth='48' tileheight='48' "
               "objectalignment='" +
               pick({"unspecified", "topleft", "center", "bottom", "right"});
        map += "'><tileoffset x='6' y='-4'/><image source='sheet.png'/></tileset><layer width='8' "
               "height='8' " +
               looks() + "><data>";
        for (const content::Cell cell : editor::CellBox{{}, {8, 8}}.cells()) {
            const bool isInside = cell.x < 6 && cell.y > 1;
            map += "<tile gid='" +
                   (isInside ? pick({"0", "1", "2", "2147483651", "1610612740"}) : "0") + "'/>";
        }
        map += "</data></layer><group " + looks();
        map += "><objectgroup draworder='" + pick({"topdown", "topdown", "index"}) + "'>";
        for (int object = 0; object < 6; ++object) {
            map += "<object gid='" + pick({"1", "2", "2147483651", "1073741828"});
            for (const char* key : {"x", "y"}) {
                map += QString("' %1='%2").arg(key).arg(between(100, 156));
            }
            map += pick({"", "' width='30' height='60", "' width='64' height='40"});
            map += "' " + pick({"", "", "rotation='90'", "rotation='-30'", "visible='0'"}) + "/>";
        }
        return (map + "</objectgroup></group></map>").toStdString();
    }

    /// How many pixels differ, of those that lie away from an edge in Tiled's picture.
    static int differencesBetween(const content::Image& theirs,
                                  std::span<const std::uint32_t> ours) {
        const auto channel = [&](content::Cell pixel, int which) {
            const auto byte = [&](int at) {
                return static_cast<std::uint8_t>(
                    theirs.pixels[(pixel.y * side + pixel.x) * 4 + at]);
            };
            return byte(which) * byte(3) / 255;
        };
        const std::vector<content::Cell> around = editor::CellBox{{-2, -2}, {3, 3}}.cells();
        int count = 0;
        for (const content::Cell pixel : editor::CellBox{{2, 2}, {side - 2, side - 2}}.cells()) {
            for (int which = 0; which < 3; ++which) {
                const int own = channel(pixel, which);
                const auto isAlike = [&](content::Cell way) {
                    return std::abs(channel(pixel + way, which) - own) < 3;
                };
                const int drawn =
                    static_cast<int>(ours[pixel.y * side + pixel.x] >> (16 - 8 * which) & 0xFFU);
                count += std::abs(drawn - own) > 8 && std::ranges::all_of(around, isAlike) ? 1 : 0;
            }
        }
        return count;
    }

private Q_SLOTS:
    void tilesAndTileObjectsLookAsTheyDoInTiled_data() {
        QTest::addColumn<unsigned>("seed");
        for (unsigned seed = 0; seed < 12; ++seed) {
            QTest::addRow("%u", seed) << seed;
        }
    }

    void tilesAndTileObjectsLookAsTheyDoInTiled() {
        if (QStandardPaths::findExecutable("tmxrasterizer").isEmpty()) {
            QSKIP("Tiled is not installed.");
        }
        QFETCH(const unsigned, seed);
        const Sandbox sandbox;
        writeSheet(sandbox);
        sandbox.write("cave.tmx", randomMap(seed));
        QVERIFY(runTiled(sandbox, "tmxrasterizer", {"--no-smoothing", "cave.tmx", "theirs.png"}));
        const content::Image theirs = must(content::decodeImage(sandbox.read("theirs.png")));
        QCOMPARE(std::pair(theirs.width, theirs.height), std::pair(side, side));

        const auto plan = must(editor::planMapImport(stillSurvivors(), sandbox.path("cave.tmx"),
                                                     "cave", {}, {.folder = sandbox.path()}));
        const Project imported = stillSurvivors().with(plan.changes.patches);
        Run run(playing(imported, valueIn(imported, "levels/cave")));
        player::Picture ours(side, side, [&](const std::string&) -> Result<std::string> {
            return sandbox.read("sheet.png");
        });
        ours.canvas().beginFrame({});
        player::drawLevel(ours.canvas(), run.simulation());
        QCOMPARE(differencesBetween(theirs, ours.pixels()), 0);
    }
};

const Suite<TiledPictureTest> tiledPictureSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "tiled_picture_test.moc"
