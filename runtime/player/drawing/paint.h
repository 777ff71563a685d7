#pragma once

#include "runtime/base/maths.h"
#include "runtime/content/fields.h"

#include <compare>
#include <cstdint>
#include <vector>

/// Colours, boxes and pixels, and the palette of the game's screens.
namespace playbench::player {

struct Rgba {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 255;

    static Rgba of(content::Color color) { return {color.red, color.green, color.blue}; }

    Rgba faded(float opacity) const {
        return {red, green, blue, static_cast<std::uint8_t>(static_cast<float>(alpha) * opacity)};
    }

    /// `share` of the way to `other`.
    Rgba mixed(Rgba other, float share) const {
        const auto blend = [share](float from, float to) {
            return static_cast<std::uint8_t>(std::lround(from + (to - from) * share));
        };
        return {blend(red, other.red), blend(green, other.green), blend(blue, other.blue),
                blend(alpha, other.alpha)};
    }

    std::uint32_t argb() const {
        return std::uint32_t{alpha} << 24U | std::uint32_t{red} << 16U |
               std::uint32_t{green} << 8U | blue;
    }

    friend auto operator<=>(Rgba, Rgba) = default;
};

struct Box {
    float x = 0;
    float y = 0;
    float width = 0;
    float height = 0;

    static Box around(Vec2 centre, float width, float height) {
        return {centre.x - width / 2, centre.y - height / 2, width, height};
    }

    float right() const { return x + width; }
    float bottom() const { return y + height; }
    Vec2 centre() const { return {x + width / 2, y + height / 2}; }
    Box grown(float margin) const {
        return {x - margin, y - margin, width + 2 * margin, height + 2 * margin};
    }
    bool contains(Vec2 point) const {
        return point.x >= x && point.x < right() && point.y >= y && point.y < bottom();
    }
};

/// ARGB pixels with straight alpha, row by row.
struct Pixels {
    int width = 0;
    int height = 0;
    std::vector<std::uint32_t> values;
};

namespace palette {
constexpr Rgba white{255, 255, 255};
constexpr Rgba black{0, 0, 0};
constexpr Rgba night{8, 10, 15};
constexpr Rgba panel{24, 29, 41};
constexpr Rgba raised{37, 45, 63};
constexpr Rgba border{62, 73, 98};
constexpr Rgba text{236, 240, 247};
constexpr Rgba muted{160, 171, 192};
constexpr Rgba accent{96, 170, 255};
constexpr Rgba gold{255, 203, 71};
constexpr Rgba good{104, 219, 139};
constexpr Rgba bad{255, 104, 112};
} // namespace palette

} // namespace playbench::player
