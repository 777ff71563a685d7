#pragma once

#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// Swaps in edited content. The living take on their new stats and weapons, and keep their share
/// of health.
Status editContent(World& world, std::span<const content::ResolvedRecord> changes);

} // namespace playbench::sim
