#pragma once

#include "editor/exchange/files/import.h"

/// Which of a file's tables are imported, and as which types.
namespace playbench::editor {

struct ChosenTable {
    const Table* table;
    /// Complete, with a type and, where a worksheet has several tables, a range.
    Mapping mapping;
    /// For messages: "the sheet 'Enemies'", "the table in A5:C7".
    std::string description;
};

struct TableChoice {
    std::vector<ChosenTable> tables;
    /// About those that are left out.
    std::vector<Diagnostic> notes = {};
};

/// At least one table, or the reason why it is unclear which.
Result<TableChoice> chooseTables(const Project& project, const ImportFile& file,
                                 const Mapping& mapping);

} // namespace playbench::editor
