#include "editor/exchange/maps/tiled/tiled_import.h"

#include "editor/exchange/maps/map_update.h"
#include "editor/exchange/maps/tiled/tiled_bounds.h"
#include "editor/exchange/maps/tiled/tiled_objects.h"
#include "editor/exchange/maps/tiled/tiled_properties.h"
#include "editor/exchange/maps/wall_names.h"
#include "editor/levels/layer_edits.h"
#include "runtime/base/wording.h"
#include "runtime/content/definition_traits.h"

namespace playbench::editor {

namespace {

/// A layer's settings, with what the groups around it do to it.
struct Surroundings {
    std::string group = {};
    TiledPoint offset = {};
    TiledPoint parallax = {1, 1};
    double opacity = 1;
    content::Color tint = {255, 255, 255};
    bool isVisible = true;
    bool isLocked = false;
    bool isCollision = false;
    /// As Tiled lists them. Later ones win.
    Json properties = Json::array();

    void add(Fields& layer) {
        const TiledColor own = readColor(layer, "tintcolor");
        const auto both = [](std::uint8_t one, std::uint8_t other) {
            return static_cast<std::uint8_t>((one * other + 127) / 255);
        };
        offset = {offset.x + layer.number("offsetx", 0), offset.y + layer.number("offsety", 0)};
        parallax = {parallax.x * layer.number("parallaxx", 1),
                    parallax.y * layer.number("parallaxy", 1)};
        opacity *= std::clamp(layer.number("opacity", 1), 0.0, 1.0) * own.alpha;
        tint = {both(tint.red, own.color.red), both(tint.green, own.color.green),
                both(tint.blue, own.color.blue)};
        isVisible = layer.flag("visible", true) && isVisible;
        isLocked = layer.flag("locked") || isLocked;
    }
};

/// A map's layers without its groups, and its objects.
struct MapParts {
    std::vector<const Json*> layers;
    std::vector<const Json*> objects;

    explicit MapParts(Fields& map) { gather(map.list("layers")); }

    void gather(const Json& list) {
        for (const Json& entry : list) {
            Fields layer(entry, placeOfLayer(entry));
            gather(layer.list("layers"));
            if (layer.text("type") != "group") {
                layers.push_back(&entry);
            }
            for (const Json& object : layer.list("objects")) {
                objects.push_back(&object);
            }
        }
    }
};

class MapReader {
public:
    MapReader(TiledReading& reading, const Json& map)
        : reading_(reading), builder_(reading.builder), json_(map), map_(map, "the map"),
          carried_(carriedBy(map)), parts_(map_), layerIds_(parts_.layers),
          objectIds_(parts_.objects), tilesetReader_(reading), tilesets_(builder_),
          objects_(reading, tilesetReader_, tilesets_, objectIds_) {}

    TiledRehearsal read() {
        if (const std::string orientation = map_.text("orientation"); orientation != "orthogonal") {
            map_.fail("Its orientation is " + inQuotes(orientation) +
                      ", and only orthogonal maps can be imported.");
        }
        reading_.isExtract = !carried_.empty();
        TiledRehearsal result{Json::object(), {}};
        Json& level = result.level;
        measure(level);
        for (const Json& listed : map_.list("tilesets")) {
            const TiledTileset& tileset = tilesetReader_.read(listed, builder_.file());
            tilesets_.add(listed, tileset);
            result.tilesets.push_back(reading_.isRehearsal ? tileset.record : Json());
        }
        reading_.entityIds = objectIds_.byNumber();
        readLayers(map_.list("layers"), {});
        readSettings(level);
        dropMadeUpIds();
        level["layers"] = std::move(layers_);
        restoreDifferences(carried_, level);
        return result;
    }

private:
    void measure(Json& level) {
        isInfinite_ = map_.flag("infinite");
        bounds_ = boundsOfMap(map_, findChild(carried_, "frame"));
        level["width"] = bounds_.size().x;
        level["height"] = bounds_.size().y;
        level["tile_size"] = map_.whole("tilewidth");
        setUnless(level, "tile_height", map_.whole("tileheight"), level["tile_size"]);
        if (isInfinite_) {
            level["origin"] = {{"x", bounds_.first.x}, {"y", bounds_.first.y}};
        }
        shift_ = {-bounds_.first.x * map_.number("tilewidth"),
                  -bounds_.first.y * map_.number("tileheight")};
    }

