#pragma once

#include "editor/exchange/json/json_text.h"
#include "editor/exchange/sheets/sheet.h"

namespace playbench::editor {

/// The tables in a JSON file: lists of objects and objects keyed by id, bare or inside objects.
/// Where the shape alone cannot tell an object of records from one that wraps tables, both readings
/// are given, and the whole file is a table that is named like the file.
Result<std::vector<Table>> readJsonTables(const std::string& fileName, const JsonText& text);

/// A table whose rows are objects, each with its number in the file. `headers` has their keys.
Result<Table> tableOfObjects(const std::string& fileName, const std::string& name,
                             std::vector<std::string> headers,
                             std::vector<std::pair<int, Json>> objects,
                             std::vector<Diagnostic> notes);

Diagnostic leftOutOf(const std::string& fileName, const std::string& message);

} // namespace playbench::editor
