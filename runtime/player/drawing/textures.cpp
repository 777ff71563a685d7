#include "runtime/player/drawing/textures.h"

#include <SDL.h>
#include <SDL_ttf.h>

#include <algorithm>
#include <bit>

namespace playbench::player {

struct Textures::Fonts {
    content::AssetReader assets;
    /// The project's font and its file; both empty for the built-in one.
    std::string path;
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

Textures::Textures(SDL_Renderer* renderer, content::AssetReader assets)
    : renderer_(renderer), art_(assets), fonts_(std::make_unique<Fonts>()) {
    fonts_->assets = std::move(assets);
    TTF_Init();
}

Textures::~Textures() {
    fonts_.reset();
    TTF_Quit();
}

const Texture& Textures::figure(Figure figure) {
    constexpr unsigned headings = 32;
    const auto halves = static_cast<unsigned>(std::max(1.0F, figure.radius * 2 + 0.5F));
    const unsigned step =
        figure.heading == 0 ? 0 : std::lround((figure.heading + 1) * headings) % headings;
    const std::uint64_t key = std::uint64_t{std::bit_cast<std::uint32_t>(figure.color)} << 32U |
                              halves << 16U | step << 8U |
                              static_cast<unsigned>(figure.shape) << 3U |
                              static_cast<unsigned>(figure.finish);
    Texture& texture = figures_[key];
    if (!texture.handle) {
        figure.radius = static_cast<float>(halves) / 2;
        figure.heading = static_cast<float>(step) / headings;
        texture = upload(rasterise(figure));
    }
    return texture;
}

const Texture& Textures::panel(int width, int height, int corner, int borderWidth, Rgba fill,
                               Rgba border) {
    Texture& texture = panels_[{width, height, corner, borderWidth, fill, border}];
    if (!texture.handle && width > 0 && height > 0) {
        texture = upload(rasterisePanel(width, height, static_cast<float>(corner),
                                        static_cast<float>(borderWidth), fill, border));
    }
    return texture;
}

const Texture& Textures::sprite(const SpriteFrame& frame) {
    const auto [entry, isNew] = sprites_.try_emplace(frame);
    if (isNew && art_.image(frame.path).width != 0) {
        entry->second = upload(cutFrame(art_.image(frame.path), frame));
    }
    return entry->second;
}

const Texture& Textures::tile(const TileLook& look) {
    const auto [entry, isNew] = tiles_.try_emplace(look);
    if (const Pixels pixels = isNew ? pixelsOf(art_, look) : Pixels(); pixels.width != 0) {
        entry->second = upload(pixels);
    }
    return entry->second;
}

void Textures::keepTilesOf(const content::ContentPtr& all, const content::LevelDef& level) {
    std::vector<const content::TilesetDef*> wanted(level.tilesets.size());
    std::ranges::transform(level.tilesets, wanted.begin(), [&](auto one) { return &(*all)[one]; });
    if (wanted != tilesets_) {
        tiles_.clear();
        tilesets_ = std::move(wanted);
        tilesContent_ = all;
    }
}

const Texture& Textures::text(const std::string& line, Font font, Rgba color) {
    const auto [entry, isNew] = texts_.try_emplace({line, font, color});
    TTF_Font* face = isNew ? fonts_->get(font) : nullptr;
    if (face == nullptr) {
        return entry->second;
    }
    const std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> surface(
        TTF_RenderUTF8_Blended(face, line.c_str(), {color.red, color.green, color.blue, 255}),
        SDL_FreeSurface);
    if (surface) {
        entry->second = {
            {SDL_CreateTextureFromSurface(renderer_, surface.get()), SDL_DestroyTexture},
            surface->w,
            surface->h};
        pixelCount_ += static_cast<std::size_t>(surface->w) * surface->h;
    }
    return entry->second;
}

void Textures::setFont(const std::string& path) {
    if (path != fonts_->path) {
        texts_.clear();
        fonts_->open.clear();
        fonts_->path = path;
        auto bytes = fonts_->assets(path);
        fonts_->bytes = bytes ? std::move(*bytes) : "";
    }
}

int Textures::widthOf(const std::string& line, Font font) {
    int width = 0;
    if (TTF_Font* face = fonts_->get(font)) {
        TTF_SizeUTF8(face, line.c_str(), &width, nullptr);
    }
    return width;
}

void Textures::trim() {
    constexpr std::size_t mostPixels = 16'000'000;
    if (pixelCount_ > mostPixels) {
        figures_.clear();
        sprites_.clear();
        tiles_.clear();
        panels_.clear();
        texts_.clear();
        fonts_->open.clear();
        pixelCount_ = 0;
    }
}

Texture Textures::upload(const Pixels& pixels) {
    SDL_Texture* texture = SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_ARGB8888,
                                             SDL_TEXTUREACCESS_STATIC, pixels.width, pixels.height);
    SDL_UpdateTexture(texture, nullptr, pixels.values.data(), pixels.width * 4);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    pixelCount_ += pixels.values.size();
    SDL_Surface* runs = SDL_CreateRGBSurfaceWithFormat(0, pixels.width, pixels.height, 32,
                                                       SDL_PIXELFORMAT_ARGB8888);
    if (runs != nullptr) {
        std::ranges::copy(pixels.values, static_cast<std::uint32_t*>(runs->pixels));
        SDL_SetSurfaceRLE(runs, 1);
    }
    return {{texture, SDL_DestroyTexture}, pixels.width, pixels.height, {runs, SDL_FreeSurface}};
}

} // namespace playbench::player
