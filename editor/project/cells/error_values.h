#pragma once

#include <string_view>

namespace playbench::editor {

/// Whether it is what a spreadsheet shows, in any language, for a formula that failed: "#REF!",
/// "#N/A", "#WERT!", "Err:502".
bool isErrorValue(std::string_view text);

} // namespace playbench::editor
