#include "editor/checks/checks.h"
#include "editor/checks/design/cycles.h"

#include <algorithm>

namespace playbench::editor {

void checkRecipeCycles(Inspection& record) {
    if (record.key().type != "evolutions" || record.hasErrorWithin("")) {
        return;
    }
    // The cycle goes from recipe to weapon to recipe, and ends with this one's ingredient.
    std::vector<std::string> weapons;
    for (const Link& link : record.cycleOf(about(Topic::RecipeCycle, record.key()))) {
        if (link.from.type == "weapons") {
            weapons.push_back(link.from.id);
        }
    }
    if (!weapons.empty()) {
        std::ranges::rotate(weapons, weapons.end() - 1);
        record.error("recipe-cycle", "/result",
                     "This recipe leads back to its own ingredient: " + describeCycle(weapons) +
                         ".");
    }
}

} // namespace playbench::editor
