#pragma once

#include "editor/exchange/sheets/grid.h"
#include "editor/exchange/sheets/mapping.h"
#include "editor/project/record.h"

#include <nlohmann/json.hpp>

#include <functional>

namespace playbench::editor {

/// A table from a CSV, TSV or JSON file, without its title, comments and blank rows.
struct Sheet {
    struct Row {
        /// As a spreadsheet shows it; in JSON, the position in the list, from 1.
        int number = 0;
        /// One for each header. Null is blank. Those of CSV and TSV are text.
        std::vector<Json> cells;
    };

    /// Of the file, without its folder.
    std::string name;
    /// An empty one is a column without a name.
    std::vector<std::string> headers = {};
    int headerRow = 1;
    std::vector<Row> rows = {};
    /// 0 for JSON, whose cells have types of their own.
    char delimiter = 0;
    /// What was left out, and why.
    std::vector<Diagnostic> notes = {};

    bool isJson() const { return delimiter == 0; }
    /// A column without a name goes by its letter.
    std::string nameOf(std::size_t column) const;

    /// Its message starts with the cell's name, and its position is the row and the column.
    Diagnostic about(int row, std::size_t column, Severity severity, const std::string& code,
                     const std::string& message) const;
};

/// `isKnown` tells whether a text names a field, which helps to find the header.
Result<Sheet> readSheet(const std::string& name, const std::string& bytes, const Mapping& mapping,
                        const std::function<bool(const std::string&)>& isKnown,
                        Padding padding = Padding::Dropped);

/// A list of objects, bare or in an object.
Result<Sheet> readJsonTable(const std::string& name, const std::string& text,
                            const Mapping& mapping);

} // namespace playbench::editor
