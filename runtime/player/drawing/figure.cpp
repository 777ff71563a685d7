#include "runtime/player/drawing/figure.h"

#include <algorithm>

namespace playbench::player {
namespace {

using content::Shape;
using Polygon = std::vector<Vec2>;

/// Corners at alternating distances from the centre.
Polygon regular(int corners, float outer, float inner, float firstTurn) {
    Polygon polygon;
    for (int corner = 0; corner < corners; ++corner) {
        const float turns = firstTurn + static_cast<float>(corner) / static_cast<float>(corners);
        polygon.push_back(directionOfTurns(turns) * (corner % 2 == 0 ? outer : inner));
    }
    return polygon;
}

/// About as large as the unit circle. Empty for the round shapes.
Polygon polygonOf(Shape shape) {
    constexpr float arm = 0.38F;
    switch (shape) {
    case Shape::Square:
        return regular(4, 1.22F, 1.22F, 0.125F);
    case Shape::Triangle:
        return {{1.25F, 0}, {-0.85F, 0.95F}, {-0.5F, 0}, {-0.85F, -0.95F}};
    case Shape::Diamond:
        return regular(4, 0.95F, 1.2F, 0);
    case Shape::Pentagon:
        return regular(5, 1.12F, 1.12F, -0.25F);
    case Shape::Hexagon:
        return regular(6, 1.08F, 1.08F, 0);
    case Shape::Star:
        return regular(10, 1.22F, 0.62F, -0.25F);
    case Shape::Cross:
        return {{-arm, -1}, {arm, -1}, {arm, -arm}, {1, -arm}, {1, arm},   {arm, arm},
                {arm, 1},   {-arm, 1}, {-arm, arm}, {-1, arm}, {-1, -arm}, {-arm, -arm}};
    case Shape::Bolt:
        return {{0.4F, -1.15F}, {0.2F, -0.25F}, {0.8F, -0.25F},
                {-0.4F, 1.15F}, {-0.2F, 0.25F}, {-0.8F, 0.25F}};
    case Shape::Circle:
    case Shape::Ring:
        break;
    }
    return {};
}

/// Negative inside.
float distanceTo(const Polygon& polygon, Vec2 point) {
    float nearest = 1e9F;
    bool isInside = false;
    Vec2 from = polygon.back();
    for (const Vec2 to : polygon) {
        const Vec2 edge = to - from;
        const float along = std::clamp(dot(point - from, edge) / lengthSquared(edge), 0.0F, 1.0F);
        nearest = std::min(nearest, lengthSquared(point - from - edge * along));
        if ((from.y > point.y) != (to.y > point.y) &&
            point.x < from.x + edge.x * (point.y - from.y) / edge.y) {
            isInside = !isInside;
        }
        from = to;
    }
    return isInside ? -std::sqrt(nearest) : std::sqrt(nearest);
}

/// How much of a pixel lies inside an edge that is `distance` pixels from its centre.
float coverage(float distance) {
    return std::clamp(0.5F - distance, 0.0F, 1.0F);
}

/// `height` runs from -1 at the top of the figure to 1 at its bottom.
Rgba shade(const Figure& figure, float distance, float height) {
    const Rgba color = figure.color;
    const float rim = std::clamp(figure.radius * 0.13F, 1.0F, 3.0F);
    switch (figure.finish) {
    case Finish::Solid: {
        const Rgba lit = color.mixed(height < 0 ? palette::white : palette::black,
                                     std::min(1.0F, std::fabs(height)) * 0.24F);
        const Rgba edge = color.mixed(palette::black, 0.62F);
        return edge.mixed(lit, coverage(distance + rim)).faded(coverage(distance));
    }
    case Finish::Glowing: {
        const float halo = std::clamp(1 - distance / (figure.radius * 0.7F), 0.0F, 1.0F);
        const float core = std::clamp(-distance / figure.radius * 1.3F, 0.0F, 0.8F);
        return color.mixed(palette::white, core)
            .faded(std::max(coverage(distance), halo * halo * 0.4F));
    }
    case Finish::Area: {
        const float towardsEdge = std::clamp(1 + distance / figure.radius, 0.0F, 1.0F);
        const float floor = 0.1F + 0.22F * towardsEdge * towardsEdge;
        return color.faded(coverage(distance) * std::max(floor, 0.8F * coverage(-distance - 2)));
    }
    case Finish::Outline:
        return color.faded(coverage(std::fabs(distance + rim / 2) - rim / 2));
    case Finish::Haze:
        break;
    }
    const float depth = std::clamp(-distance / figure.radius, 0.0F, 1.0F);
    return color.faded(depth * depth * (3 - 2 * depth));
}

/// Calls `colorAt` with each pixel's centre, measured from the picture's.
template <class ColorAt>
Pixels paint(int width, int height, ColorAt colorAt) {
    Pixels pixels{width, height, {}};
    pixels.values.reserve(static_cast<std::size_t>(width) * height);
    for (int row = 0; row < height; ++row) {
        for (int column = 0; column < width; ++column) {
            const Rgba color = colorAt(Vec2{static_cast<float>(2 * column + 1 - width) / 2,
                                            static_cast<float>(2 * row + 1 - height) / 2});
            pixels.values.push_back(color.argb());
        }
    }
    return pixels;
}

} // namespace

Pixels rasterise(const Figure& figure) {
    Polygon polygon = polygonOf(figure.shape);
    float reach = figure.radius;
    for (Vec2& corner : polygon) {
        corner = rotated(corner, figure.heading * fullTurn) * figure.radius;
        reach = std::max({reach, std::fabs(corner.x), std::fabs(corner.y)});
    }
    reach += figure.finish == Finish::Glowing ? figure.radius * 0.7F : 0;
    const int side = 2 * static_cast<int>(std::ceil(reach));
    return paint(side, side, [&](Vec2 point) {
        float distance =
            polygon.empty() ? length(point) - figure.radius : distanceTo(polygon, point);
        if (figure.shape == Shape::Ring) {
            distance = std::max(distance, -distance - figure.radius * 0.55F);
        }
        return shade(figure, distance, point.y / figure.radius);
    });
}

Pixels rasterisePanel(int width, int height, float corner, float borderWidth, Rgba fill,
                      Rgba border) {
    const Vec2 inner = {static_cast<float>(width) / 2 - corner,
                        static_cast<float>(height) / 2 - corner};
    return paint(width, height, [&](Vec2 point) {
        const Vec2 beyond = {std::max(0.0F, std::fabs(point.x) - inner.x),
                             std::max(0.0F, std::fabs(point.y) - inner.y)};
        const float distance = length(beyond) - corner;
        return border.mixed(fill, coverage(distance + borderWidth)).faded(coverage(distance));
    });
}

bool hasFront(Shape shape) {
    return shape == Shape::Triangle;
}

} // namespace playbench::player
