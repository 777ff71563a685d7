#include "runtime/player/sdl/picture.h"

#include <SDL.h>
#include <SDL_image.h>

namespace playbench::player {

Picture::Picture(int width, int height, content::AssetReader assets)
    : width_(width), height_(height), pixels_(static_cast<std::size_t>(width) * height),
      surface_(SDL_CreateRGBSurfaceWithFormatFrom(pixels_.data(), width, height, 32, width * 4,
                                                  SDL_PIXELFORMAT_ARGB8888),
               SDL_FreeSurface),
      renderer_(SDL_CreateSoftwareRenderer(surface_.get()), SDL_DestroyRenderer),
      output_(renderer_.get(), surface_.get()), canvas_(output_, std::move(assets)) {}

std::span<const std::uint32_t> Picture::pixels() {
    SDL_RenderFlush(renderer_.get());
    return pixels_;
}

Status Picture::savePng(const std::filesystem::path& file) {
    SDL_RenderFlush(renderer_.get());
    if (IMG_SavePNG(surface_.get(), file.c_str()) != 0) {
        return Error{"Cannot write " + file.string() + ": " + SDL_GetError() + ".", Fault::Io};
    }
    return Done{};
}

} // namespace playbench::player
