#include "editor/project/editing/edits.h"

#include "editor/project/editing/dependents.h"
#include "editor/project/editing/draft.h"
#include "editor/project/import_mark.h"
#include "editor/project/text/record_text.h"
#include "editor/schema/fields.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace playbench::editor {
namespace {

using schema::Node;

/// Runs `change` on the record's own value at `target`. It returns whether it could act.
template <class Change>
Edit edit(const Project& project, const RecordKey& key, const std::string& target, Change change) {
    const auto record = editableRecord(project, key);
    if (!record) {
        return record.error();
    }
    Draft draft(project, *record);
    Json* value = draft.own(target);
    std::optional<ChangeSet> changes = value != nullptr ? change(draft, *value) : std::nullopt;
    if (!changes) {
        return nothingAt({key, target});
    }
    return std::move(*changes);
}

using Changed = std::optional<ChangeSet>;

/// The position that `pointer` names in `list`, if that is a list and has it.
std::optional<std::ptrdiff_t> positionIn(const Json& list, const std::string& pointer) {
    const auto index = stepIndex(lastStep(pointer));
    if (!list.is_array() || !index || *index >= list.size()) {
        return std::nullopt;
    }
    return static_cast<std::ptrdiff_t>(*index);
}

/// Where the first `count` entries of a list are once the one at `from` has moved to `to`.
EntryPositions afterMoving(std::size_t count, std::size_t from, std::size_t to) {
    EntryPositions positions(count);
    for (std::size_t index = 0; index < count; ++index) {
        const std::size_t closed = index - (index > from ? 1 : 0);
        positions[index] = index == from ? to : closed + (closed >= to ? 1 : 0);
    }
    return positions;
}

/// Like `edit`, for a change to the list at `list` that also says where its entries have gone.
template <class Change>
Edit rearrange(const Project& project, const Location& list, Change change) {
    EntryPositions positions;
    Edit changed = edit(project, list.key, list.pointer, [&](Draft& draft, Json& entries) {
        return change(draft, entries, positions);
    });
    return followListEdit(project, std::move(changed), list, positions);
}

ChangeSet insertInto(Draft& draft, Json& list, const std::string& pointer, std::size_t index,
                     Json entry, EntryPositions& positions) {
    index = std::min(index, list.size());
    positions = afterMoving(list.size(), list.size(), index);
    const std::string place = childPointer(pointer, index);
    const Node* node = draft.nodeAt(place);
    if (node != nullptr && entry.is_object() &&
        schema::findProperty(schema::branchOf(*node, entry).properties, "id") != nullptr) {
        entry["id"] = newEntryId();
    }
    list.insert(list.begin() + static_cast<std::ptrdiff_t>(index), std::move(entry));
    return draft.finish("add", place);
}

} // namespace

Edit setField(const Project& project, const RecordKey& key, const std::string& pointer,
              Json value) {
    Edit changed = edit(project, key, pointer, [&](Draft& draft, Json& field) -> Changed {
        field = std::move(value);
        return draft.finish("change", pointer);
    });
    return followValues(project, std::move(changed), {{key, pointer}});
}

Edit removeField(const Project& project, const RecordKey& key, const std::string& pointer) {
    Edit removed = edit(project, key, "", [&](Draft& draft, Json& /*record*/) -> Changed {
        return draft.remove(pointer) ? draft.finish("remove", pointer) : Changed();
    });
    return followRemovals(project, std::move(removed), {{key, pointer}});
}

Edit setFields(const Project& project, const std::vector<Location>& fields,
               const std::optional<Json>& value) {
    const std::string label = (value ? "change " : "clear ") + countOf(fields.size(), "field");
    Edit changed = editPlaces(project, fields, label, [&](Draft& draft, std::size_t index) {
        const std::string& pointer = fields[index].pointer;
        // One of several maps may lack the key.
        const bool isDone = value ? draft.set(pointer, *value)
                                  : draft.valueAt(pointer) == nullptr || draft.remove(pointer);
        return isDone ? Status(Done{}) : nothingAt(fields[index]);
    });
    return (value ? followValues : followRemovals)(project, std::move(changed), fields);
}

