#include "editor/ui/widgets/level_drawing/tile_images.h"

namespace playbench::editor::ui {

void TileImages::clear() {
    pictures_.clear();
    tilesets_.clear();
    art_ = content::TileArt(project_.project().assets());
}

const std::shared_ptr<const content::TilesetDef>& TileImages::tileset(const std::string& id) {
    const auto [entry, isNew] = tilesets_.try_emplace(id);
    if (isNew) {
        entry->second = editor::tilesetOf(project_.valueOf({"tilesets", id}));
    }
    return entry->second;
}

const content::TilesetDef* TileImages::tilesetOf(Tile tile, const std::vector<std::string>& ids) {
    return tile.set() < std::ssize(ids) ? tileset(ids[tile.set()]).get() : nullptr;
}

const QImage& TileImages::picture(const player::TileLook& look) {
    const auto [entry, isNew] = pictures_.try_emplace(look);
    if (isNew && (look.tileset != nullptr || !look.image.empty())) {
        const player::Pixels pixels = player::pixelsOf(art_, look);
        const bool isOpaque =
            std::ranges::all_of(pixels.values, [](QRgb pixel) { return qAlpha(pixel) == 255; });
        entry->second = QImage(reinterpret_cast<const uchar*>(pixels.values.data()), pixels.width,
                               pixels.height, QImage::Format_ARGB32)
                            .convertToFormat(isOpaque ? QImage::Format_RGB32
                                                      : QImage::Format_ARGB32_Premultiplied);
    }
    return entry->second;
}

QRgb TileImages::averageOf(const content::TilesetDef* tileset, int index) {
    constexpr float toOnePixel = 1e-4F;
    const QImage& dot = picture({.tileset = tileset, .index = index, .scale = toOnePixel});
    return dot.isNull() ? missingArt : *reinterpret_cast<const QRgb*>(dot.constBits());
}

} // namespace playbench::editor::ui
