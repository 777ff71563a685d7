#pragma once

#include "editor/exchange/sheets/records/matching.h"

namespace playbench::editor {

/// For a sheet without a column "id": the first one, unless it plainly tells no records apart and
/// the names do, or another column gave the type's records their ids before.
std::optional<std::size_t> columnInPlaceOfIds(const Matching& matching, const Sheet& sheet,
                                              const std::string& type);

} // namespace playbench::editor
