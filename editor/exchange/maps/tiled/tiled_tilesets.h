#pragma once

#include "editor/exchange/maps/tiled/tiled_parts.h"

namespace playbench::editor {

/// What a tile passes on to the objects that show it.
struct TiledTile {
    std::string className = {};
    /// As Tiled lists them.
    Json properties = {};
    /// In pixels, if it has an image of its own.
    std::optional<TiledPoint> size = {};
    bool isSolid = false;
    /// Whether its class says that it stops nothing, as a ladder's does.
    bool isOpen = false;
    /// Whether it is solid only for shapes that cover less than half of it.
    bool hasSmallShapes = false;
};

struct TiledTileset {
    /// In the level's list; -1 for the one that stands for walls.
    int set = -1;
    content::Anchor anchor = content::Anchor::BottomLeft;
    TiledPoint tileSize = {};
    /// Those by which the tiles of its image are numbered. 0 if it has none of its own.
    int columns = 0;
    std::map<int, TiledTile> tiles = {};
    /// The record that it gives.
    Json record = {};
};

/// Reads each file of a tileset once, however many templates name it. Throws BadMap.
class TiledTilesetReader {
public:
    explicit TiledTilesetReader(TiledReading& reading) : reading_(reading) {}

    /// `listed` is an entry of `file`, which holds the tileset or names it.
    const TiledTileset& read(const Json& listed, const std::filesystem::path& file);

private:
    TiledTileset readWhole(const Json& tileset, TilesetSource source);

    TiledReading& reading_;
    std::map<std::pair<std::filesystem::path, std::string>, TiledTileset> known_;
};

/// The tilesets of a map or a template, by which its tile numbers become ours.
class TiledTilesets {
public:
    explicit TiledTilesets(MapBuilder& builder) : builder_(builder) {}

    /// The tileset must outlive this.
    void add(const Json& listed, const TiledTileset& tileset);

    /// Nothing for 0, and for a number that no tileset has.
    Tile tileOf(std::uint32_t number) const;
    /// Null if there is none.
    const TiledTileset* tilesetOf(std::uint32_t number) const;
    /// Null if its tileset says nothing about it.
    const TiledTile* detailsOf(std::uint32_t number) const;

private:
    /// With the tile's number in it.
    std::pair<const TiledTileset*, int> find(std::uint32_t number) const;

    MapBuilder& builder_;
    std::map<std::uint32_t, const TiledTileset*> byFirstNumber_;
};

} // namespace playbench::editor
