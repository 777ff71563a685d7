#pragma once

#include "editor/exchange/sheets/import_plan.h"

namespace playbench::editor {

/// Lists what the plan's records refer to and `after` lacks, and warns of each or, if the mapping
/// says so, creates it.
void settleMissingReferences(ImportPlan& plan, const Project& after, const std::string& fileName,
                             const Mapping& mapping);

} // namespace playbench::editor
