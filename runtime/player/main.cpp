#include "runtime/base/limits.h"
#include "runtime/bundle/bundle.h"
#include "runtime/content/translation.h"
#include "runtime/player/sdl/window.h"

#include <CLI/CLI.hpp>

#include <iostream>
#include <random>

namespace playbench::player {
namespace {

struct Options {
    std::string bundle;
    std::string screenshot;
    std::string language;
    std::string saveFile;
    std::string recordings;
};

Status play(const Options& options, const sim::RunSetup& setup) {
    auto bundle = bundle::read(options.bundle);
    const auto source = bundle ? content::Content::load(bundle->records) : bundle.error();
    const auto records = source ? bundle::recordsIn(*bundle, options.language) : source.error();
    const auto content = records ? content::Content::load(*records) : records.error();
    if (!content) {
        return content.error();
    }
    const auto assets = content::assetsInMemory(std::move(bundle->entries));
    if (!options.screenshot.empty()) {
        return saveScreenshot(*content, assets, setup, options.screenshot);
    }
    const auto saveFile = options.saveFile.empty() ? usualSaveFile((*source)->project())
                                                   : std::filesystem::path(options.saveFile);
    if (!saveFile) {
        return saveFile.error();
    }
    if (saveFile->empty()) {
        std::cerr << "playbench-player: There is no data folder, so nothing will be saved. Name a "
                     "file with --save.\n";
    }
    return playInWindow(*content, assets, setup, *saveFile,
                        options.recordings.empty() ? usualRecordingsFolder()
                                                   : std::filesystem::path(options.recordings));
}

int run(int argc, char** argv) {
    CLI::App parser("Plays an exported Playbench bundle.", "playbench-player");
    Options options;
    sim::RunSetup setup{.seed = std::random_device()()};
    parser.set_version_flag("--version", "playbench-player " PLAYBENCH_VERSION);
    parser.add_option("BUNDLE", options.bundle, "A bundle from 'playbench export'")->required();
    parser.add_option("--seed", setup.seed, "The run's seed (default: a random one)")
        ->check(CLI::NonNegativeNumber);
    int players = 1;
    parser.add_option("--players", players, "How many share the machine (default: 1)")
        ->check(CLI::Range(1, limits::players));
    parser.add_option("--mode", setup.mode, "The mode to play (default: the project's)");
    parser.add_option("--language", options.language, "The id of one of the bundle's languages");
    parser.add_option("--save", options.saveFile,
                      "The saved game's file; profiles and other modes' saves lie beside it "
                      "(default: in the user's data folder)");
    parser.add_option("--record", options.recordings,
                      "The folder for recordings (default: in the user's data folder)");
    parser.add_option("--screenshot", options.screenshot, "Save a PNG of the first wave, and exit");
    try {
        parser.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return parser.exit(error) == 0 ? 0 : 2;
    }
    setup.characters.resize(players);
    const Status played = play(options, setup);
    if (played) {
        return 0;
    }
    std::cerr << "playbench-player: " << played.error().message << '\n';
    return played.error().fault == Fault::Content ? 1 : 2;
}

} // namespace
} // namespace playbench::player

int main(int argc, char** argv) {
    try {
        return playbench::player::run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "playbench-player: " << error.what() << '\n';
        return 2;
    }
}
