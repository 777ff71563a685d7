#pragma once

#include "editor/exchange/sheets/records/matching.h"

#include <set>

namespace playbench::editor {

/// The places, from 0, that entries have moved from or to, as far as their values show it. `rows`
/// are the sheet's for all places from the first.
std::set<std::size_t> renumberedPlaces(const Matching& matching, const Sheet& sheet,
                                       const std::vector<std::size_t>& rows, const Json& entries);

} // namespace playbench::editor
