#include "editor/exchange/maps/tiled/tiled_data.h"
#include "editor/exchange/maps/tiled/tiled_objects.h"
#include "editor/levels/layer_edits.h"
#include "runtime/base/wording.h"

namespace playbench::editor {

namespace {

std::string placeOfLayer(const Json& layer) {
    return "the layer " + inQuotes(textOf(layer, "name"));
}

/// What the groups around a layer do to it.
struct Surroundings {
    std::string group = {};
    double offsetX = 0;
    double offsetY = 0;
    double opacity = 1;
    content::Color tint = {255, 255, 255};
    bool isVisible = true;
    bool isLocked = false;
    Json properties = Json::object();

    Surroundings with(Fields& layer) const {
        const TiledColor own = readColor(layer, "tintcolor");
        const auto both = [](std::uint8_t one, std::uint8_t other) {
            return static_cast<std::uint8_t>((one * other + 127) / 255);
        };
        const bool isShown = layer.flag("visible", true);
        const bool isHeld = layer.flag("locked");
        return {group,
                offsetX + layer.number("offsetx", 0),
                offsetY + layer.number("offsety", 0),
                opacity * layer.number("opacity", 1) * own.alpha,
                {both(tint.red, own.color.red), both(tint.green, own.color.green),
                 both(tint.blue, own.color.blue)},
                isVisible && isShown,
                isLocked || isHeld,
                properties};
    }
};

CellBox boxOf(Fields& block) {
    const Cell first = {block.whole("x", 0), block.whole("y", 0)};
    const Cell size = {block.whole("width"), block.whole("height")};
    if (const Status fits = checkLevelSize(size.x, size.y, 1); !fits) {
        block.fail(fits.error().message);
    }
    return {first, first + size};
}

/// The size of a map, worked out before any tile is unpacked.
struct Survey {
    std::optional<CellBox> chunks;
    std::int64_t layers = 0;
    std::int64_t cells = 0;

    void visit(const Json& list, bool isInfinite) {
        for (const Json& entry : list) {
            Fields layer(entry, placeOfLayer(entry));
            visit(layer.list("layers"), isInfinite);
            const bool hasTiles = layer.text("type") == "tilelayer";
            layers += hasTiles ? 1 : 0;
            if (hasTiles && !isInfinite) {
                add(boxOf(layer));
            }
            for (const Json& chunk : layer.list("chunks")) {
                Fields block(chunk, "a chunk of " + layer.place());
                add(boxOf(block));
            }
        }
    }

    void add(CellBox box) {
        cells += std::int64_t{box.size().x} * box.size().y;
        const CellBox old = chunks.value_or(box);
        chunks = {{std::min(old.first.x, box.first.x), std::min(old.first.y, box.first.y)},
                  {std::max(old.end.x, box.end.x), std::max(old.end.y, box.end.y)}};
    }
};

class MapReader {
public:
    MapReader(MapBuilder& builder, const Json& map)
        : builder_(builder), map_(map, "the map"), tilesets_(builder),
          objects_(builder, tilesets_) {}

    Json read() {
        if (const std::string orientation = map_.text("orientation"); orientation != "orthogonal") {
            map_.fail("Its orientation is " + inQuotes(orientation) +
                      ", and only orthogonal maps can be imported.");
        }
        Json level = {{"name", builder_.file().stem().string()}, {"layers", Json::array()}};
        measure(level);
        for (const Json& tileset : map_.list("tilesets")) {
            tilesets_.add(tileset, builder_.file().parent_path());
        }
        readLayers(map_.list("layers"), {}, level["layers"]);
        if (!map_.text("backgroundcolor").empty()) {
            level["floor_color"] = level["line_color"] =
                colorText(readColor(map_, "backgroundcolor").color);
        }
        readProperties(map_, level);
        map_.skip({"type", "version", "tiledversion", "nextlayerid", "nextobjectid",
                   "compressionlevel", "editorsettings"});
        keepRest(builder_, map_, level);
        return level;
    }

private:
    void measure(Json& level) {
        isInfinite_ = map_.flag("infinite");
        Survey survey;
        survey.visit(map_.list("layers"), isInfinite_);
        bounds_ = {{}, {map_.whole("width"), map_.whole("height")}};
        bounds_ = isInfinite_ ? survey.chunks.value_or(CellBox{{}, {1, 1}}) : bounds_;
        if (const Status fits = checkLevelSize(bounds_.size().x, bounds_.size().y, survey.layers);
            !fits || survey.cells > limits::levelTiles) {
            map_.fail(fits ? "Its layers are past the limit of 8 million tiles in all."
                           : fits.error().message);
        }
        level["width"] = bounds_.size().x;
        level["height"] = bounds_.size().y;
        level["tile_size"] = map_.whole("tilewidth");
        setUnless(level, "tile_height", map_.whole("tileheight"), level["tile_size"]);
        if (isInfinite_) {
            level["origin"] = {{"x", bounds_.first.x}, {"y", bounds_.first.y}};
        }
        shiftX_ = -bounds_.first.x * map_.number("tilewidth");
        shiftY_ = -bounds_.first.y * map_.number("tileheight");
    }

