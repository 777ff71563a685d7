#include "runtime/sim/api/map/flow_field.h"

#include <cstdlib>

namespace playbench::sim {

namespace {

/// In cells. Farther goals are approached by the field, which bounds the work for a cell.
constexpr int farthestSight = 32;
constexpr int lookAhead = 8;

int stepsBetween(Cell from, Cell to) {
    return std::abs(to.x - from.x) + std::abs(to.y - from.y);
}

} // namespace

void FlowField::reserve(const Walls& walls, std::size_t goals) {
    goals_.reserve(goals);
    goalCells_.reserve(goals);
    marks_.reserve(walls.indexCount());
    reached_.reserve(walls.indexCount());
}

void FlowField::aim(const Walls& walls, std::span<const Vec2> goals) {
    goals_.assign(goals.begin(), goals.end());
    const auto cellOf = [&](Vec2 goal) { return walls.cellOf(goal); };
    if (walls_ != nullptr && std::ranges::equal(goals, goalCells_, {}, cellOf)) {
        return;
    }
    walls_ = &walls;
    marks_.resize(walls.indexCount());
    for (const Cell cell : reached_) {
        markOf(cell) = {};
    }
    reached_.clear();
    goalCells_.clear();
    spread_ = 0;
    for (const Vec2 goal : goals) {
        if (const Cell cell = cellOf(goal); markOf(cell).distance < 0) {
            markOf(cell) = {0, static_cast<int>(goalCells_.size())};
            reached_.push_back(cell);
        }
        goalCells_.push_back(cellOf(goal));
    }
}

std::optional<Vec2> FlowField::waypointFrom(Vec2 position) {
    const Cell cell = walls_->cellOf(position);
    Mark& mark = markOf(cell);
    if (!mark.waypoint) {
        const auto isConnected = [&](Cell goal) {
            return walls_->regionOf(goal) == walls_->regionOf(cell);
        };
        if (walls_->isSolid(cell) || std::ranges::none_of(goalCells_, isConnected)) {
            return std::nullopt;
        }
        spreadTo(cell);
        mark.waypoint = findWaypoint(cell);
    }
    return *mark.waypoint == goalCells_[mark.goal] ? goals_[mark.goal]
                                                   : walls_->centreOf(*mark.waypoint);
}

void FlowField::spreadTo(Cell cell) {
    while (markOf(cell).distance < 0) {
        const Cell from = reached_[spread_++];
        for (const Cell way : fourWays) {
            if (const Cell next = from + way; !walls_->isSolid(next) && markOf(next).distance < 0) {
                markOf(next) = {markOf(from).distance + 1, markOf(from).goal};
                reached_.push_back(next);
            }
        }
    }
}

/// Of the neighbours that are a step nearer, the one most in line with the goal.
Cell FlowField::nextAfter(Cell cell) {
    const Cell goal = goalCells_[markOf(cell).goal];
    return cell + std::ranges::min(fourWays, {}, [&](Cell way) {
               const Cell rest = goal - (cell + way);
               return std::pair(markOf(cell + way).distance != markOf(cell).distance - 1,
                                rest.x * rest.x + rest.y * rest.y);
           });
}

Cell FlowField::findWaypoint(Cell cell) {
    const Mark& mark = markOf(cell);
    const Cell goal = goalCells_[mark.goal];
    if (mark.distance <= farthestSight && mark.distance == stepsBetween(cell, goal) &&
        isStraight(cell, goal)) {
        return goal;
    }
    Cell waypoint = nextAfter(cell);
    for (int step = 1;
         step < std::min(lookAhead, mark.distance) && isStraight(cell, nextAfter(waypoint));
         ++step) {
        waypoint = nextAfter(waypoint);
    }
    return waypoint;
}

/// Whether the whole of one cell can be pushed to the other without touching a wall.
bool FlowField::isStraight(Cell from, Cell to) const {
    const int across = std::abs(to.x - from.x);
    const int down = std::abs(to.y - from.y);
    const Cell way = {to.x < from.x ? -1 : 1, to.y < from.y ? -1 : 1};
    for (int y = 0; y <= down; ++y) {
        const int first = down == 0 ? 0 : std::max(y - 1, 0) * across / down;
        const int last = down == 0 ? across : (std::min(y + 1, down) * across + down - 1) / down;
        for (int x = first; x <= last; ++x) {
            if (walls_->isSolid(from + Cell{x * way.x, y * way.y})) {
                return false;
            }
        }
    }
    return true;
}

} // namespace playbench::sim
