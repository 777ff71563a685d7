#include "editor/checks/checks.h"
#include "editor/project/field_values.h"
#include "runtime/save/command_text.h"
#include "runtime/save/save_file.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {

void checkScenario(Inspection& record) {
    if (record.key().type != "scenarios" || record.hasErrorWithin("")) {
        return;
    }
    const bool hasTargets = !listAt(&record.value(), "/targets").empty();
    if (hasTargets &&
        (!listAt(&record.value(), "/input").empty() || !textOf(record.value(), "action").empty())) {
        record.warning(
            "invalid-scenario", "/targets",
            "Balance targets are measured on plain bot runs, without input or an action.");
    }
    if (!hasTargets && listAt(&record.value(), "/expectations").empty()) {
        record.warning("invalid-scenario", "/expectations",
                       "This scenario expects nothing, so it cannot pass.");
    }
    if (const auto saved =
            record.value().contains("saved_game")
                ? std::optional(save::savedGameIn(textOf(record.value(), "saved_game")))
                : std::nullopt;
        saved && !*saved) {
        record.warning("invalid-scenario", "/saved_game", saved->error().message);
    }
    const Json& input = listAt(&record.value(), "/input");
    int former = 0;
    for (std::size_t index = 0; index < input.size(); ++index) {
        const auto entry = save::entryOf(textAt(&input[index], ""));
        if (!entry || entry->tick < std::exchange(former, entry->tick)) {
            return record.warning("invalid-scenario", childPointer("/input", index),
                                  entry ? "This command's tick is before that of the one above."
                                        : entry.error().message);
        }
    }
}

} // namespace playbench::editor
