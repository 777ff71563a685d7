#pragma once

#include "editor/balance/batch.h"
#include "editor/balance/statistics.h"

namespace playbench::editor {

struct Change {
    enum class Verdict : std::uint8_t { Same, Noise, Higher, Lower };

    const Metric* metric = nullptr;
    double before = 0;
    double after = 0;
    /// After less before, seed by seed.
    Estimate difference;
    Verdict verdict = Verdict::Same;
    /// The seeds on which it is not the same.
    std::size_t differing = 0;
};

struct Comparison {
    /// The seeds that both have played.
    std::size_t pairs = 0;
    /// One for each metric.
    std::vector<Change> changes;
};

Comparison compareRuns(const Results& older, const Results& newer);

/// "same", "noise", "higher" or "lower".
const char* nameOf(Change::Verdict verdict);
/// A sentence that says what moved beyond noise.
std::string conclusionOf(const Comparison& comparison);
/// Headings, and a row for each outcome that is not 0 in both.
std::vector<std::vector<std::string>> rowsOf(const Comparison& comparison);

} // namespace playbench::editor