    void readSettings(Json& level) {
        if (!map_.text("backgroundcolor").empty()) {
            const TiledColor background = readColor(map_, "backgroundcolor");
            level["floor_color"] = colorText(background.color);
            if (background.alpha != 1) {
                builder_.note(
                    Severity::Advice, "left-out",
                    "A floor is opaque, so the alpha of the map's background color is left out.");
            }
            if (!carried_.contains("lines")) {
                // Tiled draws none between the tiles.
                level["line_color"] = level["floor_color"];
            }
        }
        std::string order = map_.text("renderorder");
        std::ranges::replace(order, '-', '_');
        const auto known = content::choiceNamed<content::RenderOrder>(order);
        if (known && *known != content::RenderOrder::RightDown) {
            level["render_order"] = order;
        } else if (!known && !order.empty()) {
            map_.fail("There is no render order " + inQuotes(map_.text("renderorder")) + ".");
        }
        readProperties(reading_, map_, textOf(json_, "class"), "map", carried_, level);
        map_.skip({"type", "version", "tiledversion", "nextlayerid", "nextobjectid",
                   "compressionlevel", "editorsettings"});
        keepRest(builder_, map_, level);
    }

    /// What had no id gets none, unless something now refers to it.
    void dropMadeUpIds() {
        const auto drop = [&](Json& part, const TiledIds& ids, bool isMentioned) {
            const auto number = ids.madeUpNumberOf(textOf(part, "id"));
            if (number && !reading_.isRehearsal) {
                part[tiledNumberField] = *number;
            }
            if (number && !isMentioned) {
                part.erase("id");
            }
        };
        for (Json& layer : layers_) {
            drop(layer, layerIds_, false);
            for (std::size_t index = 0;
                 layer.contains("entities") && index < layer["entities"].size(); ++index) {
                Json& entity = layer["entities"][index];
                drop(entity, objectIds_, reading_.mentionedIds.contains(textOf(entity, "id")));
            }
        }
    }

    void readLayers(const Json& list, const Surroundings& outer) {
        for (const Json& entry : list) {
            Fields source(entry, placeOfLayer(entry));
            source.skip({"id"});
            const std::string type = source.text("type");
            const Surroundings own = surroundingsOf(entry, source, outer);
            if (type == "group") {
                readGroup(source, own);
            } else if (type == "tilelayer" || type == "objectgroup" || type == "imagelayer") {
                builder_.report("Reading layers", layers_.size(), parts_.layers.size());
                layers_.push_back(readLayer(entry, source, own));
            } else {
                builder_.leaveOut("The layer " + inQuotes(source.text("name")) +
                                  " has the unknown type " + inQuotes(type) + ", and is left out.");
            }
        }
    }

    Surroundings surroundingsOf(const Json& entry, Fields& source, Surroundings own) {
        own.add(source);
        const std::string name = source.text("name");
        const std::string className = textOf(entry, "class");
        own.isCollision = !deniesWalls(name) &&
                          (own.isCollision || namesCollision(name) || namesCollision(className));
        const Json* defaults = reading_.classes.membersOf(className, {"layer"});
        for (const Json& list :
             {defaults != nullptr ? *defaults : Json(), propertyListOf(source)}) {
            std::ranges::copy(list, std::back_inserter(own.properties));
        }
        reading_.spend(own.group.size() +
                       own.properties.dump(-1, ' ', false, Json::error_handler_t::replace).size());
        return own;
    }

    /// Its layers take on all that it says.
    void readGroup(Fields& source, Surroundings own) {
        own.group += (own.group.empty() ? "" : "/") + source.text("name");
        readLayers(source.list("layers"), own);
        if (!propertyListOf(source).empty() || source.list("layers").empty()) {
            builder_.note(Severity::Advice, "left-out",
                          "The group " + inQuotes(own.group) +
                              " is only a name on its layers. They get its properties, except "
                              "those that they set themselves.");
        }
        const Json rest = source.rest();
        for (const auto& member : rest.items()) {
            if (!isUsual(member.key(), member.value())) {
                builder_.leaveOut(inQuotes(member.key()) + " of the group " + inQuotes(own.group) +
                                  " is left out.");
            }
        }
    }

