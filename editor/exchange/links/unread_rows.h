#pragma once

#include "editor/exchange/links/link_plan.h"

namespace playbench::editor {

/// Gives `LinkPlan::unread`. It looks for the rows that the plan lacks in all that `imported` left
/// out: skipped rows, cells beside its tables, and other sheets.
std::map<RecordKey, std::string> findUnreadRows(const LinkPlan& plan, const ImportFile& file,
                                                const ImportPlan& imported);

} // namespace playbench::editor
