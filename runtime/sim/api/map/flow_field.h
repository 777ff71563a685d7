#pragma once

#include "runtime/sim/api/map/walls.h"

#include <span>

namespace playbench::sim {

/// The way round walls from every cell to the nearest goal. It spreads only as far as it is asked,
/// and its answers depend on nothing but the walls and the goals' cells, so it is no state.
class FlowField {
public:
    /// The walls must not be empty, and must outlive the field or be followed by `clear`.
    void aim(const Walls& walls, std::span<const Vec2> goals);
    /// Reserves the memory for aiming at so many goals.
    void reserve(const Walls& walls, std::size_t goals);
    void clear() { *this = {}; }

    /// The goal itself if the way to it is straight, and otherwise a spot on the way. Empty if no
    /// goal can be reached.
    std::optional<Vec2> waypointFrom(Vec2 position);

private:
    struct Mark {
        /// Steps to the nearest goal, and which one that is.
        int distance = -1;
        int goal = 0;
        std::optional<Cell> waypoint = {};
    };

    Mark& markOf(Cell cell) { return marks_[walls_->indexOf(cell)]; }
    void spreadTo(Cell cell);
    Cell nextAfter(Cell cell);
    Cell findWaypoint(Cell cell);
    bool isStraight(Cell from, Cell to) const;

    const Walls* walls_ = nullptr;
    std::vector<Vec2> goals_;
    std::vector<Cell> goalCells_;
    std::vector<Mark> marks_;
    /// In the order of their distances. Those from `spread_` on have not spread yet.
    std::vector<Cell> reached_;
    std::size_t spread_ = 0;
};

} // namespace playbench::sim
