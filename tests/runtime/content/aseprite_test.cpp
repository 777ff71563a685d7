#include "runtime/base/files.h"
#include "runtime/content/images/aseprite.h"
#include "tests/runtime/content/aseprite_files.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace playbench::tests::ase {
namespace {

namespace aseprite = content::aseprite;

std::string red() {
    return bytes({255, 0, 0, 255});
}

std::string green() {
    return bytes({0, 255, 0, 255});
}

std::string blue() {
    return bytes({0, 0, 255, 255});
}

/// Each pixel as "rrggbbaa", or "." if it is clear.
std::string shown(const content::Image& image) {
    QByteArrayList pixels;
    for (std::size_t at = 0; at < image.pixels.size(); at += 4) {
        pixels += image.pixels[at + 3] == 0 ? "." : QByteArray(&image.pixels[at], 4).toHex();
    }
    return pixels.join(' ').toStdString();
}

std::string shown(const std::string& data, int frame = 0) {
    return shown(must(aseprite::render(must(aseprite::read(data)), frame)));
}

std::string refusal(const std::string& data) {
    return failureOf(content::decodeImage(data));
}

/// An empty tile, and one of 2 by 2 that is red, green, blue and clear.
std::string cornerTiles(int flags = 6) {
    const std::string pixels = zipped(zeros(16) + red() + green() + blue() + zeros(4));
    return chunk(0x2023, dwords({0, flags, 2}) + words({2, 2, 1}) + zeros(14) + text("Tiles") +
                             ((flags & 1) != 0 ? dwords({7, 0}) : "") +
                             dwords({std::ssize(pixels)}) + pixels);
}

std::string oneTile(std::int64_t tile) {
    return celOfType({}, 3,
                     words({1, 1, 32}) + dwords({0x1FFFFFFF, 0x80000000, 0x40000000, 0x20000000}) +
                         zeros(10) + zipped(dwords({tile})));
}

std::string tag(int first, int last, int direction, int repeat, const std::string& name) {
    return words({first, last}) + bytes({direction}) + words({repeat}) + zeros(6) +
           bytes({1, 2, 3, 0}) + text(name);
}

std::string properties(int count, const std::string& list) {
    return chunk(0x2020, dwords({4, std::ssize(list) + 16, 1, 0, count}) + list);
}

std::string richFile() {
    const std::string slice = chunk(0x2022, dwords({2, 3, 0}) + text("panel") +
                                                dwords({0, -1, 2, 8, 9, 1, 2, 3, 4, 5, -6}) +
                                                dwords({2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}));
    return file(
        {2, 2},
        {{{palette(1, 0, red()), note("sprite"), cornerTiles(), note("tileset"),
           chunk(0x2020, dwords({0})), note("tile"),
           chunk(0x2018, words({2}) + zeros(8) + tag(0, 1, 2, 3, "walk") + tag(2, 9, 3, 0, "jump")),
           note("first"), chunk(0x2020, dwords({2}) + blue()), layer({.type = 2, .name = "Ground"}),
           note("layer"), oneTile(1), chunk(0x2006, zeros(36)), note("cel"), slice, note("slice")},
          250},
         {{celOfType({}, 1, words({0}))}},
         {}});
}

class AsepriteTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void framesEqualWhatAsepriteExported() {
        const std::filesystem::path folder = outsideFiles() / "aseprite";
        if (!std::filesystem::exists(folder)) {
            QSKIP("The outside files are absent.");
        }
        int compared = 0;
        for (const QFileInfo& png : QDir(folder).entryInfoList({"*.png"})) {
            const QStringList parts = png.baseName().split("_0");
            const std::string source =
                must(readFile(folder / (parts[0] + ".aseprite").toStdString()));
            const auto right = must(content::decodeImage(must(readFile(png.filesystemFilePath()))));
            QVERIFY2(shown(source, parts.value(1, "1").toInt() - 1) == shown(right),
                     qPrintable(png.fileName()));
            QCOMPARE(must(content::measureImage(source)).width, right.width);
            ++compared;
        }
        QVERIFY(compared >= 11);
        QVERIFY(!must(aseprite::read(must(readFile(folder / "slice.aseprite")))).slices.empty());
    }

