#include "runtime/player/sdl/sdl_renderer.h"

#include <SDL.h>
#include <SDL_ttf.h>

#include <algorithm>
#include <map>

namespace playbench::player {
namespace {

using SurfacePtr = std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)>;

/// What a texture's handle points to.
struct SdlTexture {
    std::unique_ptr<SDL_Texture, void (*)(SDL_Texture*)> texture;
    /// The same pixels, run-length encoded, for drawing straight into memory. May be null.
    SurfacePtr runs;
};

Texture textureOf(SDL_Texture* texture, int width, int height, SDL_Surface* runs = nullptr) {
    SdlTexture owned = {{texture, SDL_DestroyTexture}, {runs, SDL_FreeSurface}};
    return {texture != nullptr ? std::make_shared<SdlTexture>(std::move(owned)) : nullptr, width,
            height};
}

const SdlTexture& nativeOf(const Texture& texture) {
    return *static_cast<const SdlTexture*>(texture.handle.get());
}

SDL_Surface* runsOf(const Pixels& pixels) {
    SDL_Surface* runs = SDL_CreateRGBSurfaceWithFormat(0, pixels.width, pixels.height, 32,
                                                       SDL_PIXELFORMAT_ARGB8888);
    if (runs != nullptr) {
        std::ranges::copy(pixels.values, static_cast<std::uint32_t*>(runs->pixels));
        SDL_SetSurfaceRLE(runs, 1);
    }
    return runs;
}

} // namespace

struct SdlRenderer::Fonts {
    /// The project's font file; empty for the built-in font.
    std::string bytes;
    std::map<Font, std::shared_ptr<TTF_Font>> open;

    TTF_Font* get(Font font) {
        auto& handle = open[font];
        if (!handle) {
            const char* file = font.bold ? PLAYBENCH_FONT_FOLDER "/Inter-SemiBold.otf"
                                         : PLAYBENCH_FONT_FOLDER "/Inter-Regular.otf";
            TTF_Font* own = bytes.empty()
                                ? nullptr
                                : TTF_OpenFontRW(SDL_RWFromConstMem(bytes.data(),
                                                                    static_cast<int>(bytes.size())),
                                                 1, font.size);
            handle.reset(own != nullptr ? own : TTF_OpenFont(file, font.size), TTF_CloseFont);
            if (handle) {
                TTF_SetFontHinting(handle.get(), TTF_HINTING_LIGHT_SUBPIXEL);
            }
        }
        return handle.get();
    }
};

SdlRenderer::SdlRenderer(SDL_Renderer* renderer, SDL_Surface* memory)
    : renderer_(renderer), memory_(memory), fonts_(std::make_unique<Fonts>()) {
    TTF_Init();
}

SdlRenderer::~SdlRenderer() {
    fonts_.reset();
    TTF_Quit();
}

Vec2 SdlRenderer::outputSize() const {
    int width = 0;
    int height = 0;
    SDL_GetRendererOutputSize(renderer_, &width, &height);
    return {static_cast<float>(width), static_cast<float>(height)};
}

void SdlRenderer::clear(Rgba color) {
    SDL_SetRenderDrawColor(renderer_, color.red, color.green, color.blue, 255);
    SDL_RenderClear(renderer_);
}

void SdlRenderer::fillRect(PixelRect area, Rgba color) {
    const SDL_Rect target = {area.x, area.y, area.width, area.height};
    SDL_SetRenderDrawBlendMode(renderer_,
                               color.alpha == 255 ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(renderer_, color.red, color.green, color.blue, color.alpha);
    SDL_RenderFillRect(renderer_, &target);
}

void SdlRenderer::fillQuad(const std::array<Vertex, 4>& corners) {
    std::array<SDL_Vertex, 4> vertices{};
    std::ranges::transform(corners, vertices.begin(), [](const Vertex& corner) {
        const Rgba color = corner.color;
        return SDL_Vertex{{corner.position.x, corner.position.y},
                          {color.red, color.green, color.blue, color.alpha},
                          {}};
    });
    constexpr std::array order = {0, 1, 2, 0, 2, 3};
    SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_BLEND);
    SDL_RenderGeometry(renderer_, nullptr, vertices.data(), vertices.size(), order.data(),
                       order.size());
}

Texture SdlRenderer::createTexture(const Pixels& pixels) {
    SDL_Texture* texture = SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_ARGB8888,
                                             SDL_TEXTUREACCESS_STATIC, pixels.width, pixels.height);
    SDL_UpdateTexture(texture, nullptr, pixels.values.data(), pixels.width * 4);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    return textureOf(texture, pixels.width, pixels.height,
                     memory_ != nullptr ? runsOf(pixels) : nullptr);
}

void SdlRenderer::drawTexture(const Texture& texture, PixelRect area, float opacity) {
    const SdlTexture& native = nativeOf(texture);
    SDL_Rect target = {area.x, area.y, area.width, area.height};
    if (native.runs && opacity == 1 && area.width == texture.width &&
        area.height == texture.height) {
        // The software renderer blends every pixel. From runs, the opaque ones are only copied.
        SDL_RenderFlush(renderer_);
        SDL_BlitSurface(native.runs.get(), nullptr, memory_, &target);
        return;
    }
    SDL_SetTextureAlphaMod(native.texture.get(), static_cast<std::uint8_t>(opacity * 255));
    SDL_RenderCopy(renderer_, native.texture.get(), nullptr, &target);
}

void SdlRenderer::drawRotated(const Texture& texture, Box box, float degrees) {
    const SDL_FRect target = {box.x, box.y, box.width, box.height};
    const SDL_FPoint pivot = {0, 0};
    SDL_RenderCopyExF(renderer_, nativeOf(texture).texture.get(), nullptr, &target, degrees, &pivot,
                      SDL_FLIP_NONE);
}

void SdlRenderer::setFontFile(std::string bytes) {
    fonts_->open.clear();
    fonts_->bytes = std::move(bytes);
}

Texture SdlRenderer::createText(const std::string& line, Font font, Rgba color) {
    TTF_Font* face = fonts_->get(font);
    if (face == nullptr) {
        return {};
    }
    const SurfacePtr surface(
        TTF_RenderUTF8_Blended(face, line.c_str(), {color.red, color.green, color.blue, 255}),
        SDL_FreeSurface);
    return surface ? textureOf(SDL_CreateTextureFromSurface(renderer_, surface.get()), surface->w,
                               surface->h)
                   : Texture();
}

int SdlRenderer::textWidth(const std::string& line, Font font) {
    int width = 0;
    if (TTF_Font* face = fonts_->get(font)) {
        TTF_SizeUTF8(face, line.c_str(), &width, nullptr);
    }
    return width;
}

} // namespace playbench::player
