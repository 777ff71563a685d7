#pragma once

#include "editor/exchange/sheets/grid.h"
#include "editor/exchange/translations/checksums.h"
#include "editor/project/strings.h"

namespace playbench::editor {

/// Lists the languages whose translation in a row is stale. Godot skips a column whose name starts
/// with an underscore.
constexpr auto staleHeader = "_stale";

/// In Godot's layout: keys, the source, and the one language or, with an empty id, all of them.
Result<Grid> stringsGrid(const Project& project, const std::string& language);

/// For workbooks. CSV files do without that column, because engines and scripts read them too.
Result<Grid> stringsGridWithChecksums(const Project& project, const std::string& language);

/// The bytes of a file for translators. The name's extension picks CSV, TSV, PO or POT. A language
/// that the project lacks is blank.
Result<std::string> extractStrings(const Project& project, const std::string& language,
                                   const std::string& name);

} // namespace playbench::editor
