#include "editor/balance/batch.h"
#include "editor/cli/command.h"
#include "editor/export/playable.h"
#include "editor/project/store/storage.h"
#include "runtime/base/hash.h"
#include "runtime/base/wording.h"
#include "runtime/bundle/bundle.h"

#include <QString>

#include <nlohmann/json.hpp>
#include <unistd.h>

#include <algorithm>
#include <iostream>

namespace playbench::editor::cli {
namespace {

using Runs = std::vector<bots::RunResult>;

const char* nameOf(sim::Outcome outcome) {
    if (outcome == sim::Outcome::Playing) {
        return "timeout";
    }
    return outcome == sim::Outcome::Victory ? "victory" : "defeat";
}

Rate winRate(const Runs& runs) {
    return rateOf(std::ranges::count(runs, sim::Outcome::Victory, &bots::RunResult::outcome),
                  runs.size());
}

Json toJson(const Runs& runs, std::string_view bot) {
    Json list = Json::array();
    for (const bots::RunResult& run : runs) {
        list.push_back({{"seed", run.seed},
                        {"outcome", nameOf(run.outcome)},
                        {"character", run.character},
                        {"wave", run.wave},
                        {"floor", run.floor},
                        {"ticks", run.ticks},
                        {"level", run.level},
                        {"kills", run.kills},
                        {"enemy_ticks", run.enemyTicks},
                        {"skipped_spawns", run.skippedSpawns},
                        {"state_hash", hashText(run.stateHash)}});
    }
    const Rate wins = winRate(runs);
    const Json rate = {{"value", wins.value}, {"low", wins.low}, {"high", wins.high}};
    return {{"bot", bot},
            {"simulation_version", sim::version},
            {"runs", list},
            {"summary", {{"runs", runs.size()}, {"win_rate", rate}}}};
}

std::string toText(const Runs& runs, std::string_view bot) {
    QString text = "  Seed  Outcome  Wave   Ticks  Level   Kills  State hash        Character\n";
    for (const bots::RunResult& run : runs) {
        text += QString::asprintf("%6llu  %-7s  %4d  %6d  %5d  %6d  %s  %s\n",
                                  static_cast<unsigned long long>(run.seed), nameOf(run.outcome),
                                  run.wave, run.ticks, run.level, run.kills,
                                  hashText(run.stateHash).c_str(), run.character.c_str());
    }
    const Rate wins = winRate(runs);
    text += QString::asprintf("The %s bot won %.0f%% of %s (95%% interval: %.0f%% to %.0f%%).",
                              std::string(bot).c_str(), wins.value * 100,
                              countOf(runs.size(), "run").c_str(), wins.low * 100, wins.high * 100);
    return text.toStdString();
}

Result<content::ContentPtr> loadContent(const std::string& path,
                                        std::vector<Diagnostic>& diagnostics,
                                        content::AssetReader& assets) {
    if (std::error_code ignored; std::filesystem::is_regular_file(projectFolder(path), ignored)) {
        const auto bundle = bundle::read(path);
        assets = bundle ? content::assetsInMemory(bundle->entries) : assets;
        return bundle ? content::Content::load(bundle->records) : bundle.error();
    }
    const auto analysis = analyse(path);
    if (!analysis) {
        return analysis.error();
    }
    diagnostics = analysis->diagnostics();
    assets = analysis->project().assets();
    return playableContent(*analysis);
}

class Simulate final : public Command {
public:
    std::string name() const override { return "simulate"; }
    std::string help() const override { return "Play runs with a bot, without a display"; }

    std::vector<Argument> arguments() override {
        using Count = Argument::Count;
        return {
            {"PROJECT", "A project's folder, or a bundle", &source_, true},
            {"--runs", "How many runs to play (default: 1)", Count{&batch_.runs, 1, 1'000'000}},
            {"--seed", "The first run's seed; each run adds 1 (default: 1)", &batch_.setup.seed},
            {"--bot", listOf(script::namesOf(bots::skills())) + " (default: " + bot_ + ")", &bot_},
            {"--mode", "The mode to play (default: the project's)", &batch_.setup.mode},
            {"--character", "Who plays (default: the bot chooses by seed)",
             batch_.setup.characters.data()},
            {"--players", "How many bots play together (default: 1)",
             Count{&players_, 1, limits::players}},
            {"--max-ticks", "A run times out after this many, at 60 a second (default: 216000)",
             Count{&batch_.maxTicks, 1, 1'000'000'000}},
            {"--record", "Write a recording of each run into this folder", &recordings_},
            {"--jobs", "Runs played at once (default: one a core)", Count{&batch_.jobs, 1, 1024}}};
    }

    int run(const Output& output) const override {
        const auto skill = bots::findSkill(bot_);
        Batch batch = batch_;
        batch.recordings = recordings_;
        std::vector<Diagnostic> diagnostics;
        const auto content =
            skill ? loadContent(source_, diagnostics, batch.assets) : skill.error();
        if (!content) {
            return output.fail(content.error(), diagnostics);
        }

        batch.skill = *skill;
        batch.setup.characters.resize(players_, batch_.setup.characters.front());
        const bool showsProgress = ::isatty(STDERR_FILENO) != 0;
        const auto runs = playBatch(*content, batch, [&](int finished) {
            if (showsProgress) {
                std::cerr << "\r" << finished << " of " << batch.runs << " runs"
                          << (finished == batch.runs ? "\r\033[K" : "");
            }
        });
        return runs ? output.succeed(toText(*runs, bot_), toJson(*runs, bot_))
                    : output.fail(runs.error());
    }

private:
    std::string source_;
    std::string recordings_;
    std::string bot_{bots::skills().front().name};
    Batch batch_;
    int players_ = 1;
};

} // namespace

std::unique_ptr<Command> simulateCommand() {
    return std::make_unique<Simulate>();
}

} // namespace playbench::editor::cli
