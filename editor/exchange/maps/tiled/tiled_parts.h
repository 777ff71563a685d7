#pragma once

#include "editor/exchange/maps/tiled/tiled_carried.h"
#include "editor/exchange/maps/tiled/tiled_classes.h"

/// What the parts of a Tiled map share, in both directions.

namespace playbench::editor {

/// The name of the Wang set that stands for a tileset's own terrains.
constexpr auto ownWangSet = "Playbench terrains";

/// What the readers of one map's parts share.
struct TiledReading {
    TiledReading(MapBuilder& mapBuilder, bool onlyRehearses)
        : builder(mapBuilder), classes(mapBuilder), isRehearsal(onlyRehearses) {}

    /// The path in the project of an image that `file` names.
    std::string bringImage(const std::filesystem::path& file, const std::string& path) const;
    /// Counts what classes, tiles and templates add to a map, because a small file can ask for
    /// any amount. Throws BadMap past the limit.
    void spend(std::size_t bytes);

    MapBuilder& builder;
    TiledClasses classes;
    /// Whether the map is read only to see what it gives. Nothing is then added to the builder.
    bool isRehearsal;
    /// Whether Playbench wrote it.
    bool isExtract = false;
    /// By the numbers of their objects.
    std::map<int, std::string> entityIds;
    /// The ids that properties refer to.
    std::set<std::string> mentionedIds;
    std::size_t spentBytes = 0;
};

/// Tiled 1.9 calls it a class everywhere, and the others call an object's or a tile's a type.
std::string classOfPart(Fields& source);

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

/// Tiled's word for it, which is ours without the underscore.
std::string alignmentOf(content::Anchor anchor);

/// Where the position of a tile object lies in it, by one of Tiled's tilesets.
content::Anchor anchorOf(const Json& tileset);

struct TiledPoint {
    double x = 0;
    double y = 0;
};

/// From an object's top left corner to that position.
TiledPoint anchorOffset(content::Anchor anchor, TiledPoint size, double degrees);

/// Rounded to that many significant digits. Tiled saves six of a position in XML.
Json withDigits(double number, int digits = 6);

} // namespace playbench::editor
