#include "editor/ui/features/editors/dialogue/script_view.h"

#include "editor/ui/base/look/text.h"
#include "editor/ui/base/look/theme.h"

namespace playbench::editor::ui {

namespace {

using dialogue::Flow;
using dialogue::Row;

QString labelOf(const Flow& flow, int line) {
    return QString::number(line + 1) + "  " +
           qt(textOf(flow[{line}], "text")).left(80).simplified();
}

QString jumpTextOf(const Flow& flow, Row row) {
    constexpr int longest = 24;
    const std::optional<int> jump = flow.jumpOf(row);
    if (jump == dialogue::nowhere) {
        return qt(flow[row]["next"].dump());
    }
    const QString label = !jump ? "" : (jump == dialogue::theEnd ? "end" : labelOf(flow, *jump));
    return label.size() > longest ? label.left(longest - 1).trimmed() + "…" : label;
}

/// Speakers take their colours in the order in which they first speak.
QColor tintOf(const std::string& speaker, std::vector<std::string>& cast) {
    constexpr int hueStep = 137;
    if (std::ranges::count(cast, speaker) == 0) {
        cast.push_back(speaker);
    }
    const int hue =
        (35 + hueStep * static_cast<int>(std::ranges::find(cast, speaker) - cast.begin())) % 360;
    return QColor::fromHsl(hue, 170, theme().isDark ? 175 : 78);
}

} // namespace

RowModel::Rows scriptRowsOf(const Document& document, const RecordKey& key, const Flow& flow) {
    std::multimap<Row, const Diagnostic*> problems;
    for (const Diagnostic& problem : document.diagnosticsOf(key)) {
        if (const auto row = Row::at(problem.pointer)) {
            problems.emplace(*row, &problem);
        }
    }
    std::set<int> targets;
    for (const Row row : flow.rows()) {
        targets.insert(flow.jumpOf(row).value_or(dialogue::nowhere));
    }
    const std::string usual = textOf(*document.resolved({key}), "speaker");
    std::vector<std::string> cast = {usual};
    RowModel::Rows rows;
    for (const Row row : flow.rows()) {
        const Json& said = flow[row];
        QStringList messages;
        QStringList faults;
        Severity worst = Severity::Advice;
        for (auto [problem, end] = problems.equal_range(row); problem != end; ++problem) {
            messages += qt(problem->second->message);
            faults += qt(lastStep(problem->second->pointer));
            worst = std::min(worst, problem->second->severity);
        }
        rows.push_back({row.line + 1, row.isChoice(), !row.isChoice() && targets.contains(row.line),
                        qt(textOf(said, "speaker")), qt(usual),
                        tintOf(said.contains("speaker") ? textOf(said, "speaker") : usual, cast),
                        qt(textOf(said, "text")), qt(textOf(said, "condition")),
                        qt(textOf(said, "action")), jumpTextOf(flow, row), messages.join('\n'),
                        theme().colorOf(worst), faults.join(' ')});
    }
    return rows;
}

RowModel::Rows outlineRowsOf(const Flow& flow) {
    using Kind = dialogue::OutlineEntry::Kind;
    static constexpr std::array icons = {"chat-left",     "question-diamond",
                                         "chevron-right", "arrow-return-left",
                                         "stop",          "slash-circle"};
    const std::vector<Row> order = flow.rows();
    RowModel::Rows rows;
    for (const auto& [kind, depth, row, plainAfter] : dialogue::outlineOf(flow)) {
        QString label = kind == Kind::End
                            ? "end"
                            : (kind == Kind::Choice ? qt(textOf(flow[row], "text")).simplified()
                                                    : labelOf(flow, row.line));
        if (plainAfter > 0) {
            label.insert(label.indexOf(' '), "–" + QString::number(row.line + 1 + plainAfter));
        }
        rows.push_back({static_cast<int>(std::ranges::lower_bound(order, row) - order.begin()),
                        depth, icons.at(static_cast<std::size_t>(kind)), label,
                        kind >= Kind::Back});
    }
    return rows;
}

std::vector<dialogue::Completion> completeSpeaker(const Document& document, const RecordKey& key,
                                                  const QString& typed) {
    std::vector<dialogue::Completion> names;
    std::set<std::string> seen = {"", typed.toStdString()};
    const auto add = [&](const std::string& name) {
        if (seen.insert(name).second && qt(name).startsWith(typed, Qt::CaseInsensitive)) {
            names.push_back({qt(name), {}});
        }
    };
    const auto addCast = [&](const RecordKey& dialogue) {
        if (const Json* lines = document.resolved({dialogue, "/lines"})) {
            add(textOf(*document.resolved({dialogue}), "speaker"));
            for (const Json& line : *lines) {
                add(textOf(line, "speaker"));
            }
        }
    };
    addCast(key);
    for (const RecordPtr& npc : document.project().records("npcs")) {
        add(document.nameOf(npc->key));
    }
    for (const RecordPtr& other : document.project().records("dialogues")) {
        addCast(other->key);
    }
    return names;
}

bool isLikelyASpeaker(const Document& document, const RecordKey& key, const QString& name) {
    const auto startsSmall = [](const QString& word) { return word.front().isLower(); };
    return std::ranges::none_of(name.split(' ', Qt::SkipEmptyParts), startsSmall) ||
           std::ranges::count(completeSpeaker(document, key, {}), name,
                              &dialogue::Completion::text) != 0;
}

std::vector<JumpChoice> completeJump(const Flow& flow, const QString& typed) {
    std::vector<JumpChoice> choices = {{{"end", "Ends the conversation"}, dialogue::theEnd},
                                       {{"new line", "Starts a branch at the bottom"}, newLine},
                                       {{"run on", "No jump"}, runsOn}};
    std::erase_if(choices, [&](const JumpChoice& one) {
        return !one.completion.text.startsWith(typed, Qt::CaseInsensitive);
    });
    for (int line = 0; line < flow.lineCount(); ++line) {
        if (const QString label = labelOf(flow, line);
            label.contains(typed, Qt::CaseInsensitive) || qt(textOf(flow[{line}], "id")) == typed) {
            choices.push_back({{label, {}}, line});
        }
    }
    std::ranges::stable_partition(choices, [&](const JumpChoice& one) {
        return one.completion.text.startsWith(typed, Qt::CaseInsensitive);
    });
    return choices;
}

} // namespace playbench::editor::ui
