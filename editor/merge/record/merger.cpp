#include "editor/merge/record/merger.h"

#include "editor/merge/record/dialogue_lines.h"
#include "editor/merge/record/level_frame.h"
#include "editor/merge/record/list_checks.h"
#include "editor/merge/record/new_ids.h"
#include "editor/project/conflict_notes.h"
#include "editor/project/import_mark.h"
#include "editor/schema/fields.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

std::optional<Json> copyOf(const Json* value) {
    return value != nullptr ? std::optional<Json>(std::in_place, *value) : std::nullopt;
}

/// The notes of earlier conflicts that neither side has settled.
std::optional<Json> mergeNotes(const Versions& notes) {
    const auto holds = [](const Json* list, const Json& note) {
        return list != nullptr && list->is_array() && std::ranges::count(*list, note) != 0;
    };
    Json merged = Json::array();
    for (const Json* side : {notes.ours, notes.theirs}) {
        for (const Json& note : side != nullptr ? *side : Json::array()) {
            if (!holds(&merged, note) && (!holds(notes.base, note) ||
                                          (holds(notes.ours, note) && holds(notes.theirs, note)))) {
                merged.push_back(note);
            }
        }
    }
    return merged.empty() ? std::nullopt : copyOf(&merged);
}

/// Where both sides imported a map again, the merged record holds what both got, so either mark
/// will do. It is taken whole, and is the same one whichever side is ours.
std::optional<Json> mergeImportMarks(const Versions& mark) {
    if (areEqual(mark.base, mark.ours) || areEqual(mark.base, mark.theirs)) {
        return copyOf(areEqual(mark.base, mark.ours) ? mark.theirs : mark.ours);
    }
    const bool takesOurs =
        mark.theirs == nullptr || (mark.ours != nullptr && *mark.ours > *mark.theirs);
    return copyOf(takesOurs ? mark.ours : mark.theirs);
}

/// An object whose keys are the author's.
bool isMap(const schema::Node* node) {
    return node != nullptr && node->types == schema::types::object && node->properties.empty() &&
           node->variants.empty();
}

bool holdsOnly(const Versions& lists, Json::value_t type) {
    return std::ranges::all_of(lists.all(), [&](const Json* list) {
        return std::ranges::all_of(*list, [&](const Json& entry) { return entry.type() == type; });
    });
}

} // namespace

std::optional<Json> Merger::mergeRecord(const Versions& record) {
    const Versions parent = record.child("extends");
    const Place place = {"", kind_.schema,
                         parent.ours != nullptr || parent.theirs != nullptr ||
                             (parent.base != nullptr && parent.base->is_string())};
    const bool isLevel = kind_.type == "levels" && record.ours != nullptr &&
                         record.theirs != nullptr && record.ours->is_object() &&
                         record.theirs->is_object();
    auto merged = isLevel ? mergeLevel(record, place) : merge(record, place);
    if (merged && merged->is_object()) {
        noteUndecided(0, *merged, "");
    }
    return merged;
}

std::optional<Json> Merger::merge(const Versions& value, const Place& place) {
    const auto& [base, ours, theirs] = value;
    if (areEqual(ours, theirs) || areEqual(base, theirs)) {
        return copyOf(ours);
    }
    if (areEqual(base, ours)) {
        return copyOf(theirs);
    }
    const Json& any = ours != nullptr ? *ours : *theirs;
    if (!any.is_structured()) {
        const Json* id = eitherNewId(value, place.pointer);
        return id != nullptr ? copyOf(id) : settle(value, place);
    }
    if (any.is_array() || (!place.pointer.empty() && isMap(place.node))) {
        return mergeCollections(value, place);
    }
    // The fields of one kind of variant do not fit another.
    if (ours != nullptr && theirs != nullptr && theirs->is_object() &&
        (base == nullptr || base->is_object() || isUnknown(base)) &&
        (place.pointer.empty() || textOf(*ours, "kind") == textOf(*theirs, "kind"))) {
        return mergeObjects(value, place);
    }
    return settle(value, place);
}

/// A list or a map that is left out is the inherited one, or else the default.
std::optional<Json> Merger::mergeCollections(const Versions& value, const Place& place) {
    if (place.mayInherit && std::ranges::count(value.all(), nullptr) != 0) {
        return settle(value, place,
                      "This replaces what the record inherits, so a merge cannot tell what each "
                      "side changed.");
    }
    const Json::value_t type = (value.ours != nullptr ? value.ours : value.theirs)->type();
    const Json usual =
        place.node != nullptr && place.node->fallback ? *place.node->fallback : Json(type);
    const auto orUsual = [&](const Json* one) { return one != nullptr ? one : &usual; };
    const Versions full = {orUsual(value.base), orUsual(value.ours), orUsual(value.theirs)};
    if (!std::ranges::all_of(full.all(), [&](const Json* one) { return one->type() == type; })) {
        return settle(value, place);
    }
    const Place inner = {place.pointer, place.node};
    auto merged =
        usual.is_array() ? mergeLists(full, inner) : Result<Json>(mergeObjects(full, inner));
    if (!merged) {
        return settle(value, place, merged.error().message);
    }
    if (*merged == usual && (value.ours == nullptr || value.theirs == nullptr)) {
        return std::nullopt;
    }
    return std::move(*merged);
}

