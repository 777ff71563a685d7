#include "editor/exchange/maps/tiled/tiled_export.h"

#include "editor/exchange/maps/map_update.h"
#include "editor/exchange/maps/tiled/tiled_export_tilesets.h"
#include "editor/project/draft.h"
#include "runtime/base/files.h"
#include "runtime/base/wording.h"

namespace playbench::editor {

namespace {

/// Tiled's ids are numbers. What came from there gets its own back, and the rest a property.
class Numbering {
public:
    void reserve(const Json& object) { next_ = std::max(next_, numberIn(object) + 1); }

    int numberFor(const Json& object, Json& properties) {
        const int own = numberIn(object);
        if (own > 0 && taken_.insert(own).second) {
            return own;
        }
        if (const std::string id = textOf(object, "id"); !id.empty()) {
            properties[idProperty] = id;
        }
        return next_++;
    }

    int next() const { return next_; }

private:
    static int numberIn(const Json& object) {
        const std::string id = textOf(object, "id");
        return id.starts_with(tiledIdPrefix)
                   ? QString::fromStdString(id.substr(tiledIdPrefix.size())).left(9).toInt()
                   : 0;
    }

    int next_ = 1;
    std::set<int> taken_;
};

Json settingsOf(const Layer& layer) {
    Json settings = Json::object();
    for (const auto& [key, value] : layer.fields) {
        if (key != "rows" && key != "entities") {
            settings[key] = *value;
        }
    }
    return settings;
}

class MapWriter {
public:
    MapWriter(const Level& level, const Json& record, ExtractedTilesets& tilesets)
        : level_(level), record_(record), tilesets_(tilesets) {
        const Json origin = record.value("origin", Json());
        const auto along = [&](const char* key) {
            return static_cast<int>(std::clamp(numberOf(origin, key), -1e7, 1e7));
        };
        origin_ = {along("x"), along("y")};
        for (const Layer& layer : level.layers) {
            layerIds_.reserve(settingsOf(layer));
            for (const Entity& entity : layer.entities) {
                objectIds_.reserve(*entity.value);
            }
        }
    }

