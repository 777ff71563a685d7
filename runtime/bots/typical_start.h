#pragma once

#include "runtime/sim/api/simulation.h"

namespace playbench::bots {

/// What the default bot has when it reaches the set-up's first wave. It plays the earlier waves
/// with the set-up's seed and character, and cannot be hurt.
Result<sim::HeadStart> typicalStart(const content::ContentPtr& content, const sim::RunSetup& setup);

} // namespace playbench::bots
