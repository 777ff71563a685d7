#include "editor/project/conflict_notes.h"

#include "editor/project/link_files.h"
#include "editor/project/resolve.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <ranges>

namespace playbench::editor {
namespace {

bool holdsNotes(const Json& value) {
    return value.is_structured() &&
           (value.contains(conflictsField) || std::ranges::any_of(value, holdsNotes));
}

NotedConflict readNote(const Json& holder, const std::string& holderPointer, const Json& note) {
    const auto valueOf = [&](std::string_view side) { return sharedCopyOf(findChild(note, side)); };
    const std::string inner = textOf(note, "pointer");
    const bool isSound = note.contains("pointer") && (inner.empty() || inner.starts_with('/'));
    NotedConflict noted = {{{{}, holderPointer + (isSound ? inner : "")},
                            valueOf("base"),
                            valueOf("ours"),
                            valueOf("theirs"),
                            textOf(note, "reason")},
                           nullptr,
                           ""};
    if (const Json* present = isSound ? findValue(holder, inner) : &holder) {
        auto bare = std::make_shared<Json>(*present);
        removeConflictNotes(*bare);
        noted.present = std::move(bare);
    }
    const Json* parent = isSound ? findValue(holder, parentPointer(inner)) : nullptr;
    const bool isUntouched =
        noted.present && noted.conflict.ours && *noted.present == *noted.conflict.ours;
    noted.canTakeASide = parent != nullptr && (noted.conflict.ours || noted.conflict.theirs) &&
                         (inner.empty() || parent->is_object() || isUntouched);
    return noted;
}

void findNotes(const Json& value, const std::string& pointer, std::vector<NotedConflict>& found) {
    if (const Json* notes = value.is_object() ? findChild(value, conflictsField) : nullptr) {
        const std::string list = childPointer(pointer, conflictsField);
        std::size_t index = 0;
        for (const Json& note : notes->is_array() ? *notes : Json::array({*notes})) {
            found.push_back(readNote(value, pointer, note));
            found.back().note = notes->is_array() ? childPointer(list, index++) : list;
        }
    }
    for (const auto& child : value.items()) {
        if (child.key() != conflictsField && holdsNotes(child.value())) {
            findNotes(child.value(), childPointer(pointer, child.key()), found);
        }
    }
}

/// The two texts of a file that git's own merge has left markers in.
std::optional<Conflict> markedConflict(const std::string& text) {
    enum class Part : std::uint8_t { Shared, Ours, Base, Theirs };
    Part part = Part::Shared;
    bool hasMarkers = false;
    std::string ours;
    std::string theirs;
    for (const auto piece : std::views::split(text, '\n')) {
        const std::string line(piece.begin(), piece.end());
        if (line.starts_with("<<<<<<<") && part == Part::Shared) {
            part = Part::Ours;
        } else if (line.starts_with("|||||||") && part == Part::Ours) {
            part = Part::Base;
        } else if (line.starts_with("=======") && (part == Part::Ours || part == Part::Base)) {
            part = Part::Theirs;
        } else if (line.starts_with(">>>>>>>") && part == Part::Theirs) {
            part = Part::Shared;
            hasMarkers = true;
        } else {
            ours += part == Part::Shared || part == Part::Ours ? line + "\n" : "";
            theirs += part == Part::Shared || part == Part::Theirs ? line + "\n" : "";
        }
    }
    if (!hasMarkers || part != Part::Shared) {
        return std::nullopt;
    }
    return Conflict{{},
                    nullptr,
                    std::make_shared<const Json>(ours),
                    std::make_shared<const Json>(theirs),
                    "This file was merged as text, and has git's conflict markers. A choice is "
                    "for all of them. To merge it by field, run 'playbench setup' and then 'git "
                    "checkout --merge' on the file."};
}

} // namespace

void noteConflict(Json& holder, const Conflict& conflict) {
    Json note = jsonOf(conflict);
    if (conflict.place.pointer.empty() && conflict.ours && conflict.theirs) {
        // It may be a whole level, and is only for information.
        note.erase("base");
    }
    Json& notes = holder[conflictsField];
    notes = notes.is_array() ? std::move(notes) : Json::array();
    notes.push_back(std::move(note));
}

std::vector<NotedConflict> conflictsIn(const Json& value) {
    std::vector<NotedConflict> found;
    if (holdsNotes(value)) {
        findNotes(value, "", found);
    }
    return found;
}

std::vector<NotedConflict> conflictsIn(const Record& record) {
    std::vector<NotedConflict> found;
    if (record.isEditable()) {
        found = conflictsIn(*record.value);
    } else if (auto marked =
                   record.value ? std::nullopt : markedConflict(fileTextOf(record).value_or(""))) {
        found.push_back({std::move(*marked), nullptr, ""});
    }
    for (NotedConflict& noted : found) {
        noted.conflict.place.key = record.key;
    }
    return found;
}

std::vector<NotedConflict> conflictsIn(const Project& project) {
    std::vector<NotedConflict> found;
    std::vector<RecordPtr> records = project.allRecords();
    std::ranges::copy(project.records(linkFolder), std::back_inserter(records));
    for (const RecordPtr& record : records) {
        std::ranges::move(conflictsIn(*record), std::back_inserter(found));
    }
    return found;
}

std::vector<Diagnostic> conflictFaults(const Json& value) {
    std::vector<Diagnostic> faults;
    for (const NotedConflict& noted : conflictsIn(value)) {
        const std::string& place = noted.conflict.place.pointer;
        faults.push_back({.code = conflictCode,
                          .message = "A merge left a conflict in " +
                                     (place.empty() ? "this record" : pathOfPointer(place)) + ": " +
                                     describe(noted.conflict) +
                                     " Choose in the editor, or with 'playbench resolve'.",
                          .pointer = noted.present ? place : noted.note});
    }
    return faults;
}

void removeConflictNotes(Json& value) {
    if (value.is_object()) {
        value.erase(conflictsField);
    }
    if (value.is_structured()) {
        std::ranges::for_each(value, removeConflictNotes);
    }
}

std::string describe(const Conflict& conflict) {
    return "ours " + briefly(conflict.ours) + ", theirs " + briefly(conflict.theirs) +
           (conflict.base ? ", base " + briefly(conflict.base) : "") + "." +
           (conflict.reason.empty() ? "" : " " + conflict.reason);
}

Json jsonOf(const Conflict& conflict) {
    Json json = {{"pointer", conflict.place.pointer}};
    for (const auto& [side, value] :
         {std::pair{"base", conflict.base}, {"ours", conflict.ours}, {"theirs", conflict.theirs}}) {
        if (value) {
            json[side] = *value;
        }
    }
    if (!conflict.reason.empty()) {
        json["reason"] = conflict.reason;
    }
    return json;
}

} // namespace playbench::editor
