#include "editor/checks/checks.h"
#include "editor/checks/design/recipe_parts.h"
#include "runtime/base/wording.h"

#include <algorithm>
#include <deque>

namespace playbench::editor {
namespace {

/// The recipes from the inspected one round to itself, by the shortest way; empty if none.
std::vector<RecordKey> findCycle(Inspection& record) {
    std::map<RecordKey, RecordKey> reachedFrom;
    for (std::deque pending = {record.key()}; !pending.empty(); pending.pop_front()) {
        const RecordKey result = resultOf(record.valueOf(pending.front()));
        for (const RecordKey& next : record.usersOf(result)) {
            if (next.type == "evolutions" &&
                std::ranges::count(partsOf(record.valueOf(next)), result, &RecipePart::key) != 0 &&
                reachedFrom.emplace(next, pending.front()).second && next != record.key()) {
                pending.push_back(next);
            }
        }
    }
    std::vector<RecordKey> cycle;
    for (RecordKey at = record.key();
         reachedFrom.contains(record.key()) && (cycle.empty() || at != record.key());) {
        at = reachedFrom.at(at);
        cycle.insert(cycle.begin(), at);
    }
    return cycle;
}

} // namespace

void checkRecipeCycles(Inspection& record) {
    if (record.key().type != "evolutions" || record.hasErrorWithin("")) {
        return;
    }
    const std::vector<RecordKey> cycle = findCycle(record);
    // Every recipe in a circle finds it; only the first reports it.
    if (cycle.empty() || std::ranges::min(cycle) != record.key()) {
        return;
    }
    std::string chain = inQuotes(resultOf(record.valueOf(cycle.back())).id);
    for (const RecordKey& recipe : cycle) {
        chain += " → " + inQuotes(resultOf(record.valueOf(recipe)).id);
    }
    record.error("recipe-cycle", "/result",
                 "This recipe leads back to its own ingredient: " + chain + ".");
}

} // namespace playbench::editor
