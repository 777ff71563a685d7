#pragma once

#include "runtime/base/maths.h"
#include "runtime/content/definition_traits.h"
#include "runtime/content/definitions.h"

#include <vector>

namespace playbench::sim {

/// The place and shape of a level's entity, in pixels. Without a size or points it is a point.
struct Area {
    Vec2 corner;
    Vec2 size = {};
    /// Degrees, clockwise about the corner.
    float rotation = 0;
    content::Outline outline = content::Outline::Rectangle;
    /// From the corner, for a polygon or a line.
    std::vector<Vec2> points = {};

    static Area of(const content::EntityDef& entity);

    bool hasPoints() const { return content::hasPoints(outline) && !points.empty(); }
    bool isPoint() const { return !hasPoints() && size == Vec2(); }

    /// Between the level's coordinates and the area's own, which start at its corner.
    Vec2 toLevel(Vec2 own) const;
    Vec2 toOwn(Vec2 spot) const;
    /// The least and the greatest of its own coordinates.
    std::pair<Vec2, Vec2> extent() const;
    Vec2 centre() const;
    /// The point of its extent that is nearest to a spot.
    Vec2 nearestTo(Vec2 spot) const;
    /// The same, but of a polygon or a line itself.
    Vec2 closestTo(Vec2 spot) const;

    /// Whether the spot is inside, or within `reach` of the edge.
    bool touches(Vec2 spot, float reach = 0) const;
};

} // namespace playbench::sim
