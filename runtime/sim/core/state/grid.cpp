#include "runtime/sim/core/state/grid.h"

#include <bit>
#include <numeric>

namespace playbench::sim {

PLAYBENCH_WIDE void Grid::findCells(const Columns& actors) {
    const int count = actors.size();
    const int side = side_;
#pragma omp simd
    for (Row row = 0; row < count; ++row) {
        cells_[row] =
            (cellOf(actors.y[row]) & (side - 1)) * side + (cellOf(actors.x[row]) & (side - 1));
    }
    // Positive floats are in the order of their bits, and only a maximum of integers vectorises.
    int largest = 0;
#pragma omp simd reduction(max : largest)
    for (Row row = 0; row < count; ++row) {
        const int bits = std::bit_cast<int>(actors.radius[row]);
        largest = bits > largest ? bits : largest;
    }
    largestRadius_ = std::bit_cast<float>(largest);
}

void Grid::reserve(std::size_t actors) {
    starts_.reserve(4 * actors);
    cells_.reserve(actors);
    entries_.reserve(actors);
}

void Grid::update(const Columns& actors) {
    if (valid_) {
        return;
    }
    valid_ = true;
    const int count = actors.size();
    side_ = 4;
    while (side_ * side_ < count) {
        side_ *= 2;
    }

    // A counting sort: count each cell, sum to where each cell ends, then fill backwards.
    starts_.assign(static_cast<std::size_t>(side_) * side_ + 1, 0);
    cells_.resize(count);
    entries_.resize(count);
    findCells(actors);
    for (const int cell : cells_) {
        ++starts_[cell];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (Row row = count - 1; row >= 0; --row) {
        entries_[--starts_[cells_[row]]] = {actors.position(row), actors.radius[row], row};
    }
}

} // namespace playbench::sim