Json Merger::mergeObjects(const Versions& object, const Place& place) {
    const bool isLayer = kind_.type == "levels" && parentPointer(place.pointer) == "/layers";
    Json merged = Json::object();
    for (const Json* side : {object.ours, object.theirs}) {
        for (const auto& member : side->items()) {
            const std::string& key = member.key();
            if (side == object.theirs && object.ours->contains(key)) {
                continue;
            }
            const Versions field = object.child(key);
            const Place inner = {childPointer(place.pointer, key),
                                 place.node != nullptr ? schema::childOf(*place.node, *side, key)
                                                       : nullptr,
                                 place.mayInherit && key != "multiply" && key != "silence"};
            std::optional<Json> value;
            if (key == conflictsField) {
                value = mergeNotes(field);
            } else if (key == importField && place.pointer.empty()) {
                value = mergeImportMarks(field);
            } else if (isLayer && key == "rows" && areLists(field)) {
                value = mergeRows(field, inner, textOf(*side, "kind") == "collision");
            } else {
                value = merge(field, inner);
            }
            if (value) {
                merged[key] = std::move(*value);
            }
        }
    }
    return merged;
}

Result<Json> Merger::mergeLists(const Versions& lists, const Place& place) {
    const ListRules rules = rulesOfList(kind_.type, place.pointer);
    auto pairing = pairEntries(lists, rules);
    const Status isSafe = pairing ? checkPairing(lists, *pairing, rules) : pairing.error();
    if (!isSafe) {
        return isSafe.error();
    }
    if (!holdsOnly(lists, Json::value_t::object)) {
        // Only an object can carry the note of a conflict, so any is one of the whole list.
        auto merged = withoutConflict([&](Merger& trial) {
            return std::optional<Json>(trial.mergeEntries(lists, *pairing, place));
        });
        if (!merged) {
            return Error{};
        }
        return place.node != nullptr && place.node->uniqueItems ? withoutRepeats(*merged)
                                                                : std::move(*merged);
    }
    if (kind_.type == "dialogues" && place.pointer == "/lines") {
        const auto lines = withMergedJumps(lists, *pairing);
        if (!lines) {
            return lines.error();
        }
        return mergeEntries({&(*lines)[inBase], &(*lines)[inOurs], &(*lines)[inTheirs]}, *pairing,
                            place);
    }
    Json merged = mergeEntries(lists, *pairing, place);
    keepSorted(merged, lists, rules.uniqueField);
    return merged;
}

Json Merger::mergeEntries(const Versions& lists, const Pairing& pairing, const Place& place) {
    Json merged = Json::array();
    std::size_t position = 0;
    for (const std::size_t index : pairing.order) {
        const PairedEntry& entry = pairing.entries[index];
        position = entry.at[inOurs].value_or(position);
        const Place inner = {childPointer(place.pointer, position),
                             place.node != nullptr ? place.node->items : nullptr};
        position += entry.at[inOurs] ? 1 : 0;
        const std::size_t known = undecided_.size();
        auto value = mergeEntry(lists, entry, inner);
        if (undecided_.size() > known) {
            // An entry that we removed stays until someone has decided.
            value = value ? std::move(value) : copyOf(entry.valuesIn(lists).theirs);
            noteUndecided(known, *value, inner.pointer);
        }
        if (value) {
            merged.push_back(std::move(*value));
        }
    }
    return merged;
}

std::optional<Json> Merger::mergeEntry(const Versions& lists, const PairedEntry& entry,
                                       const Place& place) {
    Versions value = entry.valuesIn(lists);
    if (entry.isRemoved(lists)) {
        return std::nullopt;
    }
    if (value.ours == nullptr || value.theirs == nullptr) {
        const bool isWanted = entry.isWanted[inOurs] || entry.isWanted[inTheirs];
        return value.base == nullptr
                   ? merge(value, place)
                   : settle(value, place,
                            isWanted ? "One side removed this line, and the other jumps to it."
                                     : "");
    }
    if (value.base == nullptr) {
        // What a translation or a tile leaves out is not a choice, as it is in another new entry.
        const bool isKeyed = rulesOfList(kind_.type, parentPointer(place.pointer)).keyField != "id";
        value.base = isKeyed ? nullptr : &unknownValue();
        return merge(value, place);
    }
    for (const std::size_t side : bothSides) {
        if (entry.certainty[side] != Certainty::Sure && *value.ours != *value.theirs &&
            !onlyGainedIds(*value.base, *value.all()[otherSide(side)])) {
            return settle(value, place,
                          "The entries have no ids, and it is not certain that these two are the "
                          "same one.");
        }
    }
    return merge(value, place);
}

std::optional<Json> Merger::settle(const Versions& value, const Place& place,
                                   const std::string& reason) {
    const bool hasBase = value.base != nullptr && !holdsUnknown(*value.base);
    Conflict conflict = {{{}, place.pointer},
                         hasBase ? sharedCopyOf(value.base) : nullptr,
                         sharedCopyOf(value.ours),
                         sharedCopyOf(value.theirs),
                         reason};
    const Side side = choose_(conflict);
    if (side == Side::Undecided) {
        undecided_.push_back(std::move(conflict));
    }
    return copyOf(side == Side::Theirs ? value.theirs : value.ours);
}

void Merger::noteUndecided(std::size_t first, Json& holder, const std::string& pointer) {
    for (Conflict& conflict : std::span(undecided_).subspan(first)) {
        conflict.place.pointer.erase(0, pointer.size());
        noteConflict(holder, conflict);
    }
    undecided_.resize(first);
}

std::optional<Json>
Merger::withoutConflict(const std::function<std::optional<Json>(Merger&)>& work) const {
    bool isClean = true;
    const Chooser noticing = [&](const Conflict& /*conflict*/) {
        isClean = false;
        return Side::Ours;
    };
    Merger trial(kind_, noticing);
    auto result = work(trial);
    return isClean ? std::move(result) : std::nullopt;
}

} // namespace playbench::editor
