// Plays the pinned bot runs of a bundle, and prints the name, the trace and the state hash of each.
// It links only the runtime, so that other compilers build it quickly.

#include "runtime/base/hash.h"
#include "runtime/bots/bot_run.h"
#include "runtime/bundle/bundle.h"

#include <iostream>

namespace {

using namespace playbench;

struct PinnedRun {
    std::string name;
    sim::RunSetup setup;
    bots::Skill skill;
};

/// Every mode with every bot, on three seeds. The second has two players where the mode allows it,
/// and in the third the players cannot be hurt, so that even a poor bot sees the late game.
std::vector<PinnedRun> pinnedRuns(const content::Content& all) {
    std::vector<PinnedRun> runs;
    for (const auto mode : all.all<content::ModeDef>()) {
        for (const bots::Skill& skill : bots::skills()) {
            for (const std::uint64_t seed : {1, 2, 3}) {
                sim::RunSetup setup{
                    .seed = seed, .mode = all.idOf(mode), .isInvulnerable = seed == 3};
                setup.characters.resize(seed == 2 ? std::min(2, all[mode].player.mostPlayers) : 1);
                std::string name = setup.mode;
                name.append("/").append(skill.name).append("/").append(std::to_string(seed));
                runs.push_back({name, setup, skill});
            }
        }
    }
    return runs;
}

Status play(const char* file, bool onlyTheFirst) {
    constexpr int mostTicks = 20'000;
    const auto read = bundle::read(file);
    const auto all = read ? content::Content::load(read->records) : read.error();
    if (!all) {
        return all.error();
    }
    for (const PinnedRun& pinned : pinnedRuns(**all)) {
        const auto run = bots::traceRun(*all, pinned.setup, pinned.skill, mostTicks);
        if (!run) {
            return run.error();
        }
        std::cout << pinned.name << ' ' << hashText(run->trace) << ' '
                  << hashText(run->result.stateHash) << '\n';
        if (onlyTheFirst) {
            break;
        }
    }
    return Done{};
}

} // namespace

int main(int argc, char** argv) try {
    const bool onlyTheFirst = argc == 3 && std::string_view(argv[2]) == "--first";
    const Status played = argc == 2 || onlyTheFirst ? play(argv[1], onlyTheFirst)
                                                    : Error{"Usage: pinned_run BUNDLE [--first]"};
    if (!played) {
        std::cout << played.error().message << '\n';
    }
    return played ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
