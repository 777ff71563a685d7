#pragma once

#include "editor/exchange/sheets/sheet.h"
#include "editor/project/cells/number_text.h"
#include "editor/project/refactor/type_outline.h"

/// What a sheet's cells tell about themselves.
namespace playbench::editor {

/// The decimal mark that the mapping names, or that the cells of these columns give away.
Result<NumberStyle> numberStyleOf(const Sheet& sheet, const std::vector<std::size_t>& columns,
                                  const Mapping& mapping);

/// The end of a message about a number that is in doubt.
constexpr auto decimalAdvice =
    " Say which mark is decimal with --decimal point or --decimal comma.";

/// Whether a header such as "drop_ids" says that a comma parts ids, and is no part of a number.
bool namesIds(const std::string& header);

/// Whether the text could be two whole numbers with a comma between them, as "5,10" and "-3,4" can
/// and "5,05" cannot.
bool couldBePair(const std::string& text);

/// How a sheet writes its numbers, and how sure that is.
struct NumberHabit {
    NumberStyle style = NumberStyle::PointOnly;
    /// Whether the user has named the decimal mark.
    bool isGiven = false;
    /// Whether something other than what could be pairs speaks for decimal commas.
    bool showsDecimalCommas = false;
};

/// From the columns in which every cell could be a number.
Result<NumberHabit> numberHabitOf(const Sheet& sheet, const Mapping& mapping);

/// The field that suits a column. Adds a warning where it is text but nearly numbers, or numbers
/// that may be pairs.
FieldOutline inferField(const Sheet& sheet, std::size_t column, const NumberHabit& habit,
                        std::vector<Diagnostic>& warnings);

} // namespace playbench::editor
