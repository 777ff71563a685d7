#pragma once

#include "runtime/sim/world.h"

namespace playbench::limits {

constexpr int actionsPerTick = 500'000;
/// Scripts may use half of each of these, so that weapons go on working beside a runaway chain.
constexpr int hitsPerTick = 400'000;
constexpr std::int64_t searchedPerTick = 100'000'000;
constexpr std::size_t makers = 200'000;
/// The weapons, items and the like of all makers together.
constexpr std::size_t makersGrants = 4'000'000;

} // namespace playbench::limits

/// Keeps the time and memory of one tick or command within bounds, whatever the content does.
namespace playbench::sim {

/// Says that something is left out, once in a tick or command.
void noteLimit(World& world);

/// Whether one more attack or area may look for its targets. If not, the limit is noted.
bool hasWorkLeft(World& world);

/// Starts the counts of the next tick or command.
void resetWork(World& world);

} // namespace playbench::sim
