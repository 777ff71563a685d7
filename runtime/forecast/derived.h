#pragma once

#include <string>

/// Numbers that follow from the content, worked out by the simulation's own functions.
namespace playbench::forecast {

/// A number, and in words how it was reached.
struct Derived {
    double value = 0;
    std::string working = {};
};

/// To three or four significant digits, for a working.
std::string brief(double value);

/// "12.5%"
std::string percent(double share);

} // namespace playbench::forecast
