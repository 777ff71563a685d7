#include "editor/project/edits.h"

#include "editor/project/references.h"
#include "editor/project/resolve.h"
#include "editor/project/text/record_text.h"
#include "editor/schema/fields.h"
#include "runtime/base/id.h"
#include "runtime/base/wording.h"

#include <QRandomGenerator>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

using schema::Node;
using schema::Shape;

/// One record while it is being edited.
class Draft {
public:
    Draft(const Project& project, RecordPtr record)
        : root_(project.schemaOf(record->key.type)), record_(std::move(record)),
          value_(*record_->value), inherited_(inheritedBy(project, record_)),
          resolved_(resolve(project, record_).value) {}

    Json& value() { return value_; }
    const Json& resolved() const { return *resolved_; }

    const Node* nodeAt(const std::string& pointer) const {
        return schema::nodeAt(root_, *resolved_, pointer);
    }

    /// The record's own value at `pointer`, made if need be; null if nothing can be there.
    Json* own(const std::string& pointer) {
        if (pointer.empty()) {
            return &value_;
        }
        Json* parent = own(parentPointer(pointer));
        const std::string step = pointerSteps(pointer).back();
        if (parent != nullptr && parent->is_array()) {
            const auto index = stepIndex(step);
            return index && *index < parent->size() ? &(*parent)[*index] : nullptr;
        }
        if (parent == nullptr || !parent->is_object()) {
            return nullptr;
        }
        return &parent->emplace(step, seedFor(pointer)).first.value();
    }

    ChangeSet finish(const std::string& verb, const std::string& pointer) {
        const RecordKey& key = record_->key;
        return {verb + " " + labelOf(pointer) + " of " + key.id,
                {{key, record_, makeRecord(key, root_, std::move(value_))}},
                pointer};
    }

private:
    /// What the record has to hold at `pointer` to resolve as it does now.
    Json seedFor(const std::string& pointer) const {
        const Node* node = nodeAt(pointer);
        const Json* present = findValue(*resolved_, pointer);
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

    std::string labelOf(const std::string& pointer) const {
        const Node* node = nodeAt(pointer);
        const std::string step = pointer.empty() ? "" : pointerSteps(pointer).back();
        return node != nullptr ? lowerCase(schema::titleOf(*node, step)) : inQuotes(step);
    }

    const Node& root_;
    RecordPtr record_;
    Json value_;
    Json inherited_;
    JsonPtr resolved_;
};

/// Runs `change` on the record's own value at `target`. It returns whether it could act.
template <class Change>
Edit edit(const Project& project, const RecordKey& key, const std::string& target, Change change) {
    const RecordPtr record = project.find(key);
    if (!record) {
        return Error{describeMissing(project, key)};
    }
    if (!record->isEditable()) {
        return Error{key.file() + " must be repaired before its fields can be edited."};
    }
    Draft draft(project, record);
    Json* value = draft.own(target);
    std::optional<ChangeSet> changes = value != nullptr ? change(draft, *value) : std::nullopt;
    if (!changes) {
        return Error{key.file() + " has nothing at " + inQuotes(target) + " to change that way."};
    }
    return std::move(*changes);
}

using Changed = std::optional<ChangeSet>;

std::string lastStep(const std::string& pointer) {
    return pointer.empty() ? "" : pointerSteps(pointer).back();
}

/// The position that `pointer` names in `list`, if that is a list and has it.
std::optional<std::ptrdiff_t> positionIn(const Json& list, const std::string& pointer) {
    const auto index = stepIndex(lastStep(pointer));
    if (!list.is_array() || !index || *index >= list.size()) {
        return std::nullopt;
    }
    return static_cast<std::ptrdiff_t>(*index);
}

/// Random, so that two branches can both add an entry.
std::string newEntryId() {
    constexpr quint32 sixDigits = 36U * 36 * 36 * 36 * 36;
    return QString::number(QRandomGenerator::global()->bounded(sixDigits, 36 * sixDigits), 36)
        .toStdString();
}

ChangeSet insertInto(Draft& draft, Json& list, const std::string& pointer, std::size_t index,
                     Json entry) {
    index = std::min(index, list.size());
    const std::string place = childPointer(pointer, index);
    const Node* node = draft.nodeAt(place);
    if (node != nullptr && entry.is_object() &&
        schema::findProperty(node->properties, "id") != nullptr) {
        entry["id"] = newEntryId();
    }
    list.insert(list.begin() + static_cast<std::ptrdiff_t>(index), std::move(entry));
    return draft.finish("add", place);
}

void fillRequired(const Project& project, const Node& node, Json& value) {
    for (const Node* demands : {&node, node.whenFalse}) {
        for (const auto& [key, field] : node.properties) {
            if (demands != nullptr && std::ranges::count(demands->required, key) != 0 &&
                value.is_object() && !value.contains(key)) {
                value[key] = startingValue(project, *field);
                // Two fields that name the same record, as a recipe from a weapon to itself
                // would, are rarely what is meant.
                if (std::ranges::count(value, value[key]) > 1 &&
                    !project.records(field->ref).empty()) {
                    value[key] = project.records(field->ref).back()->key.id;
                }
            }
        }
    }
}

Json emptyValue(const Node& node) {
    switch (schema::shapeOf(node)) {
    case Shape::Boolean:
        return false;
    case Shape::Number:
    case Shape::Formula:
        return numberJson(node.minimum.value_or(node.exclusiveMinimum.value_or(-1) + 1));
    case Shape::Choice:
        return node.choices->empty() ? Json() : node.choices->front();
    case Shape::Variant:
        return {{"kind", node.variants.front().key}};
    case Shape::Object:
    case Shape::Map:
        return Json::object();
    case Shape::List:
        return Json::array();
    default:
        return "";
    }
}

} // namespace

