#pragma once

#include "editor/project/cells/number_text.h"
#include "editor/schema/node.h"
#include "runtime/base/result.h"

/// Between a field's value and the text of a spreadsheet's cell. `node` is null for a field that
/// the schema lacks.
namespace playbench::editor {

class Draft;

/// Text that readCell turns back into `value`, and that no spreadsheet takes for a formula or
/// rewrites. It is never empty.
std::string cellText(const schema::Node* node, const Json& value);

/// `text` is trimmed and not empty. A failure's message has no place, and its fault is Usage if
/// knowing the decimal mark would settle it.
Result<Json> readCell(const schema::Node* node, const std::string& text, NumberStyle style);

/// A record's id, so that a spreadsheet leaves "007" as it is.
std::string idCellText(const std::string& id);

/// For sheets that translators and other programs read as they are: only the start of a formula is
/// guarded.
std::string proseCellText(const std::string& text);
std::string readProseCell(const std::string& cell);

/// Reads the text for the field as the draft now has it, and sets it.
Status setCell(Draft& draft, const std::string& pointer, const std::string& text,
               NumberStyle style);

/// TRUE, yes and their kin, in any case.
std::optional<bool> readTruth(std::string_view text);

/// Without the spaces, also unbreakable ones, around it.
std::string trimmed(std::string_view text);

/// Only its letters and digits, in lower case, for matching names however they were typed.
std::string folded(std::string_view name);

} // namespace playbench::editor
