#pragma once

#include "editor/exchange/sheets/sheet.h"
#include "editor/project/cells/number_text.h"
#include "editor/project/refactor/type_outline.h"

/// What a sheet's cells tell about themselves.
namespace playbench::editor {

/// The decimal mark that the mapping names, or that the cells of these columns give away.
Result<NumberStyle> numberStyleOf(const Sheet& sheet, const std::vector<std::size_t>& columns,
                                  const Mapping& mapping);

/// The columns in which every cell could be a number.
std::vector<std::size_t> numericColumnsOf(const Sheet& sheet);

/// The end of a message about a number that is in doubt.
constexpr auto decimalAdvice =
    " Say which mark is decimal with --decimal point or --decimal comma.";

/// Whether a header such as "drop_ids" says that a comma parts ids, and is no part of a number.
bool namesIds(const std::string& header);

/// The field that suits a column. Adds a warning where it is text, but nearly numbers.
FieldOutline inferField(const Sheet& sheet, std::size_t column, NumberStyle style,
                        bool isStyleGiven, std::vector<Diagnostic>& warnings);

} // namespace playbench::editor
