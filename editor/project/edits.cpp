#include "editor/project/edits.h"

#include "editor/project/draft.h"
#include "editor/project/text/record_text.h"
#include "editor/schema/fields.h"
#include "runtime/base/id.h"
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

ChangeSet insertInto(Draft& draft, Json& list, const std::string& pointer, std::size_t index,
                     Json entry) {
    index = std::min(index, list.size());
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
    return edit(project, key, pointer, [&](Draft& draft, Json& field) -> Changed {
        field = std::move(value);
        return draft.finish("change", pointer);
    });
}

Edit removeField(const Project& project, const RecordKey& key, const std::string& pointer) {
    return edit(project, key, "", [&](Draft& draft, Json& /*record*/) -> Changed {
        return draft.remove(pointer) ? draft.finish("remove", pointer) : Changed();
    });
}

Edit setFields(const Project& project, const std::vector<Location>& fields,
               const std::optional<Json>& value) {
    const std::string label = (value ? "change " : "clear ") + countOf(fields.size(), "field");
    return editPlaces(project, fields, label, [&](Draft& draft, std::size_t index) {
        const std::string& pointer = fields[index].pointer;
        // One of several maps may lack the key.
        const bool isDone = value ? draft.set(pointer, *value)
                                  : draft.valueAt(pointer) == nullptr || draft.remove(pointer);
        return isDone ? Status(Done{}) : nothingAt(fields[index]);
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
                     {{key, nullptr, makeRecord(key, root, startingValue(project, root))}}};
}

Edit createMissing(const Project& project, const std::vector<RecordKey>& keys) {
    ChangeSet changes{"create " + countOf(keys.size(), "missing record"), {}};
    std::set<RecordKey> made;
    for (const RecordKey& key : keys) {
        if (const Status free = checkNewKey(project, key); !free) {
            return free.error();
        }
        const Node& root = project.schemaOf(key.type);
        Json value = startingValue(project, root);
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

} // namespace playbench::editor