    void aCelIsPlacedAndCutToTheCanvas() {
        const std::string pixels = red() + green() + blue() + red();
        QCOMPARE(shown(still({2, 2},
                             {layer(), cel(pixels, {.x = -1, .y = 1, .width = 2, .height = 2})})),
                 ". . 00ff00ff .");
        QCOMPARE(shown(still({2, 1}, {layer(), celOfType({.x = 1}, 0, words({1, 1}) + blue())})),
                 ". 0000ffff");
    }

    void aLinkedCelRepeatsAnEarlierOne() {
        const std::string data = file(
            {}, {{{layer(), cel(red())}}, {{cel(blue())}}, {{celOfType({}, 1, words({0}))}}, {}});
        QCOMPARE(shown(data, 1) + shown(data, 2) + shown(data, 3), "0000ffffff0000ff.");
        QCOMPARE(shown(must(content::decodeImage(data))), "ff0000ff");
    }

    void greyHasAValueAndAnAlpha() {
        QCOMPARE(shown(still({.depth = 16}, {layer(), cel(bytes({0x40, 0x80}))})), "40404080");
    }

    void theTransparentIndexIsClearExceptInTheBackground() {
        const auto withFlags = [](int flags) {
            return shown(still({.width = 3, .depth = 8, .transparentIndex = 1},
                               {palette(2, 0, red() + green()), layer({flags}),
                                cel(bytes({0, 1, 9}), {.width = 3})}));
        };
        QCOMPARE(withFlags(1), "ff0000ff . .");
        QCOMPARE(withFlags(9), "ff0000ff 00ff00ff .");
    }

    void anOldPaletteCountsOnlyWithoutANewOne() {
        const std::string packets = words({1}) + bytes({1, 1, 63, 0, 32});
        const auto with = [](const std::string& first, const std::string& second) {
            return shown(still({.depth = 8}, {first, second, layer(), cel(bytes({1}))}));
        };
        const std::string unknown = chunk(0x7777, "future");
        QCOMPARE(with(chunk(0x0004, packets), unknown), "3f0020ff");
        QCOMPARE(with(chunk(0x0011, packets), unknown), "ff0082ff");
        QCOMPARE(with(palette(2, 1, blue()), chunk(0x0004, packets)), "0000ffff");
    }

    void aPaletteHoldsUntilAFrameChangesIt() {
        const std::string again = celOfType({}, 1, words({0}));
        const std::string data =
            file({.depth = 8}, {{{palette(2, 0, red() + green()), layer(), cel(bytes({1}))}},
                                {{palette(2, 1, blue()), again}},
                                {{again}}});
        QCOMPARE(shown(data, 0) + shown(data, 1) + shown(data, 2), "00ff00ff0000ffff0000ffff");
    }

    void hiddenLayersGroupsAndReferencesAreLeftOut() {
        QCOMPARE(shown(still({}, {layer(), layer({0}), layer({65}), layer({.flags = 0, .type = 1}),
                                  layer({.type = 1, .depth = 1}), layer({.depth = 2}), cel(red()),
                                  cel(blue(), {1}), cel(blue(), {2}), cel(blue(), {5})})),
                 "ff0000ff");
    }

    void theOpacitiesOfLayerAndCelMultiply() {
        const std::vector chunks = {layer({.opacity = 128}), cel(red(), {.opacity = 128})};
        QCOMPARE(shown(still({}, chunks)), "ff000040");
        QCOMPARE(shown(still({.flags = 0}, chunks)), "ff000080");
    }

    void aGroupHasAnOpacityOnlyIfTheHeaderSaysSo() {
        const std::vector chunks = {layer({.type = 1, .opacity = 128}), layer({.depth = 1}),
                                    layer({.depth = 1}), cel(red(), {1}), cel(blue(), {2})};
        QCOMPARE(shown(still({.flags = 1}, chunks)), "0000ffff");
        QCOMPARE(shown(still({.flags = 3}, chunks)), "0000ff80");
    }

    void aZIndexMovesACelPastOtherLayers() {
        const auto top = [](int ofRed, int ofBlue) {
            return shown(still({}, {layer(), layer(), layer(), cel(red(), {.zIndex = ofRed}),
                                    cel(blue(), {.layer = 2, .zIndex = ofBlue})}));
        };
        QCOMPARE(top(1, 0), "0000ffff");
        QCOMPARE(top(2, 0), "ff0000ff");
        QCOMPARE(top(0, -2), "ff0000ff");
    }

