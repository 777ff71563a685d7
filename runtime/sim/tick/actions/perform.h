#pragma once

#include "runtime/sim/core/triggers.h"

namespace playbench::sim {

/// Carries out actions in order. One whose subject is missing, or cannot have what it gives, does
/// nothing.
void perform(World& world, const script::Actions& actions, const ScriptArguments& arguments);

} // namespace playbench::sim
