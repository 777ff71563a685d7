#include "editor/exchange/maps/tiled/tiled_tilesets.h"

#include "editor/exchange/maps/building/map_walls.h"
#include "editor/exchange/maps/linked_path.h"
#include "editor/exchange/maps/tiled/tiled_properties.h"
#include "editor/exchange/maps/tiled/tiled_xml.h"
#include "editor/exchange/maps/wall_names.h"
#include "editor/levels/terrain.h"
#include "runtime/base/files.h"
#include "runtime/base/wording.h"
#include "runtime/content/definition_traits.h"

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

/// Whether its properties, or else its class or name, say that it stops nothing.
bool isOpenShape(const Json& shape) {
    Fields source(shape, "a collision shape");
    Json marker = Json::object();
    for (const Json& property : propertyListOf(source)) {
        const Json* value = findChild(property, "value");
        marker["properties"][textOf(property, "name")] = value != nullptr ? *value : Json();
    }
    const std::string className = classOfPart(source);
    return !solidityIn(marker).value_or(
        !isOpenMarker(marker, className.empty() ? textOf(shape, "name") : className));
}

/// The area of the boxes around a tile's collision shapes; nothing if it has none.
std::optional<double> areaOfShapes(const Json& layer) {
    std::optional<double> area;
    for (const Json& shape : layer.is_object() ? layer.value("objects", Json()) : Json()) {
        if (!shape.is_object() || shape.value("point", Json()) == true || isOpenShape(shape)) {
            continue;
        }
        Json entity = {{"outline", "polygon"},
                       {"points", shape.value("polygon", shape.value("polyline", Json()))},
                       {"width", numberOf(shape, "width")},
                       {"height", numberOf(shape, "height")}};
        const auto [least, greatest] =
            Entity::of(std::make_shared<const Json>(std::move(entity))).area.extent();
        area = area.value_or(0) + (greatest.x - least.x) * (greatest.y - least.y);
    }
    return area;
}

/// Before Tiled 1.2 they were two groups, by the tiles' numbers.
Json tileListOf(Fields& source) {
    const Json* tiles = source.take("tiles");
    if (source.take("tileproperties") == nullptr && (tiles == nullptr || !tiles->is_object())) {
        return source.list("tiles");
    }
    Json byNumber = source.group("tiles").rest();
    for (const auto& [key, field] :
         {std::pair{"tileproperties", "properties"}, {"tilepropertytypes", "propertytypes"}}) {
        const Json groups = source.group(key).rest();
        for (const auto& group : groups.items()) {
            byNumber[group.key()][field] = group.value();
        }
    }
    Json list = Json::array();
    for (const auto& tile : byNumber.items()) {
        const auto number = stepIndex(tile.key());
        list.emplace_back(tile.value())["id"] = number ? Json(*number) : Json(tile.key());
    }
    return list;
}

class OneTilesetReader {
public:
    OneTilesetReader(TiledReading& reading, const Json& tileset, fs::path file)
        : reading_(reading), json_(tileset),
          source_(tileset, "the tileset " + inQuotes(textOf(tileset, "name"))),
          file_(std::move(file)), carried_(carriedBy(tileset)) {}

    TiledTileset read() {
        source_.skip({"firstgid", "type", "version", "tiledversion", "tilecount", "columns",
                      "imagewidth", "imageheight", "editorsettings", "objectalignment"});
        const std::string name = source_.text("name");
        Json& own = result_.record;
        own = {{"name", name.empty() ? "Tileset" : name},
               {"tile_width", tileSide("width")},
               {"tile_height", tileSide("height")}};
        result_.tileSize = {own["tile_width"], own["tile_height"]};
        result_.anchor = anchorOf(json_);
        readProperties(reading_, source_, textOf(json_, "class"), "tileset", carried_, own);
        readImage(source_, json_, own);
        if (!source_.text("transparentcolor").empty()) {
            own["transparent_color"] = colorText(readColor(source_, "transparentcolor").color);
        }
        setUnless(own, "margin", source_.whole("margin", 0), 0);
        setUnless(own, "spacing", source_.whole("spacing", 0), 0);
        setUnless(own, "offset_x", source_.group("tileoffset").whole("x", 0), 0);
        setUnless(own, "offset_y", source_.group("tileoffset").whole("y", 0), 0);
        setUnless(own, "anchor", std::string(content::nameOfChoice(result_.anchor)), "bottom_left");
        result_.columns = countColumns();
        readTiles();
        if (const Json* grid = findChild(json_, "grid");
            grid != nullptr && textOf(*grid, "orientation") != "isometric") {
            // Tiled writes one for every collection, and uses only isometric ones.
            source_.skip({"grid"});
        }
        keepRest(reading_.builder, source_, own);
        restoreDifferences(carried_, own);
        return std::move(result_);
    }

private:
    /// An extracted collection keeps its own, unless it has been given a larger image.
    int tileSide(const std::string& side) {
        const int stated = source_.whole("tile" + side);
        Fields size = Fields(carried_, source_.place()).group("size");
        return stated <= size.whole("most_" + side, -1) ? size.whole(side) : stated;
    }

