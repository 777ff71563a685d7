#include "runtime/player/drawing/canvas.h"

#include "runtime/player/drawing/line_breaks.h"

#include <algorithm>

namespace playbench::player {
namespace {

/// Anything larger is stretched, so that no content can ask for a huge texture.
constexpr float largestRadius = 256;

int nearest(float value) {
    return static_cast<int>(std::floor(value + 0.5F));
}

/// Without the UTF-8 character that `size` would cut or follow.
std::string cutBefore(std::string_view text, std::size_t size) {
    while (size > 0 && (static_cast<unsigned char>(text[size]) & 0xC0U) == 0x80U) {
        --size;
    }
    return std::string(text.substr(0, size));
}

} // namespace

Canvas::Canvas(Renderer& renderer, content::AssetReader assets)
    : renderer_(renderer), textures_(renderer, std::move(assets)) {}

void Canvas::beginFrame(Rgba background) {
    textures_.trim();
    pixelSize_ = renderer_.outputSize();
    renderer_.clear(background);
    setView(1);
}

void Canvas::setView(float scale, Vec2 origin) {
    scale_ = scale;
    origin_ = origin;
}

Box Canvas::visible() const {
    return {origin_.x, origin_.y, pixelSize_.x / scale_, pixelSize_.y / scale_};
}

void Canvas::fill(Box box, Rgba color) {
    const Vec2 corner = toPixels({box.x, box.y});
    const Vec2 end = toPixels({box.right(), box.bottom()});
    const PixelRect area = {nearest(corner.x), nearest(corner.y),
                            std::max(1, nearest(end.x) - nearest(corner.x)),
                            std::max(1, nearest(end.y) - nearest(corner.y))};
    if (box.width > 0 && box.height > 0) {
        renderer_.fillRect(area, color);
    }
}

void Canvas::panel(Box box, Rgba fill, Rgba border, float borderWidth) {
    const float corner = std::min({10.0F, box.width / 2, box.height / 2});
    const Texture& texture = textures_.panel(
        nearest(box.width * scale_), nearest(box.height * scale_), nearest(corner * scale_),
        std::max(1, nearest(borderWidth * scale_)), fill, border);
    blit(texture, toPixels({box.x, box.y}), 1, 1);
}

void Canvas::beam(Vec2 from, Vec2 to, float width, Rgba color) {
    strip(from, to, width, color, 0);
}

void Canvas::line(Vec2 from, Vec2 to, float width, Rgba color) {
    strip(from, to, width, color, color.alpha);
}

void Canvas::strip(Vec2 from, Vec2 to, float width, Rgba color, std::uint8_t lastAlpha) {
    const Vec2 along = normalised(to - from);
    const Vec2 across = Vec2{-along.y, along.x} * (width / 2);
    const auto vertex = [&](Vec2 point, std::uint8_t alpha) {
        return Vertex{toPixels(point), {color.red, color.green, color.blue, alpha}};
    };
    renderer_.fillQuad({vertex(from - across, color.alpha), vertex(from + across, color.alpha),
                        vertex(to + across, lastAlpha), vertex(to - across, lastAlpha)});
}

void Canvas::figure(Vec2 centre, Figure figure, float opacity) {
    if (!visible().grown(figure.radius * 2).contains(centre)) {
        return;
    }
    const float stretch = std::max(1.0F, figure.radius * scale_ / largestRadius);
    figure.radius *= scale_ / stretch;
    const Texture& texture = textures_.figure(figure);
    const float half = static_cast<float>(texture.width) * stretch / 2;
    blit(texture, toPixels(centre) - Vec2{half, half}, stretch, opacity);
}

void Canvas::look(Vec2 centre, const content::LookDef& look, const Pose& pose) {
    if (look.sprite && sprite(centre, look, pose)) {
        return;
    }
    Rgba color = Rgba::of(look.color);
    if (pose.tint.alpha != 0) {
        color = color.mixed(pose.tint, static_cast<float>(pose.tint.alpha) / 255);
        color.alpha = 255;
    }
    const float heading =
        hasFront(look.shape) ? std::atan2(pose.direction.y, pose.direction.x) / fullTurn : 0;
    figure(centre, {look.shape, color, pose.radius, pose.finish, heading}, pose.opacity);
}

bool Canvas::sprite(Vec2 centre, const content::LookDef& look, const Pose& pose) {
    // Art has margins, and a hit circle lies a little inside it.
    constexpr float widthInRadii = 2.5F;
    const content::SheetDef& sheet = look.sheet;
    const float stretch = std::max(1.0F, pose.radius * scale_ / largestRadius);
    const auto frame =
        static_cast<int>(std::fmod(pose.seconds * sheet.frameRate, sheet.columns * sheet.rows));
    const Texture& texture = textures_.sprite(
        {look.sprite.value_or(""), sheet.columns, sheet.rows, frame,
         nearest(pose.radius * scale_ / stretch * widthInRadii), pose.direction.x < 0, pose.tint});
    const Vec2 size = {static_cast<float>(texture.width), static_cast<float>(texture.height)};
    blit(texture, toPixels(centre) - size * (stretch / 2), stretch, pose.opacity);
    return texture.handle != nullptr;
}

const Texture& Canvas::tile(TileLook look, bool atViewScale) {
    look.scale = atViewScale ? scale_ : 1;
    return textures_.tile(look);
}

void Canvas::stand(const Texture& texture, Vec2 foot) {
    blit(texture, toPixels(foot) - Vec2{0, static_cast<float>(texture.height)}, 1, 1);
}

void Canvas::stretch(const Texture& texture, Box box, float degrees) {
    if (texture.handle && visible().grown(box.width + box.height).contains(box.centre())) {
        const Vec2 corner = toPixels({box.x, box.y});
        renderer_.drawRotated(
            texture, {corner.x, corner.y, box.width * scale_, box.height * scale_}, degrees);
    }
}

void Canvas::text(Vec2 anchor, std::string_view line, const TextStyle& style, float widest) {
    constexpr std::size_t mostBytes = 300;
    const Font font = fontOf(style);
    std::string shown = line.size() > mostBytes ? cutBefore(line, mostBytes) : std::string(line);
    std::ranges::replace_if(shown, [](unsigned char byte) { return byte < ' '; }, ' ');
    const Rgba opaque = {style.color.red, style.color.green, style.color.blue};
    if (static_cast<float>(textures_.text(shown, font, opaque).width) > widest * scale_) {
        while (!shown.empty() && !fits(shown + "…", font, widest)) {
            shown = cutBefore(shown, shown.size() - std::max<std::size_t>(1, shown.size() / 16));
        }
        shown += "…";
    }
    const Texture& texture = textures_.text(shown, font, opaque);
    const int halvesLeftOfAnchor =
        style.align == Align::Left ? 0 : (style.align == Align::Centre ? 1 : 2);
    const Vec2 corner =
        toPixels(anchor) - Vec2{static_cast<float>(texture.width * halvesLeftOfAnchor),
                                static_cast<float>(texture.height)} *
                               0.5F;
    const float opacity = static_cast<float>(style.color.alpha) / 255;
    if (style.backed && !shown.empty()) {
        const float width = static_cast<float>(texture.width) / scale_;
        const Vec2 middle =
            anchor + Vec2{width * static_cast<float>(1 - halvesLeftOfAnchor) / 2, 0};
        fill(Box::around(middle, width + 8, style.size + 6), palette::night.faded(0.72F * opacity));
    }
    if (style.shadowed) {
        blit(textures_.text(shown, font, palette::black), corner + Vec2{1, 1}, 1, opacity);
    }
    blit(texture, corner, 1, opacity);
}

std::vector<std::string_view> Canvas::wrap(std::string_view words, const TextStyle& style,
                                           float width) {
    return breakLines(words, [&](std::string_view line) {
        return fits(std::string(line), fontOf(style), width);
    });
}

float Canvas::paragraph(Box box, std::string_view words, const TextStyle& style) {
    const float lineHeight = style.size * 1.35F;
    const float x = box.x + box.width * static_cast<float>(style.align) / 2;
    float used = 0;
    for (const std::string_view line : wrap(words, style, box.width)) {
        if (used + lineHeight > box.height) {
            break;
        }
        const bool isLast = used + 2 * lineHeight > box.height;
        text({x, box.y + used + lineHeight / 2},
             isLast ? words.substr(line.data() - words.data()) : line, style, box.width);
        used += lineHeight;
    }
    return used;
}

Font Canvas::fontOf(const TextStyle& style) const {
    return {std::max(6, nearest(style.size * scale_)), style.bold};
}

bool Canvas::fits(const std::string& line, Font font, float widest) {
    return static_cast<float>(renderer_.textWidth(line, font)) <= widest * scale_;
}

void Canvas::blit(const Texture& texture, Vec2 corner, float stretch, float opacity) {
    if (!texture.handle) {
        return;
    }
    const PixelRect area = {nearest(corner.x), nearest(corner.y),
                            nearest(static_cast<float>(texture.width) * stretch),
                            nearest(static_cast<float>(texture.height) * stretch)};
    renderer_.drawTexture(texture, area, std::clamp(opacity, 0.0F, 1.0F));
}

} // namespace playbench::player
