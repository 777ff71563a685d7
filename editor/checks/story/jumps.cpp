#include "editor/checks/checks.h"
#include "editor/checks/survey/name_index.h"
#include "editor/dialogue/flow.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {

namespace {

void reportBrokenJump(Inspection& record, const dialogue::Flow& flow, dialogue::Row row,
                      const NameIndex& targets) {
    const Json& next = flow[row]["next"];
    const std::string pointer = row.pointer() + "/next";
    if (!next.is_string()) {
        return record.error("unknown-line", pointer,
                            "There is no line at position " + next.dump() + ": the dialogue has " +
                                countOf(flow.lineCount(), "line") + ", counted from 0.");
    }
    const auto& wanted = next.get_ref<const std::string&>();
    Diagnostic found = {.code = "unknown-line",
                        .message = "There is no line " + inQuotes(wanted) + ".",
                        .pointer = pointer};
    if (const auto meant =
            wanted.empty() ? std::nullopt : closestWord(wanted, targets.near(wanted))) {
        found.message += " Did you mean " + inQuotes(*meant) + "?";
        found.fix = {"Change to " + *meant, Fix::Kind::Set, record.key(), pointer,
                     Json(*meant).dump()};
    }
    record.report(std::move(found));
}

/// A line without text is of use as the heading of its choices.
void checkText(Inspection& record, const dialogue::Flow& flow, dialogue::Row row) {
    const Json* text = findChild(flow[row], "text");
    if (text == nullptr || !text->is_string() ||
        !QString::fromStdString(text->get<std::string>()).trimmed().isEmpty()) {
        return;
    }
    const std::string pointer = row.pointer() + "/text";
    if (row.isChoice()) {
        record.warning("empty-text", pointer,
                       "This choice has no text, so players see a blank button.");
    } else if (flow.choiceCount(row.line) == 0) {
        record.advice("empty-text", pointer, "This line has no text, so players see an empty box.");
    }
}

} // namespace

void checkDialogue(Inspection& record) {
    const Json* lines =
        record.key().type == "dialogues" ? findChild(record.value(), "lines") : nullptr;
    if (!dialogue::Flow::canRead(lines)) {
        return;
    }
    const dialogue::Flow flow(*lines);
    const NameIndex targets(flow.targets());
    std::size_t unnamed = 0;
    for (const dialogue::Row row : flow.rows()) {
        const Json& said = flow[row];
        if (flow.jumpOf(row) == dialogue::nowhere && !record.hasErrorAt(row.pointer() + "/next")) {
            reportBrokenJump(record, flow, row, targets);
        }
        checkText(record, flow, row);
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
