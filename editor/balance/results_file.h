#pragma once

#include "editor/balance/batch.h"
#include "editor/balance/statistics.h"

#include <iosfwd>

namespace playbench::editor {

/// Results as `simulate --format json` prints them.

constexpr int resultsFormat = 1;

/// "victory", "defeat" or "timeout".
const char* nameOf(sim::Outcome outcome);

/// Whether they have the same bot, settings and seeds, whatever their shards.
bool playTheSame(const Batch& left, const Batch& right);

Json jsonOf(const Estimate& estimate);

/// A sentence, after a space, about the runs that reached a limit of play; empty if none did.
std::string limitWarningOf(std::span<const bots::RunResult> runs);

/// One batch as `simulate` prints it, or several as a list `batches`. It holds only one run's JSON
/// at a time.
void writeResults(std::ostream& out, std::span<const Results> all);

/// Joins the shards of each batch into what playing it whole gives. It refuses files of different
/// content or simulations, and a batch with a shard missing or twice.
Result<std::vector<Results>> readResults(const std::vector<std::string>& files);

} // namespace playbench::editor