    /// As the file says. Tiled adjusts that and the tiles together, once it sees a changed image.
    int countColumns() {
        const std::string path = source_.text("image");
        if (path.empty() || carried_.contains("painted") || reading_.isRehearsal) {
            return 0;
        }
        const auto fitting = [&](double width) {
            const double spacing = numberOf(json_, "spacing");
            return (width - numberOf(json_, "margin") + spacing) /
                   std::max(1.0, result_.tileSize.x + spacing);
        };
        const auto whole = [](double count) {
            return static_cast<int>(std::clamp<double>(count, 0, limits::imageSide));
        };
        const auto bytes = readFile(linkedPath(file_, path));
        const auto image = bytes ? content::measureImage(*bytes) : bytes.error();
        const int measured = image ? whole(fitting(image->width)) : 0;
        const int stated =
            whole(numberOf(json_, "columns", fitting(numberOf(json_, "imagewidth"))));
        if (stated != 0 && measured != 0 && stated != measured && !reading_.isExtract) {
            reading_.builder.note(
                Severity::Warning, "import-guess",
                "The image of " + source_.place() + " has " + countOf(measured, "column") +
                    ", and the file says " + std::to_string(stated) + ", so tiles may show other " +
                    "pictures. Open the map in Tiled, let it adjust the tiles, and import again.");
        }
        return stated != 0 ? stated : measured;
    }

    /// Of a tileset that was painted for Tiled, the picture stands for the images that it names.
    void readImage(Fields& source, const Json& part, Json& target) const {
        const std::string shown = source.text("image");
        const Json original = propertyOfPart(part, imageProperty);
        const std::string image = !carried_.contains("painted") ? shown
                                  : original.is_string()        ? original.get<std::string>()
                                                                : "";
        if (!image.empty()) {
            target["image"] = reading_.bringImage(file_, image);
        }
    }

    void readTiles() {
        const Json list = tileListOf(source_);
        for (const Json& tile : list) {
            readTile(tile);
        }
        for (const Json& set : source_.list("wangsets")) {
            readWangSet({set, "the terrain set " + inQuotes(textOf(set, "name"))}, tiles_);
            if (textOf(set, "name") != ownWangSet) {
                result_.record["tiled"]["wangsets"].push_back(set);
                reading_.builder.note(Severity::Advice, "kept-unused",
                                      "The terrain set " + inQuotes(textOf(set, "name")) +
                                          " became terrains with one for each tile. It is kept "
                                          "whole for extracting.");
            }
        }
        for (const Json& tile : list) {
            restoreDifferences(carriedBy(tile), tiles_[tile["id"]]);
        }
        for (auto& [index, tile] : tiles_) {
            if (tile.size() > 1) {
                result_.record["tiles"].push_back(std::move(tile));
            }
        }
    }

    void readTile(const Json& json) {
        Fields source(json, "a tile of " + source_.place());
        Json& tile = tileAt(tiles_, source, "id");
        TiledTile& details = result_.tiles[tile["index"]];
        details.className = classOfPart(source);
        if (!details.className.empty()) {
            tile["tiled"]["type"] = details.className;
        }
        readImage(source, json, tile);
        readRegion(source, tile, details);
        details.properties = propertyListOf(source);
        readProperties(
            reading_,
            {reading_.classes.membersOf(details.className, {"tile"}), &details.properties},
            carriedBy(json), source.place(), tile);
        readSolidity(source, tile, details);
        keepRest(reading_.builder, source, tile);
    }

    static void readRegion(Fields& source, Json& tile, TiledTile& details) {
        const Cell whole = {source.whole("imagewidth", 0), source.whole("imageheight", 0)};
        const Cell corner = {source.whole("x", 0), source.whole("y", 0)};
        const Cell size = {source.whole("width", whole.x), source.whole("height", whole.y)};
        if (tile.contains("image") && size.x > 0 && size.y > 0) {
            details.size = {static_cast<double>(size.x), static_cast<double>(size.y)};
            if (corner != Cell() || size != whole) {
                tile["region"] = {
                    {"x", corner.x}, {"y", corner.y}, {"width", size.x}, {"height", size.y}};
            }
        }
    }

