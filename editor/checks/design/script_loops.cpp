#include "editor/checks/checks.h"
#include "editor/checks/design/cycles.h"

namespace playbench::editor {

void checkScriptLoops(Inspection& record) {
    for (const Topic graph : {Topic::ScriptLoop, Topic::FiringLoop}) {
        const std::vector<Link>& cycle = record.cycleOf(about(graph, record.key()));
        if (cycle.empty()) {
            continue;
        }
        const bool isTrigger = cycle.front().pointer.starts_with("/triggers/");
        record.warning("script-loop", cycle.front().pointer,
                       std::string(isTrigger ? "This trigger" : "This action") +
                           " leads back to itself, and only a limit would end that: " +
                           describeCycle(idsAlong(cycle)) +
                           (isTrigger ? ". Give it a condition or a chance." : "."));
    }
}

} // namespace playbench::editor
