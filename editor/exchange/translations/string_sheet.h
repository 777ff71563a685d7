#pragma once

#include "editor/exchange/progress.h"
#include "editor/exchange/sheets/sheet.h"
#include "editor/exchange/translations/string_columns.h"

/// Finds the parts of a table of translations. Any word can be a key or a text, so no row is taken
/// for a total or for units, as it would be in a table of records.
namespace playbench::editor {

struct StringSheet {
    /// Its cells have their spaces and line breaks.
    Sheet sheet;
    /// One for each header. Exactly one holds the keys.
    std::vector<StringColumn> columns = {};
};

/// Whether the table's header has keys and languages, and is not one of records.
bool hasStringHeader(const Table& table, const Mapping& mapping);

/// A row that starts with one of the `known` keys is no comment, whatever it looks like.
Result<StringSheet> readStringSheet(const Table& table, const Mapping& mapping,
                                    const Progress& progress,
                                    const std::map<std::string, std::string>& known = {});

/// The refusal of a table in which no header names a language.
Error lacksLanguages(const std::string& file, const Mapping& mapping);

} // namespace playbench::editor
