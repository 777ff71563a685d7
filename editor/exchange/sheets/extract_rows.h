#pragma once

#include "editor/exchange/sheets/layout.h"
#include "editor/project/cells/columns.h"

namespace playbench::editor {

/// A type's table, before its values become the cells of any one format. It points into the
/// project.
struct ExtractedRows {
    struct Field {
        SheetLayout::Target::Role role;
        Column column;
    };

    struct Cell {
        /// Null for a blank.
        const Json* value = nullptr;
        /// Null if the schema has no such field.
        const schema::Node* node = nullptr;
    };

    struct Row {
        std::string id;
        /// The entry, from 0, if it is one.
        std::optional<std::size_t> index;
        /// One for each field.
        std::vector<Cell> cells = {};
    };

    /// Of the id, of the entry's number where rows are entries, and then of the fields.
    std::vector<std::string> headers;
    std::vector<Field> fields = {};
    std::vector<Row> rows = {};
};

/// `subjects` are one or more records of one type, or the type itself.
Result<std::vector<RecordPtr>> recordsToExtract(const Project& project,
                                                const std::vector<RecordKey>& subjects);

ExtractedRows extractRows(const Project& project, const SheetLayout& layout,
                          const std::vector<RecordPtr>& records);

} // namespace playbench::editor
