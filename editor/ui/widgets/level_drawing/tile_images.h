#pragma once

#include "editor/levels/tools/bench.h"
#include "editor/ui/base/document/document.h"
#include "runtime/player/drawing/tile_textures.h"

#include <QImage>

namespace playbench::editor::ui {

/// The project's tilesets, and their tiles as pictures. Each is made once.
class TileImages {
public:
    /// The project must outlive it.
    explicit TileImages(const ResolvedProject& project)
        : project_(project), art_(content::noAssets()) {}

    /// Also reads the images anew.
    void clear();
    /// Keeps the tilesets and images, for another zoom.
    void clearPictures() { pictures_.clear(); }

    /// Null if it is missing or has errors.
    const std::shared_ptr<const content::TilesetDef>& tileset(const std::string& id);
    const content::TilesetDef* tilesetOf(Tile tile, const std::vector<std::string>& ids);
    content::TileArt& art() { return art_; }

    /// Null if there is no art for it.
    const QImage& picture(const player::TileLook& look);
    /// Premultiplied. A tile without art has a colour that stands out.
    QRgb averageOf(const content::TilesetDef* tileset, int index);

private:
    const ResolvedProject& project_;
    content::TileArt art_;
    std::map<std::string, std::shared_ptr<const content::TilesetDef>> tilesets_;
    std::map<player::TileLook, QImage> pictures_;
};

/// Stands for a tile whose art is missing.
constexpr QRgb missingArt = 0xFF9C3D8F;

} // namespace playbench::editor::ui
