#pragma once

#include "editor/exchange/sheets/records/matching.h"

namespace playbench::editor {

/// Finds the value that a row shows, among many: the two get the same text from this.
class RowContents {
public:
    /// Over all columns that hold fields.
    RowContents(const Matching& matching, const Sheet& sheet);
    RowContents(const Matching& matching, const Sheet& sheet, std::vector<std::size_t> columns);

    std::string ofRow(const Sheet::Row& row) const;
    /// Of a record or, where rows are entries, of an entry.
    std::string ofValue(const Json& value) const;
    const std::vector<std::size_t>& columns() const { return columns_; }

private:
    const Matching& matching_;
    bool isJson_;
    std::vector<std::size_t> columns_;
};

} // namespace playbench::editor