    void readLayers(const Json& list, const Surroundings& outer, Json& layers) {
        for (const Json& entry : list) {
            Fields source(entry, placeOfLayer(entry));
            Surroundings own = outer.with(source);
            Json layer = {{"name", source.text("name")}};
            readProperties(source, layer);
            const std::string type = source.text("type");
            if (type == "group") {
                readGroup(source, layer, own, layers);
            } else if (readContents(source, type, own, layer)) {
                layer["id"] = idFor(source, layer, layerIds_);
                own.properties.update(layer.value("properties", Json::object()));
                setUnless(layer, "properties", own.properties, Json::object());
                setUnless(layer, "group", own.group, "");
                setUnless(layer, "visible", own.isVisible, true);
                setUnless(layer, "locked", own.isLocked, false);
                setUnless(layer, "opacity", own.opacity, 1);
                keepRest(builder_, source, layer);
                layers.push_back(std::move(layer));
            } else {
                builder_.leaveOut("The layer " + inQuotes(source.text("name")) +
                                  " has the unknown type " + inQuotes(type) + ", and is left out.");
            }
        }
    }

    /// Its layers take on all that it says.
    void readGroup(Fields& source, const Json& group, Surroundings own, Json& layers) {
        own.group += (own.group.empty() ? "" : "/") + source.text("name");
        own.properties.update(group.value("properties", Json::object()));
        readLayers(source.list("layers"), own, layers);
        source.skip({"id", "x", "y"});
        const Json rest = source.rest();
        if (group.contains("properties") || source.list("layers").empty()) {
            builder_.note(Severity::Advice, "left-out",
                          "The group " + inQuotes(own.group) +
                              " is only a name on its layers. They get its properties, except "
                              "those that they set themselves.");
        }
        for (const auto& member : rest.items()) {
            if (!isUsual(member.key(), member.value())) {
                builder_.leaveOut(inQuotes(member.key()) + " of the group " + inQuotes(own.group) +
                                  " is left out.");
            }
        }
    }

    bool readContents(Fields& source, const std::string& type, const Surroundings& own,
                      Json& layer) {
        const Json walls = takeProperty(layer, wallsProperty);
        if (type == "objectgroup") {
            layer["kind"] = "entities";
            layer["entities"] =
                objects_.entitiesOf(source, own.offsetX + shiftX_, own.offsetY + shiftY_);
            if (own.tint != Surroundings().tint) {
                layer["tiled"]["tintcolor"] = colorText(own.tint);
                builder_.note(Severity::Advice, "kept-unused",
                              "The tint of " + source.place() +
                                  " is kept for extracting, but Playbench does not use it.");
            }
            keepOffset(own, layer);
            return true;
        }
        if (type == "tilelayer") {
            layer["kind"] = walls.is_null() ? "tiles" : "collision";
            layer["rows"] =
                rowsJson(readTiles(source, !walls.is_null()), bounds_.size(),
                         walls.is_null() ? content::Notation::Tiles : content::Notation::Walls);
        } else if (type == "imagelayer") {
            layer["kind"] = "image";
            source.skip({"imagewidth", "imageheight"});
            if (const std::string image = source.text("image"); !image.empty()) {
                layer["image"] = builder_.bringImage(builder_.file().parent_path() / image);
            }
        }
        if (walls.is_null() || type != "tilelayer") {
            setUnless(layer, "tint", colorText(own.tint), "#ffffff");
            setUnless(layer, "offset_x", own.offsetX + (type == "imagelayer" ? shiftX_ : 0), 0);
            setUnless(layer, "offset_y", own.offsetY + (type == "imagelayer" ? shiftY_ : 0), 0);
        }
        return layer.contains("kind");
    }

    /// The entities have it in their positions. Tiled's renderer sizes its picture by it.
    static void keepOffset(const Surroundings& own, Json& layer) {
        if (own.offsetX != 0 || own.offsetY != 0) {
            layer["tiled"]["offsetx"] = numberJson(own.offsetX);
            layer["tiled"]["offsety"] = numberJson(own.offsetY);
        }
    }

    content::TileRows readTiles(Fields& source, bool areWalls) {
        content::TileRows tiles{std::vector(bounds_.size().y, content::TileRow(bounds_.size().x))};
        const std::string encoding = source.text("encoding");
        const std::string compression = source.text("compression");
        const auto readBlock = [&](Fields& block) {
            const CellBox box = boxOf(block);
            const auto numbers = decodeTiles(block, encoding, compression,
                                             static_cast<std::size_t>(box.size().x) * box.size().y);
            for (int index = 0; index < std::ssize(numbers); ++index) {
                const Cell cell = box.first + Cell{index % box.size().x, index / box.size().x};
                if (numbers[index] != 0 && bounds_.holds(cell)) {
                    tiles.rows[cell.y - bounds_.first.y][cell.x - bounds_.first.x] =
                        areWalls ? content::wallTile : tilesets_.tileOf(numbers[index]);
                } else if (numbers[index] != 0) {
                    builder_.leaveOut("Tiles of " + source.place() +
                                      " that lie outside the map are left out.");
                }
            }
        };
        for (const Json& chunk : source.list("chunks")) {
            Fields block(chunk, "a chunk of " + source.place());
            readBlock(block);
        }
        if (!isInfinite_) {
            readBlock(source);
        } else if (const Json* data = source.take("data"); data != nullptr && *data != Json("")) {
            source.fail("The map is infinite, and these tiles are not in chunks.");
        }
        source.skip({"x", "y", "width", "height", "startx", "starty"});
        return tiles;
    }

    MapBuilder& builder_;
    Fields map_;
    TiledTilesets tilesets_;
    TiledObjects objects_;
    std::set<std::string> layerIds_;
    bool isInfinite_ = false;
    /// In the map's own cells, and what makes a position there one of ours.
    CellBox bounds_;
    double shiftX_ = 0;
    double shiftY_ = 0;
};

} // namespace

void readTiledMap(MapBuilder& builder, const Json& map, const std::string& id) {
    builder.beginLevel(id);
    builder.finishLevel(MapReader(builder, map).read());
}

} // namespace playbench::editor
