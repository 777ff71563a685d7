#include "editor/exchange/maps/reimport/field_merge.h"

#include "editor/exchange/maps/map_update.h"
#include "editor/project/compare/difference.h"
#include "editor/schema/fields.h"
#include "runtime/base/wording.h"

#include <QUuid>

#include <cmath>
#include <set>

namespace playbench::editor {

namespace {

const Json* orDefault(const Json* value, const schema::Node* node) {
    return value != nullptr || node == nullptr ? value : node->fallback.get();
}

/// A group merges member by member. A property's own value, such as a point, does not.
bool isGroupOfFields(const schema::Node* node) {
    return node != nullptr && node->types == schema::types::object;
}

const schema::Node* memberNode(const schema::Node* node, const Json& object,
                               const std::string& key) {
    return node != nullptr ? schema::childOf(*node, object, key) : nullptr;
}

bool sayTheSame(const Json* one, const Json* other, const schema::Node* node) {
    static const Json empty = Json::object();
    one = orDefault(one, node);
    other = orDefault(other, node);
    if (areEqual(one, other)) {
        return true;
    }
    if (isGroupOfFields(node)) {
        one = one != nullptr ? one : &empty;
        other = other != nullptr ? other : &empty;
        return one->is_object() && other->is_object() && !FieldMerge::differ(*one, *other, node);
    }
    // Places have been moved by whole cells, which rounds.
    constexpr double rounding = 2e-6;
    return one != nullptr && other != nullptr && one->is_number() && other->is_number() &&
           node != nullptr && node->unit == "px" &&
           std::fabs(one->get<double>() - other->get<double>()) < rounding;
}

std::set<std::string> keysOfBoth(const Json& one, const Json& other, FieldMerge::Keys skipped) {
    std::set<std::string> keys;
    for (const Json* object : {&one, &other}) {
        for (const auto& member : object->items()) {
            if (std::ranges::count(skipped, member.key()) == 0) {
                keys.insert(member.key());
            }
        }
    }
    return keys;
}

/// Every map says these, so one that a reader leaves out has its default.
bool isAlwaysSaid(const std::string& path) {
    static const std::set<std::string> paths = {
        "x",        "y",      "width",   "height",           "rotation", "outline",
        "points",   "group",  "tint",    "visible",          "opacity",  "offset_x",
        "offset_y", "margin", "spacing", "transparent_color"};
    return paths.contains(path);
}

bool onlyGainedMembers(const Json& before, const Json* after) {
    return before.is_object() && after != nullptr && after->is_object() &&
           std::ranges::all_of(before.get_ref<const Json::object_t&>(), [&](const auto& member) {
               return areEqual(&member.second, findChild(*after, member.first));
           });
}

std::optional<Json> optionalOf(const Json* value) {
    return value != nullptr ? std::optional<Json>(std::in_place, *value) : std::nullopt;
}

std::string shortly(const Json* value, const schema::Node* node) {
    return briefly(sharedCopyOf(orDefault(value, node)));
}

} // namespace

bool isImportedId(const std::string& id) {
    return id.starts_with(tiledIdPrefix) || id.starts_with(ldtkIdPrefix) ||
           !QUuid::fromString(QString::fromStdString(id)).isNull();
}

bool FieldMerge::differ(const Json& one, const Json& other, const schema::Node* node,
                        Keys skipped) {
    return std::ranges::any_of(keysOfBoth(one, other, skipped), [&](const std::string& key) {
        return !sayTheSame(findChild(one, key), findChild(other, key), memberNode(node, one, key));
    });
}

bool FieldMerge::settle(const std::string& sentence) {
    conflicts.push_back(sentence);
    return prefersFile_;
}

Json FieldMerge::merge(const Versions& object, const schema::Node* node, const std::string& subject,
                       Keys skipped) {
    return mergeMembers(object, {node, &subject, ""}, skipped);
}

Json FieldMerge::mergeMembers(const Versions& object, const Place& place, Keys skipped) {
    Json merged = Json::object();
    for (const std::string& key : keysOfBoth(*object.ours, *object.theirs, skipped)) {
        const Place inner = {memberNode(place.node, *object.ours, key), place.subject,
                             place.path.empty() ? key : place.path + "." + key};
        if (auto value = mergeValue(object.child(key), inner)) {
            merged[key] = std::move(*value);
        }
    }
    return merged;
}

std::optional<Json> FieldMerge::mergeValue(const Versions& value, const Place& place) {
    if (sayTheSame(value.ours, value.theirs, place.node) ||
        sayTheSame(value.base, value.theirs, place.node)) {
        return optionalOf(value.ours);
    }
    if (!isBlind_ && sayTheSame(value.base, value.ours, place.node)) {
        return optionalOf(value.theirs);
    }
    if (auto group = mergeGroup(value, place)) {
        return group->empty() ? std::nullopt : std::move(group);
    }
    if (isBlind_) {
        return optionalOf(chooseBlindly(value, place));
    }
    const bool takesFile = settle(*place.subject + " has " + inQuotes(place.path) + " " +
                                  shortly(value.ours, place.node) + " in Playbench, and " +
                                  shortly(value.theirs, place.node) + " in the file.");
    return optionalOf(takesFile ? value.theirs : value.ours);
}

/// Empty if the two sides are not groups of one kind.
std::optional<Json> FieldMerge::mergeGroup(const Versions& value, const Place& place) {
    static const Json empty = Json::object();
    const auto full = [&](const Json* one) {
        one = orDefault(one, place.node);
        return one != nullptr ? one : &empty;
    };
    Versions group = {full(value.base), full(value.ours), full(value.theirs)};
    const auto isLikeOurs = [&](const Json* one) {
        return one->is_object() && (place.node->variants.empty() ||
                                    textOf(*one, "kind") == textOf(*group.ours, "kind"));
    };
    if (!isGroupOfFields(place.node) || !isLikeOurs(group.ours) || !isLikeOurs(group.theirs)) {
        return std::nullopt;
    }
    group.base = isLikeOurs(group.base) ? group.base : nullptr;
    return mergeMembers(group, place, {});
}

const Json* FieldMerge::chooseBlindly(const Versions& value, const Place& place) {
    const bool isOurs = place.path == "line_color" || place.path == "id" ||
                        (place.path == "role" && value.theirs != nullptr &&
                         textOf(*value.theirs, "kind") == "marker");
    if (value.ours == nullptr) {
        return place.path == "id" ? nullptr : value.theirs;
    }
    const std::string what = inQuotes(place.path) + " " + shortly(value.ours, place.node);
    if (isOurs || (value.theirs == nullptr && !isAlwaysSaid(place.path))) {
        if (place.path == "solid") {
            spared.push_back(*place.subject + " has " + what);
        }
        return value.ours;
    }
    if (!onlyGainedMembers(*value.ours, value.theirs)) {
        replaced.push_back(*place.subject + " had " + what);
    }
    return value.theirs;
}

} // namespace playbench::editor