    /// A property has the last word, and then shapes or the class.
    void readSolidity(Fields& source, Json& tile, TiledTile& details) const {
        const std::optional<bool> said = solidityIn(tile);
        const Json* shapes = source.take("objectgroup");
        const std::optional<double> area = shapes != nullptr ? areaOfShapes(*shapes) : std::nullopt;
        details.isSolid = said.value_or(!isOpenMarker(tile, details.className) &&
                                        (area || namesCollision(details.className)));
        details.isOpen = namesOpenArea(details.className);
        setUnless(tile, "solid", details.isSolid, false);
        if (const Json* flag = findValue(tile, "/properties/solid");
            flag != nullptr && *flag == true) {
            // The field says it.
            tile["properties"].erase("solid");
            setUnless(tile, "properties", Json(tile["properties"]), Json::object());
            std::erase_if(details.properties.get_ref<Json::array_t&>(),
                          [](const Json& entry) { return textOf(entry, "name") == "solid"; });
        }
        if (shapes != nullptr) {
            tile["tiled"]["objectgroup"] = *shapes;
            const TiledPoint size = details.size.value_or(result_.tileSize);
            details.hasSmallShapes =
                details.isSolid && !said && area && *area < size.x * size.y / 2;
            reading_.builder.note(Severity::Advice, "kept-unused",
                                  "The collision shapes of " + source_.place() +
                                      " are kept for extracting. In Playbench a tile with any is a "
                                      "wall in the whole of its cell, unless a property, or a "
                                      "class or name such as trigger or ladder, denies it.");
        }
    }

    TiledReading& reading_;
    const Json& json_;
    Fields source_;
    fs::path file_;
    Json carried_;
    TiledTileset result_;
    Tiles tiles_;
};

} // namespace

const TiledTileset& TiledTilesetReader::read(const Json& listed, const fs::path& file) {
    Fields entry(listed, "a tileset");
    if (const std::string path = entry.text("source"); !path.empty()) {
        const std::pair key(linkedPath(file, path).lexically_normal(), std::string());
        if (!known_.contains(key)) {
            known_.emplace(key, readWhole(readLinkedFile(key.first), {key.first}));
        }
        return known_.at(key);
    }
    std::pair key(file, entry.text("name"));
    // Tiled lets two have one name, or none.
    if (key.second.empty() || known_.contains(key)) {
        key.second += " " + std::to_string(known_.size() + 1);
    }
    return known_[key] = readWhole(listed, {file, key.second});
}

TiledTileset TiledTilesetReader::readWhole(const Json& tileset, TilesetSource source) {
    if (!propertyOfPart(tileset, wallsProperty).is_null()) {
        return {};
    }
    MapBuilder& builder = reading_.builder;
    const Json id = propertyOfPart(tileset, idProperty);
    source.record = id.is_string() ? id.get<std::string>() : "";
    // Such a picture does not say which colours it was painted from.
    if (propertyOfPart(tileset, paintedProperty) == true &&
        !builder.knownTileset(source.record).empty()) {
        return {.set = builder.useTileset(source.record)};
    }
    TiledTileset result = OneTilesetReader(reading_, tileset, source.file).read();
    source.columns = result.columns;
    const std::string name = !source.record.empty() ? source.record
                             : source.part.empty()  ? source.file.stem().string()
                                                    : textOf(tileset, "name");
    result.set = reading_.isRehearsal ? static_cast<int>(known_.size())
                                      : builder.addTileset(name, result.record, source);
    return result;
}

void TiledTilesets::add(const Json& listed, const TiledTileset& tileset) {
    byFirstNumber_[static_cast<std::uint32_t>(Fields(listed, "a tileset").whole("firstgid"))] =
        &tileset;
}

std::pair<const TiledTileset*, int> TiledTilesets::find(std::uint32_t number) const {
    const std::uint32_t plain = number & numberBits;
    const auto after = byFirstNumber_.upper_bound(plain);
    if (plain == 0 || after == byFirstNumber_.begin()) {
        return {};
    }
    return {std::prev(after)->second, static_cast<int>(plain - std::prev(after)->first)};
}

Tile TiledTilesets::tileOf(std::uint32_t number) const {
    const auto [tileset, index] = find(number);
    if (tileset != nullptr && tileset->set >= 0 && index < Tile::mostInASet) {
        return Tile::of(tileset->set, index, number & Tile::allFlips);
    }
    if ((number & numberBits) != 0) {
        builder_.leaveOut(
            tileset != nullptr && tileset->set < 0
                ? "Tiles of the tileset 'Walls' that are on no layer of walls are left out."
                : "Tiles that belong to none of the map's tilesets are left out.");
    }
    return {};
}

const TiledTileset* TiledTilesets::tilesetOf(std::uint32_t number) const {
    return find(number).first;
}

const TiledTile* TiledTilesets::detailsOf(std::uint32_t number) const {
    const auto [tileset, index] = find(number);
    return tileset != nullptr && tileset->tiles.contains(index) ? &tileset->tiles.at(index)
                                                                : nullptr;
}

} // namespace playbench::editor
