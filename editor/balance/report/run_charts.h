#pragma once

#include "editor/balance/comparison.h"
#include "editor/balance/report/chart.h"
#include "editor/balance/tuning.h"

namespace playbench::editor {

/// What the lab shows. Every chart names the bot.

/// "average", or "average as warden" and so on, as far as its settings go.
std::string labelOf(const Batch& batch);

/// For each wave from the first: the share of runs that were not lost by its end.
std::vector<double> survivalOf(const std::vector<bots::RunResult>& runs,
                               int bots::RunResult::* stage = &bots::RunResult::wave);

/// With a character's id, only of that character's runs.
std::vector<Chart> chartsOf(const std::vector<Results>& all, const std::string& character,
                            double width);
std::vector<Chart> chartsOf(const Results& older, const Results& newer, double width);
/// The outcome against each knob, with a line at the target if there is one.
std::vector<Chart> chartsOf(const std::vector<Knob>& knobs, const Batch& batch,
                            const std::vector<Sounding>& soundings, const Metric& metric,
                            std::optional<double> target, double width);

struct PickRates {
    /// "upgrades/might"
    std::string record;
    /// Runs in which it was offered; of those, in which it was picked; and of those, that were won.
    std::size_t offered = 0;
    std::size_t picked = 0;
    std::size_t won = 0;
};

std::vector<PickRates> pickRatesOf(const std::vector<bots::RunResult>& runs);

} // namespace playbench::editor
