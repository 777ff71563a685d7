#pragma once

#include "runtime/base/random.h"
#include "runtime/sim/api/map/floor.h"

namespace playbench::sim {

/// Each method opens cells of a solid floor, and returns the start.
Cell carve(Floor& floor, const content::WalkerDef& def, const std::vector<Room>& rooms,
           RandomStream& random);

Cell carve(Floor& floor, const content::BspDef& def, const std::vector<Room>& rooms,
           RandomStream& random);

} // namespace playbench::sim
