#include "editor/checks/checks.h"

namespace playbench::editor {

void checkTeamSchema(Inspection& record) {
    if (!record.key().isSchema()) {
        return;
    }
    if (const std::string fault = record.catalog().faultOf(record.key().id + ".json");
        !fault.empty()) {
        record.error("invalid-schema", "", fault);
    }
}

} // namespace playbench::editor
