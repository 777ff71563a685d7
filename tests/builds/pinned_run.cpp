// Prints the state hash of one bot run on a bundle. It links only the runtime, so that other
// compilers build it quickly.
#include "runtime/base/hash.h"
#include "runtime/bots/bot_run.h"
#include "runtime/bundle/bundle.h"

#include <iostream>

int main(int argc, char** argv) try {
    using namespace playbench;
    constexpr int mostTicks = 20'000;
    const auto read = argc == 2 ? bundle::read(argv[1]) : Error{"Usage: pinned_run BUNDLE"};
    const auto all = read ? content::Content::load(read->records) : read.error();
    const auto run =
        all ? bots::playRun(*all, {.seed = 1}, bots::skills().front(), mostTicks) : all.error();
    std::cout << (run ? hashText(run->stateHash) : run.error().message) << '\n';
    return run ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
