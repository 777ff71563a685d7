#include "runtime/sim/api/map/area.h"

#include <algorithm>

namespace playbench::sim {

namespace {

Vec2 turned(Vec2 vector, float degrees) {
    return degrees == 0 ? vector : rotated(vector, degrees / 360 * fullTurn);
}

Vec2 closestOnSegment(Vec2 spot, Vec2 from, Vec2 to) {
    const Vec2 along = to - from;
    const float share =
        std::clamp(dot(spot - from, along) / (lengthSquared(along) + 1e-9F), 0.0F, 1.0F);
    return from + along * share;
}

bool touchesPoints(const std::vector<Vec2>& points, bool isClosed, Vec2 spot, float reach) {
    bool isInside = false;
    Vec2 from = isClosed ? points.back() : points.front();
    for (const Vec2 to : points) {
        if (length(closestOnSegment(spot, from, to) - spot) <= reach) {
            return true;
        }
        if ((from.y > spot.y) != (to.y > spot.y) &&
            spot.x < from.x + (spot.y - from.y) / (to.y - from.y) * (to.x - from.x)) {
            isInside = !isInside;
        }
        from = to;
    }
    return isClosed && isInside;
}

Vec2 vectorOf(double x, double y) {
    return {static_cast<float>(x), static_cast<float>(y)};
}

} // namespace

Area Area::of(const content::EntityDef& entity) {
    Area area{vectorOf(entity.x, entity.y), vectorOf(entity.width, entity.height),
              static_cast<float>(entity.rotation), entity.outline};
    for (const content::PointDef& point : entity.points) {
        area.points.push_back(vectorOf(point.x, point.y));
    }
    return area;
}

Vec2 Area::toLevel(Vec2 own) const {
    return corner + turned(own, rotation);
}

Vec2 Area::toOwn(Vec2 spot) const {
    return turned(spot - corner, -rotation);
}

std::pair<Vec2, Vec2> Area::extent() const {
    if (!hasPoints()) {
        return {{}, size};
    }
    const auto [left, right] = std::ranges::minmax(points, {}, &Vec2::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Vec2::y);
    return {{left.x, top.y}, {right.x, bottom.y}};
}

Vec2 Area::centre() const {
    const auto [least, greatest] = extent();
    return toLevel((least + greatest) * 0.5F);
}

Vec2 Area::nearestTo(Vec2 spot) const {
    const auto [least, greatest] = extent();
    const Vec2 own = toOwn(spot);
    return toLevel(
        {std::clamp(own.x, least.x, greatest.x), std::clamp(own.y, least.y, greatest.y)});
}

Vec2 Area::closestTo(Vec2 spot) const {
    if (!hasPoints() || touches(spot)) {
        return nearestTo(spot);
    }
    const Vec2 own = toOwn(spot);
    Vec2 best = points.front();
    Vec2 from = outline == content::Outline::Polygon ? points.back() : points.front();
    for (const Vec2 to : points) {
        const Vec2 closest = closestOnSegment(own, from, to);
        best = lengthSquared(closest - own) < lengthSquared(best - own) ? closest : best;
        from = to;
    }
    return toLevel(best);
}

bool Area::touches(Vec2 spot, float reach) const {
    if (hasPoints()) {
        return touchesPoints(points, outline == content::Outline::Polygon, toOwn(spot), reach);
    }
    const Vec2 half = size * 0.5F;
    const Vec2 away = toOwn(spot) - half;
    if (outline == content::Outline::Ellipse) {
        return lengthSquared(
                   {away.x / (half.x + reach + 1e-6F), away.y / (half.y + reach + 1e-6F)}) <= 1;
    }
    return lengthSquared({std::max(0.0F, std::fabs(away.x) - half.x),
                          std::max(0.0F, std::fabs(away.y) - half.y)}) <= reach * reach;
}

} // namespace playbench::sim