    Json write(bool hasOwnColor) {
        Json layers = Json::array();
        for (const Layer& layer : level_.layers) {
            Json written = layerOf(layer);
            groupAt(layers, textOf(settingsOf(layer), "group")).push_back(std::move(written));
        }
        Json map = {{"renderorder", "right-down"}};
        map.update(keptForTiled(record_));
        map.update({{"type", "map"},
                    {"version", "1.8"},
                    {"orientation", "orthogonal"},
                    {"infinite", record_.contains("origin")},
                    {"width", level_.size.x},
                    {"height", level_.size.y},
                    {"tilewidth", static_cast<int>(level_.cellSize.x)},
                    {"tileheight", static_cast<int>(level_.cellSize.y)},
                    {"tilesets", tilesets_.list()},
                    {"properties", propertiesForTiled(record_)},
                    {"nextlayerid", layerIds_.next()},
                    {"nextobjectid", objectIds_.next()}});
        map["layers"] = std::move(layers);
        if (hasOwnColor) {
            map["backgroundcolor"] = colorText(level_.floorColor);
        }
        return map;
    }

private:
    /// Neighbouring layers with the same group share one.
    Json& groupAt(Json& layers, const std::string& path) {
        Json* list = &layers;
        for (const QString& name : QString::fromStdString(path)
                                       .split('/', Qt::SkipEmptyParts)
                                       .mid(0, limits::nesting / 4)) {
            if (list->empty() || list->back()["type"] != "group" ||
                list->back()["name"] != name.toStdString()) {
                Json none;
                list->push_back({{"type", "group"},
                                 {"id", layerIds_.numberFor({}, none)},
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

    double originX() const { return static_cast<double>(origin_.x) * level_.cellSize.x; }
    double originY() const { return static_cast<double>(origin_.y) * level_.cellSize.y; }

    Json layerOf(const Layer& layer) {
        const Json settings = settingsOf(layer);
        Json more = Json::object();
        Json result = keptForTiled(settings);
        result.update({{"id", layerIds_.numberFor(settings, more)},
                       {"name", layer.name},
                       {"opacity", layer.opacity},
                       {"visible", layer.isVisible},
                       {"x", 0},
                       {"y", 0}});
        setUnless(result, "locked", layer.isLocked, false);
        const bool isImage = layer.kind == Layer::Kind::Image;
        if (layer.kind == Layer::Kind::Entities) {
            result.update({{"type", "objectgroup"}, {"objects", Json::array()}});
            result.emplace("draworder", "topdown");
            for (const Entity& entity : layer.entities) {
                result["objects"].push_back(objectOf(entity,
                                                     originX() - numberOf(result, "offsetx"),
                                                     originY() - numberOf(result, "offsety")));
            }
        } else if (layer.kind == Layer::Kind::Collision) {
            more[wallsProperty] = true;
            const std::uint32_t wall = tilesets_.addWall(level_, layer.color);
            writeTiles(layer, result, [&](Tile tile) { return tile ? wall : 0; });
        } else {
            setUnless(result, "tintcolor", colorText(layer.color), "#ffffff");
            setUnless(result, "offsetx", numberOf(settings, "offset_x") + (isImage ? originX() : 0),
                      0);
            setUnless(result, "offsety", numberOf(settings, "offset_y") + (isImage ? originY() : 0),
                      0);
            if (isImage) {
                result.update(
                    {{"type", "imagelayer"},
                     {"image", layer.image.empty() ? "" : tilesets_.pathTo(layer.image)}});
            } else {
                writeTiles(layer, result, [&](Tile tile) { return tilesets_.numberOf(tile); });
            }
        }
        setUnless(result, "properties", propertiesForTiled(settings, more), Json::array());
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
        result["chunks"].push_back({{"x", origin_.x},
                                    {"y", origin_.y},
                                    {"width", level_.size.x},
                                    {"height", level_.size.y},
                                    {"data", std::move(numbers)}});
    }

    Json objectOf(const Entity& entity, double shiftX, double shiftY) {
        const Json& value = *entity.value;
        Json more =
            entity.kind != "marker" && value["role"].is_object() ? value["role"] : Json::object();
        more.erase("kind");
        Json object = {{"visible", true}};
        object.update(keptForTiled(value));
        object.update(
            {{"id", objectIds_.numberFor(value, more)},
             {"name", textOf(value, "name")},
             {"type", entity.kind == "marker" ? entity.roleText("category") : entity.kind}});
        for (const char* key : {"width", "height", "rotation"}) {
            object[key] = numberJson(numberOf(value, key));
        }
        Vec2 anchor;
        if (const std::uint32_t number = tilesets_.numberOf(entity.tile); number != 0) {
            object["gid"] = number;
            anchor = anchorOffset(tilesets_.anchorOf(entity.tile), object["width"],
                                  object["height"], object["rotation"]);
        } else if (entity.area.hasPoints()) {
            Json& points =
                object[entity.area.outline == content::Outline::Line ? "polyline" : "polygon"];
            for (const Json& point : value["points"]) {
                points.push_back({{"x", numberOf(point, "x")}, {"y", numberOf(point, "y")}});
            }
        } else if (entity.area.outline == content::Outline::Ellipse ||
                   (entity.area.isPoint() && !object.contains("text"))) {
            object[entity.area.outline == content::Outline::Ellipse ? "ellipse" : "point"] = true;
        }
        object["x"] = numberJson(numberOf(value, "x") + shiftX + anchor.x);
        object["y"] = numberJson(numberOf(value, "y") + shiftY + anchor.y);
        setUnless(object, "properties", propertiesForTiled(value, more), Json::array());
        return object;
    }

    const Level& level_;
    const Json& record_;
    ExtractedTilesets& tilesets_;
    Cell origin_;
    Numbering layerIds_;
    Numbering objectIds_;
};

Status addTilesets(const Level& level, ExtractedTilesets& tilesets) {
    std::vector<int> used(Tile::mostSets);
    const auto note = [&](Tile tile) {
        used[tile.set()] = std::max(used[tile.set()], tile.index() + 1);
    };
    for (const Layer& layer : level.layers) {
        if (layer.kind == Layer::Kind::Unknown || !layer.faults.empty()) {
            return Error{"The layer " + inQuotes(layer.name) +
                         " has errors. Put them right first."};
        }
        for (const content::TileRow& row : layer.kind == Layer::Kind::Tiles
                                               ? std::span(layer.tiles.rows)
                                               : std::span<const content::TileRow>()) {
            std::ranges::for_each(row, note);
        }
        std::ranges::for_each(layer.entities, note, &Entity::tile);
    }
    for (std::size_t set = 0; set < used.size(); ++set) {
        if (set >= level.tilesets.size() && used[set] != 0) {
            return Error{
                "A tile names a tileset that the level does not list. Put that right first."};
        }
        if (Status added =
                set < level.tilesets.size() ? tilesets.add(level.tilesets[set], used[set]) : Done{};
            !added) {
            return added;
        }
    }
    return checkLevelSize(level.size.x, level.size.y,
                          std::ranges::count_if(level.layers, &Layer::hasCells));
}

} // namespace

bool isTiledName(const std::filesystem::path& file) {
    return lowerCase(file.extension().string()) == ".tmj";
}

Status extractTiledMap(const Project& project, const std::filesystem::path& folder,
                       const RecordKey& level, const std::filesystem::path& file) {
    if (level.type != "levels" || level.id.empty()) {
        return Error{"A Tiled map holds one level. Name it as levels/ID.", Fault::Usage};
    }
    const auto record = editableRecord(project, level);
    if (!record) {
        return record.error();
    }
    const Resolved resolved = resolve(project, *record);
    const Level read(project.sharedCatalog(), resolved);
    ExtractedTilesets tilesets(project, folder, file);
    if (Status added = addTilesets(read, tilesets); !added) {
        return added;
    }
    const bool hasOwnColor = std::ranges::any_of(
        resolved.chain, [](const RecordPtr& one) { return one->value->contains("floor_color"); });
    const Json map = MapWriter(read, *resolved.value, tilesets).write(hasOwnColor);
    for (const auto& [path, bytes] : tilesets.pictures()) {
        if (Status written = writeFileAtomically(path, bytes); !written) {
            return written;
        }
    }
    return writeFileAtomically(file,
                               map.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n");
}

} // namespace playbench::editor
