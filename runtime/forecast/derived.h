#pragma once

#include <cstdint>
#include <string>

/// Numbers that follow from the content, worked out by the simulation's own functions.
namespace playbench::forecast {

/// How play relates to a figure.
enum class Bound : std::uint8_t { None, AtLeast, AtMost };

/// A number, and in words how it was reached.
struct Derived {
    double value = 0;
    std::string working = {};
    Bound bound = Bound::None;
};

/// A figure's text with the sign of its bound: "12", "12+" or "≤12".
std::string marked(const std::string& figure, Bound bound);

/// To three or four significant digits, for a working.
std::string brief(double value);

/// "12.5%"
std::string percent(double share);

} // namespace playbench::forecast
