#pragma once

#include "editor/exchange/workbooks/stored_cell.h"

namespace playbench::editor {

/// The hidden sheet that has a column for each drop-down list.
constexpr auto listsSheetName = "Drop-down lists";

/// A sheet that is about to be written. Its cells are texts, numbers and truth values.
struct DraftSheet {
    struct DropDown {
        /// In the lists sheet. Its entries start in the second row.
        std::size_t column = 0;
        std::size_t entries = 0;
        /// Whether the spreadsheet asks before it takes another value. It never refuses one.
        bool warns = false;
    };

    struct Column {
        std::string header;
        std::string note = {};
        /// Whether whatever is typed into it stays text.
        bool holdsText = true;
        std::optional<DropDown> dropDown = {};
        /// In characters.
        int width = 20;
    };

    std::string name;
    std::vector<Column> columns = {};
    /// Below the header. Each has a cell for every column.
    std::vector<std::vector<StoredCell>> rows = {};
    /// The header row is frozen too.
    int frozenColumns = 1;
    bool isHidden = false;
};

/// The bytes of a file. The same sheets give the same bytes.
Result<std::string> writeXlsx(const std::vector<DraftSheet>& sheets);
Result<std::string> writeOds(const std::vector<DraftSheet>& sheets);

/// Whether XML has a way to write each of its characters, and spreadsheets keep them.
bool fitsInXml(const std::string& text);

/// Whether a spreadsheet would make something else of the text when it is edited. In a column of
/// numbers only such a text is formatted as one, so that numbers and formulas can replace others.
bool needsTextFormat(const std::string& text);

/// The width and height of a box that shows the whole note, in pixels.
std::pair<int, int> noteSize(const std::string& note);

constexpr auto offListTitle = "Not in the list";
constexpr auto offListMessage = "This is none of the column's choices, so importing may refuse it.";
constexpr unsigned headerBackground = 0xDDE5F0;

} // namespace playbench::editor
