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
    /// Dims what lies behind it, such as a level's edge or bright tiles.
    bool backed = false;
};

/// How a record's look appears at one moment.
struct Pose {
    float radius = 0;
    Finish finish = Finish::Solid;
    Vec2 direction = {1, 0};
    /// How long it has been there, which picks a sheet's frame.
    double seconds = 0;
    /// Mixed in by its alpha.
    Rgba tint = {0, 0, 0, 0};
    float opacity = 1;
};

/// Draws through a renderer, in the coordinates of a view.
class Canvas {
public:
    /// The renderer must outlive the canvas.
    Canvas(Renderer& renderer, content::AssetReader assets);

    void beginFrame(Rgba background);
    Vec2 pixelSize() const { return pixelSize_; }

    /// From here on, `origin` is the top left corner and one unit is `scale` pixels.
    void setView(float scale, Vec2 origin = {});
    Box visible() const;

    void fill(Box box, Rgba color);
    void panel(Box box, Rgba fill, Rgba border, float borderWidth = 1);
    /// A beam fades out towards its end.
    void beam(Vec2 from, Vec2 to, float width, Rgba color);
    void line(Vec2 from, Vec2 to, float width, Rgba color);
    void figure(Vec2 centre, Figure figure, float opacity = 1);
    /// The look's sprite, or its shape if it has none that can be read.
    void look(Vec2 centre, const content::LookDef& look, const Pose& pose);

    /// Call it before `tile`, in each frame.
    void keepTilesOf(const content::ContentPtr& all, const content::LevelDef& level) {
        textures_.keepTilesOf(all, level);
    }
    /// Made at the view's scale, for `stand`, or at its own, for `stretch`.
    const Texture& tile(TileLook look, bool atViewScale = true);
    /// With its bottom left corner at `foot`.
    void stand(const Texture& texture, Vec2 foot);
    /// Turned clockwise about the box's top left corner.
    void stretch(const Texture& texture, Box box, float degrees);

    void setFont(const std::string& path) { textures_.setFont(path); }
    /// One line, centred vertically on `anchor`. Past `widest` it ends in an ellipsis.
    void text(Vec2 anchor, std::string_view line, const TextStyle& style, float widest = 2000);
    /// The lines that the words take at this width. They break at spaces and between CJK
    /// characters.
    std::vector<std::string_view> wrap(std::string_view words, const TextStyle& style, float width);
    /// Wraps, and stops at the bottom of the box. Returns the height that it used.
    float paragraph(Box box, std::string_view words, const TextStyle& style);

private:
    Vec2 toPixels(Vec2 point) const { return (point - origin_) * scale_; }
    void strip(Vec2 from, Vec2 to, float width, Rgba color, std::uint8_t lastAlpha);
    Font fontOf(const TextStyle& style) const;
    bool sprite(Vec2 centre, const content::LookDef& look, const Pose& pose);
    bool fits(const std::string& line, Font font, float widest);
    void blit(const Texture& texture, Vec2 corner, float stretch, float opacity);

    Renderer& renderer_;
    Textures textures_;
    Vec2 pixelSize_;
    float scale_ = 1;
    Vec2 origin_;
};

} // namespace playbench::player
