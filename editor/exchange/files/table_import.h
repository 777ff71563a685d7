#pragma once

#include "editor/exchange/progress.h"
#include "editor/exchange/sheets/import_plan.h"
#include "editor/exchange/sheets/sheet.h"

namespace playbench::editor {

/// Updates records of the subject's type by id and makes the others. With an id, the rows are the
/// entries of that record. A type that the project lacks is inferred. References to records that do
/// not exist are left to the caller, because another table may bring those.
Result<ImportPlan> planTableImport(const Project& project, const Table& table,
                                   const RecordKey& subject, const Mapping& mapping,
                                   const Progress& progress);

} // namespace playbench::editor
