#include "runtime/sim/api/map/area.h"
#include "runtime/sim/api/map/walls.h"

#include <cmath>

namespace playbench::sim {

namespace {

/// The corners of its outline in the level, counted in cells.
std::vector<Vec2> outlineInCells(const Area& area, Vec2 cellSize) {
    std::vector<Vec2> points = {{}, {area.size.x, 0}, area.size, {0, area.size.y}};
    if (area.hasPoints()) {
        points = area.points;
    } else if (area.outline == content::Outline::Ellipse) {
        constexpr int corners = 64;
        points.resize(corners);
        for (int corner = 0; corner < corners; ++corner) {
            const Vec2 way = rotated({1, 0}, fullTurn * static_cast<float>(corner) / corners);
            points[corner] = Vec2{area.size.x * (1 + way.x), area.size.y * (1 + way.y)} * 0.5F;
        }
    }
    for (Vec2& point : points) {
        const Vec2 spot = area.toLevel(point);
        point = {spot.x / cellSize.x, spot.y / cellSize.y};
    }
    return points;
}

/// The first cell whose centre is at or past a position, kept near the level.
int firstCellFrom(float position) {
    return static_cast<int>(std::ceil(std::clamp(position, -2.0F, 1e6F) - 0.5F));
}

int cellUnder(float position) {
    return static_cast<int>(std::floor(std::clamp(position, -2.0F, 1e6F)));
}

/// Where the outline crosses the line at `y`, from the left.
std::vector<float> crossingsAt(const std::vector<Vec2>& points, bool isClosed, float y) {
    std::vector<float> crossings;
    Vec2 from = isClosed ? points.back() : points.front();
    for (const Vec2 to : points) {
        if ((from.y > y) != (to.y > y)) {
            // An open line is entered and left at the same spot.
            crossings.insert(crossings.end(), isClosed ? 1 : 2,
                             from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x));
        }
        from = to;
    }
    std::ranges::sort(crossings);
    return crossings;
}

/// Follows the middle of each of `rows` rows. For each stretch inside the outline, `visit` gets the
/// row, the first cell, the one past the last, and whether it was too short to cover a centre.
template <class Visit>
void forEachStretch(const std::vector<Vec2>& points, bool isClosed, int rows, Visit visit) {
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Vec2::y);
    const int endRow = std::min(firstCellFrom(bottom.y), rows);
    for (int row = std::max(firstCellFrom(top.y), 0); row < endRow; ++row) {
        const auto crossings = crossingsAt(points, isClosed, static_cast<float>(row) + 0.5F);
        for (std::size_t at = 0; at + 1 < crossings.size(); at += 2) {
            const int first = firstCellFrom(crossings[at]);
            const int end = firstCellFrom(crossings[at + 1]);
            const int middle = cellUnder((crossings[at] + crossings[at + 1]) / 2);
            first < end ? visit(row, first, end, false) : visit(row, middle, middle + 1, true);
        }
    }
}

} // namespace

void Solids::addArea(const Area& area, Vec2 cellSize) {
    std::vector<Vec2> points = outlineInCells(area, cellSize);
    const bool isClosed = !area.hasPoints() || area.outline == content::Outline::Polygon;
    bool isCrossed = false;
    forEachStretch(points, isClosed, height, [&](int y, int first, int end, bool /*isThin*/) {
        isCrossed = true;
        const auto row = cells.begin() + static_cast<std::ptrdiff_t>(indexOf({0, y}));
        std::fill(row + std::clamp(first, 0, width), row + std::clamp(end, 0, width), 1);
    });
    // What is thin from top to bottom slips between the rows' middles, but not the columns'.
    for (Vec2& point : points) {
        std::swap(point.x, point.y);
    }
    forEachStretch(points, isClosed, width, [&](int x, int y, int /*end*/, bool isThin) {
        isCrossed = true;
        if (isThin && holds({x, y})) {
            set({x, y}, true);
        }
    });
    const Vec2 centre = area.centre();
    const Cell own = {cellUnder(centre.x / cellSize.x), cellUnder(centre.y / cellSize.y)};
    if (!isCrossed && holds(own)) {
        set(own, true);
    }
}

} // namespace playbench::sim
