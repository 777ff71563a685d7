#pragma once

#include "runtime/content/definitions.h"
#include "runtime/player/drawing/paint.h"

/// Pictures worked out from distance functions, so that content looks finished without art.
namespace playbench::player {

enum class Finish : std::uint8_t {
    Solid,   ///< Lit from above, with a dark rim.
    Glowing, ///< A bright core in a halo.
    Area,    ///< A translucent floor with a bright edge.
    Outline,
    Haze, ///< A soft round spot.
};

struct Figure {
    content::Shape shape = content::Shape::Circle;
    Rgba color = palette::white;
    float radius = 0;
    Finish finish = Finish::Solid;
    /// Where it points, in turns from the right.
    float heading = 0;
};

/// Centred in a square that is a little larger than it.
Pixels rasterise(const Figure& figure);

Pixels rasterisePanel(int width, int height, float corner, float borderWidth, Rgba fill,
                      Rgba border);

/// Whether turning the shape shows where its owner is going.
bool hasFront(content::Shape shape);

} // namespace playbench::player
