#pragma once

#include "runtime/player/drawing/renderer.h"
#include "runtime/player/sound/audio_output.h"

#include <algorithm>

/// A platform with no display and no sound device.
namespace playbench::tests {

/// Records the calls of one frame.
class FakeRenderer final : public player::Renderer {
public:
    /// What a texture's handle points to: pixels, or else a line of text.
    struct Image {
        player::Pixels pixels = {};
        std::string text = {};
    };
    struct Sprite {
        std::shared_ptr<const Image> image;
        player::Box box;
    };

    Vec2 size = {1280, 720};
    /// Since the last `clear`.
    std::vector<Sprite> sprites;
    int shapes = 0;
    /// Since the start.
    int texturesCreated = 0;

    /// The first sprite with that text; null if the frame has none.
    const Sprite* find(const std::string& text) const {
        const auto found = std::ranges::find_if(
            sprites, [&](const Sprite& one) { return one.image->text == text; });
        return found != sprites.end() ? &*found : nullptr;
    }

    Vec2 outputSize() const override { return size; }
    void clear(player::Rgba /*color*/) override {
        sprites.clear();
        shapes = 0;
    }
    void fillRect(player::PixelRect /*area*/, player::Rgba /*color*/) override { ++shapes; }
    void fillQuad(const std::array<player::Vertex, 4>& /*corners*/) override { ++shapes; }

    player::Texture createTexture(const player::Pixels& pixels) override {
        ++texturesCreated;
        return {std::make_shared<Image>(Image{.pixels = pixels}), pixels.width, pixels.height};
    }
    void drawTexture(const player::Texture& texture, player::PixelRect area,
                     float /*opacity*/) override {
        drawRotated(texture,
                    {static_cast<float>(area.x), static_cast<float>(area.y),
                     static_cast<float>(area.width), static_cast<float>(area.height)},
                    0);
    }
    void drawRotated(const player::Texture& texture, player::Box box, float /*degrees*/) override {
        sprites.push_back({std::static_pointer_cast<const Image>(texture.handle), box});
    }

    void setFontFile(std::string /*bytes*/) override {}
    player::Texture createText(const std::string& line, player::Font font,
                               player::Rgba /*color*/) override {
        ++texturesCreated;
        return {std::make_shared<Image>(Image{.text = line}), textWidth(line, font), font.size};
    }
    int textWidth(const std::string& line, player::Font font) override {
        return static_cast<int>(line.size()) * font.size / 2;
    }
};

/// Decodes each byte of a file to a frame at half of full scale.
class FakeAudio final : public player::AudioOutput {
public:
    player::Clip decode(const std::string& bytes) const override {
        player::Clip clip(2 * bytes.size(), 0.5F);
        return clip;
    }
};

} // namespace playbench::tests
