#pragma once

#include "editor/exchange/files/import.h"

#include <algorithm>

namespace playbench::editor {

/// A table that could be imported: a list of a JSON file, a worksheet, or a part of one.
struct Candidate {
    const Table* table;
    /// With the table's name and range.
    Mapping mapping;
    /// The text above it, where a worksheet has several.
    std::string title = {};
    bool sharesItsWorksheet = false;

    bool isHidden() const { return table->worksheet && table->worksheet->isHidden; }
    bool isSameAs(const Candidate& other) const {
        return table == other.table && mapping.range == other.mapping.range;
    }

    /// For messages: "the sheet 'Enemies'", "the table in A5:C7".
    std::string description() const;
};

using Candidates = std::vector<Candidate>;

/// All but blank worksheets, whatever the mapping's `table` says.
Candidates candidatesIn(const ImportFile& file, const Mapping& mapping);

/// Those that the mapping's `table` names or, without one, all that are not hidden. At least one.
Result<Candidates> candidatesAskedFor(const ImportFile& file, const Mapping& mapping);

std::string listOfTables(const Candidates& candidates);

template <class Test>
Candidates those(const Candidates& candidates, Test test) {
    Candidates kept;
    std::ranges::copy_if(candidates, std::back_inserter(kept), test);
    return kept;
}

} // namespace playbench::editor