    Json readLayer(const Json& entry, Fields& source, const Surroundings& own) {
        const Json carried = carriedBy(entry);
        isNewLayer_ = numberOf(entry, "id") >= numberOf(carried_, "next_layer");
        Json layer = {{"id", layerIds_.idOf(entry)}, {"name", source.text("name")}};
        readProperties(reading_, {&own.properties}, carried, source.place(), layer);
        setUnless(layer, "group", own.group, "");
        setUnless(layer, "visible", own.isVisible, true);
        setUnless(layer, "locked", own.isLocked, false);
        setUnless(layer, "opacity", own.opacity, 1);
        setUnless(layer, "tint", colorText(own.tint), "#ffffff");
        if (const std::string type = source.text("type"); type == "objectgroup") {
            readObjectLayer(source, own, layer);
        } else if (type == "imagelayer") {
            readImageLayer(source, own, layer);
        } else if (propertyOfPart(entry, wallsProperty).is_null()) {
            readTileLayer(source, own, layer);
        } else {
            readWallLayer(source, own, layer);
        }
        const Json parallax = {{"parallaxx", numberJson(own.parallax.x)},
                               {"parallaxy", numberJson(own.parallax.y)}};
        keepRest(builder_, Fields(parallax, source.place()), layer);
        keepRest(builder_, source, layer);
        restoreDifferences(carried, layer);
        return layer;
    }

    void readObjectLayer(Fields& source, const Surroundings& own, Json& layer) {
        ObjectWalls walls(source.place(), source.text("name"), solidityIn(layer), own.isCollision);
        layer["kind"] = "entities";
        layer["entities"] =
            objects_.entitiesOf(source, {own.offset.x + shift_.x, own.offset.y + shift_.y}, walls);
        if (isNewLayer_) {
            walls.report(builder_);
        }
        setUnless(layer, "draw_order", source.text("draworder") == "index" ? "listed" : "top_down",
                  "listed");
        source.skip({"width", "height"});
        // The entities have it in their positions. Tiled's renderer sizes its picture by it.
        if (own.offset.x != 0 || own.offset.y != 0) {
            layer["tiled"]["offsetx"] = numberJson(own.offset.x);
            layer["tiled"]["offsety"] = numberJson(own.offset.y);
        }
    }

    void readImageLayer(Fields& source, const Surroundings& own, Json& layer) {
        layer["kind"] = "image";
        source.skip({"imagewidth", "imageheight", "width", "height"});
        if (const std::string image = source.text("image"); !image.empty()) {
            layer["image"] = reading_.bringImage(builder_.file(), image);
        }
        // Before Tiled 0.15, its offset was its position.
        setUnless(layer, "offset_x", own.offset.x + shift_.x + source.number("x", 0), 0);
        setUnless(layer, "offset_y", own.offset.y + shift_.y + source.number("y", 0), 0);
    }

    void readTileLayer(Fields& source, const Surroundings& own, Json& layer) {
        std::int64_t count = 0;
        bool hasSolidTile = false;
        const TiledTile* open = nullptr;
        layer["kind"] = "tiles";
        layer["rows"] = readRows(source, content::Notation::Tiles, [&](std::uint32_t number) {
            const TiledTile* details = tilesets_.detailsOf(number);
            open = details != nullptr && details->isOpen ? details : open;
            hasSolidTile = hasSolidTile || (details != nullptr && details->isSolid);
            ++count;
            return tilesets_.tileOf(number);
        });
        setUnless(layer, "offset_x", own.offset.x, 0);
        setUnless(layer, "offset_y", own.offset.y, 0);
        const std::optional<bool> said = solidityIn(layer);
        const bool isFull = count >= std::int64_t{bounds_.size().x} * bounds_.size().y;
        if (said.value_or(own.isCollision && !isFull)) {
            layer["solid"] = true;
            noteWalls("Every tile of " + source.place() + " is a wall. The layer is marked Solid." +
                      (open != nullptr
                           ? " That includes tiles of the class " + inQuotes(open->className) + "."
                           : ""));
        } else if (!said && !hasSolidTile && own.isCollision) {
            noteWalls("No cell of " + source.place() +
                          " is empty, so it gives no walls. Mark its solid tiles in their tileset.",
                      Severity::Warning);
        } else if (!said && !hasSolidTile && count != 0 && suggestsWalls(source.text("name"))) {
            noteWalls("The tiles of " + source.place() +
                      " are only pictures. If they are to stop bodies, mark the layer Solid.");
        }
    }

