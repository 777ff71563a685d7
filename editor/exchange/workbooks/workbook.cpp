#include "editor/exchange/workbooks/workbook.h"

#include "runtime/base/wording.h"

#include <filesystem>

namespace playbench::editor {

bool isWorkbookName(const std::string& name) {
    const std::string extension = lowerCase(std::filesystem::path(name).extension().string());
    return extension == ".xlsx" || extension == ".xls" || extension == ".ods";
}

Result<std::vector<Worksheet>> readWorkbook(const std::string& /*bytes*/,
                                            const Progress& /*progress*/) {
    return Error{"A workbook cannot be read. Save the sheet as CSV in UTF-8."};
}

} // namespace playbench::editor
