#pragma once

#include "editor/exchange/sheets/mapping.h"
#include "editor/exchange/sheets/worksheet.h"

namespace playbench::editor::ui {

/// One line in the list of a file's tables.
struct TableEntry {
    /// Where it is, how it is read, and what it becomes.
    Mapping mapping;
    bool isTicked = false;
    /// Whether the user has chosen its type, which is then never guessed again.
    bool hasChosenType = false;
    /// Whether the next preview guesses its type.
    bool needsType = false;
    /// Whether the next preview gives its foreign headers the fields that they probably mean.
    bool needsFields = true;

    /// Null unless it is a part of its sheet.
    std::optional<CellRange> range() const { return CellRange::parse(mapping.range); }
    void setType(const std::string& type);
    void setRange(const std::string& range);
    /// Takes its `records`, `headerRow` and `skipRows`.
    void setReading(const Mapping& reading);
    /// Call it when other cells may have become its headers.
    void reread();
};

/// All that is chosen in the preview of a file of tables.
struct TableChoices {
    /// What holds for the whole file.
    Mapping shared = {};
    std::vector<TableEntry> tables = {};
    /// Whether the next preview finds the tables of the sheets that have no entry.
    bool needsTables = true;
    /// A saved mapping that the next preview takes the ticks and types from.
    std::optional<Mapping> loaded = {};

    /// What imports the ticked tables.
    Mapping mapping() const;

    template <class Value>
    void setShared(Value Mapping::* setting, const Value& value) {
        shared.*setting = value;
        for (TableEntry& entry : tables) {
            entry.mapping.*setting = {};
        }
    }

    /// Makes these cells of a sheet a table, in place of those that they overlap. Returns its
    /// position.
    std::size_t mark(const std::string& sheet, const CellRange& range);
    /// Has the sheet's tables found again.
    void forget(std::string_view sheet);
    /// For another encoding or delimiter. Of the tables, only those with a chosen type stay.
    void reread();
    /// Starts again from a saved mapping.
    void load(const Mapping& saved);
};

/// Whether two tables have a cell in common.
bool shareCells(const Mapping& one, const Mapping& other);

} // namespace playbench::editor::ui