    void readWallLayer(Fields& source, const Surroundings& own, Json& layer) {
        layer["kind"] = "collision";
        layer["rows"] = readRows(source, content::Notation::Walls,
                                 [](std::uint32_t /*number*/) { return content::wallTile; });
        if (layer.erase("tint") != 0 || own.offset.x != 0 || own.offset.y != 0) {
            builder_.leaveOut("Walls have no offset or tint, so those of " + source.place() +
                              " are left out.");
        }
    }

    Json readRows(Fields& source, content::Notation notation,
                  const std::function<Tile(std::uint32_t)>& tileOf) {
        content::TileRows tiles{std::vector(bounds_.size().y, content::TileRow(bounds_.size().x))};
        bool isAnyOutside = false;
        forEachTiledCell(source, isInfinite_, [&](Cell cell, std::uint32_t number) {
            if (bounds_.holds(cell)) {
                tiles.rows[cell.y - bounds_.first.y][cell.x - bounds_.first.x] = tileOf(number);
            } else {
                isAnyOutside = true;
            }
        });
        if (isAnyOutside) {
            builder_.leaveOut("Tiles of " + source.place() +
                              " that lie outside the map are left out.");
        }
        return rowsJson(tiles, bounds_.size(), notation);
    }

    /// A layer that was extracted has its walls from the level.
    void noteWalls(const std::string& message, Severity severity = Severity::Advice) {
        if (isNewLayer_) {
            builder_.note(severity, "map-walls", message);
        }
    }

    TiledReading& reading_;
    MapBuilder& builder_;
    const Json& json_;
    Fields map_;
    Json carried_;
    MapParts parts_;
    TiledIds layerIds_;
    TiledIds objectIds_;
    TiledTilesetReader tilesetReader_;
    TiledTilesets tilesets_;
    TiledObjects objects_;
    Json layers_ = Json::array();
    bool isInfinite_ = false;
    /// Whether the one that is being read was made in Tiled.
    bool isNewLayer_ = true;
    /// In the map's own cells, and what makes a position there one of ours.
    CellBox bounds_;
    TiledPoint shift_;
};

/// What is carried or kept can hold any value in any place.
void withWrongValuesRefused(const std::function<void()>& read) {
    try {
        read();
    } catch (const Json::exception& failure) {
        throw BadMap(std::string("A value in it is of the wrong kind. ") + failure.what());
    }
}

} // namespace

void readTiledMap(MapBuilder& builder, const Json& map, const std::string& id) {
    withWrongValuesRefused([&] {
        const Json baseline = propertyOfPart(map, baselineProperty);
        builder.beginLevel(id, baseline.is_string() ? baseline.get<std::string>() : "");
        const std::optional<Json> whole = withNewerFields(map);
        TiledReading reading(builder, false);
        Json level = MapReader(reading, whole ? *whole : map).read().level;
        level.emplace("name", builder.file().stem().string());
        builder.finishLevel(std::move(level));
    });
}

TiledRehearsal rehearseTiledImport(const Project& project, const std::filesystem::path& file,
                                   const Json& map) {
    TiledRehearsal result;
    withWrongValuesRefused([&] {
        MapBuilder builder(project, file, {});
        TiledReading reading(builder, true);
        result = MapReader(reading, map).read();
    });
    return result;
}

} // namespace playbench::editor
