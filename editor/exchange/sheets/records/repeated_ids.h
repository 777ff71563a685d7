#pragma once

#include "editor/exchange/sheets/records/matching.h"

namespace playbench::editor {

/// Rows that repeat one id get "rat", "rat_2" and so on, which `ids` has in the order of `rows`.
/// Where the project has those records already, this gives each row the one that holds its values,
/// or else its texts or its name, so that an inserted row does not shift the others' records.
std::vector<std::string> dealRepeatedIds(const Matching& matching, const Sheet& sheet,
                                         const std::string& type,
                                         const std::vector<std::size_t>& rows,
                                         std::vector<std::string> ids);

} // namespace playbench::editor
