#pragma once

#include "editor/exchange/maps/map_builder.h"

/// What the parts of a Tiled map share, in both directions.

namespace playbench::editor {

/// Properties by which an extracted map finds its way back.
constexpr auto idProperty = "playbench_id";
constexpr auto wallsProperty = "playbench_walls";
constexpr auto paintedProperty = "playbench_painted";
/// The name of the Wang set that stands for a tileset's own terrains.
constexpr auto ownWangSet = "Playbench terrains";

/// Sets `properties` of `target` from the source's, and remembers types that JSON does not tell.
void readProperties(Fields& source, Json& target);
/// Takes one out again; null if there is none.
Json takeProperty(Json& target, const std::string& name);
/// Tiled's list, from the `properties` of one of our objects and `more`.
Json propertiesForTiled(const Json& object, const Json& more = Json::object());

/// Whether it is what Tiled writes when it has nothing to say.
bool isUsual(const std::string& key, const Json& value);
/// Puts what nobody has asked for under `tiled`, and says so.
void keepRest(MapBuilder& builder, const Fields& source, Json& target);
/// The way back: an object to which the caller adds what it knows.
Json keptForTiled(const Json& object);

/// From "#rrggbb" or "#aarrggbb"; white if it is absent.
struct TiledColor {
    content::Color color = {255, 255, 255};
    double alpha = 1;
};
TiledColor readColor(Fields& source, const std::string& key);

/// Where a tile object's position lies in it, as shares of its size.
Vec2 anchorOf(const Json& tileset);
/// From an object's top left corner to that position.
Vec2 anchorOffset(Vec2 anchor, double width, double height, double degrees);

/// The tilesets of one map, by which its tile numbers become ours.
class TiledTilesets {
public:
    explicit TiledTilesets(MapBuilder& builder) : builder_(builder) {}

    struct Entry {
        /// In the level's list; -1 for the one that stands for walls.
        int set = 0;
        Vec2 anchor = {0, 1};
    };

    /// `folder` is that of the file which lists it.
    void add(const Json& listed, const std::filesystem::path& folder);
    /// Nothing for 0, and for a number that no tileset has.
    Tile tileOf(std::uint32_t number) const;
    Vec2 anchorAt(std::uint32_t number) const;

private:
    Entry read(const Json& tileset, const std::filesystem::path& folder,
               const std::string& fileName);

    MapBuilder& builder_;
    std::map<std::uint32_t, Entry> byFirstNumber_;
};

} // namespace playbench::editor
