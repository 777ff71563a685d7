#include "editor/cli/batch_options.h"

#include "runtime/base/wording.h"
#include "runtime/script/vocabulary.h"

#include <unistd.h>

#include <iostream>

namespace playbench::editor::cli {

std::vector<Argument> BatchOptions::after(std::vector<Argument> own) {
    using Count = Argument::Count;
    own.insert(
        own.end(),
        {{"--runs", "How many seeds to play (default: " + std::to_string(batch_.runs) + ")",
          Count{&batch_.runs, 1, mostRuns}},
         {"--seed", "The first run's seed; each run adds 1 (default: 1)", &batch_.setup.seed},
         {"--bot", listOf(script::namesOf(bots::skills())) + " (default: " + bot_ + ")", &bot_},
         {"--prefer",
          "What the bot builds towards, such as upgrades/might=3 or tag:fire=0; may be repeated",
          &preferences_},
         {"--mode", "The mode to play (default: the project's)", &batch_.setup.mode},
         {"--character", "Who plays (default: the bot chooses by seed)",
          batch_.setup.characters.data()},
         {"--players", "How many bots play together (default: 1)",
          Count{&players_, 1, limits::players}},
         {"--max-ticks", "A run times out after this many, at 60 a second (default: 216000)",
          Count{&batch_.maxTicks, 1, 1'000'000'000}},
         {"--jobs", "Runs played at once (default: one a core)", Count{&batch_.jobs, 1, 1024}}});
    return own;
}

Result<Batch> BatchOptions::batchFor(const content::Content& all) const {
    const auto skill = bots::findSkill(bot_);
    const auto preferences = skill ? bots::readPreferences(all, preferences_) : skill.error();
    if (!preferences) {
        return preferences.error();
    }
    Batch batch = batch_;
    batch.skill = *skill;
    batch.skill.preferences = *preferences;
    batch.setup.characters.resize(players_, batch_.setup.characters.front());
    return batch;
}

RunCounter::~RunCounter() {
    std::cerr << (finished_ > 0 ? "\r\033[K" : "");
}

Watch RunCounter::watch() {
    if (::isatty(STDERR_FILENO) == 0) {
        return {};
    }
    return {[this](const bots::RunResult& /*run*/) {
        std::cerr << "\r" << ++finished_ << (runs_ > 0 ? " of " + std::to_string(runs_) : "")
                  << " runs";
    }};
}

} // namespace playbench::editor::cli
