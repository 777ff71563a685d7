#pragma once

#include "editor/exchange/workbooks/extract/draft_sheet.h"
#include "editor/project/project.h"

namespace playbench::editor {

/// The drop-down lists of a workbook. Columns with the same entries share one.
class DropDownLists {
public:
    /// Nothing if there are no entries.
    std::optional<DraftSheet::DropDown> add(const std::string& title,
                                            std::vector<StoredCell> entries, bool warns);
    /// It has no columns if there are no lists.
    DraftSheet sheet() const;

private:
    std::vector<std::pair<std::string, std::vector<StoredCell>>> lists_;
};

/// The records of one type, as cells that import reads back.
DraftSheet recordSheet(const Project& project, const std::string& type,
                       const std::vector<RecordPtr>& records, DropDownLists& lists);

} // namespace playbench::editor
