#include "editor/exchange/maps/building/map_walls.h"

#include "editor/exchange/maps/wall_names.h"
#include "editor/project/cells/cell_text.h"
#include "runtime/base/wording.h"

namespace playbench::editor {

namespace {

/// Old maps have only text.
std::optional<bool> truthOf(const Json& value) {
    const std::string word = lowerCase(value.is_string() ? value.get<std::string>() : value.dump());
    if (word == "true" || word == "1" || word == "yes") {
        return true;
    }
    return word == "false" || word == "0" || word == "no" ? std::optional(false) : std::nullopt;
}

/// Physics engines call an area that stops nothing a sensor or a trigger.
bool isSensor(const Json& entity) {
    const Json properties = entity.value("properties", Json::object());
    return std::ranges::any_of(
        properties.get_ref<const Json::object_t&>(), [](const auto& property) {
            const std::string word = folded(property.first);
            return property.second == Json(true) && (word == "sensor" || word == "issensor" ||
                                                     word == "trigger" || word == "istrigger");
        });
}

} // namespace

std::optional<bool> solidityIn(const Json& part) {
    static const std::map<std::string, bool> meanings = {
        {"solid", true},      {"collides", true},   {"collide", true},    {"collision", true},
        {"collisions", true}, {"collidable", true}, {"collider", true},   {"blocked", true},
        {"blocking", true},   {"obstacle", true},   {"impassable", true}, {"walkable", false},
        {"passable", false}};
    const Json* properties = findChild(part, "properties");
    std::optional<bool> isSolid;
    if (properties == nullptr) {
        return isSolid;
    }
    for (const auto& property : properties->items()) {
        const std::string word = folded(property.key());
        const auto meaning = meanings.find(word.starts_with("is") ? word.substr(2) : word);
        if (const auto truth =
                meaning != meanings.end() ? truthOf(property.value()) : std::nullopt) {
            isSolid = isSolid.value_or(false) || *truth == meaning->second;
        }
    }
    return isSolid;
}

bool isOpenMarker(const Json& entity, const std::string& word) {
    return deniesWalls(word) || namesOpenArea(word) || isSensor(entity);
}

ObjectWalls::ObjectWalls(std::string place, const std::string& name, std::optional<bool> said,
                         bool isCollision)
    : place_(std::move(place)), isDoubtful_(!said && suggestsWalls(name)) {
    if (said.value_or(isCollision)) {
        rule_ = Rule::ShapesAndTiles;
    } else if (!said && namesWalls(name)) {
        rule_ = Rule::Shapes;
    }
}

bool ObjectWalls::isPlainWall(const Json& entity, const std::string& className) const {
    if (rule_ == Rule::None || !namesWalls(className)) {
        return false;
    }
    const Json properties = entity.value("properties", Json::object());
    return std::ranges::none_of(properties.get_ref<const Json::object_t&>(), [](const auto& one) {
        return folded(one.first) == "health" && !one.second.is_null();
    });
}

bool ObjectWalls::decide(Json& entity, const std::string& className, bool hasSolidTile) {
    const bool isMarker = !entity.contains("role") || entity["role"]["kind"] == "marker";
    const bool hasArea =
        entity.contains("width") || entity.contains("height") || entity.contains("points");
    if (!isMarker || !hasArea) {
        return false;
    }
    // Its properties have the last word, and then its class or name.
    std::optional<bool> isSolid = solidityIn(entity);
    if (!isSolid && findValue(entity, "/tiled/text") == nullptr) {
        const std::string word = className.empty() ? textOf(entity, "name") : className;
        const bool seemsSolid = namesCollision(word) || rule_ == Rule::ShapesAndTiles ||
                                (entity.contains("tile") ? hasSolidTile : rule_ == Rule::Shapes);
        isSolid = seemsSolid && !isOpenMarker(entity, word);
        if (seemsSolid && !*isSolid && !isSensor(entity)) {
            openWords_.insert(inQuotes(word));
        }
        others_ += seemsSolid ? 0 : 1;
    }
    if (isSolid.value_or(false)) {
        entity["solid"] = true;
        ++walls_;
    }
    return isSolid.value_or(false);
}

void ObjectWalls::report(MapBuilder& builder) const {
    if (walls_ != 0) {
        builder.note(Severity::Advice, "map-walls",
                     "The cells under " + countOf(walls_, "object") + " of " + place_ +
                         " are walls. Each such entity is marked Solid.");
    }
    if (!openWords_.empty()) {
        builder.note(Severity::Advice, "map-walls",
                     "In " + place_ + ", these are no walls, because of their names: " +
                         listOf(std::vector(openWords_.begin(), openWords_.end()), "and") +
                         ". If one is to stop bodies, mark it Solid.");
    }
    if (isDoubtful_ && others_ != 0) {
        builder.note(
            Severity::Advice, "map-walls",
            "No walls come from " + countOf(others_, "object") + " of " + place_ +
                ". If they are to stop bodies, mark them Solid or name the layer Collision.");
    }
}

void noteWallToDefend(MapBuilder& builder, const Json& entity, const std::string& className) {
    if (const Json* role = findChild(entity, "role");
        role != nullptr && *role == Json{{"kind", "wall"}}) {
        builder.note(Severity::Advice, "map-walls",
                     "An object of the class " + inQuotes(className) +
                         " became a wall to defend. For one that only stops bodies, give it the "
                         "class 'collision'.");
    }
}

} // namespace playbench::editor
