#pragma once

#include "editor/project/project.h"

/// A conflict that nobody has decided stays in its file, as a note. The note lies in the list entry
/// around the value, or else in the record itself, so that it moves along with that entry.
namespace playbench::editor {

constexpr std::string_view conflictsField = "$conflicts";

/// A place that the two sides changed in different ways. A null value is one that is not there.
struct Conflict {
    /// The record is not known to mergeValues. A position in a list is that on our side.
    Location place;
    JsonPtr base;
    JsonPtr ours;
    JsonPtr theirs;
    /// A sentence, where the values alone do not show what is wrong.
    std::string reason = {};
};

struct NotedConflict {
    Conflict conflict;
    /// What is at the place now, which is our value until someone edits it.
    JsonPtr present;
    /// The pointer of the note. Empty for a file with git's conflict markers, whose values are the
    /// two texts of the whole file.
    std::string note;
    /// False where the place may be another by now, as that of a row after a resize.
    bool canTakeASide = true;
};

/// The conflict's pointer starts at `holder`.
void noteConflict(Json& holder, const Conflict& conflict);

/// In the order of the file.
std::vector<NotedConflict> conflictsIn(const Json& value);
std::vector<NotedConflict> conflictsIn(const Record& record);
std::vector<NotedConflict> conflictsIn(const Project& project);

constexpr auto conflictCode = "merge-conflict";

/// An error for each note.
std::vector<Diagnostic> conflictFaults(const Json& value);
void removeConflictNotes(Json& value);

/// "ours 20, theirs 30, base 10", and the reason. Long values are cut short.
std::string describe(const Conflict& conflict);
/// With `pointer`, and those of `base`, `ours`, `theirs` and `reason` that it has.
Json jsonOf(const Conflict& conflict);

} // namespace playbench::editor
