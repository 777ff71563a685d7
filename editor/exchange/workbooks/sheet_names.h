#pragma once

#include <string>

namespace playbench::editor {

/// The name of a type's sheet in a workbook: its own, as far as Excel allows that.
std::string sheetNameOf(const std::string& type);

} // namespace playbench::editor
