#pragma once

#include "runtime/base/hash.h"
#include "runtime/base/walk.h"

#include <cstdint>
#include <string_view>

namespace playbench {

/// A SplitMix64 sequence. Never draw twice in one expression: C++ leaves the order open.
struct RandomStream {
    std::uint64_t position = 0;
    PLAYBENCH_STATE(position)

    /// Streams of one seed with different names are unrelated.
    static RandomStream derive(std::uint64_t seed, std::string_view name) {
        return {hashBytes(name, seed)};
    }

    std::uint64_t next() {
        position += 0x9E3779B97F4A7C15ULL;
        return mixBits(position);
    }

    /// In [0, 1).
    double unit() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

    double between(double low, double high) { return low + (high - low) * unit(); }

    /// In [0, count).
    int below(int count) { return static_cast<int>(unit() * count); }

    /// Draws nothing when the answer is certain.
    bool chance(double probability) {
        return probability >= 1 || (probability > 0 && unit() < probability);
    }

    /// The position of one of `items`, in proportion to `weightOf`; -1 if no weight is positive.
    template <class Items, class WeightOf>
    int weighted(const Items& items, WeightOf weightOf) {
        double total = 0;
        for (const auto& item : items) {
            total += weightOf(item);
        }
        double remaining = unit() * total;
        int picked = -1;
        for (int index = 0; remaining >= 0 && index < static_cast<int>(items.size()); ++index) {
            const double weight = weightOf(items[index]);
            picked = weight > 0 ? index : picked;
            remaining -= weight;
        }
        return picked;
    }
};

} // namespace playbench
