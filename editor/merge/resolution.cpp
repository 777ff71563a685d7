#include "editor/merge/resolution.h"

#include "editor/project/resolve.h"
#include "editor/project/text/record_text.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <ranges>

namespace playbench::editor {
namespace {

void eraseAt(Json& value, const std::string& pointer) {
    const Json* found = findValue(value, pointer);
    if (found == nullptr || pointer.empty()) {
        return;
    }
    Json& parent = value[Json::json_pointer(parentPointer(pointer))];
    if (parent.is_array()) {
        parent.erase(*stepIndex(lastStep(pointer)));
    } else {
        parent.erase(lastStep(pointer));
    }
}

const JsonPtr& chosenValue(const Decision& decision) {
    const Conflict& conflict = decision.conflict.conflict;
    return decision.choice == Choice::Ours ? conflict.ours : conflict.theirs;
}

void applyDecision(Json& value, const Decision& decision) {
    const std::string& pointer = decision.conflict.conflict.place.pointer;
    const Json* parent = findValue(value, parentPointer(pointer));
    if (decision.choice == Choice::Present || parent == nullptr || !parent->is_structured()) {
        return;
    }
    if (const JsonPtr& chosen = chosenValue(decision)) {
        value[Json::json_pointer(pointer)] = *chosen;
    } else {
        eraseAt(value, pointer);
    }
}

void dropNote(Json& value, const std::string& note) {
    eraseAt(value, note);
    const std::string list = parentPointer(note);
    if (const Json* rest = findValue(value, list);
        rest != nullptr && rest->empty() && lastStep(list) == conflictsField) {
        eraseAt(value, list);
    }
}

Result<RecordPtr> resolveIn(const Project& project, const RecordPtr& record,
                            std::span<const Decision> decisions) {
    for (const auto& [noted, choice] : decisions) {
        if (choice == Choice::Present ? noted.note.empty() : !noted.canTakeASide) {
            return Error{record->key.file() +
                         (noted.note.empty()
                              ? " has git's conflict markers, so choose one of its two sides."
                              : ": " + pathOfPointer(noted.conflict.place.pointer) +
                                    " has changed since the merge. Correct it by hand, and keep "
                                    "the present value.")};
        }
    }
    if (decisions.front().conflict.note.empty()) {
        const Edit repaired =
            replaceText(project, record->key, chosenValue(decisions.front())->get<std::string>());
        return repaired ? Result<RecordPtr>(repaired->patches.front().after) : repaired.error();
    }
    Json value = *record->value;
    // From the last, so that removing a note or an entry moves none of those still to come.
    for (const Decision& decision : std::views::reverse(decisions)) {
        dropNote(value, decision.conflict.note);
        applyDecision(value, decision);
    }
    return makeRecord(record->key, project.schemaOf(record->key.type), std::move(value));
}

} // namespace

Edit resolveConflicts(const Project& project, const std::vector<Decision>& decisions) {
    const auto keyOf = [](const Decision& one) { return one.conflict.conflict.place.key; };
    ChangeSet changes = {"resolve " + countOf(decisions.size(), "conflict"), {}};
    for (auto first = decisions.begin(); first != decisions.end();) {
        const RecordPtr record = project.find(keyOf(*first));
        const auto end = std::ranges::find_if(
            first, decisions.end(), [&](const Decision& one) { return keyOf(one) != record->key; });
        const auto resolved = resolveIn(project, record, {first, end});
        if (!resolved) {
            return resolved.error();
        }
        changes.patches.push_back({record->key, record, *resolved});
        first = end;
    }
    return changes;
}

} // namespace playbench::editor
