#pragma once

#include "runtime/player/drawing/paint.h"

#include <array>
#include <memory>
#include <string>

namespace playbench::player {

/// An image that a renderer holds. It must not outlive that renderer.
struct Texture {
    /// Opaque to all but the renderer. Null if there is nothing to draw.
    std::shared_ptr<void> handle;
    int width = 0;
    int height = 0;
};

/// A font's size is in pixels.
struct Font {
    int size = 14;
    bool bold = false;

    friend auto operator<=>(Font, Font) = default;
};

struct PixelRect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

struct Vertex {
    Vec2 position;
    Rgba color;
};

/// All that drawing needs from a platform. Coordinates are pixels from the top left corner, and
/// everything is blended by straight alpha, in the order of the calls.
class Renderer {
public:
    Renderer() = default;
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    virtual ~Renderer() = default;

    virtual Vec2 outputSize() const = 0;
    /// Ignores the colour's alpha.
    virtual void clear(Rgba color) = 0;
    virtual void fillRect(PixelRect area, Rgba color) = 0;
    /// The corners go round a convex shape, and their colours are interpolated.
    virtual void fillQuad(const std::array<Vertex, 4>& corners) = 0;

    virtual Texture createTexture(const Pixels& pixels) = 0;
    /// Stretched to the area. The handle is not null, and `opacity` is from 0 to 1.
    virtual void drawTexture(const Texture& texture, PixelRect area, float opacity) = 0;
    /// Stretched to the box, and turned clockwise about its top left corner.
    virtual void drawRotated(const Texture& texture, Box box, float degrees) = 0;

    /// Takes the bytes of a font file. The built-in font serves if they are empty or damaged.
    virtual void setFontFile(std::string bytes) = 0;
    /// One line of UTF-8, in an opaque colour.
    virtual Texture createText(const std::string& line, Font font, Rgba color) = 0;
    virtual int textWidth(const std::string& line, Font font) = 0;
};

} // namespace playbench::player
