#include "editor/exchange/sheets/records/kept_fields.h"

#include "editor/project/compare/alignment.h"
#include "editor/schema/fields.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

using Keys = std::set<std::string>;

/// An entry that names another record is another entry, however alike they are.
bool nameTheSameRecords(const schema::Node* node, const Json& old, const Json& entry) {
    const auto& members = entry.get_ref<const Json::object_t&>();
    return node == nullptr || std::ranges::all_of(members, [&](const auto& member) {
               const schema::Node* field = schema::childOf(*node, entry, member.first);
               return field == nullptr || field->ref.empty() || !old.contains(member.first) ||
                      old[member.first] == member.second;
           });
}

/// `expressed` are the keys whose absence the file means.
std::size_t keepInGroup(const FieldKeeper& keeper, const schema::Node* node, const Json& old,
                        Json& value, const std::string& pointer, const Keys& expressed) {
    const schema::Shape shape = node != nullptr ? schema::shapeOf(*node) : schema::Shape::Other;
    if (shape == schema::Shape::Variant && value.contains("kind") &&
        textOf(value, "kind") != textOf(old, "kind")) {
        return 0;
    }
    const auto& given = value.get_ref<const Json::object_t&>();
    const bool isLikeAMap =
        shape == schema::Shape::Map || (shape == schema::Shape::Other && expressed.empty() &&
                                        std::ranges::any_of(given, [&](const auto& member) {
                                            return !old.contains(member.first);
                                        }));
    std::size_t kept = 0;
    for (const auto& member : old.items()) {
        const std::string& key = member.key();
        if (value.contains(key)) {
            kept += keeper.keep(node != nullptr ? schema::childOf(*node, old, key) : nullptr,
                                member.value(), value[key], childPointer(pointer, key));
        } else if (!isLikeAMap && !expressed.contains(key) &&
                   (shape != schema::Shape::Other || !keeper.keysInColumn.contains(key)) &&
                   !keeper.clears(childPointer(pointer, key))) {
            value[key] = member.value();
            ++kept;
        }
    }
    return kept;
}

std::size_t keepInEntries(const FieldKeeper& keeper, const schema::Node* node, const Json& old,
                          Json& entries, const std::string& pointer) {
    if (!std::ranges::all_of(old, &Json::is_object) ||
        !std::ranges::all_of(entries, &Json::is_object)) {
        return 0;
    }
    Keys expressed;
    for (const Json& entry : entries) {
        for (const auto& member : entry.items()) {
            expressed.insert(member.key());
        }
    }
    // Entries are compared as the file would have them.
    Json visible = Json::array();
    for (const Json& entry : old) {
        Json& part = visible.emplace_back(Json::object());
        for (const auto& member : entry.items()) {
            if (expressed.contains(member.key())) {
                part[member.key()] = member.value();
            }
        }
    }
    const Origins origins = alignEntries(visible, entries);
    std::size_t kept = 0;
    for (std::size_t index = 0; index < origins.size(); ++index) {
        if (const auto origin = origins[index];
            origin && nameTheSameRecords(node, old[*origin], entries[index])) {
            kept += keepInGroup(keeper, node, old[*origin], entries[index],
                                childPointer(pointer, *origin), expressed);
        }
    }
    return kept;
}

} // namespace

std::size_t FieldKeeper::keep(const schema::Node* node, const Json& old, Json& value,
                              const std::string& pointer) const {
    if (old.is_object() && value.is_object()) {
        return keepInGroup(*this, node, old, value, pointer, {});
    }
    return old.is_array() && value.is_array() && old != value
               ? keepInEntries(*this, node != nullptr ? node->items : nullptr, old, value, pointer)
               : 0;
}

} // namespace playbench::editor
