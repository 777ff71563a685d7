#include "editor/exchange/maps/tiled/tiled_properties.h"

#include "runtime/base/wording.h"

namespace playbench::editor {

namespace {

/// What a value takes in a file, at the least.
constexpr std::size_t bytesOfAValue = 16;
constexpr int deepestProperty = limits::nesting / 4;

std::string plainTypeOf(const Json& value) {
    return value.is_boolean()          ? "bool"
           : value.is_number_integer() ? "int"
           : value.is_number()         ? "float"
           : value.is_object()         ? "class"
           : value.is_array()          ? "list"
                                       : "string";
}

const Json& childOrNull(const Json& parent, std::string_view key) {
    static const Json none;
    const Json* child = findChild(parent, key);
    return child != nullptr ? *child : none;
}

/// One of Tiled's values before it is read. Its parts belong to the map or to a class.
struct RawProperty {
    std::string type;
    std::string className;
    const Json* value = nullptr;
    /// Those of a class, where they have types.
    const Json* members = nullptr;

    static RawProperty of(const Json& entry) {
        // Projects spell it with a capital.
        return {textOf(entry, "type"),
                textOf(entry, entry.contains("propertyType") ? "propertyType" : "propertytype"),
                findChild(entry, "value"), findChild(entry, "members")};
    }
};

using RawProperties = std::map<std::string, RawProperty>;

struct TypedValue {
    Json value;
    /// Null if the value tells it.
    Json type = {};
};

class PropertyReader {
public:
    PropertyReader(TiledReading& reading, std::string place)
        : reading_(reading), place_(std::move(place)) {}

    void gather(const Json* list, RawProperties& into) {
        for (std::size_t index = 0; list != nullptr && list->is_array() && index < list->size();
             ++index) {
            const Json& entry = (*list)[index];
            const std::string name = Fields(entry, "a property of " + place_).text("name");
            reading_.spend(bytesOfAValue + name.size());
            into[name] = RawProperty::of(entry);
        }
    }

    /// `name` is that of the outermost property.
    TypedValue read(const RawProperty& raw, const std::string& name, int depth) {
        if (depth > deepestProperty) {
            throw BadMap("In " + place_ + ": The property " + inQuotes(name) +
                         " is nested past the limit of 16 deep, or its class holds itself.");
        }
        const bool hasValue = raw.value != nullptr && !raw.value->is_null();
        const std::string type = hasValue && (raw.type.empty() || raw.value->is_structured())
                                     ? plainTypeOf(*raw.value)
                                     : raw.type;
        TypedValue result = type == "class" ? readClass(raw, name, depth)
                            : type == "list"
                                ? readList(raw, name, depth)
                                : readPlain(hasValue ? *raw.value : Json(), type, name);
        if (result.value.is_structured() || (!type.empty() && type != plainTypeOf(result.value)) ||
            !raw.className.empty()) {
            result.type["type"] = type;
            setUnless(result.type, "propertytype", raw.className, "");
        }
        return result;
    }

private:
    TypedValue readPlain(Json value, const std::string& type, const std::string& name) {
        const bool isNumber = type == "int" || type == "float" || type == "object";
        if (value.is_null()) {
            value = isNumber ? Json(0) : type == "bool" ? Json(false) : Json("");
        }
        reading_.spend(value.is_string() ? value.get_ref<const std::string&>().size() : 0);
        if (type == "object" && value.is_number()) {
            return {referenceTo(value, name)};
        }
        return {value.is_number_float() ? numberJson(value.get<double>()) : value};
    }

    /// An entity's id, or nothing for 0.
    Json referenceTo(const Json& number, const std::string& name) {
        const auto entity =
            reading_.entityIds.find(static_cast<int>(std::clamp(number.get<double>(), 0.0, 2e9)));
        if (number == 0) {
            return "";
        }
        if (entity == reading_.entityIds.end()) {
            reading_.builder.note(Severity::Advice, "kept-unused",
                                  "The property " + inQuotes(name) + " of " + place_ +
                                      " refers to the object " + number.dump() +
                                      ", which the map does not have. It stays a number.");
            return number;
        }
        return *reading_.mentionedIds.insert(entity->second).first;
    }

