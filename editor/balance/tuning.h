#pragma once

#include "editor/balance/batch.h"
#include "editor/balance/knob.h"
#include "editor/balance/statistics.h"

namespace playbench::editor {

/// One batch on the project with its knobs at these settings.
struct Sounding {
    std::vector<double> settings;
    std::vector<bots::RunResult> runs;
    /// Whether it was played on fresh seeds, to confirm a search.
    bool confirms = false;
};

struct Experiment {
    Project project;
    std::vector<Knob> knobs;
    Batch batch;
    Watch watch = {};
    std::function<void(const Sounding&)> onSounding = {};
};

/// Even steps of the first knob from bound to bound, all on the same seeds.
Result<std::vector<Sounding>> sweep(const Experiment& experiment, int steps);

struct Tuning {
    enum class Verdict : std::uint8_t { Confirmed, NotConfirmed, OutOfReach };

    Verdict verdict = Verdict::OutOfReach;
    /// The nearest that it found.
    std::vector<double> settings;
    /// On the seeds of the search, and on fresh ones.
    Estimate searched;
    std::optional<Estimate> confirmed = {};
    /// The fresh seeds that were played.
    int confirmingRuns = 0;
};

/// How far from a target the whole interval may reach for it to count as confirmed: 10 points of a
/// rate, or a tenth of any other target.
double toleranceOf(MetricValue target);

/// Finds which way each knob pulls, and then moves all of them together, from their present
/// settings towards their bounds. It tries the result on fresh seeds, until their interval misses
/// the target or lies within its tolerance. After a miss it searches again with twice the runs.
Result<Tuning> tune(const Experiment& experiment, MetricValue target);

std::string conclusionOf(const Tuning& tuning, const Experiment& experiment, MetricValue target);

} // namespace playbench::editor
