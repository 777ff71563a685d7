#include "editor/exchange/maps/tiled/tiled_objects.h"

#include "editor/exchange/maps/linked_path.h"
#include "editor/exchange/maps/tiled/tiled_properties.h"
#include "editor/exchange/maps/tiled/tiled_xml.h"
#include "runtime/base/wording.h"

namespace playbench::editor {

namespace {

/// An object's own fields win over its template's, but not an empty name or class.
Json withTemplate(Json merged, const Json& object) {
    constexpr std::array shapes = {"polygon", "polyline", "ellipse", "point", "capsule", "text"};
    if (std::ranges::any_of(shapes, [&](const char* shape) { return object.contains(shape); })) {
        std::ranges::for_each(shapes, [&](const char* shape) { merged.erase(shape); });
    }
    for (const auto& [key, value] : object.get_ref<const Json::object_t&>()) {
        if (value != Json("")) {
            merged[key == "class" ? "type" : key] = value;
        }
    }
    return merged;
}

void readOutline(Fields& source, Json& entity) {
    source.skip({"point"});
    if (source.flag("ellipse")) {
        entity["outline"] = "ellipse";
    }
    for (const auto& [key, outline] : {std::pair{"polygon", "polygon"}, {"polyline", "line"}}) {
        for (const Json& entry : source.list(key)) {
            Fields point(entry, "a point of " + source.place());
            entity["outline"] = outline;
            entity["points"].push_back(
                {{"x", numberJson(point.number("x"))}, {"y", numberJson(point.number("y"))}});
        }
    }
}

/// `tileset` is null unless it shows a tile.
void readPlace(Fields& source, TiledPoint shift, const TiledTileset* tileset, const TiledTile* tile,
               Json& entity) {
    TiledPoint size = {source.number("width", 0), source.number("height", 0)};
    double rotation = source.number("rotation", 0);
    rotation = std::fabs(rotation) > 3600 ? std::fmod(rotation, 360) : rotation;
    if (tileset != nullptr) {
        const TiledPoint own =
            tile != nullptr ? tile->size.value_or(tileset->tileSize) : tileset->tileSize;
        size = {size.x != 0 ? size.x : own.x, size.y != 0 ? size.y : own.y};
        const TiledPoint anchor = anchorOffset(tileset->anchor, size, rotation);
        shift = {shift.x - anchor.x, shift.y - anchor.y};
    }
    // Sums and sines leave digits that nobody meant.
    const auto moved = [](double position, double by) {
        return numberJson(by == 0 ? position : std::round((position + by) * 1e6) / 1e6);
    };
    entity["x"] = moved(source.number("x", 0), shift.x);
    entity["y"] = moved(source.number("y", 0), shift.y);
    setUnless(entity, "width", size.x, 0);
    setUnless(entity, "height", size.y, 0);
    setUnless(entity, "rotation", rotation, 0);
}

} // namespace

Json TiledObjects::entitiesOf(Fields& layer, TiledPoint shift, ObjectWalls& walls) {
    const std::string place = "an object of " + layer.place();
    const Json& objects = layer.list("objects");
    Json entities = Json::array();
    for (const Json& object : objects) {
        if (constexpr std::size_t step = 1024; entities.size() % step == step - 1) {
            reading_.builder.report("Reading objects", entities.size(), objects.size());
        }
        entities.push_back(entityOf(object, place, shift, walls));
    }
    return entities;
}

const TiledObjects::Template& TiledObjects::templateAt(const std::string& path) {
    const std::filesystem::path file = linkedPath(reading_.builder.file(), path).lexically_normal();
    if (!templates_.contains(file)) {
        const Json json = readLinkedFile(file);
        Fields source(json, "the template " + file.filename().string());
        if (source.take("object") == nullptr) {
            source.fail("It holds no object.");
        }
        Fields object = source.group("object");
        const std::string className = classOfPart(object);
        const Json properties = propertyListOf(object);
        Template model{object.rest(), properties, TiledTilesets(reading_.builder)};
        model.object["type"] = className;
        model.bytes = model.object.dump(-1, ' ', false, Json::error_handler_t::replace).size();
        if (const Json* tileset = source.take("tileset")) {
            model.tilesets.add(*tileset, tilesetReader_.read(*tileset, file));
        }
        templates_.emplace(file, std::move(model));
        reading_.builder.note(Severity::Advice, "left-out",
                              "Objects of " + source.place() +
                                  " got its values, and no longer follow it.");
    }
    reading_.spend(templates_.at(file).bytes);
    return templates_.at(file);
}

Json TiledObjects::entityOf(const Json& object, const std::string& place, TiledPoint shift,
                            ObjectWalls& walls) {
    const std::string path = Fields(object, place).text("template");
    const Template* model = path.empty() ? nullptr : &templateAt(path);
    const Json merged = model != nullptr ? withTemplate(model->object, object) : Json();
    Fields source(model != nullptr ? merged : object, place);
    source.skip({"id", "template"});
    Json entity = {{"id", ids_.idOf(object)}};
    setUnless(entity, "name", source.text("name"), "");
    setUnless(entity, "visible", source.flag("visible", true), true);
    setUnless(entity, "opacity", std::clamp(source.number("opacity", 1), 0.0, 1.0), 1);

    const TiledTilesets& tilesets =
        model != nullptr && !object.contains("gid") ? model->tilesets : tilesets_;
    const auto number =
        static_cast<std::uint32_t>(std::clamp<double>(source.number("gid", 0), 0, UINT32_MAX));
    const TiledTile* tile = tilesets.detailsOf(number);
    if (const Tile shown = tilesets.tileOf(number)) {
        entity["tile"] = content::rowText({shown}, 1, content::Notation::Tiles);
    }
    readPlace(source, shift, tilesets.tilesetOf(number), tile, entity);
    readOutline(source, entity);

    const std::string ownClass = classOfPart(source);
    const std::string& className = ownClass.empty() && tile != nullptr ? tile->className : ownClass;
    reading_.spend(className.size());
    const Json carried = carriedBy(object);
    const Json properties = propertyListOf(source);
    readProperties(
        reading_,
        {reading_.classes.membersOf(className, {"object", tile != nullptr ? "tile" : ""}),
         tile != nullptr ? &tile->properties : nullptr,
         model != nullptr ? &model->properties : nullptr, &properties},
        carried, place, entity);
    giveRole(entity, className, carried, walls);
    keepRest(reading_.builder, source, entity);

    const bool isMarker = !entity.contains("role") || entity["role"]["kind"] == "marker";
    const bool hasSmallShapes = tile != nullptr && tile->hasSmallShapes;
    if (!walls.decide(entity, className, tile != nullptr && tile->isSolid && !hasSmallShapes) &&
        isMarker && hasSmallShapes && !reading_.isExtract) {
        reading_.builder.note(Severity::Warning, "map-walls",
                              "The tile of " + place +
                                  " has collision shapes that cover less than half of it, so the "
                                  "object is no wall. Draw one on a layer named Collision.");
    }
    restoreDifferences(carried, entity);
    return entity;
}

void TiledObjects::giveRole(Json& entity, const std::string& className, const Json& carried,
                            const ObjectWalls& walls) const {
    if ((walls.isPlainWall(entity, className) && textOf(carried, "role") != className) ||
        (!className.empty() && textOf(carried, "marker") == className)) {
        entity["role"] = {{"kind", "marker"}, {"category", className}};
    } else {
        reading_.builder.giveRole(entity, className, enumWordsOf(entity));
    }
    if (!carried.contains("role")) {
        noteWallToDefend(reading_.builder, entity, className);
    }
}

/// What the entity's enums that are stored as numbers stand for.
Json TiledObjects::enumWordsOf(const Json& entity) const {
    Json words = Json::object();
    const Json* types = findValue(entity, std::string("/tiled/") + propertyTypesKey);
    if (types == nullptr) {
        return words;
    }
    for (const auto& type : types->items()) {
        const std::string name = textOf(type.value(), "propertytype");
        if (const Json& value = entity["properties"][type.key()];
            !name.empty() && value.is_number_integer()) {
            const auto word = reading_.classes.wordOf(name, value.get<std::int64_t>());
            words[type.key()] = word ? Json(*word) : Json();
        }
    }
    return words;
}

} // namespace playbench::editor
