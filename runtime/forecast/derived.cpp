#include "runtime/forecast/derived.h"

#include "runtime/base/wording.h"

#include <cmath>

namespace playbench::forecast {

std::string marked(const std::string& figure, Bound bound) {
    return (bound == Bound::AtMost ? "≤" : "") + figure + (bound == Bound::AtLeast ? "+" : "");
}

std::string brief(double value) {
    const double size = std::fabs(value);
    const double steps = size >= 100 ? 1 : (size >= 10 ? 10 : 100);
    return formatNumber(std::round(value * steps) / steps);
}

std::string percent(double share) {
    return formatNumber(std::round(share * 1000) / 10) + "%";
}

} // namespace playbench::forecast
