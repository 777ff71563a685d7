#pragma once

#include "editor/exchange/sheets/records/matching.h"
#include "editor/exchange/sheets/records/percentages.h"

#include <set>

namespace playbench::editor {

/// A cell as `readCell` is to be given it.
struct PreparedCell {
    std::string text;
    NumberStyle style = NumberStyle::PointOnly;
    /// Empty unless it could mean something else.
    std::string doubt = {};
};

/// Stands between a worksheet's cells and their fields. It refuses what a spreadsheet has made of a
/// value, such as an error or a date, and works out percentages.
class CellReader {
public:
    CellReader(const Matching& matching, const Sheet& sheet);

    /// For a filled cell of a worksheet. `node` is the field as this row's record has it, or null.
    Result<PreparedCell> prepare(const Sheet::Row& row, std::size_t column,
                                 const schema::Node* node) const;

    /// Whether the cell is what extracting makes of the value, which then stays even if it is
    /// wrong.
    bool shows(const Sheet::Row& row, std::size_t column, const schema::Node* node,
               const Json& value) const;

    /// Why the cell cannot give a record its id; empty if it can.
    std::string faultOfId(const Sheet::Row& row, std::size_t column) const;

    /// The keys, at any depth, of the groups that a column of JSON holds.
    const std::set<std::string>& keysIn(std::size_t column) const { return columns_[column].keys; }

    /// Warnings about whole columns.
    const std::vector<Diagnostic>& doubts() const { return doubts_; }

private:
    struct Column {
        PercentColumn percent;
        const schema::Node* node = nullptr;
        Quantity quantity = Quantity::Unknown;
        bool namesIds = false;
        bool isOfDates = false;
        std::set<std::string> keys = {};
    };

    Result<PreparedCell> prepareNumber(PreparedCell cell, CellKind kind, std::size_t column,
                                       const schema::Node& node) const;
    Result<PreparedCell> preparePercentage(PreparedCell cell, CellKind kind, Quantity quantity,
                                           const schema::Node& node) const;
    Result<PreparedCell> prepareOther(PreparedCell cell, CellKind kind, std::size_t column,
                                      const schema::Node& node) const;
    static std::string doubtAboutPercent(const Column& column);
    Quantity quantityIn(std::size_t column, const schema::Node& node) const;

    const Matching& matching_;
    const Sheet& sheet_;
    std::vector<Column> columns_;
    std::vector<Diagnostic> doubts_;
};

/// A cell's text, or its JSON; empty for a blank one.
std::string textOfCell(const Json& cell);

} // namespace playbench::editor
