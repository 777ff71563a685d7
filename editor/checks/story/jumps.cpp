#include "editor/checks/checks.h"
#include "editor/dialogue/flow.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {

void checkDialogue(Inspection& record) {
    const Json* lines =
        record.key().type == "dialogues" ? findChild(record.value(), "lines") : nullptr;
    if (!dialogue::Flow::canRead(lines)) {
        return;
    }
    const dialogue::Flow flow(*lines);
    std::size_t unnamed = 0;
    for (const dialogue::Row row : flow.rows()) {
        const Json& said = flow[row];
        const std::string pointer = row.pointer() + "/next";
        if (flow.jumpOf(row) == dialogue::nowhere && !record.hasErrorAt(pointer)) {
            const std::string wanted = textOf(said, "next");
            const auto meant = closestWord(wanted, flow.targets());
            record.report(
                {.code = "unknown-line",
                 .message = said["next"].is_string()
                                ? "There is no line " + inQuotes(wanted) + "." +
                                      didYouMean(wanted, flow.targets())
                                : "There is no line at position " + said["next"].dump() +
                                      ": the dialogue has " + countOf(lines->size(), "line") +
                                      ", counted from 0.",
                 .pointer = pointer,
                 .fix = meant && !wanted.empty()
                            ? std::optional(Fix{"Change to " + *meant, Fix::Kind::Set, record.key(),
                                                pointer, Json(*meant).dump()})
                            : std::nullopt});
        }
        if (!row.isChoice() && textOf(said, "id") == "end") {
            record.warning("reserved-line-id", row.pointer() + "/id",
                           "A jump to 'end' ends the conversation, so none can lead to this line. "
                           "Give it another id.");
        }
        unnamed += row.isChoice() || said.contains("id") ? 0 : 1;
    }
    if (unnamed != 0) {
        record.report({.code = "lines-without-ids",
                       .severity = Severity::Advice,
                       .message = "Without an id, jumps and translations go by position, and break "
                                  "when lines move. That holds for " +
                                  countOf(unnamed, "line") + " here.",
                       .pointer = "/lines",
                       .fix = Fix{"Assign ids", Fix::Kind::AssignIds, record.key()}});
    }
}

} // namespace playbench::editor
