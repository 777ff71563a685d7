#pragma once

#include "runtime/base/result.h"

#include <cstdint>
#include <string_view>
#include <vector>

/// CSV and TSV text as rows of cells.
namespace playbench::editor {

using Grid = std::vector<std::vector<std::string>>;

/// Far more than any table of records needs, and it bounds the memory that a file of commas takes.
constexpr std::size_t mostSheetCells = 20'000'000;

/// UTF-8 from the named encoding or, without a name, from UTF-8 or what a byte order mark says.
Result<std::string> decodeText(const std::string& bytes, const std::string& encoding);

/// What becomes of spaces around a cell's text.
enum class Padding : std::uint8_t { Dropped, Kept };

/// A cell that could have been read in another way. Rows and columns count from 0.
struct CellDoubt {
    std::size_t row = 0;
    std::size_t column = 0;
    std::string message;
};

/// Blank rows are kept, so that rows have the numbers that a spreadsheet shows. Spaces inside
/// quotes always stay.
Result<Grid> parseGrid(std::string_view text, char delimiter, Padding padding = Padding::Dropped,
                       std::vector<CellDoubt>* doubts = nullptr);

/// The one of comma, semicolon, tab and bar under which most rows have the same width.
char likeliestDelimiter(std::string_view text);

std::string gridText(const Grid& grid, char delimiter);
std::string clipboardText(const Grid& grid);

/// Whether a cell starts with # or //, and is no error value such as "#REF!".
bool hasCommentMark(const std::string& cell);

/// "C" for 2.
std::string columnName(std::size_t index);

} // namespace playbench::editor
