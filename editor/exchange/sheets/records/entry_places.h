#pragma once

#include "editor/exchange/sheets/records/matching.h"

namespace playbench::editor {

/// Where one row goes in a list such as the waves.
struct EntryPlace {
    /// An index into the sheet's rows.
    std::size_t row = 0;
    /// From 0. Empty if the row has only fields of the record around the list.
    std::optional<std::size_t> index = {};
    /// Whether the row lacks its number and the list has an entry there. That is the same entry
    /// only if the row changes nothing in it.
    bool isGuessed = false;
    /// Whether it lies among rows that were renumbered, so that the entry in its place is another
    /// row's. Its blank cells then remove values.
    bool isRenumbered = false;
};

/// Finds the entry of each row by its number, else by its id, else by the order of the rows. The
/// places come in the order of the list, which then has no gaps. Where rows renumber entries that
/// have ids, those move in `entries`, so that they keep the fields that have no column.
std::vector<EntryPlace> placeEntries(const Matching& matching, const Sheet& sheet,
                                     const std::vector<std::size_t>& rows, Json& entries,
                                     std::vector<Diagnostic>& diagnostics);

} // namespace playbench::editor
