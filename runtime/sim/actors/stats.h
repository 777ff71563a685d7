#pragma once

#include "runtime/content/engine_stats.h"
#include "runtime/sim/world.h"

namespace playbench::sim {

using content::EngineStat;

/// (base + flat) * (1 + percent) * multipliers, within the stat's own bounds.
double statOf(const World& world, Row row, Ref<content::StatDef> stat);

inline double statOf(const World& world, Row row, EngineStat stat) {
    return statOf(world, row, content::refOf(stat));
}

struct StatContribution {
    Source source;
    content::Operation operation = content::Operation::Flat;
    /// With the source's level counted in.
    double value = 0;
};

struct StatExplanation {
    double base = 0;
    std::vector<StatContribution> contributions;
    double value = 0;
};

/// Where a stat's value comes from.
StatExplanation explainStat(const World& world, Row row, Ref<content::StatDef> stat);

enum class HealthChange : std::uint8_t { KeepAmount, KeepShare };

/// Brings the columns up to date after an actor's holdings or the content have changed.
void refreshStats(World& world, Row row, HealthChange change);

} // namespace playbench::sim
