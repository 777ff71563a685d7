#pragma once

#include "editor/exchange/sheets/sheet.h"
#include "editor/project/project.h"

namespace playbench::editor {

/// An id from any text: "Lion Ant" gives "Lion_Ant". Empty if it has no Latin letter or digit.
std::string idFromText(std::string_view text);

/// The record id of each row, from a column. One that a record has, in whatever case, is that
/// record's. A blank one is made up and a repeated one gets a suffix, each with a
/// warning. The same sheet always gives the same ids.
std::vector<std::string> idsOfRows(const Project& project, const std::string& type,
                                   const Sheet& sheet, std::size_t column,
                                   std::vector<Diagnostic>& warnings);

} // namespace playbench::editor
