#pragma once

#include "editor/project/cells/number_text.h"
#include "editor/project/editing/edits.h"

/// What a spreadsheet does to a range of cells. Each is one step, and all or nothing.
namespace playbench::editor {

struct Arithmetic {
    /// One of + - * /
    char sign = '+';
    double operand = 0;
};

/// "*1.1", "/2", "+5", "+10%" and "-=5". "-5" is a number.
std::optional<Arithmetic> readArithmetic(std::string_view text);

/// Changes the cells that hold a number or a formula. Whole numbers stay whole.
Edit calculate(const Project& project, const std::vector<Location>& cells, Arithmetic arithmetic);

/// Gives each cell its text. A blank text clears it.
Edit enterTexts(const Project& project, const std::vector<Location>& cells,
                const std::vector<std::string>& texts, NumberStyle style, const std::string& label);

enum class Fill : std::uint8_t {
    /// Repeats the first cell.
    Down,
    /// Goes on with the step from the first cell to the second.
    Series,
    /// Takes even steps from the first cell to the last.
    Between,
};

/// Each of `columns` is cells from top to bottom.
Edit fill(const Project& project, const std::vector<std::vector<Location>>& columns, Fill how);

} // namespace playbench::editor
