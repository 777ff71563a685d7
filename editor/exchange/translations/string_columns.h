#pragma once

#include "editor/exchange/sheets/grid.h"
#include "editor/exchange/sheets/mapping.h"

/// What the columns of a table of translations hold. `below` are the first rows under the header.
namespace playbench::editor {

struct StringColumn {
    enum class Role : std::uint8_t {
        Key,
        Language,
        /// Godot's "?context" and "?plural".
        Context,
        Plural,
        Stale,
        Checksums,
        /// Comments, Unity's numbers, and what the mapping leaves out.
        Note,
        Unknown,
    };

    Role role = Role::Unknown;
    /// The code of a language.
    std::string language = {};
};

/// As far as the header alone tells.
StringColumn stringColumnNamed(const std::string& header, const Mapping& mapping);

/// Exactly one holds the keys.
std::vector<StringColumn> stringColumnsOf(const std::vector<std::string>& headers,
                                          const Grid& below, const Mapping& mapping);

/// Whether the row has keys and languages, and is not the header of a table of records.
bool isStringHeader(const std::vector<std::string>& headers, const Grid& below,
                    const Mapping& mapping);

bool namesKeys(const std::string& header);

} // namespace playbench::editor
