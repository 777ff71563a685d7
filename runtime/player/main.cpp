#include "runtime/bundle/bundle.h"
#include "runtime/player/window.h"

#include <CLI/CLI.hpp>

#include <iostream>
#include <random>

namespace playbench::player {
namespace {

Status play(const std::string& file, const sim::RunSetup& setup, const std::string& screenshot) {
    auto bundle = bundle::read(file);
    const auto content = bundle ? content::Content::load(bundle->records) : bundle.error();
    if (!content) {
        return content.error();
    }
    const auto assets = content::assetsInMemory(std::move(bundle->entries));
    return screenshot.empty() ? playInWindow(*content, assets, setup)
                              : saveScreenshot(*content, assets, setup, screenshot);
}

int run(int argc, char** argv) {
    CLI::App parser("Plays an exported Playbench bundle.", "playbench-player");
    std::string file;
    std::string screenshot;
    sim::RunSetup setup{.seed = std::random_device()()};
    parser.set_version_flag("--version", "playbench-player " PLAYBENCH_VERSION);
    parser.add_option("BUNDLE", file, "A bundle from 'playbench export'")->required();
    parser.add_option("--seed", setup.seed, "The run's seed (default: a random one)")
        ->check(CLI::NonNegativeNumber);
    parser.add_option("--screenshot", screenshot, "Save a PNG of the first wave, and exit");
    try {
        parser.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return parser.exit(error) == 0 ? 0 : 2;
    }
    const Status played = play(file, setup, screenshot);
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
