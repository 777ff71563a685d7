#pragma once

#include "runtime/base/walk.h"
#include "runtime/content/definitions.h"

#include <cstdint>

namespace playbench::sim {

enum class DirectorPhase : std::uint8_t { BuildUp, Peak, Rest };

/// It knows nothing of the world, so the editor can plot it for a made-up player.
struct DirectorState {
    DirectorPhase phase = DirectorPhase::BuildUp;
    /// Ticks in this phase.
    int elapsed = 0;
    /// The shares of health that were lost lately. Whoever deals damage adds to it.
    double stress = 0;
    PLAYBENCH_STATE(phase, elapsed, stress)

    /// By one tick.
    void advance(const content::DirectorDef& def);
    /// What the spawn rate is multiplied by, for a player with this share of health.
    double rate(const content::DirectorDef& def, double healthShare) const;
};

} // namespace playbench::sim
