#include "editor/exchange/maps/tiled/tiled_objects.h"

#include "editor/exchange/maps/map_update.h"
#include "editor/exchange/maps/tiled/tiled_xml.h"
#include "runtime/base/id.h"

namespace playbench::editor {

namespace {

/// An object's own fields and properties win over its template's.
Json withTemplate(Json merged, const Json& object) {
    Json properties = merged.value("properties", Json::array());
    for (const Json& own : object.value("properties", Json::array())) {
        properties = properties.is_array() ? properties : Json::array();
        properties.push_back(own);
    }
    merged.update(object);
    merged["properties"] = std::move(properties);
    merged.erase("template");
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

} // namespace

Json TiledObjects::entitiesOf(Fields& layer, double shiftX, double shiftY) {
    const std::string place = "an object of " + layer.place();
    Json entities = Json::array();
    std::set<std::string> ids;
    for (const Json& object : layer.list("objects")) {
        Fields own(object, place);
        const std::string path = own.text("template");
        const Template* model = path.empty() ? nullptr : &templateAt(path);
        const Json merged = model != nullptr ? withTemplate(model->object, object) : object;
        Json entity =
            entityOf({merged, place},
                     model != nullptr && !object.contains("gid") ? model->tilesets : tilesets_,
                     shiftX, shiftY);
        entity["id"] = idFor(own, entity, ids);
        entities.push_back(std::move(entity));
    }
    return entities;
}

const TiledObjects::Template& TiledObjects::templateAt(const std::string& path) {
    if (!templates_.contains(path)) {
        const std::filesystem::path file = builder_.file().parent_path() / path;
        const Json json = readLinkedFile(file);
        Fields source(json, "the template " + file.filename().string());
        Template model{source.group("object").rest(), TiledTilesets(builder_)};
        if (const Json* tileset = source.take("tileset")) {
            model.tilesets.add(*tileset, file.parent_path());
        }
        templates_.emplace(path, std::move(model));
        builder_.note(Severity::Advice, "left-out",
                      "Objects of " + source.place() + " got its values, and no longer follow it.");
    }
    return templates_.at(path);
}

Json TiledObjects::entityOf(Fields source, const TiledTilesets& tilesets, double shiftX,
                            double shiftY) {
    source.skip({"id"});
    Json entity = Json::object();
    setUnless(entity, "name", source.text("name"), "");
    for (const char* key : {"width", "height", "rotation"}) {
        setUnless(entity, key, source.number(key, 0), 0);
    }
    Vec2 anchor;
    const auto number =
        static_cast<std::uint32_t>(std::clamp<double>(source.number("gid", 0), 0, UINT32_MAX));
    if (const Tile tile = tilesets.tileOf(number)) {
        entity["tile"] = content::rowText({tile}, 1, content::Notation::Tiles);
        anchor = anchorOffset(tilesets.anchorAt(number), source.number("width", 0),
                              source.number("height", 0), source.number("rotation", 0));
    }
    entity["x"] = numberJson(source.number("x", 0) + shiftX - anchor.x);
    entity["y"] = numberJson(source.number("y", 0) + shiftY - anchor.y);
    readOutline(source, entity);
    readProperties(source, entity);
    // Tiled 1.9 alone calls it a class.
    const std::string type = source.text("type");
    const std::string category = source.text("class");
    builder_.giveRole(entity, type.empty() ? category : type);
    keepRest(builder_, source, entity);
    return entity;
}

std::string idFor(Fields& source, Json& target, std::set<std::string>& taken) {
    const Json own = takeProperty(target, idProperty);
    const std::string numbered =
        std::string(tiledIdPrefix) +
        std::to_string(source.whole("id", static_cast<int>(taken.size()) + 1));
    // Duplicating something in Tiled copies its properties too.
    std::string id = own.is_string() && isValidId(own.get<std::string>()) && !taken.contains(own)
                         ? own.get<std::string>()
                         : numbered;
    while (!taken.insert(id).second) {
        id += "_" + std::to_string(taken.size());
    }
    return id;
}

} // namespace playbench::editor