Edit setField(const Project& project, const RecordKey& key, const std::string& pointer,
              Json value) {
    return edit(project, key, pointer, [&](Draft& draft, Json& field) -> Changed {
        field = std::move(value);
        return draft.finish("change", pointer);
    });
}

Edit removeField(const Project& project, const RecordKey& key, const std::string& pointer) {
    return edit(project, key, parentPointer(pointer), [&](Draft& draft, Json& parent) -> Changed {
        if (const auto position = positionIn(parent, pointer)) {
            parent.erase(parent.begin() + *position);
            return draft.finish("remove", pointer);
        }
        if (!parent.is_object() || pointer.empty()) {
            return std::nullopt;
        }
        parent.erase(lastStep(pointer));
        const std::string group = parentPointer(pointer);
        const Node* node = draft.nodeAt(group);
        if (!group.empty() && parent.empty() && node != nullptr &&
            schema::shapeOf(*node) == Shape::Object) {
            if (Json* outer = draft.own(parentPointer(group)); outer->is_object()) {
                outer->erase(lastStep(group));
            }
        }
        return draft.finish("remove", pointer);
    });
}

Edit insertEntry(const Project& project, const RecordKey& key, const std::string& pointer,
                 std::size_t index, Json entry) {
    return edit(project, key, pointer, [&](Draft& draft, Json& list) -> Changed {
        return list.is_array() ? insertInto(draft, list, pointer, index, std::move(entry))
                               : Changed();
    });
}

Edit duplicateEntry(const Project& project, const RecordKey& key, const std::string& pointer) {
    return edit(project, key, parentPointer(pointer), [&](Draft& draft, Json& list) -> Changed {
        const auto position = positionIn(list, pointer);
        return position
                   ? insertInto(draft, list, parentPointer(pointer), *position + 1, list[*position])
                   : Changed();
    });
}

Edit moveEntry(const Project& project, const RecordKey& key, const std::string& pointer,
               std::size_t index) {
    return edit(project, key, parentPointer(pointer), [&](Draft& draft, Json& list) -> Changed {
        const auto position = positionIn(list, pointer);
        if (!position || index >= list.size()) {
            return std::nullopt;
        }
        Json entry = std::move(list[*position]);
        list.erase(list.begin() + *position);
        list.insert(list.begin() + static_cast<std::ptrdiff_t>(index), std::move(entry));
        return draft.finish("move", childPointer(parentPointer(pointer), index));
    });
}

Edit renameKey(const Project& project, const RecordKey& key, const std::string& pointer,
               const std::string& name) {
    bool isTaken = false;
    const std::string group = parentPointer(pointer);
    const Edit renamed = edit(project, key, group, [&](Draft& draft, Json& parent) -> Changed {
        isTaken = parent.contains(name);
        if (isTaken || !parent.contains(lastStep(pointer))) {
            return std::nullopt;
        }
        Json moved = std::move(parent[lastStep(pointer)]);
        parent.erase(lastStep(pointer));
        parent[name] = std::move(moved);
        return draft.finish("rename", childPointer(group, name));
    });
    return isTaken ? Error{inQuotes(name) + " is already there."} : renamed;
}