    void eachBlendModeFollowsItsFormula() {
        // The W3C's formulas in real numbers, then addition, subtraction and division.
        const std::vector<std::array<int, 3>> results = {
            {60, 180, 120},  {47, 71, 24},    {213, 209, 146}, {171, 141, 47}, {60, 100, 50},
            {200, 180, 120}, {255, 255, 94},  {21, 35, 0},     {94, 164, 47},  {177, 125, 48},
            {140, 80, 70},   {166, 139, 123}, {28, 178, 103},  {185, 105, 65}, {47, 167, 107},
            {213, 113, 63},  {255, 255, 170}, {140, 0, 0},     {255, 142, 106}};
        for (int mode = 0; mode < std::ssize(results); ++mode) {
            const std::string above = cel(bytes({60, 180, 120, 255}), {1});
            const content::Image image = must(content::decodeImage(still(
                {}, {layer(), layer({.mode = mode}), cel(bytes({200, 100, 50, 255})), above})));
            for (int channel = 0; channel < 3; ++channel) {
                PLAYBENCH_NEAR(static_cast<std::uint8_t>(image.pixels[channel]),
                               results[mode][channel], 1);
            }
            QCOMPARE(shown(still({}, {layer(), layer({.mode = mode}), above})), "3cb478ff");
        }
    }

    void tilesAreFlippedAsTheirBitsSay() {
        const auto tile = [](std::int64_t number) {
            return shown(still({2, 2}, {cornerTiles(), layer({.type = 2}), oneTile(number)}));
        };
        QCOMPARE(tile(0), ". . . .");
        QCOMPARE(tile(5), ". . . .");
        QCOMPARE(tile(1), "ff0000ff 00ff00ff 0000ffff .");
        QCOMPARE(tile(0x80000001), "00ff00ff ff0000ff . 0000ffff");
        QCOMPARE(tile(0x40000001), "0000ffff . ff0000ff 00ff00ff");
        QCOMPARE(tile(0x20000001), "ff0000ff 0000ffff 00ff00ff .");
        // A quarter turn to the right.
        QCOMPARE(tile(0xA0000001), "0000ffff ff0000ff . 00ff00ff");
    }

    void durationsTagsAndSlicesAreRead() {
        const aseprite::File read = must(aseprite::read(richFile()));
        QCOMPARE(read.frames[0].milliseconds, 250);
        QCOMPARE(read.frames[1].milliseconds, 100);
        QCOMPARE(read.frames[1].cels.at(0).linkedFrame, std::optional(0));
        const aseprite::Tag& walk = read.tags.at(0);
        QCOMPARE(std::tuple(walk.name, walk.first, walk.last, walk.direction, walk.repeat),
                 std::tuple(std::string("walk"), 0, 1, aseprite::Tag::Direction::PingPong, 3));
        QCOMPARE(read.tags.at(1).last, 2);
        const aseprite::Slice::Key& key = read.slices.at(0).keys.at(0);
        QVERIFY(key.bounds == aseprite::Rectangle({-1, 2, 8, 9}));
        QVERIFY(key.center == aseprite::Rectangle({1, 2, 3, 4}));
        QVERIFY(key.pivot == aseprite::Point({5, -6}));
        QCOMPARE(read.slices[0].keys.at(1).frame, 2);
    }

    void userDataGoesToWhatCameBeforeIt() {
        const aseprite::File read = must(aseprite::read(richFile()));
        QCOMPARE(read.userData.text, "sprite");
        QCOMPARE(read.tilesets.at(0).userData.text, "tileset");
        QCOMPARE(read.tilesets.at(0).tileUserData.at(1).text, "tile");
        QCOMPARE(read.tags[0].userData.text, "first");
        QVERIFY(read.tags[0].userData.color == aseprite::Pixel({1, 2, 3, 255}));
        QVERIFY(read.tags[1].userData.color == aseprite::Pixel({0, 0, 255, 255}));
        QCOMPARE(read.layers[0].userData.text, "layer");
        QCOMPARE(read.frames[0].cels.at(0).userData.text, "cel");
        QCOMPARE(read.slices[0].userData.text, "slice");
    }

