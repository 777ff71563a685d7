#include "runtime/base/maths.h"

#include <algorithm>
#include <limits>

namespace playbench {
namespace {

double wholePower(double base, int exponent) {
    double result = 1;
    for (auto rest = static_cast<unsigned>(std::abs(exponent)); rest > 0; rest >>= 1U) {
        if ((rest & 1U) != 0) {
            result *= base;
        }
        base *= base;
    }
    return exponent < 0 ? 1 / result : result;
}

/// ln x = 2 atanh((x - 1) / (x + 1)), with x first brought near 1 so that the series is short.
double logarithm(double value) {
    int twos = 0;
    double fraction = std::frexp(value, &twos);
    if (fraction < std::numbers::sqrt2 / 2) {
        fraction *= 2;
        --twos;
    }
    const double ratio = (fraction - 1) / (fraction + 1);
    double series = 0;
    for (int odd = 23; odd > 0; odd -= 2) {
        series = series * ratio * ratio + 1.0 / odd;
    }
    return 2 * ratio * series + twos * std::numbers::ln2;
}

double exponential(double value) {
    // Past these bounds the result is zero or infinite anyway, and `twos` still fits an int.
    value = std::clamp(value, -800.0, 800.0);
    const double twos = std::floor(value / std::numbers::ln2 + 0.5);
    const double rest = value - twos * std::numbers::ln2;
    double series = 1;
    for (int term = 16; term > 0; --term) {
        series = 1 + series * rest / term;
    }
    return std::ldexp(series, static_cast<int>(twos));
}

} // namespace

double power(double base, double exponent) {
    const bool whole = exponent == std::floor(exponent);
    if (whole && std::fabs(exponent) <= 1024) {
        return wholePower(base, static_cast<int>(exponent));
    }
    if (!std::isfinite(base) || !std::isfinite(exponent) || (base < 0 && !whole)) {
        return std::numeric_limits<double>::quiet_NaN();
    }
    if (base == 0) {
        return exponent > 0 ? 0 : std::numeric_limits<double>::infinity();
    }
    const bool negative = base < 0 && std::fmod(exponent, 2) != 0;
    const double size = exponential(exponent * logarithm(std::fabs(base)));
    return negative ? -size : size;
}

} // namespace playbench
