#pragma once

#include <cstdint>
#include <string>

/// Numbers that follow from the content, worked out by the simulation's own functions.
namespace playbench::forecast {

/// Whether a figure is exact, or a lower or an upper bound on what play gives.
enum class Bound : std::uint8_t { None, AtLeast, AtMost };

/// A number, and in words how it was reached.
struct Derived {
    double value = 0;
    std::string working = {};
    Bound bound = Bound::None;
};

/// A figure's text with the sign of its bound: "12", "12+" or "≤12".
std::string marked(const std::string& figure, Bound bound);

} // namespace playbench::forecast
