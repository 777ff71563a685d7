#pragma once

#include "editor/exchange/maps/tiled/tiled_properties.h"
#include "runtime/content/tile_art.h"

namespace playbench::editor {

/// The tilesets of a map that is being extracted, and the numbers that its tiles get.
class ExtractedTilesets {
public:
    /// `folder` is the project's, and `map` the file that is being written.
    ExtractedTilesets(const Project& project, std::filesystem::path folder,
                      std::filesystem::path map, TiledPropertyWriter properties);

    /// Once for each of the level's tilesets, in order. `used` is one past its highest tile there.
    Status add(const std::string& id, int used);
    /// Returns the number of a tile of that colour.
    std::uint32_t addWall(const Level& level, content::Color color);

    std::uint32_t numberOf(Tile tile) const;
    content::Anchor anchorOf(Tile tile) const;
    /// In pixels, as Tiled has it.
    TiledPoint sizeOf(Tile tile) const;
    /// From the map's folder to an image that Tiled can open.
    std::string pathTo(const std::string& asset);

    const Json& list() const { return list_; }
    /// The pictures to write beside the map.
    const std::map<std::filesystem::path, std::string>& pictures() const { return pictures_; }

private:
    std::string pathToOriginal(const std::string& asset) const;
    void writeImage(Json& part, const std::optional<std::string>& asset, bool isPainted);
    Json tileOf(const content::TileDef& tile, const Json& json, bool isPainted);
    std::uint32_t append(Json tileset, int count);
    void paint(Json& tileset, const content::TilesetDef& def, int count, const std::string& name);

    const Project& project_;
    std::filesystem::path folder_;
    std::filesystem::path map_;
    TiledPropertyWriter properties_;
    content::TileArt art_;
    Json list_ = Json::array();
    std::vector<std::uint32_t> firstNumbers_;
    std::uint32_t next_ = 1;
    /// Of the tiles that have images of their own, by set and number.
    std::map<std::pair<int, int>, TiledPoint> ownSizes_;
    std::map<std::filesystem::path, std::string> pictures_;
};

} // namespace playbench::editor
