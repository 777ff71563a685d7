#include "editor/dialogue/flow.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor::dialogue {

std::string Row::pointer() const {
    const std::string own = childPointer("/lines", line);
    return isChoice() ? childPointer(own + "/choices", choice) : own;
}

std::optional<Row> Row::at(const std::string& pointer) {
    const std::vector<std::string> steps = pointerSteps(pointer);
    const auto line = steps.size() > 1 && steps[0] == "lines" ? stepIndex(steps[1]) : std::nullopt;
    const auto choice =
        steps.size() > 3 && steps[2] == "choices" ? stepIndex(steps[3]) : std::nullopt;
    return line ? std::optional(
                      Row{static_cast<int>(*line), choice ? static_cast<int>(*choice) : -1})
                : std::nullopt;
}

bool Flow::canRead(const Json* lines) {
    const auto holdsObjects = [](const Json& list) {
        return list.is_array() && std::ranges::all_of(list, &Json::is_object);
    };
    return lines != nullptr && holdsObjects(*lines) &&
           std::ranges::all_of(*lines, [&](const Json& line) {
               return !line.contains("choices") || holdsObjects(line["choices"]);
           });
}

Flow::Flow(const Json& lines) : lines_(lines), byId_{{"end", theEnd}} {
    for (int line = 0; line < lineCount(); ++line) {
        if (const std::string id = textOf(lines[line], "id"); !id.empty()) {
            byId_.emplace(id, line);
        }
    }
}

const Json& Flow::operator[](Row row) const {
    return row.isChoice() ? lines_[row.line]["choices"][row.choice] : lines_[row.line];
}

int Flow::lineCount() const {
    return static_cast<int>(lines_.size());
}

int Flow::choiceCount(int line) const {
    const Json* choices = findChild(lines_[line], "choices");
    return choices != nullptr ? static_cast<int>(choices->size()) : 0;
}

std::vector<Row> Flow::rows() const {
    std::vector<Row> rows;
    for (int line = 0; line < lineCount(); ++line) {
        for (int choice = -1; choice < choiceCount(line); ++choice) {
            rows.push_back({line, choice});
        }
    }
    return rows;
}

std::vector<std::string> Flow::targets() const {
    std::vector<std::string> ids;
    ids.reserve(byId_.size());
    for (const auto& entry : byId_) {
        ids.push_back(entry.first);
    }
    return ids;
}

std::optional<int> Flow::jumpOf(Row row) const {
    const Json* next = findChild((*this)[row], "next");
    if (next == nullptr) {
        return std::nullopt;
    }
    if (next->is_number()) {
        return *next >= 0 && *next < lineCount() ? next->get<int>() : nowhere;
    }
    const auto found = byId_.find(textOf((*this)[row], "next"));
    return found != byId_.end() ? found->second : nowhere;
}

int Flow::after(Row row) const {
    return jumpOf(row).value_or(jumpOf({row.line}).value_or(below(row.line)));
}

int Flow::below(int line) const {
    return line + 1 < lineCount() ? line + 1 : theEnd;
}

bool Flow::runsOn(int line) const {
    bool lacksAJump = choiceCount(line) == 0;
    for (int choice = 0; choice < choiceCount(line); ++choice) {
        lacksAJump = lacksAJump || !jumpOf({line, choice});
    }
    return lacksAJump && !jumpOf({line});
}

int Flow::inPlaceOf(int line) const {
    return textOf((*this)[{line}], "condition").empty() ? after({line}) : below(line);
}

std::vector<bool> Flow::linesThatCanEnd() const {
    // By line, the lines that lead to it. The last entry stands for the end.
    std::vector<std::vector<int>> sources(lineCount() + 1);
    const auto link = [&](int from, int to) { sources[to < 0 ? lineCount() : to].push_back(from); };
    for (const Row row : rows()) {
        if (row.isChoice() || choiceCount(row.line) == 0) {
            link(row.line, after(row));
        }
        if (!row.isChoice() && !textOf((*this)[row], "condition").empty()) {
            link(row.line, below(row.line));
        }
    }
    std::vector<bool> canEnd(lineCount());
    for (std::vector<int> open = {lineCount()}; !open.empty();) {
        const int line = open.back();
        open.pop_back();
        for (const int source : sources[line]) {
            if (!canEnd[source]) {
                canEnd[source] = true;
                open.push_back(source);
            }
        }
    }
    return canEnd;
}

std::vector<OutlineEntry> outlineOf(const Flow& flow) {
    using Kind = OutlineEntry::Kind;
    struct Way {
        Row from;
        int to = 0;
        int depth = 0;
        bool isPlain = false;
    };
    std::vector<OutlineEntry> entries;
    std::vector<bool> seen(flow.lineCount());

    for (std::vector<Way> open(seen.empty() ? 0 : 1); !open.empty();) {
        auto [from, line, depth, isPlain] = open.back();
        open.pop_back();
        if (from.isChoice()) {
            entries.push_back({Kind::Choice, depth++, from});
        }
        if (line < 0 || seen[line]) {
            entries.push_back(
                {line < 0 ? Kind::End : Kind::Back, depth, line < 0 ? from : Row{line}});
            continue;
        }
        seen[line] = true;
        const int choices = flow.choiceCount(line);
        const int next = flow.after({line});
        const bool isConditional = !textOf(flow[{line}], "condition").empty();
        const bool branches = isConditional && (choices > 0 || flow.jumpOf({line}));
        if (!isPlain || isConditional || choices > 0 || !textOf(flow[{line}], "action").empty()) {
            entries.push_back({isConditional ? Kind::Conditional : Kind::Line, depth, {line}});
        } else {
            ++entries.back().plainAfter;
        }
        if (branches) {
            open.push_back({{line}, flow.below(line), depth++});
        }
        for (int choice = choices - 1; choice >= 0; --choice) {
            open.push_back(
                {{line, choice}, flow.after({line, choice}), depth + (branches ? 0 : 1)});
        }
        if (choices == 0) {
            open.push_back({{line}, next, depth, next == line + 1 && !isConditional});
        }
    }
    for (int line = 0; line < flow.lineCount(); ++line) {
        if (!seen[line]) {
            entries.push_back({Kind::Unreached, 0, {line}});
        }
    }
    return entries;
}

} // namespace playbench::editor::dialogue
