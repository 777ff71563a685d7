#include "editor/exchange/maps/map_plan.h"

#include "runtime/base/wording.h"

namespace playbench::editor {

std::string MapPlan::summary() const {
    return countOf(created.size(), "level") + " created, " + std::to_string(updated.size()) +
           " updated, " + std::to_string(unchanged) + " unchanged" +
           (conflicts == 0 ? "" : ", " + countOf(conflicts, "conflict"));
}

} // namespace playbench::editor
