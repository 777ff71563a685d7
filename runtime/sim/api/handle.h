#pragma once

#include "runtime/base/walk.h"

#include <compare>
#include <cstdint>

namespace playbench::sim {

/// Names one actor for as long as it exists, and nothing afterwards.
struct Handle {
    int index = -1;
    std::uint32_t generation = 0;
    PLAYBENCH_STATE(index, generation)

    friend auto operator<=>(Handle, Handle) = default;
};

/// An actor's position in the arrays. It holds until the dead are removed at the end of a tick;
/// what lasts longer keeps a Handle.
using Row = int;
constexpr Row nobody = -1;

} // namespace playbench::sim
