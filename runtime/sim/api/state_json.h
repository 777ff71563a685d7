#pragma once

#include "runtime/content/loader.h"

/// A saved game's whole state as JSON. A key is its field's name in snake case, and is left out
/// while the field has its default. Records go by id, and enumerators by name.
namespace playbench::sim {

/// Of health, experience and the like.
constexpr double largestAmount = 1e100;

/// Within the bounds, even if it is no number.
inline double limited(double value, double lowest, double highest) {
    return std::clamp(std::isnan(value) ? 0 : value, lowest, highest);
}

Json stateJson(const SavedState& saved);

/// Tells the loader of anything that does not fit, and then gives null.
std::shared_ptr<const SavedState> stateIn(content::Loader& loader, const Json& json);

} // namespace playbench::sim
