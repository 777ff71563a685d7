#pragma once

#include "editor/project/editing/edits.h"

/// What differs between two versions of a project, in records and fields.
namespace playbench::editor {

/// A null value is one that is not there.
struct FieldDifference {
    /// Into the new version; for a removed list entry, where it would be.
    std::string pointer;
    JsonPtr before;
    JsonPtr after;
    /// Whether it is a whole entry of a list.
    bool isEntry = false;
    /// The position that an entry had, if all that this says is that it moved.
    std::optional<std::size_t> movedFrom = {};
};

struct RecordDifference {
    enum class Kind : std::uint8_t { Added, Removed, Changed, Renamed };

    Kind kind = Kind::Changed;
    /// For a rename, `before` has the former key.
    Patch patch;
    /// Empty for a file that does not parse.
    std::vector<FieldDifference> fields = {};
};

std::string_view nameOf(RecordDifference::Kind kind);

std::vector<FieldDifference> fieldDifferences(const Json& before, const Json& after);

/// A record that is gone under one id and there under another, with the same value, was renamed.
std::vector<RecordDifference> differencesIn(const std::vector<Patch>& patches);

/// "10 → 12", "added 3" or "removed 3", on one line. Long values are cut short.
std::string describe(const FieldDifference& difference);

/// Takes back one difference of a project that has the new version.
Edit revertField(const Project& project, const RecordKey& key, const FieldDifference& difference);
Edit revertRecord(const Project& project, const RecordDifference& difference);

} // namespace playbench::editor
