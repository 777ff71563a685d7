#include "editor/project/editing/draft.h"

#include "editor/project/editing/starting_value.h"
#include "editor/project/parallel.h"
#include "editor/project/resolve.h"
#include "editor/project/text/record_text.h"
#include "editor/schema/fields.h"
#include "runtime/base/wording.h"

namespace playbench::editor {

using schema::Node;
using schema::Shape;

Result<RecordPtr> editableRecord(const Project& project, const RecordKey& key) {
    RecordPtr record = project.find(key);
    if (!record) {
        return Error{describeMissing(project, key)};
    }
    if (!record->isEditable()) {
        return Error{key.file() + " must be repaired before its fields can be edited."};
    }
    return record;
}

Draft::Draft(const Project& project, RecordPtr record)
    : project_(project), root_(project.schemaOf(record->key.type)), record_(std::move(record)),
      value_(*record_->value), inherited_(inheritedBy(project, record_)),
      resolved_(*resolve(project, record_).value) {}

const Json* Draft::valueAt(const std::string& pointer) const {
    if (const Json* own = findValue(value_, pointer)) {
        return own;
    }
    if (findValue(value_, childPointer("/multiply", pathOfPointer(pointer))) == nullptr) {
        return findValue(resolved_, pointer);
    }
    const Json* inherited = findValue(inherited_, pointer);
    const Node* node = nodeAt(pointer);
    return inherited != nullptr || node == nullptr ? inherited : node->fallback.get();
}

const Node* Draft::nodeAt(const std::string& pointer) const {
    return schema::nodeAt(root_, resolved_, pointer);
}

Json* Draft::own(const std::string& pointer) {
    if (pointer.empty()) {
        return &value_;
    }
    Json* parent = own(parentPointer(pointer));
    const std::string step = lastStep(pointer);
    if (parent != nullptr && parent->is_array()) {
        const auto index = stepIndex(step);
        return index && *index < parent->size() ? &(*parent)[*index] : nullptr;
    }
    if (parent == nullptr || !parent->is_object()) {
        return nullptr;
    }
    return parent->contains(step) ? &(*parent)[step] : &((*parent)[step] = seedFor(pointer));
}

bool Draft::set(const std::string& pointer, Json value) {
    const std::string around = parentPointer(pointer);
    if (lastStep(pointer) == "kind" && value.is_string()) {
        const Json* present = findValue(resolved_, pointer);
        if ((present == nullptr || *present != value) &&
            switchKind(around, value.get<std::string>())) {
            return true;
        }
    }
    // A member is replaced whole, so it needs no seed.
    Json* parent = pointer.empty() ? nullptr : own(around);
    Json* field =
        parent != nullptr && parent->is_object() ? &(*parent)[lastStep(pointer)] : own(pointer);
    if (field != nullptr) {
        *field = std::move(value);
    }
    return field != nullptr;
}

bool Draft::remove(const std::string& pointer) {
    const std::string group = parentPointer(pointer);
    const Node* node = nodeAt(group);
    const Shape shape = node != nullptr ? schema::shapeOf(*node) : Shape::Other;
    if ((shape == Shape::Object || shape == Shape::Variant) &&
        findValue(value_, pointer) == nullptr) {
        return !pointer.empty();
    }
    Json* parent = pointer.empty() ? nullptr : own(group);
    const std::string step = lastStep(pointer);
    if (parent != nullptr && parent->is_array() && findChild(*parent, step) != nullptr) {
        parent->erase(stepIndex(step).value_or(0));
        return true;
    }
    if (parent == nullptr || !parent->is_object()) {
        return false;
    }
    parent->erase(step);
    if (!group.empty() && parent->empty() && shape == Shape::Object) {
        if (Json* outer = own(parentPointer(group)); outer->is_object()) {
            outer->erase(lastStep(group));
        }
    }
    return true;
}

bool Draft::switchKind(const std::string& pointer, const std::string& kind) {
    const Node* node = nodeAt(pointer);
    const Node* branch = node != nullptr ? schema::findProperty(node->variants, kind) : nullptr;
    Json* variant = branch != nullptr ? own(pointer) : nullptr;
    if (variant == nullptr) {
        return false;
    }
    Json next = Json::object();
    for (const schema::Property& property : branch->properties) {
        if (variant->contains(property.key)) {
            next[property.key] = (*variant)[property.key];
        }
    }
    next["kind"] = kind;
    fillRequired(project_, *branch, next);
    *variant = next;
    if (const Json* around = findValue(resolved_, parentPointer(pointer));
        around != nullptr && around->is_structured()) {
        schema::fillDefaults(*node, resolved_[Json::json_pointer(pointer)] = std::move(next));
    }
    return true;
}

Patch Draft::finish() {
    return {record_->key, record_, makeRecord(record_->key, root_, std::move(value_))};
}

ChangeSet Draft::finish(const std::string& verb, const std::string& pointer) {
    const Node* node = nodeAt(pointer);
    const std::string step = lastStep(pointer);
    const std::string field =
        node != nullptr ? lowerCase(schema::titleOf(*node, step)) : inQuotes(step);
    return {verb + " " + field + " of " + record_->key.id, {finish()}, pointer};
}

/// What the record has to hold at `pointer` to resolve as it does now.
Json Draft::seedFor(const std::string& pointer) const {
    const Node* node = nodeAt(pointer);
    const Json* present = findValue(resolved_, pointer);
    const Shape shape = node != nullptr ? schema::shapeOf(*node) : Shape::Other;
    if (shape == Shape::Variant && present != nullptr) {
        return {{"kind", textOf(*present, "kind")}};
    }
    if (shape == Shape::Object || present == nullptr) {
        return shape == Shape::List ? Json::array() : Json::object();
    }
    const Json* inherited = findValue(inherited_, pointer);
    return inherited != nullptr ? *inherited : *present;
}

Result<ChangeSet> editPlaces(const Project& project, const std::vector<Location>& places,
                             const std::string& label,
                             const std::function<Status(Draft&, std::size_t)>& change) {
    std::vector<std::vector<std::size_t>> groups;
    std::map<RecordKey, std::size_t> groupOf;
    for (std::size_t index = 0; index < places.size(); ++index) {
        const std::size_t group = groupOf.emplace(places[index].key, groups.size()).first->second;
        groups.resize(groupOf.size());
        groups[group].push_back(index);
    }
    const auto patchFor = [&](const std::vector<std::size_t>& group) -> Result<Patch> {
        const auto record = editableRecord(project, places[group.front()].key);
        if (!record) {
            return record.error();
        }
        Draft draft(project, *record);
        for (const std::size_t index : group) {
            if (const Status changed = change(draft, index); !changed) {
                return changed.error();
            }
        }
        return draft.finish();
    };
    std::vector<Result<Patch>> patches(groups.size(), Patch());
    forEachIndexInParallel(groups.size(),
                           [&](std::size_t index) { patches[index] = patchFor(groups[index]); });
    ChangeSet all{label, {}, places.empty() ? "" : places.front().pointer};
    for (const Result<Patch>& patch : patches) {
        if (!patch) {
            return patch.error();
        }
        if (!holdTheSame(patch->before, patch->after)) {
            all.patches.push_back(*patch);
        }
    }
    return all;
}

Error nothingAt(const Location& place) {
    return {place.key.file() + " has nothing at " + inQuotes(place.pointer) +
            " to change that way."};
}

} // namespace playbench::editor
