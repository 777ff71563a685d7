#include "editor/exchange/maps/tiled/writing/tiled_export_map.h"

#include "editor/exchange/maps/map_roles.h"
#include "editor/exchange/maps/tiled/tiled_ids.h"
#include "editor/exchange/maps/wall_names.h"
#include "editor/project/cells/cell_text.h"
#include "editor/schema/fields.h"

namespace playbench::editor {

namespace {

Json settingsOf(const Layer& layer) {
    Json settings = Json::object();
    for (const auto& [key, value] : layer.fields) {
        if (key != "rows" && key != "entities") {
            settings[key] = *value;
        }
    }
    return settings;
}

void writeOutline(const Entity& entity, Json& object) {
    const sim::Area& area = entity.area;
    if (area.hasPoints()) {
        Json& points = object[area.outline == content::Outline::Line ? "polyline" : "polygon"];
        for (const Json& point : (*entity.value)["points"]) {
            points.push_back(
                {{"x", withDigits(numberOf(point, "x"))}, {"y", withDigits(numberOf(point, "y"))}});
        }
    } else if (area.outline == content::Outline::Ellipse) {
        object["ellipse"] = true;
    } else if (area.isPoint() && !object.contains("text") && !object.contains("capsule")) {
        object["point"] = true;
    }
}

class MapWriter {
public:
    MapWriter(const Level& level, const Json& record, const Project& project,
              ExtractedTilesets& tilesets, TiledPropertyWriter properties)
        : level_(level), record_(record), project_(project), tilesets_(tilesets),
          properties_(std::move(properties)) {
        const Json origin = record.value("origin", Json());
        const auto along = [&](const char* key) {
            return static_cast<int>(std::clamp(numberOf(origin, key), -1e7, 1e7));
        };
        origin_ = {along("x"), along("y")};
        shift_ = {static_cast<double>(origin_.x) * level_.cellSize.x,
                  static_cast<double>(origin_.y) * level_.cellSize.y};
        numberParts();
    }

    Json write(bool hasOwnColor) {
        Json layers = Json::array();
        for (const Layer& layer : level_.layers) {
            Json written = layerOf(layer);
            groupAt(layers, textOf(settingsOf(layer), "group")).push_back(std::move(written));
        }
        constexpr std::array orders = {"right-down", "right-up", "left-down", "left-up"};
        Json map = keptForTiled(record_);
        if (level_.renderOrder != content::RenderOrder::RightDown || !map.contains("renderorder")) {
            map["renderorder"] = orders[static_cast<std::size_t>(level_.renderOrder)];
        }
        map.update({{"type", "map"},
                    {"version", "1.8"},
                    {"orientation", "orthogonal"},
                    {"infinite", record_.contains("origin")},
                    {"width", level_.size.x},
                    {"height", level_.size.y},
                    {"tilewidth", static_cast<int>(level_.cellSize.x)},
                    {"tileheight", static_cast<int>(level_.cellSize.y)},
                    {"tilesets", tilesets_.list()},
                    {"nextlayerid", layerNumbers_.next()},
                    {"nextobjectid", objectNumbering_.next()}});
        map["layers"] = std::move(layers);
        properties_.write(map, record_);
        carry(map, "frame", frame());
        carry(map, "next_layer", layerNumbers_.next());
        if (hasOwnColor) {
            map["backgroundcolor"] = colorText(level_.floorColor);
        }
        if (level_.lineColor != level_.floorColor) {
            carry(map, "lines", true);
        }
        return map;
    }

private:
    /// A property may refer to an object that is written later.
    void numberParts() {
        for (const Layer& layer : level_.layers) {
            layerNumbers_.reserve(textOf(settingsOf(layer), "id"));
            for (const Entity& entity : layer.entities) {
                objectNumbering_.reserve(textOf(*entity.value, "id"));
            }
        }
        for (const Layer& layer : level_.layers) {
            for (const Entity& entity : layer.entities) {
                const std::string id = textOf(*entity.value, "id");
                const int number = objectNumbers_[&entity] = objectNumbering_.numberFor(id);
                properties_.objectNumbers.emplace(id, number);
            }
        }
    }

