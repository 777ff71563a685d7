#include "editor/merge/merge.h"

#include "editor/merge/entry_uses.h"
#include "editor/merge/record/merger.h"
#include "editor/project/conflict_notes.h"
#include "editor/project/text/record_text.h"

#include <nlohmann/json.hpp>

#include <set>

namespace playbench::editor {
namespace {

/// Two records that were made apart share nothing, but translations and tiles join by their keys.
Json baseOfNewRecord(const Versions& record, const RecordKind& kind) {
    Json base = Json::object();
    for (const Json* side : {record.ours, record.theirs}) {
        if (side == nullptr || !side->is_object()) {
            return unknownValue();
        }
        for (const auto& member : side->items()) {
            if (rulesOfList(kind.type, childPointer("", member.key())).keyField == "id") {
                base[member.key()] = unknownValue();
            }
        }
    }
    return base;
}

/// Where branches have merged each other, git makes the base by merging their ancestors, and that
/// may leave conflicts. Such a value is unknown, so that the two sides have to agree on it.
Json usableBase(const Versions& record, const RecordKind& kind) {
    if (record.base == nullptr) {
        return baseOfNewRecord(record, kind);
    }
    Json base = *record.base;
    const std::vector<NotedConflict> unsettled = conflictsIn(base);
    std::set<Json> stillOpen;
    for (const Json* side : {record.ours, record.theirs}) {
        if (side != nullptr && !unsettled.empty()) {
            for (const NotedConflict& noted : conflictsIn(*side)) {
                stillOpen.insert(*findValue(*side, noted.note));
            }
        }
    }
    for (const NotedConflict& noted : unsettled) {
        const std::string& pointer = noted.conflict.place.pointer;
        if (stillOpen.contains(*findValue(*record.base, noted.note))) {
            continue;
        }
        const Json* parent = findValue(base, parentPointer(pointer));
        if (pointer.empty()) {
            return unknownValue();
        }
        if (parent != nullptr && parent->is_array() && noted.present &&
            noted.present->is_object()) {
            // It keeps its fields, by which the two sides' entries are matched with it.
            markAsUnknown(base[Json::json_pointer(pointer)]);
        } else if (parent != nullptr && (parent->is_object() || noted.present)) {
            base[Json::json_pointer(pointer)] = unknownValue();
        }
    }
    return base;
}

JsonPtr wholeOf(const RecordPtr& record) {
    if (!record || record->isEditable()) {
        return record ? record->value : nullptr;
    }
    return std::make_shared<const Json>(fileTextOf(*record).value_or(""));
}

RecordPtr mergeRecords(const schema::Node& schema, const RecordPtr& ours, const Patch& theirs,
                       const Chooser& choose) {
    const RecordPtr& base = theirs.before;
    if (holdTheSame(base, theirs.after) || holdTheSame(ours, theirs.after)) {
        return ours;
    }
    if (holdTheSame(base, ours)) {
        return theirs.after;
    }
    if (!ours || !theirs.after || !ours->isEditable() || !theirs.after->isEditable()) {
        const Conflict whole = {{theirs.key}, wholeOf(base), wholeOf(ours), wholeOf(theirs.after)};
        return choose(whole) == Side::Theirs ? theirs.after : ours;
    }
    const auto merged = mergeValues(base && base->isEditable() ? base->value.get() : nullptr,
                                    ours->value.get(), theirs.after->value.get(),
                                    [&](Conflict conflict) {
                                        conflict.place.key = theirs.key;
                                        return choose(conflict);
                                    },
                                    {theirs.key.type, &schema});
    return makeRecord(theirs.key, schema, merged.value_or(Json::object()));
}

} // namespace

std::optional<Json> mergeValues(const Json* base, const Json* ours, const Json* theirs,
                                const Chooser& choose, const RecordKind& kind) {
    const Json usable = usableBase({base, ours, theirs}, kind);
    return Merger(kind, choose).mergeRecord({&usable, ours, theirs});
}

std::vector<Patch> mergeChanges(const Project& ours, const std::vector<Patch>& theirs,
                                const Chooser& choose) {
    std::vector<Patch> patches;
    Project types = ours;
    // The schemas come first, because they give the order of the records' keys.
    for (const bool isSchema : {true, false}) {
        for (const Patch& patch : theirs) {
            if (patch.key.isSchema() != isSchema) {
                continue;
            }
            const RecordPtr own = ours.find(patch.key);
            const RecordPtr merged =
                mergeRecords(types.schemaOf(patch.key.type), own, patch, choose);
            if (!holdTheSame(own, merged)) {
                patches.push_back({patch.key, own, merged});
            }
        }
        types = isSchema ? ours.with(patches) : types;
    }
    return patches;
}

std::vector<Patch> mergeProjects(const Project& base, const Project& ours, const Project& theirs,
                                 const Chooser& choose) {
    ChangeSet changes = {"", mergeChanges(ours, patchesBetween(base, theirs), choose)};
    changes.append(followEntries({base, ours, theirs}, ours.with(changes.patches), choose));
    return std::move(changes.patches);
}

} // namespace playbench::editor
