#include "runtime/player/drawing/textures.h"

#include <algorithm>
#include <bit>

namespace playbench::player {

Textures::Textures(Renderer& renderer, content::AssetReader assets)
    : renderer_(renderer), assets_(std::move(assets)), art_(assets_) {}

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
    Texture& texture = entry->second;
    if (isNew) {
        texture = renderer_.createText(line, font, color);
        pixelCount_ += static_cast<std::size_t>(texture.width) * texture.height;
    }
    return texture;
}

void Textures::setFont(const std::string& path) {
    if (path != fontPath_) {
        texts_.clear();
        auto bytes = assets_(path);
        fontPath_ = path;
        fontFile_ = bytes ? std::move(*bytes) : "";
        renderer_.setFontFile(fontFile_);
    }
}

void Textures::trim() {
    constexpr std::size_t mostPixels = 16'000'000;
    if (pixelCount_ > mostPixels) {
        figures_.clear();
        sprites_.clear();
        tiles_.clear();
        panels_.clear();
        texts_.clear();
        // This frees the sizes of the font that the renderer has open.
        renderer_.setFontFile(fontFile_);
        pixelCount_ = 0;
    }
}

Texture Textures::upload(const Pixels& pixels) {
    pixelCount_ += pixels.values.size();
    return renderer_.createTexture(pixels);
}

} // namespace playbench::player