    Json frame() const {
        return {{"x", origin_.x},
                {"y", origin_.y},
                {"width", level_.size.x},
                {"height", level_.size.y}};
    }

    /// Neighbouring layers with the same group share one.
    Json& groupAt(Json& layers, const std::string& path) {
        Json* list = &layers;
        for (const QString& name : QString::fromStdString(textForTiled(path))
                                       .split('/', Qt::SkipEmptyParts)
                                       .mid(0, limits::nesting / 4)) {
            if (list->empty() || list->back()["type"] != "group" ||
                list->back()["name"] != name.toStdString()) {
                list->push_back({{"type", "group"},
                                 {"id", layerNumbers_.numberFor("")},
                                 {"name", name.toStdString()},
                                 {"opacity", 1},
                                 {"visible", true},
                                 {"x", 0},
                                 {"y", 0},
                                 {"layers", Json::array()}});
            }
            list = &list->back()["layers"];
        }
        return *list;
    }

    Json layerOf(const Layer& layer) {
        const Json settings = settingsOf(layer);
        const std::string id = textOf(settings, "id");
        Json result = keptForTiled(settings);
        result.update({{"name", textForTiled(layer.name)},
                       {"opacity", withDigits(layer.opacity)},
                       {"visible", layer.isVisible},
                       {"x", 0},
                       {"y", 0}});
        setUnless(result, "locked", layer.isLocked, false);
        properties_.write(result, settings);
        TiledNumbering::mark(result, layerNumbers_.numberFor(id), id);
        if (layer.kind == Layer::Kind::Collision) {
            addPropertyToPart(result, wallsProperty, "bool", true);
            const std::uint32_t wall = tilesets_.addWall(level_, layer.color);
            writeTiles(layer, result, [&](Tile tile) { return tile ? wall : 0; });
            return result;
        }
        if (const std::string tint = colorText(layer.color); tint != "#ffffff") {
            result["tintcolor"] = tint;
        }
        if (layer.kind == Layer::Kind::Entities) {
            writeObjects(layer, result);
            return result;
        }
        const TiledPoint shift = layer.kind == Layer::Kind::Image ? shift_ : TiledPoint();
        // Of an image layer in XML, Tiled reads neither without the first.
        result["offsetx"] = withDigits(numberOf(settings, "offset_x") + shift.x);
        result["offsety"] = withDigits(numberOf(settings, "offset_y") + shift.y);
        if (layer.kind == Layer::Kind::Image) {
            result.update({{"type", "imagelayer"},
                           {"image", layer.image.empty() ? "" : tilesets_.pathTo(layer.image)}});
        } else {
            writeTiles(layer, result, [&](Tile tile) { return tilesets_.numberOf(tile); });
        }
        return result;
    }

    void writeTiles(const Layer& layer, Json& result,
                    const std::function<std::uint32_t(Tile)>& numberOf) const {
        Json numbers = Json::array();
        for (const Cell cell : level_.bounds().cells()) {
            numbers.push_back(numberOf(layer.tiles.at(cell)));
        }
        result.update({{"type", "tilelayer"}, {"width", level_.size.x}, {"height", level_.size.y}});
        if (!record_.contains("origin")) {
            result["data"] = std::move(numbers);
            return;
        }
        // A chunk may have any size, and one of the level's gives the level back as it is.
        result.update({{"startx", origin_.x}, {"starty", origin_.y}});
        result["chunks"].emplace_back(frame())["data"] = std::move(numbers);
    }

    void writeObjects(const Layer& layer, Json& result) {
        result.update({{"type", "objectgroup"},
                       {"draworder", layer.isTopDown ? "topdown" : "index"},
                       {"objects", Json::array()}});
        for (const char* key : {"offsetx", "offsety"}) {
            setUnless(result, key, withDigits(numberOf(result, key)), 0);
        }
        const TiledPoint shift = {shift_.x - numberOf(result, "offsetx"),
                                  shift_.y - numberOf(result, "offsety")};
        for (const Entity& entity : layer.entities) {
            result["objects"].push_back(objectOf(entity, shift));
        }
    }

