#pragma once

#include "runtime/player/drawing/textures.h"

#include <string_view>

namespace playbench::player {

enum class Align : std::uint8_t { Left, Centre, Right };

struct TextStyle {
    float size = 14;
    Rgba color = palette::text;
    Align align = Align::Left;
    bool bold = false;
    /// For text that stands on the game and not on a panel.
    bool shadowed = false;
};

/// Draws through any SDL renderer, in the coordinates of a view.
class Canvas {
public:
    /// The renderer must outlive the canvas.
    explicit Canvas(SDL_Renderer* renderer);

    void beginFrame(Rgba background);
    Vec2 pixelSize() const { return pixelSize_; }

    /// From here on, `origin` is the top left corner and one unit is `scale` pixels.
    void setView(float scale, Vec2 origin = {});
    Box visible() const;

    void fill(Box box, Rgba color);
    void panel(Box box, Rgba fill, Rgba border, float borderWidth = 1);
    void beam(Vec2 from, Vec2 to, float width, Rgba color);
    void figure(Vec2 centre, Figure figure, float opacity = 1);

    /// One line, centred vertically on `anchor`. Past `widest` it ends in an ellipsis.
    void text(Vec2 anchor, std::string_view line, const TextStyle& style, float widest = 2000);
    /// Wraps at spaces, and stops at the bottom of the box. Returns the height that it used.
    float paragraph(Box box, std::string_view words, const TextStyle& style);

private:
    Vec2 toPixels(Vec2 point) const { return (point - origin_) * scale_; }
    Font fontOf(const TextStyle& style) const;
    bool fits(const std::string& line, Font font, float widest);
    void blit(const Texture& texture, Vec2 corner, float stretch, float opacity);

    SDL_Renderer* renderer_;
    Textures textures_;
    Vec2 pixelSize_;
    float scale_ = 1;
    Vec2 origin_;
};

} // namespace playbench::player