    void userPropertiesKeepTheirTypes() {
        const std::string list = text("on") + words({1}) + bytes({1}) + text("small") + words({2}) +
                                 bytes({-3}) + text("fixed") + words({10}) + dwords({0x18000}) +
                                 text("at") + words({14}) + dwords({4, -5}) + text("mixed") +
                                 words({17}) + dwords({2}) + words({0, 13}) + text("caf\xE9") +
                                 words({18}) + dwords({1}) + text("deep") + words({5, 7});
        QCOMPARE(
            *must(aseprite::read(still({}, {properties(5, list)}))).userData.properties,
            Json::parse(R"({"": {"on": true, "small": -3, "fixed": 1.5, "at": {"x": 4, "y": -5},
                                      "mixed": ["caf\ufffd", {"deep": 7}]}})"));
    }

    void damageIsNamedWithItsPlace() {
        const std::string whole = still({}, {layer({.name = "Sky"}), cel(red())});
        QCOMPARE(refusal(whole.substr(0, whole.size() - 1)), "Frame 1: The file is cut short.");
        std::string flipped = whole;
        flipped.back() ^= 1;
        QCOMPARE(refusal(flipped),
                 "Frame 1: The layer 'Sky' cannot be drawn. Its pixels are damaged.");
        PLAYBENCH_CONTAINS(refusal(still({}, {layer({.mode = 19})})), "unknown blend mode 19");
        PLAYBENCH_CONTAINS(refusal(still({}, {cel(red())})), "a layer that does not exist");
        PLAYBENCH_CONTAINS(refusal(still({}, {layer({.depth = 1})})),
                           "a group that does not exist");
        PLAYBENCH_CONTAINS(refusal(still({}, {layer(), celOfType({}, 1, words({0}))})),
                           "is linked to frame 1, which has none");
        PLAYBENCH_CONTAINS(refusal(still({}, {layer({.type = 2})})), "tileset of the layer");
        const std::string names =
            chunk(0x2008, dwords({1}) + zeros(8) + dwords({7}) + zeros(8) + text("tiles.aseprite"));
        PLAYBENCH_CONTAINS(
            refusal(still({}, {names, cornerTiles(5), layer({.type = 2}), oneTile(1)})),
            "in another file, 'tiles.aseprite'");
    }

    void whatIsPastALimitIsRefusedUnread() {
        PLAYBENCH_CONTAINS(refusal(still({4097, 1}, {})), "limit of 4,096 pixels");
        PLAYBENCH_CONTAINS(
            refusal(still({}, {layer(), cel(red(), {.width = 9000, .height = 9000})})),
            "limit of 64 million pixels");
        std::vector<std::string> chunks;
        for (int index = 0; index < 20; ++index) {
            chunks.push_back(layer());
            chunks.push_back(cel(red(), {.layer = index, .width = 4096, .height = 4096}));
        }
        PLAYBENCH_CONTAINS(refusal(still({4096, 4096}, chunks)), "limit of 300 million pixels");
        PLAYBENCH_CONTAINS(
            refusal(still({}, {chunk(0x2022, dwords({2'000'000, 0, 0}) + text(""))})),
            "limit of 1,000,000");
        std::string nested;
        for (int depth = 0; depth < 70; ++depth) {
            nested += text("").append(words({18})).append(dwords({1}));
        }
        PLAYBENCH_CONTAINS(refusal(still({}, {properties(1, nested)})), "limit of 64");
    }

    void everyCutIsRefusedAndNoChangedByteIsFatal() {
        const std::string whole = richFile();
        for (std::size_t size = 0; size < whole.size(); ++size) {
            QVERIFY(!content::decodeImage(whole.substr(0, size)));
        }
        QRandomGenerator random(1);
        for (int round = 0; round < 2000; ++round) {
            std::string changed = whole;
            const int place = random.bounded(128, static_cast<int>(whole.size()));
            changed[place] = static_cast<char>(random.bounded(256));
            const auto image = content::decodeImage(changed);
            QVERIFY(image ? image->pixels.size() == 16 : !image.error().message.empty());
        }
    }
};

const Suite<AsepriteTest> asepriteSuite(__FILE__);

} // namespace
} // namespace playbench::tests::ase

#include "aseprite_test.moc"
