#include "editor/exchange/maps/tiled/tiled_parts.h"

#include "runtime/base/wording.h"

#include <QRegularExpression>

namespace playbench::editor {

namespace {

constexpr auto typesKey = "property_types";

std::string typeOf(const Json& value) {
    return value.is_boolean()          ? "bool"
           : value.is_number_integer() ? "int"
           : value.is_number()         ? "float"
                                       : "string";
}

} // namespace

void readProperties(Fields& source, Json& target) {
    if (const Json* old = source.take("properties"); old != nullptr && old->is_object()) {
        // Before Tiled 1.2.
        setUnless(target, "properties", *old, Json::object());
        return;
    }
    for (const Json& entry : source.list("properties")) {
        Fields property(entry, "a property of " + source.place());
        const std::string name = property.text("name");
        const Json* value = property.take("value");
        Json& own = target["properties"][name];
        own = value != nullptr ? *value : Json("");
        if (const Json types = property.rest();
            !types.empty() && types != Json{{"type", typeOf(own)}}) {
            target["tiled"][typesKey][name] = types;
        }
    }
}

Json takeProperty(Json& target, const std::string& name) {
    Json properties = target.value("properties", Json::object());
    Json value = properties.value(name, Json());
    properties.erase(name);
    setUnless(target, "properties", properties, Json::object());
    return value;
}

Json propertiesForTiled(const Json& object, const Json& more) {
    const Json* own = findChild(object, "properties");
    Json all = own != nullptr && own->is_object() ? *own : Json::object();
    all.update(more);
    Json list = Json::array();
    for (const auto& [name, value] : all.get_ref<const Json::object_t&>()) {
        Json property = {
            {"name", name}, {"type", typeOf(value)}, {"value", value.is_null() ? Json("") : value}};
        if (const Json* types =
                findValue(object, childPointer(childPointer("/tiled", typesKey), name));
            types != nullptr && types->is_object()) {
            property.update(*types);
        } else if (value.is_structured()) {
            property["value"] = value.dump();
        }
        list.push_back(std::move(property));
    }
    return list;
}

bool isUsual(const std::string& key, const Json& value) {
    static const Json usual = {{"parallaxx", 1},
                               {"parallaxy", 1},
                               {"parallaxoriginx", 0},
                               {"parallaxoriginy", 0},
                               {"renderorder", "right-down"},
                               {"draworder", "topdown"},
                               {"visible", true},
                               {"repeatx", false},
                               {"repeaty", false},
                               {"x", 0},
                               {"y", 0},
                               {"mode", "normal"}};
    return value == Json("") || usual.value(key, Json()) == value;
}

void keepRest(MapBuilder& builder, const Fields& source, Json& target) {
    const Json rest = source.rest();
    for (const auto& [key, value] : rest.get_ref<const Json::object_t&>()) {
        if (key == "embeddedimage") {
            builder.leaveOut("The image inside " + source.place() +
                             " is left out. Save it as a file of its own.");
        } else if (!isUsual(key, value)) {
            target["tiled"][key] = value;
            builder.note(Severity::Advice, "kept-unused",
                         inQuotes(key) + " of " + source.place() +
                             " is kept for extracting, but Playbench does not use it.");
        }
    }
}

Json keptForTiled(const Json& object) {
    const Json* kept = findChild(object, "tiled");
    Json result = kept != nullptr && kept->is_object() ? *kept : Json::object();
    result.erase(typesKey);
    return result;
}

TiledColor readColor(Fields& source, const std::string& key) {
    static const QRegularExpression form("\\A#?([0-9A-Fa-f]{2})?([0-9A-Fa-f]{6})\\z");
    const std::string text = source.text(key);
    if (text.empty()) {
        return {};
    }
    const QRegularExpressionMatch match = form.match(QString::fromStdString(text));
    if (!match.hasMatch()) {
        source.fail(inQuotes(key) + " must be a color such as #ff8800, but is " + inQuotes(text) +
                    ".");
    }
    return {parseColor(match.captured(2).toStdString()),
            match.hasCaptured(1) ? match.captured(1).toInt(nullptr, 16) / 255.0 : 1};
}

Vec2 anchorOf(const Json& tileset) {
    const std::string alignment = textOf(tileset, "objectalignment");
    if (alignment.empty() || alignment == "unspecified") {
        return {0, 1};
    }
    return {alignment.ends_with("left")    ? 0
            : alignment.ends_with("right") ? 1
                                           : 0.5F,
            alignment.starts_with("top")      ? 0
            : alignment.starts_with("bottom") ? 1
                                              : 0.5F};
}

Vec2 anchorOffset(Vec2 anchor, double width, double height, double degrees) {
    return sim::Area{.corner = {}, .rotation = static_cast<float>(degrees)}.toLevel(
        {anchor.x * static_cast<float>(width), anchor.y * static_cast<float>(height)});
}

} // namespace playbench::editor
