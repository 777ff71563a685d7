#include "runtime/sim/actors/grid.h"

#include <numeric>

namespace playbench::sim {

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
    float largest = 0;
    for (Row row = 0; row < count; ++row) {
        cells_[row] = wrapped(cellOf(actors.y[row])) * side_ + wrapped(cellOf(actors.x[row]));
        largest = std::max(largest, actors.radius[row]);
    }
    largestRadius_ = largest;
    for (const int cell : cells_) {
        ++starts_[cell];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (Row row = count - 1; row >= 0; --row) {
        entries_[--starts_[cells_[row]]] = {actors.position(row), actors.radius[row], row};
    }
}

} // namespace playbench::sim
