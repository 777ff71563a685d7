#include "editor/checks/checks.h"
#include "editor/checks/design/cycles.h"
#include "editor/checks/design/recipe_parts.h"
#include "runtime/base/wording.h"

#include <algorithm>

namespace playbench::editor {

void checkRecipeCycles(Inspection& record) {
    if (record.key().type != "evolutions" || record.hasErrorWithin("")) {
        return;
    }
    const std::vector<RecordKey> cycle = cycleToReport(record.key(), [&](const RecordKey& recipe) {
        const RecordKey result = resultOf(record.valueOf(recipe));
        std::vector<RecordKey> next;
        std::ranges::copy_if(record.usersOf(result), std::back_inserter(next),
                             [&](const RecordKey& user) {
                                 return user.type == "evolutions" &&
                                        std::ranges::count(partsOf(record.valueOf(user)), result,
                                                           &RecipePart::key) != 0;
                             });
        return next;
    });
    if (cycle.empty()) {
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