Edit setOrRemove(const Project& project, const std::vector<Location>& fields,
                 const std::optional<Json>& value) {
    if (fields.size() != 1) {
        return setFields(project, fields, value);
    }
    const auto& [key, pointer] = fields.front();
    return value ? setField(project, key, pointer, *value) : removeField(project, key, pointer);
}

Edit insertEntry(const Project& project, const RecordKey& key, const std::string& pointer,
                 std::size_t index, Json entry) {
    const auto insert = [&](Draft& draft, Json& list, EntryPositions& positions) -> Changed {
        return list.is_array()
                   ? insertInto(draft, list, pointer, index, std::move(entry), positions)
                   : Changed();
    };
    return rearrange(project, {key, pointer}, insert);
}

Edit duplicateEntry(const Project& project, const RecordKey& key, const std::string& pointer) {
    const auto copy = [&](Draft& draft, Json& list, EntryPositions& positions) -> Changed {
        const auto position = positionIn(list, pointer);
        return position ? insertInto(draft, list, parentPointer(pointer), *position + 1,
                                     list[*position], positions)
                        : Changed();
    };
    return rearrange(project, {key, parentPointer(pointer)}, copy);
}

Edit moveEntry(const Project& project, const RecordKey& key, const std::string& pointer,
               std::size_t index) {
    const auto move = [&](Draft& draft, Json& list, EntryPositions& positions) -> Changed {
        const auto position = positionIn(list, pointer);
        if (!position || index >= list.size()) {
            return std::nullopt;
        }
        positions = afterMoving(list.size(), *position, index);
        Json entry = std::move(list[*position]);
        list.erase(list.begin() + *position);
        list.insert(list.begin() + static_cast<std::ptrdiff_t>(index), std::move(entry));
        return draft.finish("move", childPointer(parentPointer(pointer), index));
    };
    return rearrange(project, {key, parentPointer(pointer)}, move);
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
    return edit(project, key, "", [&](Draft& draft, Json& /*record*/) -> Changed {
        return draft.switchKind(pointer, kind) ? draft.finish("change", pointer) : Changed();
    });
}

Edit createRecord(const Project& project, const RecordKey& key) {
    if (const Status free = checkNewKey(project, key); !free) {
        return free.error();
    }
    const Node& root = project.schemaOf(key.type);
    return ChangeSet{"new " + project.catalog().singular(key.type) + " " + key.id,
                     {{key, nullptr, makeRecord(key, root, startingRecord(project, key.type))}}};
}

Edit createMissing(const Project& project, const std::vector<RecordKey>& keys) {
    ChangeSet changes{"create " + countOf(keys.size(), "missing record"), {}};
    std::set<RecordKey> made;
    std::map<std::string, Json> starts;
    for (const RecordKey& key : keys) {
        if (const Status free = checkNewKey(project, key); !free) {
            return free.error();
        }
        const Node& root = project.schemaOf(key.type);
        if (!starts.contains(key.type)) {
            starts[key.type] = startingRecord(project, key.type);
        }
        Json value = starts[key.type];
        for (const char* field : {"name", "title"}) {
            if (!textOf(value, field).empty()) {
                value[field] = schema::titleOf({}, key.id);
            }
        }
        if (made.insert({key.type, lowerCase(key.id)}).second) {
            changes.patches.push_back({key, nullptr, makeRecord(key, root, std::move(value))});
        }
    }
    return changes;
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
    // Importing a map again must find the original, and only that.
    Json copy = *record->value;
    copy.erase(importField);
    if (key.type == "levels" && findValue(copy, "/properties/ldtk_place/iid") != nullptr) {
        copy["properties"]["ldtk_place"].erase("iid");
    }
    return ChangeSet{"duplicate " + original.id,
                     {{key, nullptr, makeRecord(key, project.schemaOf(key.type), copy)}}};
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

std::string freeId(const Project& project, const RecordKey& wish) {
    std::string id = wish.id;
    for (int number = 2; !project.namesakes({wish.type, id}).empty(); ++number) {
        id = wish.id + "_" + std::to_string(number);
    }
    return id;
}

} // namespace playbench::editor
