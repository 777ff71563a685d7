#pragma once

#include "runtime/base/result.h"
#include "runtime/player/drawing/canvas.h"
#include "runtime/player/sdl/sdl_renderer.h"

#include <filesystem>
#include <span>

namespace playbench::player {

/// A canvas in memory, drawn by SDL's software renderer. It needs no window and no display.
class Picture {
public:
    Picture(int width, int height, content::AssetReader assets = content::noAssets());

    int width() const { return width_; }
    int height() const { return height_; }
    Canvas& canvas() { return canvas_; }

    /// Finishes drawing. Each value is 0xFFRRGGBB, row by row.
    std::span<const std::uint32_t> pixels();

    Status savePng(const std::filesystem::path& file);

private:
    int width_;
    int height_;
    std::vector<std::uint32_t> pixels_;
    std::shared_ptr<SDL_Surface> surface_;
    std::shared_ptr<SDL_Renderer> renderer_;
    SdlRenderer output_;
    Canvas canvas_;
};

} // namespace playbench::player
