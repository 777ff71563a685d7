#pragma once

#include "editor/balance/batch.h"
#include "editor/balance/statistics.h"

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
Json jsonOf(const Results& results);

/// Joins the shards of each batch into what playing it whole gives. It refuses files of different
/// content or simulations, and a batch with a shard missing or twice.
Result<std::vector<Results>> readResults(const std::vector<std::string>& files);

} // namespace playbench::editor
