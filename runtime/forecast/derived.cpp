#include "runtime/forecast/derived.h"

namespace playbench::forecast {

std::string marked(const std::string& figure, Bound bound) {
    return (bound == Bound::AtMost ? "≤" : "") + figure + (bound == Bound::AtLeast ? "+" : "");
}

} // namespace playbench::forecast
