#pragma once

#include "editor/exchange/sheets/reading/lines.h"

/// What the words and numbers of a line say about whether it sums up those above it.
namespace playbench::editor {

struct SummaryLabel {
    enum class Kind : std::uint8_t { None, Total, Average, Least, Most, Count, Median };

    Kind kind = Kind::None;
    /// "Undead total" or "Max price", but also "Total Horror".
    bool hasOtherWords = false;
};

SummaryLabel summaryLabelOf(const std::string& text);

/// The one text of a line that otherwise has numbers; empty if it has only those.
std::optional<std::string> labelOfNumbers(const Cells& cells);

/// The running figures of each column.
class ColumnFigures {
public:
    void add(const Cells& record);
    /// A total may also be that of the records since this.
    void startSection();

    /// How many of the line's numbers are such a figure of their column.
    std::size_t fitting(const Cells& cells, SummaryLabel::Kind kind) const;

private:
    struct Column {
        double sum = 0;
        double section = 0;
        double least = 0;
        double most = 0;
        std::size_t count = 0;
    };

    std::vector<Column> columns_;
};

} // namespace playbench::editor