Edit setKind(const Project& project, const RecordKey& key, const std::string& pointer,
             const std::string& kind) {
    return edit(project, key, pointer, [&](Draft& draft, Json& variant) -> Changed {
        const Node* node = draft.nodeAt(pointer);
        const Node* branch = node != nullptr ? schema::findProperty(node->variants, kind) : nullptr;
        if (branch == nullptr) {
            return std::nullopt;
        }
        Json next = Json::object();
        for (const schema::Property& property : branch->properties) {
            if (variant.contains(property.key)) {
                next[property.key] = variant[property.key];
            }
        }
        next["kind"] = kind;
        fillRequired(project, *branch, next);
        variant = std::move(next);
        return draft.finish("change", pointer);
    });
}

Edit createRecord(const Project& project, const RecordKey& key) {
    if (const Status free = checkNewKey(project, key); !free) {
        return free.error();
    }
    const Node& root = project.schemaOf(key.type);
    return ChangeSet{"new " + project.catalog().singular(key.type) + " " + key.id,
                     {{key, nullptr, makeRecord(key, root, startingValue(project, root))}}};
}

Edit duplicateRecord(const Project& project, const RecordKey& original, const std::string& id) {
    const RecordKey key{original.type, id};
    const RecordPtr record = project.find(original);
    if (!record || !record->isEditable()) {
        return Error{original.file() + " must be repaired before it can be duplicated."};
    }
    if (const Status free = checkNewKey(project, key); !free) {
        return free.error();
    }
    return ChangeSet{"duplicate " + original.id,
                     {{key, nullptr, makeRecord(key, project.schemaOf(key.type), *record->value)}}};
}

Edit deleteRecord(const Project& project, const RecordKey& key) {
    const RecordPtr record = project.find(key);
    if (!record) {
        return Error{describeMissing(project, key)};
    }
    if (key == RecordKey::project()) {
        return Error{"A project cannot do without its project.json."};
    }
    if (!record->bytes) {
        return Error{key.file() + " cannot be read, so deleting it could not be undone."};
    }
    return ChangeSet{"delete " + key.id, {{key, record, nullptr}}};
}

Edit replaceText(const Project& project, const RecordKey& key, const std::string& text) {
    const RecordPtr record = project.find(key);
    if (!record || !record->bytes) {
        return Error{key.file() + " cannot be read, so replacing it could not be undone."};
    }
    RecordPtr typed = readRecord(key, text);
    if (typed->isEditable()) {
        typed = makeRecord(key, project.schemaOf(key.type), *typed->value);
    }
    return ChangeSet{"repair " + key.id, {{key, record, typed}}};
}

Status checkNewKey(const Project& project, const RecordKey& key) {
    if (project.catalog().find(key.type) == nullptr || key.type == RecordKey::project().type) {
        return Error{"No record can be added to " + inQuotes(key.type) + "."};
    }
    if (!isValidId(key.id)) {
        return Error{std::string(idRule)};
    }
    if (const auto taken = project.namesakes(key); !taken.empty()) {
        return Error{"The id " + inQuotes(taken.front()->key.id) + " is taken."};
    }
    if (project.recordCount() >= limits::records) {
        return Error{"The project has reached the limit of 200,000 records."};
    }
    return Done{};
}

std::string freeId(const Project& project, const RecordKey& wish) {
    std::string id = wish.id;
    for (int number = 2; !project.namesakes({wish.type, id}).empty(); ++number) {
        id = wish.id + "_" + std::to_string(number);
    }
    return id;
}

Json startingValue(const Project& project, const Node& node) {
    if (!node.ref.empty()) {
        const auto records = project.records(node.ref);
        const auto builtIn = builtInIds(node.ref);
        return records.empty() ? (builtIn.empty() ? "" : builtIn.front()) : records.front()->key.id;
    }
    const JsonPtr& given = node.example ? node.example : node.fallback;
    Json value = given ? *given : emptyValue(node);
    fillRequired(project, schema::branchOf(node, value), value);
    while (value.is_array() && node.items != nullptr && value.size() < node.entryCount.fewest) {
        value.push_back(startingValue(project, *node.items));
    }
    return value;
}

} // namespace playbench::editor
