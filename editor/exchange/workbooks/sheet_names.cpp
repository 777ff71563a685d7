#include "editor/exchange/workbooks/sheet_names.h"

#include "runtime/base/wording.h"

namespace playbench::editor {

std::string sheetNameOf(const std::string& type) {
    constexpr std::size_t longest = 31;
    // Excel keeps this name for a sheet of its own.
    return lowerCase(type) == "history" ? type + "_" : type.substr(0, longest);
}

} // namespace playbench::editor