    TypedValue readClass(const RawProperty& raw, const std::string& name, int depth) {
        const Json* defaults = reading_.classes.membersOf(raw.className, {"property"});
        if (defaults == nullptr && !raw.className.empty() && !reading_.isExtract) {
            reading_.builder.leaveOut(
                "No .tiled-project file beside or above the map defines the class " +
                inQuotes(raw.className) + ", so " + inQuotes(name) +
                " has only the members that the map sets.");
        }
        RawProperties members;
        gather(defaults, members);
        gather(raw.members, members);
        if (raw.value != nullptr && raw.value->is_object()) {
            for (const auto& [key, value] : raw.value->get_ref<const Json::object_t&>()) {
                reading_.spend(bytesOfAValue + key.size());
                members[key].value = &value;
                members[key].members = nullptr;
            }
        }
        TypedValue group{Json::object()};
        for (const auto& [key, member] : members) {
            TypedValue own = read(member, name, depth + 1);
            group.value[key] = std::move(own.value);
            if (!own.type.is_null()) {
                group.type["members"][key] = std::move(own.type);
            }
        }
        return group;
    }

    TypedValue readList(const RawProperty& raw, const std::string& name, int depth) {
        TypedValue list{Json::array()};
        for (std::size_t index = 0;
             raw.value != nullptr && raw.value->is_array() && index < raw.value->size(); ++index) {
            const Json& item = (*raw.value)[index];
            reading_.spend(bytesOfAValue);
            const bool hasType = item.contains("value") || item.contains("members");
            TypedValue own =
                read(hasType ? RawProperty::of(item) : RawProperty{"", "", &item}, name, depth + 1);
            list.value.push_back(std::move(own.value));
            if (!own.type.is_null()) {
                list.type["items"][std::to_string(index)] = std::move(own.type);
            }
        }
        return list;
    }

    TiledReading& reading_;
    std::string place_;
};

/// Turns the texts that stand for other values back into those.
void readJsonTexts(MapBuilder& builder, const Json& names, const std::string& place, Json& values) {
    for (const Json& name : names) {
        const auto text = name.is_string() ? values.find(name) : values.end();
        if (text == values.end() || !text->is_string()) {
            continue;
        }
        if (const JsonPtr value = parseJson(text->get<std::string>(), limits::nesting - 8).value) {
            *text = *value;
        } else {
            builder.leaveOut("The property " + inQuotes(text.key()) + " of " + place +
                             " is no longer valid JSON, and arrives as text.");
        }
    }
}

bool survivesAsText(const std::string& text) {
    // Tiled reads lines of only white space as nothing.
    const bool isBlank = text.find_first_not_of(" \t\n") == std::string::npos;
    return textForTiled(text) == text && (!isBlank || text.find('\n') == std::string::npos);
}

/// Whether Tiled saves a plain value of that type as it is.
bool fitsTiledType(const Json& value, const std::string& type) {
    if (type == "int" || type == "object") {
        return value.is_number_integer() && std::fabs(value.get<double>()) <= INT32_MAX;
    }
    if (type == "float" || type == "bool") {
        return type == "bool" ? value.is_boolean() : value.is_number();
    }
    if (!value.is_string() || !survivesAsText(value)) {
        return false;
    }
    const auto& text = value.get_ref<const std::string&>();
    const bool isColor = text.size() == 9 && text.starts_with('#') &&
                         text.find_first_not_of("0123456789abcdef", 1) == std::string::npos;
    return type == "string" || type == "file" || (type == "color" && (text.empty() || isColor));
}

} // namespace

Json propertyListOf(Fields& source) {
    Json list = Json::array();
    const Json* types = source.take("propertytypes");
    if (const Json* old = source.take("properties"); old != nullptr && old->is_object()) {
        // Before Tiled 1.2.
        for (const auto& [name, value] : old->get_ref<const Json::object_t&>()) {
            list.push_back({{"name", name},
                            {"type", types != nullptr ? textOf(*types, name) : ""},
                            {"value", value}});
        }
        return list;
    }
    constexpr std::array<std::string_view, 6> own = {
        idProperty, wallsProperty, paintedProperty, imageProperty, baselineProperty, dataProperty};
    for (const Json& entry : source.list("properties")) {
        if (std::ranges::count(own, textOf(entry, "name")) == 0) {
            list.push_back(entry);
        }
    }
    return list;
}

void readProperties(TiledReading& reading, std::initializer_list<const Json*> lists,
                    const Json& carried, const std::string& place, Json& target) {
    PropertyReader reader(reading, place);
    RawProperties all;
    for (const Json* list : lists) {
        reader.gather(list, all);
    }
    for (const auto& [name, raw] : all) {
        TypedValue own = reader.read(raw, name, 0);
        target["properties"][name] = std::move(own.value);
        if (!own.type.is_null()) {
            target["tiled"][propertyTypesKey][name] = std::move(own.type);
        }
    }
    if (!all.empty()) {
        readJsonTexts(reading.builder, childOrNull(carried, "json"), place, target["properties"]);
    }
}

void readProperties(TiledReading& reading, Fields& source, const std::string& className,
                    const char* use, const Json& carried, Json& target) {
    const Json own = propertyListOf(source);
    readProperties(reading, {reading.classes.membersOf(className, {use}), &own}, carried,
                   source.place(), target);
}

std::string textForTiled(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char byte) { return byte < ' ' && byte != '\n' && byte != '\t'; }, ' ');
    return text;
}

