#pragma once

#include <algorithm>
#include <cmath>

namespace playbench {

constexpr int ticksPerSecond = 60;
constexpr float secondsPerTick = 1.0F / ticksPerSecond;

/// A duration rounds to the nearest tick, and to at least one.
inline int ticksFor(double seconds) {
    // About 19 days, so that adding a duration to the clock cannot overflow.
    constexpr double longest = 1e8;
    return static_cast<int>(std::clamp(std::floor(seconds * ticksPerSecond + 0.5), 1.0, longest));
}

/// For durations that zero switches off.
inline int ticksOrNone(double seconds) {
    return seconds > 0 ? ticksFor(seconds) : 0;
}

constexpr double secondsFor(int ticks) {
    return static_cast<double>(ticks) / ticksPerSecond;
}

} // namespace playbench
