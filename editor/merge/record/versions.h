#pragma once

#include "runtime/content/json.h"

#include <array>

namespace playbench::editor {

/// One value as the base and the two sides have it. Null is a value that is not there.
struct Versions {
    const Json* base = nullptr;
    const Json* ours = nullptr;
    const Json* theirs = nullptr;

    std::array<const Json*, 3> all() const { return {base, ours, theirs}; }
    /// A member or an entry of each. That of an unknown base is unknown.
    Versions child(std::string_view step) const;
};

/// Positions in `Versions::all`, and in other arrays with a place for each version.
constexpr std::size_t inBase = 0;
constexpr std::size_t inOurs = 1;
constexpr std::size_t inTheirs = 2;
inline constexpr std::array bothSides = {inOurs, inTheirs};

constexpr std::size_t otherSide(std::size_t side) {
    return inOurs + inTheirs - side;
}

bool areEqual(const Json* left, const Json* right);

/// Whether `side` is `base` but for the ids that its entries have been given.
bool onlyGainedIds(const Json& base, const Json& side);

/// A base that equals nothing that a file can hold, so that any difference is a conflict.
const Json& unknownValue();
/// The same for an object that keeps its fields.
void markAsUnknown(Json& object);
bool isUnknown(const Json* value);
bool holdsUnknown(const Json& value);

} // namespace playbench::editor
