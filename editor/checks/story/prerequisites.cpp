#include "editor/checks/checks.h"
#include "editor/checks/pools.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <deque>

namespace playbench::editor {

void checkPrerequisites(Inspection& record) {
    const std::string& type = record.key().type;
    if ((type != "quests" && type != "upgrades" && type != "skills") ||
        record.hasErrorWithin("/prerequisites") || record.usersOf(record.key()).empty()) {
        return;
    }
    // Only the record with the lowest id in a circle reports it, so the search stays above that.
    const std::string& own = record.key().id;
    std::map<std::string, std::string> neededBy;
    for (std::deque open = {own}; !open.empty() && !neededBy.contains(own); open.pop_front()) {
        for (const Json& entry : listAt(record.valueOf({type, open.front()}), "/prerequisites")) {
            if (entry.is_string() && entry.get<std::string>() >= own &&
                neededBy.emplace(entry, open.front()).second) {
                open.push_back(entry);
            }
        }
    }
    if (!neededBy.contains(own)) {
        return;
    }
    std::string chain = inQuotes(own);
    std::string first = own;
    for (std::string at = neededBy.at(own); at != own; at = neededBy.at(at)) {
        chain.insert(0, inQuotes(at) + ", which needs ");
        first = at;
    }
    const Json& list = listAt(&record.value(), "/prerequisites");
    const std::string pointer =
        childPointer("/prerequisites", std::ranges::find(list, Json(first)) - list.begin());
    record.report(
        {.code = "prerequisite-cycle",
         .message = "These prerequisites form a cycle, so none can " +
                    std::string(type == "quests" ? "start" : "be had") + ": " + inQuotes(own) +
                    " needs " + chain + ".",
         .pointer = pointer,
         .fix = Fix{"Remove the prerequisite " + first, Fix::Kind::Remove, record.key(), pointer}});
}

} // namespace playbench::editor
