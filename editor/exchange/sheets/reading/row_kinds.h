#pragma once

#include "editor/exchange/sheets/reading/header.h"
#include "editor/exchange/sheets/reading/totals.h"

namespace playbench::editor {

/// Why a line below the header holds no record.
struct SkippedLine {
    /// Empty if an earlier line's covers it.
    std::string reason;
    /// Whether it could be a record after all.
    bool isInDoubt = false;
    bool mayNameUnits = false;
    /// Whether it is a record all the same. The reason is then a warning.
    bool isKept = false;
};

/// Tells records from the lines that people put among them: comments, banners, units and totals.
class LineSorter {
public:
    LineSorter(const Lines& lines, const TableHeader& header, const IsRecord& isRecord);

    /// Empty if it may be a record. To be asked about each filled line, in order.
    std::optional<SkippedLine> reasonToSkip(std::size_t line);

private:
    /// What a line's cells are, apart from its key.
    struct Wording {
        std::size_t values = 0;
        /// Words in columns that go on with numbers.
        std::size_t overNumbers = 0;
        /// Other words that are neither a type nor in brackets.
        std::size_t others = 0;
        std::size_t types = 0;
    };

    std::optional<SkippedLine> asComment(const Cells& cells) const;
    std::optional<SkippedLine> asDecoration(std::size_t line) const;
    std::optional<SkippedLine> asLegend(std::size_t line) const;
    std::optional<SkippedLine> asAside(std::size_t line) const;
    std::optional<SkippedLine> asTotals(std::size_t line);
    std::optional<SkippedLine> asUnlabelledTotals(std::size_t line);
    std::optional<SkippedLine> asSummary(std::size_t line, const std::string& label,
                                         SummaryLabel summary);
    bool namesRecord(const Cells& cells) const;
    bool holdsMarkedValues(std::size_t column) const;
    bool keyIsUnlikeOthers(const std::string& key, const Cells& other) const;
    bool lacksTextOf(const Cells& cells, const Cells& other) const;
    std::size_t columnsThatFit(const Cells& cells, SummaryLabel::Kind kind);
    Wording wordingOf(const Cells& cells, const std::vector<const Cells*>& later) const;
    /// The next few lines that could be records.
    std::vector<const Cells*> linesAfter(std::size_t line) const;

    const Lines& lines_;
    const TableHeader& header_;
    const IsRecord& isRecord_;
    /// The first column that the table uses, and the one that names its records.
    std::size_t edge_;
    std::size_t key_;
    bool edgeHoldsMarkedValues_;
    bool keyHoldsMarkedValues_;
    /// The lines whose first cell is merged across columns.
    std::vector<bool> isBanner_;
    std::vector<std::size_t> records_;
    ColumnFigures figures_;
    /// How many of the records are in the figures.
    std::size_t summed_ = 0;
    bool followsTotals_ = false;
    /// Where the lines start that were only prepared for records.
    std::size_t firstUnused_;
    bool hasNamedUnused_ = false;
};

} // namespace playbench::editor
