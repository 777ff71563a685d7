#include "editor/checks/assets/flaws.h"
#include "editor/project/text/record_text.h"
#include "runtime/base/files.h"
#include "runtime/player/sdl/speaker.h"
#include "tests/runtime/content/aseprite_files.h"
#include "tests/support/suite.h"

#include <SDL_ttf.h>

namespace playbench::tests {
namespace {

class AssetsTest : public QObject {
    Q_OBJECT

    static constexpr auto page = "<html><body>This download has expired.</body></html>\n";

    /// What validation says of a file that a field of that kind names.
    static std::string said(const std::string& kind, const std::string& bytes) {
        const editor::RecordPtr record =
            kind == "image"
                ? editor::readRecord({"tilesets", "t"}, R"({"name": "T", "image": "assets/a.bin"})")
            : kind == "font"
                ? editor::readRecord({"languages", "fr"},
                                     R"({"name": "F", "font": "assets/a.bin"})")
                : editor::readRecord(
                      {"sounds", "s"},
                      R"({"name": "S", "source": {"kind": "file", "path": "assets/a.bin"}})");
        const editor::Analysis analysis(
            Project({record}, {}, content::assetsInMemory({{"assets/a.bin", bytes}})));
        for (const editor::Diagnostic& one : analysis.diagnostics()) {
            if (one.code.ends_with("-asset")) {
                return (one.severity == editor::Severity::Error ? "error " : "warning ") +
                       one.code + ": " + one.message;
            }
        }
        return "";
    }

    static std::string wav(int encoding, int bits, int channels = 1, std::int64_t size = 2400) {
        const int block = channels * bits / 8;
        return "RIFF" + ase::dwords({2448}) + "WAVELIST" + ase::dwords({3}) + ase::zeros(4) +
               "fmt " + ase::dwords({16}) + ase::words({encoding, channels}) +
               ase::dwords({8000, std::int64_t{8000} * block}) + ase::words({block, bits}) +
               "data" + ase::dwords({size}) + std::string(2400, '\1');
    }

    static std::string sweep(const std::string& extension) {
        return must(readFile(PLAYBENCH_SOURCE "/tests/editor/checks/sounds/sweep." + extension));
    }

    static std::string font() {
        return must(readFile("/usr/share/fonts/opentype/inter/Inter-Regular.otf"));
    }

    static bool isUsable(const std::string& kind, const std::string& bytes) {
        const auto flaw = editor::flawInAsset(kind, "a.bin", bytes);
        return !flaw || flaw->isPartial;
    }

private Q_SLOTS:
    void goodFilesPassWhateverTheirName() {
        for (const char* extension : {"ogg", "opus", "flac", "mp3"}) {
            QCOMPARE(said("sound", sweep(extension)), "");
        }
        QCOMPARE(said("sound", "ID3\3" + ase::zeros(5) + "\x20" + ase::zeros(32) + sweep("mp3")),
                 "");
        QCOMPARE(said("sound", sweep("flac") + "TAG" + ase::zeros(125)), "");
        QCOMPARE(said("sound", wav(1, 16, 2, 0xFFFFFFFF)), "");
        QCOMPARE(said("font", font()), "");
        QCOMPARE(said("image", must(survivors().assets()("assets/tilesets/ruins.png"))), "");
        QCOMPARE(said("image", ase::still({}, {ase::layer()})), "");
    }

    void junkIsReportedWithWhatThePlayerDoes() {
        PLAYBENCH_CONTAINS(said("sound", page),
                           "warning unreadable-asset: 'assets/a.bin' cannot be used.");
        PLAYBENCH_CONTAINS(said("sound", page), "It looks like a web page. The sound is silent.");
        PLAYBENCH_CONTAINS(said("font", page), "The built-in font is used.");
        PLAYBENCH_CONTAINS(said("image", page), "error invalid-asset");
        PLAYBENCH_CONTAINS(said("sound", ase::dwords({0}) + "ftypM4A "), "an MP4 or M4A file");
        PLAYBENCH_CONTAINS(said("image", "RIFF" + ase::dwords({4}) + "WEBPVP8 "), "a WebP image");
    }

    void emptyFilesAndLfsPointersAreNamed() {
        for (const char* kind : {"image", "sound", "font"}) {
            PLAYBENCH_CONTAINS(said(kind, ""), "It is empty.");
            PLAYBENCH_CONTAINS(said(kind, "version https://git-lfs.github.com/spec/v1\nsize 9\n"),
                               "git lfs pull");
        }
    }

    void halfAFileIsReported() {
        const auto half = [](const std::string& bytes) {
            return bytes.substr(0, bytes.size() / 2);
        };
        for (const std::string& sound :
             {wav(1, 16), sweep("ogg"), sweep("opus"), sweep("flac"), sweep("mp3")}) {
            PLAYBENCH_CONTAINS(said("sound", half(sound)), "cut short");
        }
        PLAYBENCH_CONTAINS(said("font", half(font())), "cut short");
        PLAYBENCH_CONTAINS(
            said("image", half(must(survivors().assets()("assets/tilesets/ruins.png")))),
            "cut short");
    }

    void aPngWithOneWrongBitIsReported() {
        const std::string whole = must(survivors().assets()("assets/tilesets/ruins.png"));
        const std::size_t pixels = whole.find("IDAT") + 4;
        for (std::size_t at = pixels; at < whole.rfind("IEND") - 4; at += whole.size() / 40) {
            std::string damaged = whole;
            damaged[at] ^= 16;
            PLAYBENCH_CONTAINS(said("image", damaged), "error invalid-asset");
        }
    }

    void aSoundIsUsableIfThePlayerDecodesIt() {
        const player::Speaker speaker;
        const std::vector<std::string> sounds = {wav(1, 8),
                                                 wav(1, 12),
                                                 wav(1, 16),
                                                 wav(1, 24),
                                                 wav(1, 32),
                                                 wav(3, 32),
                                                 wav(3, 64),
                                                 wav(6, 8),
                                                 wav(7, 8),
                                                 wav(0x55, 16),
                                                 wav(1, 16, 6),
                                                 wav(1, 16, 10),
                                                 wav(1, 16, 1, 0),
                                                 wav(1, 16).substr(0, 900),
                                                 wav(1, 16).substr(0, 30),
                                                 sweep("ogg"),
                                                 sweep("opus"),
                                                 sweep("flac"),
                                                 sweep("mp3"),
                                                 sweep("ogg").substr(0, 200),
                                                 sweep("opus").substr(0, 200),
                                                 sweep("flac").substr(0, 60),
                                                 sweep("mp3").substr(0, 100),
                                                 "ID3\3" + ase::zeros(6) + page,
                                                 "ID3\3" + ase::zeros(6) + sweep("flac"),
                                                 page};
        for (std::size_t index = 0; index < sounds.size(); ++index) {
            QVERIFY2(isUsable("sound", sounds[index]) == !speaker.decode(sounds[index]).empty(),
                     qPrintable(QString::number(index)));
        }
    }

    void aFontIsUsableIfThePlayerOpensIt() {
        const std::string whole = font();
        TTF_Init();
        for (std::size_t twentieths = 1; twentieths <= 20; ++twentieths) {
            const std::string part = whole.substr(0, whole.size() * twentieths / 20);
            TTF_Font* opened = TTF_OpenFontRW(
                SDL_RWFromConstMem(part.data(), static_cast<int>(part.size())), 1, 16);
            QCOMPARE(isUsable("font", part), opened != nullptr);
            TTF_CloseFont(opened);
        }
        TTF_Quit();
    }
};

const Suite<AssetsTest> assetsSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "assets_test.moc"
