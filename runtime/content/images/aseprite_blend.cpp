#include "runtime/content/images/aseprite_blend.h"

#include <algorithm>
#include <array>
#include <cmath>

// The modes are those of the W3C's "Compositing and Blending", with three more.
namespace playbench::content::aseprite {
namespace {

constexpr int full = 255;

Pixel pixelOf(int red, int green, int blue, int alpha) {
    return {static_cast<std::uint8_t>(red), static_cast<std::uint8_t>(green),
            static_cast<std::uint8_t>(blue), static_cast<std::uint8_t>(alpha)};
}

/// At most 255. Nothing stays nothing, even divided by 0.
int divided(int dividend, int divisor) {
    if (dividend == 0) {
        return 0;
    }
    return dividend >= divisor ? full : (dividend * full + divisor / 2) / divisor;
}

int screened(int below, int above) {
    return below + above - multiplied(below, above);
}

int hardLit(int below, int above) {
    return above <= full / 2 ? multiplied(below, above * 2) : screened(below, above * 2 - full);
}

int softLit(int below, int above) {
    const double base = below / 255.0;
    const double light = above / 255.0;
    const double lifted = base <= 0.25 ? ((16 * base - 12) * base + 4) * base : std::sqrt(base);
    const double result = light <= 0.5 ? base - (1 - 2 * light) * base * (1 - base)
                                       : base + (2 * light - 1) * (lifted - base);
    return static_cast<int>(std::floor(result * full + 0.5));
}

int mixedChannel(int below, int above, BlendMode mode) {
    switch (mode) {
    case BlendMode::Multiply:
        return multiplied(below, above);
    case BlendMode::Screen:
        return screened(below, above);
    case BlendMode::Overlay:
        return hardLit(above, below);
    case BlendMode::Darken:
        return std::min(below, above);
    case BlendMode::Lighten:
        return std::max(below, above);
    case BlendMode::ColorDodge:
        return divided(below, full - above);
    case BlendMode::ColorBurn:
        return full - divided(full - below, above);
    case BlendMode::HardLight:
        return hardLit(below, above);
    case BlendMode::SoftLight:
        return softLit(below, above);
    case BlendMode::Difference:
        return std::abs(below - above);
    case BlendMode::Exclusion:
        return below + above - 2 * multiplied(below, above);
    case BlendMode::Addition:
        return std::min(below + above, full);
    case BlendMode::Subtract:
        return std::max(below - above, 0);
    case BlendMode::Divide:
        return divided(below, above);
    default:
        return above;
    }
}

/// Red, green and blue, from 0 to 1.
using Shares = std::array<double, 3>;

Shares sharesOf(Pixel pixel) {
    return {pixel.red / 255.0, pixel.green / 255.0, pixel.blue / 255.0};
}

double luminosityOf(const Shares& color) {
    return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2];
}

double saturationOf(const Shares& color) {
    return std::ranges::max(color) - std::ranges::min(color);
}

Shares withLuminosity(Shares color, double wanted) {
    const double shift = wanted - luminosityOf(color);
    for (double& share : color) {
        share += shift;
    }
    const double grey = luminosityOf(color);
    const auto [least, most] = std::ranges::minmax(color);
    for (double& share : color) {
        share = least < 0 && grey > least ? grey + (share - grey) * grey / (grey - least) : share;
        share =
            most > 1 && most > grey ? grey + (share - grey) * (1 - grey) / (most - grey) : share;
    }
    return color;
}

Shares withSaturation(Shares color, double wanted) {
    const auto [least, most] = std::ranges::minmax(color);
    for (double& share : color) {
        share = most > least ? (share - least) * wanted / (most - least) : 0;
    }
    return color;
}

Shares mixedColor(const Shares& below, const Shares& above, BlendMode mode) {
    switch (mode) {
    case BlendMode::Hue:
        return withLuminosity(withSaturation(above, saturationOf(below)), luminosityOf(below));
    case BlendMode::Saturation:
        return withLuminosity(withSaturation(below, saturationOf(above)), luminosityOf(below));
    case BlendMode::Color:
        return withLuminosity(above, luminosityOf(below));
    default:
        return withLuminosity(below, luminosityOf(above));
    }
}

/// The colour that the mode makes of the two, with the source's alpha.
Pixel mixed(Pixel backdrop, Pixel source, BlendMode mode) {
    if (!needsColor(mode)) {
        return pixelOf(mixedChannel(backdrop.red, source.red, mode),
                       mixedChannel(backdrop.green, source.green, mode),
                       mixedChannel(backdrop.blue, source.blue, mode), source.alpha);
    }
    const Shares color = mixedColor(sharesOf(backdrop), sharesOf(source), mode);
    const auto channel = [&](int index) {
        return std::clamp(static_cast<int>(full * color[index]), 0, full);
    };
    return pixelOf(channel(0), channel(1), channel(2), source.alpha);
}

/// The backdrop is not fully transparent.
Pixel laidOver(Pixel backdrop, Pixel source, int cover) {
    const int alpha = screened(backdrop.alpha, cover);
    const auto channel = [&](int below, int above) {
        return below + (above - below) * cover / alpha;
    };
    return pixelOf(channel(backdrop.red, source.red), channel(backdrop.green, source.green),
                   channel(backdrop.blue, source.blue), alpha);
}

Pixel between(Pixel from, Pixel to, int share) {
    const auto channel = [&](int start, int end) { return start + multiplied(end - start, share); };
    return pixelOf(channel(from.red, to.red), channel(from.green, to.green),
                   channel(from.blue, to.blue), channel(from.alpha, to.alpha));
}

} // namespace

int multiplied(int left, int right) {
    const int product = left * right + 128;
    return (product + (product >> 8)) >> 8;
}

bool needsColor(BlendMode mode) {
    return mode == BlendMode::Hue || mode == BlendMode::Saturation || mode == BlendMode::Color ||
           mode == BlendMode::Luminosity;
}

Pixel blended(Pixel backdrop, Pixel source, BlendMode mode, int opacity) {
    const int cover = multiplied(source.alpha, opacity);
    if (cover == 0) {
        return backdrop;
    }
    if (backdrop.alpha == 0 || (cover == full && mode == BlendMode::Normal)) {
        return pixelOf(source.red, source.green, source.blue, cover);
    }
    const Pixel plain = laidOver(backdrop, source, cover);
    if (mode == BlendMode::Normal) {
        return plain;
    }
    // The mode counts only as far as there is a backdrop to work on.
    const Pixel whole = laidOver(backdrop, mixed(backdrop, source, mode), cover);
    return between(between(plain, whole, backdrop.alpha), whole, multiplied(backdrop.alpha, cover));
}

} // namespace playbench::content::aseprite
