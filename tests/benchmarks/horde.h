#pragma once

#include "tests/support/projects.h"

namespace playbench::tests {

/// A horde as ordinary content. Chasers of 3 health fill a disc of `radius`, and are replaced when
/// they die or reach the player, who fires two shots a tick in random directions.
Project hordeProject(int enemies, double radius);

} // namespace playbench::tests
