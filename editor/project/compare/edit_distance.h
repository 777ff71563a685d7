#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

namespace playbench::editor {

/// What became of one entry of the old sequence.
struct Fate {
    /// Its position in the new one; empty if it was removed.
    std::optional<std::size_t> position;
    /// Whether another account of the change costs about as little.
    bool hasAlternative = false;
};

/// What it costs to turn the old entry at one position into the new entry at another.
using ChangeCost = std::function<double(std::size_t old, std::size_t present)>;

/// The cheapest way from one sequence to another, where to add or remove an entry costs 1. Long
/// sequences are compared near the diagonal only, or by position if their lengths differ widely.
std::vector<Fate> cheapestFates(std::size_t oldCount, std::size_t newCount, const ChangeCost& cost);

} // namespace playbench::editor
