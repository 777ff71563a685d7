#pragma once

#include "editor/exchange/sheets/mapping.h"
#include "editor/exchange/sheets/worksheet.h"
#include "editor/project/project.h"

namespace playbench::editor {

/// What importing a table, or the several of one file, would do.
struct ImportPlan {
    struct Column {
        std::string header;
        /// The first cell below it that is not blank.
        std::string example;
        /// Empty if it is left out.
        std::string field;
        /// The field that it probably means, if it is left out.
        std::string suggestion;
    };

    std::string type;
    bool isNewType = false;
    std::vector<Column> columns = {};
    /// What a column can be mapped to.
    std::vector<std::string> fields = {};
    /// Each has the sheet's name as its file, and the row and column as its position.
    std::vector<Diagnostic> diagnostics = {};
    /// Has no patch if any diagnostic is an error.
    ChangeSet changes = {};
    /// Ids of the type's records.
    std::vector<std::string> created = {};
    std::vector<std::string> updated = {};
    std::size_t unchanged = 0;
    /// For the id of every record that has a row: the pointers under its filled cells, and those
    /// of its entries that have a row.
    std::map<std::string, std::vector<std::string>> filled = {};
    /// What the imported records name and the project lacks. With `createMissing` they are made.
    std::vector<RecordKey> missing = {};

    /// The sheet or list that was read; empty if the file has no names for them.
    std::string table = {};
    /// How a worksheet was read.
    TableReading reading = {};
    /// With several tables, the plan of each. This one then has no type or columns. It has the
    /// diagnostics and changes of all, and TYPE/ID for what is created and updated.
    std::vector<ImportPlan> parts = {};

    std::size_t errorCount() const;
    /// "2 created, 1 updated, 5 unchanged"
    std::string summary() const;
};

} // namespace playbench::editor
