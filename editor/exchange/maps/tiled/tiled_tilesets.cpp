#include "editor/exchange/maps/tiled/tiled_parts.h"
#include "editor/exchange/maps/tiled/tiled_xml.h"
#include "editor/levels/terrain.h"
#include "runtime/base/wording.h"

namespace playbench::editor {

namespace {

namespace fs = std::filesystem;

/// Tiled also has a flag for hexagonal maps, below our three.
constexpr std::uint32_t numberBits = 0x0FFFFFFFU;

using Tiles = std::map<int, Json>;

Json& tileAt(Tiles& tiles, Fields& source, const std::string& key) {
    const int index = source.whole(key);
    return tiles.emplace(index, Json{{"index", index}}).first->second;
}

void readTile(MapBuilder& builder, Fields source, const fs::path& folder, Tiles& tiles) {
    Json& tile = tileAt(tiles, source, "id");
    source.skip({"imagewidth", "imageheight"});
    if (const std::string image = source.text("image"); !image.empty()) {
        tile["image"] = builder.bringImage(folder / image);
    }
    readProperties(source, tile);
    keepRest(builder, source, tile);
    const Json* shapes = findValue(tile, "/tiled/objectgroup/objects");
    const Json properties = tile.value("properties", Json::object());
    if (properties.value("solid", Json()) == true) {
        tile["solid"] = takeProperty(tile, "solid");
    } else if (properties.value("collides", Json()) == true ||
               (shapes != nullptr && !shapes->empty())) {
        tile["solid"] = true;
    }
}

/// A tile has one terrain: the last of its colours, because the first is usually the ground. A
/// corner that has the terrain joins the two sides beside it.
void readWangSet(Fields source, Tiles& tiles) {
    const Json& colors = source.list("colors");
    const bool hasOnlyCorners = source.text("type") == "corner";
    for (const Json& entry : source.list("wangtiles")) {
        Fields wang(entry, "a tile of " + source.place());
        const Json& ids = wang.list("wangid");
        const Json last =
            ids.empty() ? Json() : std::ranges::max(ids.get_ref<const Json::array_t&>());
        if (ids.size() != compass.size() || !last.is_number_integer() || last < 1 ||
            last > colors.size()) {
            continue;
        }
        unsigned joins = 0;
        for (unsigned way = 0; way < compass.size(); ++way) {
            const unsigned sides = hasOnlyCorners ? 1U << (way + 1) % 8 | 1U << (way + 7) % 8 : 0;
            joins |= ids[way] == last ? 1U << way | sides : 0;
        }
        const std::string name = textOf(colors[last.get<std::size_t>() - 1], "name");
        Json& tile = tileAt(tiles, wang, "tileid");
        tile["terrain"] = name.empty() ? source.text("name") + " " + last.dump() : name;
        tile["joins"] = joinsText(joins);
    }
}

void readTiles(MapBuilder& builder, Fields& source, const fs::path& folder, Json& tileset) {
    Tiles tiles;
    for (const Json& tile : source.list("tiles")) {
        readTile(builder, {tile, "a tile of " + source.place()}, folder, tiles);
    }
    for (const Json& set : source.list("wangsets")) {
        readWangSet({set, "the terrain set " + inQuotes(textOf(set, "name"))}, tiles);
        if (textOf(set, "name") != ownWangSet) {
            tileset["tiled"]["wangsets"].push_back(set);
            builder.note(
                Severity::Advice, "kept-unused",
                "The terrain set " + inQuotes(textOf(set, "name")) +
                    " became terrains with one for each tile. It is kept whole for extracting.");
        }
    }
    for (auto& [index, tile] : tiles) {
        if (tile.size() > 1) {
            tileset["tiles"].push_back(std::move(tile));
        }
    }
}

} // namespace

void TiledTilesets::add(const Json& listed, const fs::path& folder) {
    Fields entry(listed, "a tileset");
    const auto first = static_cast<std::uint32_t>(entry.whole("firstgid"));
    const fs::path source = entry.text("source");
    byFirstNumber_[first] = source.empty()
                                ? read(listed, folder, "")
                                : read(readLinkedFile(folder / source),
                                       (folder / source).parent_path(), source.stem().string());
}

TiledTilesets::Entry TiledTilesets::read(const Json& tileset, const fs::path& folder,
                                         const std::string& fileName) {
    Fields source(tileset, "the tileset " + inQuotes(textOf(tileset, "name")));
    source.skip({"firstgid", "type", "version", "tiledversion", "tilecount", "columns",
                 "imagewidth", "imageheight", "editorsettings"});
    const std::string name = source.text("name");
    Json own = {{"name", name.empty() ? "Tileset" : name},
                {"tile_width", source.whole("tilewidth")},
                {"tile_height", source.whole("tileheight")}};
    readProperties(source, own);
    const Json id = takeProperty(own, idProperty);
    const bool isOurs = id.is_string() && builder_.project().find({"tilesets", id});
    if (!takeProperty(own, wallsProperty).is_null()) {
        return {-1};
    }
    if (takeProperty(own, paintedProperty) == true && isOurs) {
        return {builder_.useTileset(id)};
    }
    if (const std::string image = source.text("image"); !image.empty()) {
        own["image"] = builder_.bringImage(folder / image);
    }
    if (!source.text("transparentcolor").empty()) {
        own["transparent_color"] = colorText(readColor(source, "transparentcolor").color);
    }
    setUnless(own, "margin", source.whole("margin", 0), 0);
    setUnless(own, "spacing", source.whole("spacing", 0), 0);
    setUnless(own, "offset_x", source.group("tileoffset").whole("x", 0), 0);
    setUnless(own, "offset_y", source.group("tileoffset").whole("y", 0), 0);
    readTiles(builder_, source, folder, own);
    if (const std::string alignment = source.text("objectalignment"); !alignment.empty()) {
        own["tiled"]["objectalignment"] = alignment;
    }
    keepRest(builder_, source, own);
    return {builder_.addTileset(id.is_string()     ? id.get<std::string>()
                                : fileName.empty() ? name
                                                   : fileName,
                                own, isOurs || !fileName.empty()),
            anchorOf(tileset)};
}

Tile TiledTilesets::tileOf(std::uint32_t number) const {
    const std::uint32_t plain = number & numberBits;
    if (plain == 0) {
        return {};
    }
    const auto after = byFirstNumber_.upper_bound(plain);
    const auto entry = after == byFirstNumber_.begin() ? byFirstNumber_.end() : std::prev(after);
    if (entry == byFirstNumber_.end() || plain - entry->first >= Tile::mostInASet ||
        entry->second.set < 0) {
        builder_.leaveOut("Tiles that belong to none of the map's tilesets are left out.");
        return {};
    }
    return Tile::of(entry->second.set, static_cast<int>(plain - entry->first),
                    number & Tile::allFlips);
}

Vec2 TiledTilesets::anchorAt(std::uint32_t number) const {
    const auto after = byFirstNumber_.upper_bound(number & numberBits);
    return after == byFirstNumber_.begin() ? Entry().anchor : std::prev(after)->second.anchor;
}

} // namespace playbench::editor
