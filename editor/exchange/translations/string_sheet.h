#pragma once

#include "editor/exchange/sheets/sheet.h"

/// Finds the parts of a table of translations. Any word can be a key or a text, so no row is taken
/// for a total or for units, as it would be in a table of records.
namespace playbench::editor {

struct StringColumn {
    enum class Role : std::uint8_t {
        Key,
        Language,
        /// Godot's "?context" and "?plural".
        Context,
        Plural,
        Stale,
        /// Comments, Unity's numbers, and what the mapping leaves out.
        Note,
        Unknown,
    };

    Role role = Role::Unknown;
    /// The code of a language.
    std::string language = {};
};

struct StringSheet {
    /// Its cells have their spaces and line breaks.
    Sheet sheet;
    /// One for each header. Exactly one holds the keys.
    std::vector<StringColumn> columns = {};
};

/// Whether the table's header has keys and languages, and is not one of records.
bool hasStringHeader(const Table& table, const Mapping& mapping);

Result<StringSheet> readStringSheet(const Table& table, const Mapping& mapping,
                                    const Progress& progress);

} // namespace playbench::editor
