#pragma once

#include "editor/merge/merge.h"
#include "editor/project/editing/edits.h"

/// A conflict that nobody has decided stays in its file, as a note. The note lies in the list entry
/// around the value, or else in the record itself, so that it moves along with that entry.
namespace playbench::editor {

constexpr std::string_view conflictsField = "$conflicts";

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

enum class Choice : std::uint8_t { Ours, Theirs, Present };

struct Decision {
    NotedConflict conflict;
    Choice choice = Choice::Present;
};

/// The decisions must be in the order in which conflictsIn found them in this project.
Edit resolveConflicts(const Project& project, const std::vector<Decision>& decisions);

} // namespace playbench::editor
