#pragma once

#include "runtime/base/maths.h"
#include "runtime/content/assets.h"
#include "runtime/content/definitions.h"

#include <map>

namespace playbench::content {

/// How a tileset's image divides into tiles.
struct Slicing {
    int columns = 0;
    int rows = 0;

    static Slicing of(const TilesetDef& tileset, const Image& sheet);
    int count() const { return columns * rows; }
};

/// Cuts tiles out of tilesets, for the game and the editor alike. It reads each image once.
class TileArt {
public:
    explicit TileArt(AssetReader assets) : assets_(std::move(assets)) {}

    /// At its own size, flipped as `flips` say. Its width is 0 if the tileset has no such tile, or
    /// its image cannot be read.
    Image cut(const TilesetDef& tileset, int index, std::uint32_t flips = 0);
    /// Its width is 0 if it cannot be read.
    const Image& image(const std::string& path);
    Slicing slicingOf(const TilesetDef& tileset);

private:
    Image plain(const TilesetDef& tileset, int index);

    AssetReader assets_;
    std::map<std::string, Image> images_;
};

/// What the tileset says about one tile; null if nothing.
const TileDef* findTile(const TilesetDef& tileset, int index);

/// How far a tile can be drawn from the corner that it stands on, in pixels.
int reachOf(const TilesetDef& tileset);

/// As shares of a width and a height, from the top left.
Vec2 sharesOf(Anchor anchor);

/// The cell that is drawn in place of `cell`, so that going through the cells from `first` up to
/// `end` in reading order draws them in the level's.
inline Cell inRenderOrder(Cell cell, Cell first, Cell end, RenderOrder order) {
    const bool goesLeft = order == RenderOrder::LeftDown || order == RenderOrder::LeftUp;
    const bool goesUp = order == RenderOrder::RightUp || order == RenderOrder::LeftUp;
    return {goesLeft ? first.x + end.x - 1 - cell.x : cell.x,
            goesUp ? first.y + end.y - 1 - cell.y : cell.y};
}

/// Multiplies each pixel by the colour and the opacity.
Image tinted(Image image, Color tint, double opacity);

} // namespace playbench::content
