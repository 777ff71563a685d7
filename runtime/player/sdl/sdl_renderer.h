#pragma once

#include "runtime/player/drawing/renderer.h"

struct SDL_Renderer;
struct SDL_Surface;

namespace playbench::player {

/// Draws through any of SDL's renderers, and sets text with SDL_ttf.
class SdlRenderer final : public Renderer {
public:
    /// Both must outlive it. `memory` is the surface of a software renderer.
    explicit SdlRenderer(SDL_Renderer* renderer, SDL_Surface* memory = nullptr);
    ~SdlRenderer() override;

    Vec2 outputSize() const override;
    void clear(Rgba color) override;
    void fillRect(PixelRect area, Rgba color) override;
    void fillQuad(const std::array<Vertex, 4>& corners) override;
    Texture createTexture(const Pixels& pixels) override;
    void drawTexture(const Texture& texture, PixelRect area, float opacity) override;
    void drawRotated(const Texture& texture, Box box, float degrees) override;
    void setFontFile(std::string bytes) override;
    Texture createText(const std::string& line, Font font, Rgba color) override;
    int textWidth(const std::string& line, Font font) override;

private:
    struct Fonts;

    SDL_Renderer* renderer_;
    SDL_Surface* memory_;
    std::unique_ptr<Fonts> fonts_;
};

} // namespace playbench::player
