#pragma once

#include "runtime/bots/tally.h"

#include <span>

namespace playbench::editor {

/// A figure with its 95% interval, which is infinite if there are too few runs to tell.
struct Estimate {
    double value = 0;
    double low = 0;
    double high = 1;

    bool covers(double figure) const { return low <= figure && figure <= high; }
    bool liesWithin(double least, double most) const { return least <= low && high <= most; }
};

/// Fewer runs than this can all fall one way by luck more often than one time in twenty.
constexpr std::size_t fewestToTell = 6;

/// Wilson's interval.
Estimate rateOf(std::size_t hits, std::size_t trials);
/// Student's interval. A few values that happen to agree leave it infinite.
Estimate meanOf(std::span<const double> values);
/// Of a rate over pairs, of which `gains` went from miss to hit and `losses` the other way. It is
/// Agresti and Min's interval, which holds also when few pairs differ.
Estimate changeOfRate(std::size_t gains, std::size_t losses, std::size_t pairs);

/// An outcome that every run has.
struct Metric {
    std::string_view name;
    std::string_view title;
    double (*of)(const bots::RunResult&);
    bool isRate = false;

    Estimate over(std::span<const bots::RunResult> runs) const;
    /// "41%" or "12.5"
    std::string text(double value) const;
    /// "41% (36% to 46%)"
    std::string text(const Estimate& estimate) const;
};

/// The first is the win rate.
const std::vector<Metric>& metrics();

struct MetricValue {
    const Metric* metric = nullptr;
    double value = 0;
};

/// "win_rate=0.4", "win_rate=40%" or "wave=12".
Result<MetricValue> readMetricValue(const std::string& text);

} // namespace playbench::editor