    Json objectOf(const Entity& entity, TiledPoint shift) {
        const Json& value = *entity.value;
        Json object = keptForTiled(value);
        object["name"] = textForTiled(textOf(value, "name"));
        if (const bool isHidden =
                findChild(value, "visible") != nullptr && value["visible"] == false;
            isHidden || !object.contains("visible")) {
            object["visible"] = !isHidden;
        }
        setUnless(object, "opacity", withDigits(numberOf(value, "opacity", 1)), 1);
        for (const char* key : {"width", "height", "rotation"}) {
            object[key] = withDigits(numberOf(value, key));
        }
        if (const std::uint32_t number = tilesets_.numberOf(entity.tile); number != 0) {
            object["gid"] = number;
            // Tiled would give it its tile's.
            const TiledPoint size = tilesets_.sizeOf(entity.tile);
            object["width"] = object["width"] == 0 ? numberJson(size.x) : object["width"];
            object["height"] = object["height"] == 0 ? numberJson(size.y) : object["height"];
            const TiledPoint anchor =
                anchorOffset(tilesets_.anchorOf(entity.tile), {object["width"], object["height"]},
                             object["rotation"]);
            shift = {shift.x + anchor.x, shift.y + anchor.y};
        } else {
            writeOutline(entity, object);
        }
        const auto placed = [](double position) {
            return withDigits(std::round(position * 1e6) / 1e6);
        };
        object["x"] = placed(numberOf(value, "x") + shift.x);
        object["y"] = placed(numberOf(value, "y") + shift.y);
        writeRole(entity, object);
        TiledNumbering::mark(object, objectNumbers_.at(&entity), textOf(value, "id"));
        return object;
    }

    /// As its class and properties.
    void writeRole(const Entity& entity, Json& object) const {
        const Json& value = *entity.value;
        const bool isMarker = entity.kind == "marker";
        const std::string className =
            textForTiled(isMarker ? entity.roleText("category") : entity.kind);
        const Json* own = findChild(value, "properties");
        Json values = own != nullptr && own->is_object() ? *own : Json::object();
        object["type"] = className;
        if (isMarker && !roleOfClass(project_, className).empty()) {
            carry(object, "marker", className);
        } else if (!isMarker) {
            dropFieldsOfRole(entity.kind, values);
            Json role = value["role"];
            role.erase("kind");
            values.update(role);
        }
        if (!isMarker && namesWalls(className)) {
            carry(object, "role", className);
        }
        properties_.write(object, values, value);
    }

    /// A property with the name of one would come back as that field, so it is carried.
    void dropFieldsOfRole(const std::string& kind, Json& values) const {
        if (const schema::Node* branch =
                schema::findProperty(roleSchema(project_.catalog()).variants, kind)) {
            for (const schema::Property& field : branch->properties) {
                std::erase_if(values.get_ref<Json::object_t&>(), [&](const auto& member) {
                    return field.key != "kind" && folded(member.first) == folded(field.key);
                });
            }
        }
    }

    const Level& level_;
    const Json& record_;
    const Project& project_;
    ExtractedTilesets& tilesets_;
    TiledPropertyWriter properties_;
    Cell origin_;
    /// From a position of ours to the map's.
    TiledPoint shift_;
    TiledNumbering layerNumbers_;
    TiledNumbering objectNumbering_;
    std::map<const Entity*, int> objectNumbers_;
};

} // namespace

Json tiledMapOf(const Level& level, const Resolved& record, const Project& project,
                ExtractedTilesets& tilesets, TiledPropertyWriter properties) {
    const bool hasOwnColor = std::ranges::any_of(
        record.chain, [](const RecordPtr& one) { return one->value->contains("floor_color"); });
    return MapWriter(level, *record.value, project, tilesets, std::move(properties))
        .write(hasOwnColor);
}

} // namespace playbench::editor