void TiledPropertyWriter::write(Json& part, const Json& values, const Json& ours) const {
    const Json& types = childOrNull(childOrNull(ours, "tiled"), propertyTypesKey);
    Json texts = Json::array();
    for (const auto& member : values.items()) {
        const std::string& name = member.key();
        // These are carried.
        if (name.empty() || name.starts_with(ownPropertyPrefix) || textForTiled(name) != name) {
            continue;
        }
        Json property = typed(member.value(), childOrNull(types, name));
        if (property.is_null()) {
            property = {
                {"type", "string"},
                {"value", member.value().dump(-1, ' ', false, Json::error_handler_t::replace)}};
            texts.push_back(name);
        }
        property["name"] = name;
        part["properties"].push_back(std::move(property));
    }
    if (!texts.empty()) {
        carry(part, "json", std::move(texts));
    }
}

void TiledPropertyWriter::write(Json& part, const Json& ours) const {
    if (const Json& values = childOrNull(ours, "properties"); values.is_object()) {
        write(part, values, ours);
    }
}

Json TiledPropertyWriter::typed(const Json& value, const Json& type) const {
    const std::string wanted = textOf(type, "type");
    Json property;
    if (value.is_structured()) {
        // Tiled can edit a class only if its project defines it, and knows lists only since 1.12.
        property = wanted == plainTypeOf(value) ? typedGroup(value, type) : Json();
    } else if (wanted == "object" && value.is_string() &&
               (value == Json("") || objectNumbers.contains(value))) {
        property = {{"type", wanted}, {"value", value == Json("") ? 0 : objectNumbers.at(value)}};
    } else {
        for (const std::string& one : {wanted, plainTypeOf(value), std::string("float")}) {
            if (property.is_null() && !value.is_null() && fitsTiledType(value, one)) {
                constexpr int digitsInJson = 15;
                property = {{"type", one},
                            {"value", one == "float" ? withDigits(value, digitsInJson) : value}};
            }
        }
    }
    if (textOf(property, "type") == wanted && !property.is_null()) {
        setUnless(property, "propertytype", textOf(type, "propertytype"), "");
    }
    return property;
}

Json TiledPropertyWriter::typedGroup(const Json& value, const Json& type) const {
    const bool isList = value.is_array();
    const Json& types = childOrNull(type, isList ? "items" : "members");
    Json entries = isList || typesMembers ? Json::array() : Json::object();
    for (const auto& member : value.items()) {
        const Json& known = childOrNull(types, member.key());
        Json entry = typed(member.value(),
                           known.is_null() ? Json{{"type", plainTypeOf(member.value())}} : known);
        if (entry.is_null()) {
            return {};
        }
        if (!isList) {
            entry["name"] = member.key();
        }
        entries.is_array() ? entries.push_back(std::move(entry))
                           : void(entries[member.key()] = entry["value"]);
    }
    return {{"type", plainTypeOf(value)},
            {!isList && typesMembers ? "members" : "value", std::move(entries)}};
}

} // namespace playbench::editor
