#include "editor/checks/checks.h"
#include "editor/checks/design/cycles.h"

namespace playbench::editor {

void checkPrerequisites(Inspection& record) {
    const std::string& type = record.key().type;
    if ((type != "quests" && type != "upgrades" && type != "skills") ||
        record.hasErrorWithin("/prerequisites")) {
        return;
    }
    const std::vector<Link>& cycle = record.cycleOf(about(Topic::PrerequisiteCycle, record.key()));
    if (cycle.empty()) {
        return;
    }
    std::string chain = describeCycle(idsAlong(cycle), ", which needs ");
    constexpr std::string_view which = ", which";
    chain.erase(chain.find(which), which.size());
    const Link& first = cycle.front();
    record.report({.code = "prerequisite-cycle",
                   .message = "These prerequisites form a cycle, so none can " +
                              std::string(type == "quests" ? "start" : "be had") + ": " + chain +
                              ".",
                   .pointer = first.pointer,
                   .fix = Fix{"Remove the prerequisite " + first.to.id, Fix::Kind::Remove,
                              record.key(), first.pointer}});
}

} // namespace playbench::editor
