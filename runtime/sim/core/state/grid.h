#pragma once

#include "runtime/sim/core/state/actors.h"

#include <algorithm>
#include <span>

namespace playbench::sim {

/// A uniform grid over the actors. It wraps around, so its size follows the number of actors and
/// not the size of the level. It is rebuilt when first needed after actors have moved.
class Grid {
public:
    struct Entry {
        Vec2 position;
        float radius = 0;
        Row row = nobody;
    };

    void invalidate() { valid_ = false; }
    void update(const Columns& actors);
    void reserve(std::size_t actors);

    /// Every actor as of the last update, cell by cell.
    std::span<const Entry> entries() const { return entries_; }

    /// Calls `visit` with runs of entries that hold every actor whose body may touch the circle.
    /// It stops early when `visit` returns false.
    template <class Visit>
    [[gnu::always_inline]] void forEachRunNear(Vec2 centre, float radius, Visit visit) const {
        const float reach = radius + largestRadius_;
        const int left = cellOf(centre.x - reach);
        const int top = cellOf(centre.y - reach);
        const int columns = std::min(cellOf(centre.x + reach) - left + 1, side_);
        const int lines = std::min(cellOf(centre.y + reach) - top + 1, side_);
        const int first = wrapped(left);
        const int beforeEdge = std::min(columns, side_ - first);
        for (int line = 0; line < lines; ++line) {
            const int start = wrapped(top + line) * side_;
            if (!visit(run(start + first, beforeEdge)) ||
                (beforeEdge < columns && !visit(run(start, columns - beforeEdge)))) {
                return;
            }
        }
    }

private:
    static constexpr float cellSize = 64;

    /// Positions are never negative; a search that reaches past the edge starts at cell 0.
    static int cellOf(float coordinate) {
        coordinate = coordinate > 0 ? coordinate : 0;
        return static_cast<int>((coordinate < 1e9F ? coordinate : 1e9F) / cellSize);
    }
    void findCells(const Columns& actors);
    int wrapped(int cell) const { return cell & (side_ - 1); }
    std::span<const Entry> run(int firstCell, int cells) const {
        return {entries_.begin() + starts_[firstCell],
                entries_.begin() + starts_[firstCell + cells]};
    }

    bool valid_ = false;
    int side_ = 1;
    float largestRadius_ = 0;
    std::vector<int> starts_;
    std::vector<int> cells_;
    std::vector<Entry> entries_;
};

} // namespace playbench::sim
