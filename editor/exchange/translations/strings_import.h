#pragma once

#include "editor/exchange/progress.h"
#include "editor/exchange/sheets/import_plan.h"
#include "editor/exchange/sheets/sheet.h"

/// Updates and makes languages. A blank leaves a translation alone.
namespace playbench::editor {

bool isPoName(const std::string& name);

/// Whether the mapping's type says so or, without one, the table has keys and languages.
bool holdsStrings(const Table& table, const Mapping& mapping);

Result<ImportPlan> planStringsImport(const Project& project, const Table& table,
                                     const Mapping& mapping, const Progress& progress);

Result<ImportPlan> planPoImport(const Project& project, const std::string& fileName,
                                const std::string& bytes, const Mapping& mapping,
                                const Progress& progress);

} // namespace playbench::editor
