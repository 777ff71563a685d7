#include "editor/exchange/maps/tiled/tiled_carried.h"

#include "editor/project/import_mark.h"
#include "runtime/base/wording.h"

#include <QCryptographicHash>
#include <QVersionNumber>

namespace playbench::editor {

namespace {

/// Leaves room for the level around it.
constexpr int deepestCarried = limits::nesting - 4;

/// Tiled always says these, or they name things by their place in one project.
bool isNeverCarried(const std::string& key) {
    constexpr std::array<std::string_view, 11> keys = {
        "layers", "entities", "tiles",   "tilesets", "image",    "index",
        "kind",   "origin",   "extends", "multiply", importField};
    return std::ranges::count(keys, key) != 0;
}

/// Empty for what is absent.
std::string fingerprintOf(const Json* value) {
    if (value == nullptr) {
        return "";
    }
    const std::string text = value->dump(-1, ' ', true, Json::error_handler_t::replace);
    return QCryptographicHash::hash(text, QCryptographicHash::Sha1).toHex().first(8).toStdString();
}

/// For each field [the fingerprint of what is read, the original], the latter left out where
/// there is none. Properties and what is kept for Tiled are groups of such entries.
Json differencesBetween(const Json& original, const Json& read, int depth) {
    static const Json none = Json::object();
    std::set<std::string> keys;
    for (const Json* side : {&original, &read}) {
        for (const auto& member : side->items()) {
            keys.insert(member.key());
        }
    }
    Json differences = Json::object();
    for (const std::string& key : keys) {
        const Json* own = findChild(original, key);
        const Json* given = findChild(read, key);
        if ((depth == 0 && isNeverCarried(key)) ||
            (own != nullptr && given != nullptr && *own == *given)) {
            continue;
        }
        const auto isGroup = [](const Json* one) {
            return one == nullptr || (one->is_object() && !one->empty());
        };
        const bool isSplit =
            depth == 0 ? key == "properties" || key == "tiled" : key == "property_types";
        if (isSplit && isGroup(own) && isGroup(given)) {
            differences[key] = differencesBetween(own != nullptr ? *own : none,
                                                  given != nullptr ? *given : none, depth + 1);
        } else {
            differences[key] = own != nullptr ? Json::array({fingerprintOf(given), *own})
                                              : Json::array({fingerprintOf(given)});
        }
    }
    return differences;
}

void restoreInto(Json& read, const Json& differences, int depth) {
    for (const auto& [key, entry] : differences.get_ref<const Json::object_t&>()) {
        const Json* given = findChild(read, key);
        if (depth == 0 && isNeverCarried(key)) {
            continue;
        }
        if (entry.is_object() && (given == nullptr || given->is_object())) {
            Json& group = *read.emplace(key, Json::object()).first;
            restoreInto(group, entry, depth + 1);
            if (group.empty()) {
                read.erase(key);
            }
        } else if (entry.is_array() && !entry.empty() && entry[0] == fingerprintOf(given)) {
            entry.size() > 1 ? void(read[key] = entry[1]) : void(read.erase(key));
        }
    }
}

struct NewerField {
    TiledPart part;
    const char* key;
    const char* since;
};

constexpr auto listsSince = "1.12";
constexpr std::array<NewerField, 12> newerFields = {{{TiledPart::Map, "class", "1.9"},
                                                     {TiledPart::Layer, "class", "1.9"},
                                                     {TiledPart::Layer, "mode", "1.12"},
                                                     {TiledPart::Object, "opacity", "1.12"},
                                                     {TiledPart::Object, "capsule", "1.12"},
                                                     {TiledPart::Tileset, "class", "1.9"},
                                                     {TiledPart::Tileset, "tilerendersize", "1.9"},
                                                     {TiledPart::Tileset, "fillmode", "1.9"},
                                                     {TiledPart::Tile, "x", "1.9"},
                                                     {TiledPart::Tile, "y", "1.9"},
                                                     {TiledPart::Tile, "width", "1.9"},
                                                     {TiledPart::Tile, "height", "1.9"}}};

bool holdsAList(const Json& value) {
    const bool isList =
        textOf(value, "type") == "list" ||
        (value.is_object() && textOf(value, "type") != "class" &&
         std::ranges::any_of(value, [](const Json& member) { return member.is_array(); }));
    return isList || (value.is_structured() && std::ranges::any_of(value, holdsAList));
}

bool isOlder(const QVersionNumber& version, const std::string& since) {
    return version < QVersionNumber::fromString(QString::fromStdString(since));
}

void visitEach(Json& parent, const char* key, const std::function<void(Json&)>& visit) {
    if (const auto list = parent.find(key); list != parent.end() && list->is_array()) {
        for (Json& entry : *list) {
            if (entry.is_object()) {
                visit(entry);
            }
        }
    }
}

void visitLayers(Json& parent, const std::function<void(Json&, TiledPart)>& visit) {
    visitEach(parent, "layers", [&](Json& layer) {
        visit(layer, textOf(layer, "type") == "group" ? TiledPart::Group : TiledPart::Layer);
        visitEach(layer, "objects", [&](Json& object) { visit(object, TiledPart::Object); });
        visitLayers(layer, visit);
    });
}

} // namespace

Json propertyOfPart(const Json& part, std::string_view name) {
    const Json* list = findChild(part, "properties");
    for (std::size_t index = 0; list != nullptr && list->is_array() && index < list->size();
         ++index) {
        if (const Json& entry = (*list)[index]; textOf(entry, "name") == name) {
            return entry.value("value", Json(""));
        }
    }
    return {};
}

void addPropertyToPart(Json& part, const char* name, const char* type, Json value) {
    auto& list = part.emplace("properties", Json::array()).first->get_ref<Json::array_t&>();
    std::erase_if(list, [&](const Json& entry) { return textOf(entry, "name") == name; });
    list.push_back({{"name", name}, {"type", type}, {"value", std::move(value)}});
}

Json carriedBy(const Json& part) {
    const Json text = propertyOfPart(part, dataProperty);
    if (text.is_null() || text == Json("")) {
        return Json::object();
    }
    const JsonPtr value = text.is_string()
                              ? parseJson(text.get_ref<const std::string&>(), deepestCarried).value
                              : nullptr;
    if (!value || !value->is_object()) {
        const std::string name = textOf(part, "name");
        throw BadMap("The property " + inQuotes(dataProperty) +
                     (name.empty() ? "" : " of " + inQuotes(name)) +
                     " is damaged. Undo the change to it in Tiled, or remove it.");
    }
    return *value;
}

void carry(Json& part, const char* key, Json value) {
    Json carried = carriedBy(part);
    carried[key] = std::move(value);
    addPropertyToPart(part, dataProperty, "string",
                      carried.dump(-1, ' ', true, Json::error_handler_t::replace));
}

void carryDifferences(Json& part, const Json& original, const Json& read) {
    if (Json differences = differencesBetween(original, read, 0); !differences.empty()) {
        carry(part, "fields", std::move(differences));
    }
}

void restoreDifferences(const Json& carried, Json& read) {
    if (const Json* fields = findChild(carried, "fields");
        fields != nullptr && fields->is_object()) {
        restoreInto(read, *fields, 0);
    }
}

void carryNewerFields(Json& map) {
    forEachTiledPart(map, [](Json& part, TiledPart kind) {
        Json newer;
        for (const NewerField& field : newerFields) {
            if (field.part == kind && part.contains(field.key)) {
                newer[field.since][field.key] = part[field.key];
            }
        }
        visitEach(part, "properties", [&](const Json& property) {
            if (holdsAList(property)) {
                newer[listsSince]["properties"].push_back(property);
            }
        });
        if (!newer.is_null()) {
            carry(part, "newer", std::move(newer));
        }
    });
}

std::optional<Json> withNewerFields(const Json& map) {
    const auto version =
        QVersionNumber::fromString(QString::fromStdString(textOf(map, "tiledversion")));
    if (version.isNull() || !isOlder(version, listsSince) ||
        propertyOfPart(map, dataProperty).is_null()) {
        return std::nullopt;
    }
    Json whole = map;
    forEachTiledPart(whole, [&](Json& part, TiledPart /*kind*/) {
        const Json newer = carriedBy(part).value("newer", Json::object());
        for (const auto& group : newer.items()) {
            for (const auto& field : group.value().items()) {
                if (!isOlder(version, group.key())) {
                    break;
                }
                if (field.key() == "properties") {
                    // Of two with one name, the later counts.
                    part["properties"].insert(part["properties"].end(), field.value().begin(),
                                              field.value().end());
                } else {
                    part.emplace(field.key(), field.value());
                }
            }
        }
    });
    return whole;
}

void forEachTiledPart(Json& map, const std::function<void(Json&, TiledPart)>& visit) {
    visit(map, TiledPart::Map);
    visitEach(map, "tilesets", [&](Json& tileset) {
        visit(tileset, TiledPart::Tileset);
        visitEach(tileset, "tiles", [&](Json& tile) { visit(tile, TiledPart::Tile); });
    });
    visitLayers(map, visit);
}

} // namespace playbench::editor
