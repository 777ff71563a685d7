#include "editor/exchange/sheets/import_plan.h"

#include <algorithm>

namespace playbench::editor {

std::size_t ImportPlan::errorCount() const {
    return std::ranges::count(diagnostics, Severity::Error, &Diagnostic::severity);
}

std::string ImportPlan::summary() const {
    return std::to_string(created.size()) + " created, " + std::to_string(updated.size()) +
           " updated, " + std::to_string(unchanged) + " unchanged";
}

} // namespace playbench::editor
