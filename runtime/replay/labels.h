#pragma once

#include "runtime/sim/api/questions/inspection.h"

/// What the inspector calls the simulation's enumerators.

namespace playbench::replay {

const char* labelOf(sim::Activity value);
const char* labelOf(sim::DirectorPhase value);
const char* labelOf(sim::PickupKind value);
const char* labelOf(sim::Team value);
const char* labelOf(sim::WavePhase value);

} // namespace playbench::replay
