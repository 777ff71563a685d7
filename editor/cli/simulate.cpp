#include "editor/balance/batch.h"
#include "editor/balance/results_file.h"
#include "editor/cli/batch_options.h"
#include "editor/cli/command.h"
#include "editor/export/playable.h"
#include "editor/project/store/storage.h"
#include "runtime/base/hash.h"
#include "runtime/base/wording.h"
#include "runtime/bundle/bundle.h"

#include <QString>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <iostream>

namespace playbench::editor::cli {
namespace {

Result<Shard> readShard(const std::string& text) {
    const QStringList parts = QString::fromStdString(text).split('/');
    const Shard shard = {parts.value(0).toInt(), parts.value(1).toInt()};
    if (parts.size() != 2 || shard.index < 1 || shard.index > shard.count ||
        shard.count > mostRuns) {
        return Error{"--shard must be I/N with I from 1 to N, such as 2/8, not " + inQuotes(text) +
                         ".",
                     Fault::Usage};
    }
    return shard;
}

std::string toText(const std::vector<bots::RunResult>& runs, std::string_view bot) {
    QString text = "  Seed  Outcome  Wave   Ticks  Level   Kills  State hash        Character\n";
    for (const bots::RunResult& run : runs) {
        text += QString::asprintf("%6llu  %-7s  %4d  %6d  %5d  %6d  %s  %s\n",
                                  static_cast<unsigned long long>(run.seed), nameOf(run.outcome),
                                  run.wave, run.ticks, run.level, run.kills,
                                  hashText(run.stateHash).c_str(), run.character.c_str());
    }
    const Estimate wins = metrics().front().over(runs);
    text += QString::asprintf("The %s bot won %.0f%% of %s (95%% interval: %.0f%% to %.0f%%).",
                              std::string(bot).c_str(), wins.value * 100,
                              countOf(runs.size(), "run").c_str(), wins.low * 100, wins.high * 100);
    return text.toStdString() + limitWarningOf(runs);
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
        return options_.after(
            {{"PROJECT", "A project's folder, or a bundle", &source_, true},
             {"--record", "Write a recording of each run into this folder", &recordings_},
             {"--shard", "I/N: play only part I of N of the seeds, for 'report' to join",
              &shard_}});
    }

    int run(const Output& output) const override {
        const auto shard = readShard(shard_);
        std::vector<Diagnostic> diagnostics;
        content::AssetReader assets;
        const auto content = shard ? loadContent(source_, diagnostics, assets) : shard.error();
        if (!content) {
            return output.fail(content.error(), diagnostics);
        }
        auto batch = options_.batchFor(**content);
        if (!batch) {
            return output.fail(batch.error());
        }
        batch->shard = *shard;
        batch->recordings = recordings_;
        batch->assets = assets;
        const auto results = playBatch(*content, *batch, RunCounter(batch->seeds().size()).watch());
        if (results && output.format() == "json") {
            writeResults(std::cout, {&*results, 1});
            return 0;
        }
        return results ? output.succeed(toText(results->runs, batch->skill.name), {})
                       : output.fail(results.error());
    }

private:
    std::string source_;
    std::string recordings_;
    std::string shard_ = "1/1";
    BatchOptions options_{1};
};

} // namespace

std::unique_ptr<Command> simulateCommand() {
    return std::make_unique<Simulate>();
}

} // namespace playbench::editor::cli
