#include "editor/dialogue/manuscript.h"

#include "editor/project/cells/cell_text.h"
#include "editor/project/editing/follow_up.h"
#include "editor/project/editing/starting_value.h"
#include "editor/project/editing/translation_keys.h"
#include "runtime/base/wording.h"
#include "runtime/content/translation.h"

#include <QRegularExpression>

#include <nlohmann/json.hpp>

namespace playbench::editor::dialogue {

namespace {

int placeOf(Row row) {
    return row.isChoice() ? row.choice : row.line;
}
Row placedAt(Row row, int place) {
    return row.isChoice() ? Row{row.line, place} : Row{place};
}

/// What comes after a line's words.
void handOver(Json& from, Json& to) {
    for (const char* field : {"choices", "next"}) {
        if (from.contains(field)) {
            to[field] = from[field];
            from.erase(field);
        }
    }
}

std::string stringPathIn(const Json& record, Row row) {
    // With no type and no id, only the slash between them comes before the path.
    return content::stringKey({"", "", JsonPtr(JsonPtr(), &record)}, row.pointer()).substr(1);
}

/// About one of the `count` rows that led to a deleted line. Writers count lines from 1.
std::string rerouteNotice(Row row, int target, bool wouldLoop, std::size_t count) {
    const std::string subject = (row.isChoice() ? "A choice of line " : "Line ") +
                                std::to_string(row.line + 1) + " led to the deleted line. It now ";
    const std::string outcome =
        wouldLoop            ? "ends the conversation, which would otherwise loop for ever."
        : target < 0         ? "ends the conversation."
        : target == row.line ? "goes back to its own line."
                             : "goes to line " + std::to_string(target + 1) + ".";
    return subject + outcome +
           (count > 1 ? " " + countOf(count - 1, "other jump") + " changed too." : "");
}

} // namespace

std::optional<Speech> speechIn(const std::string& text) {
    static const QRegularExpression form(
        R"(\A\s*((?:[\p{L}\p{N}][\p{L}\p{M}\p{N}'’._-]{0,24}\h?){1,3}+)(?::(?:\s+|\z)|：\s*)(.*)\z)",
        QRegularExpression::DotMatchesEverythingOption |
            QRegularExpression::UseUnicodePropertiesOption);
    const QRegularExpressionMatch match = form.match(QString::fromStdString(text));
    return match.hasMatch() ? std::optional(Speech{match.captured(1).trimmed().toStdString(),
                                                   match.captured(2).toStdString()})
                            : std::nullopt;
}

Result<Manuscript> Manuscript::open(const Project& project, const RecordKey& key) {
    const auto record = editableRecord(project, key);
    if (!record) {
        return record.error();
    }
    Manuscript script(project, *record);
    if (script.draft_.valueAt("/lines") == nullptr) {
        script.draft_.set("/lines", Json::array());
    }
    if (!Flow::canRead(script.draft_.valueAt("/lines"))) {
        return Error{"The lines of " + key.file() + " must be repaired first."};
    }
    return script;
}

Json& Manuscript::listOf(Row row) {
    Json& list = row.isChoice() ? lines()[row.line]["choices"] : lines();
    return list.is_null() ? list = Json::array() : list;
}

Json& Manuscript::at(Row row) {
    return listOf(row)[placeOf(row)];
}

void Manuscript::set(Row row, const std::string& field, const std::string& text) {
    if (field != "text" && text.empty()) {
        at(row).erase(field);
    } else {
        at(row)[field] = text;
    }
}

void Manuscript::jump(Row row, std::optional<int> target) {
    if (target >= 0) {
        assignIds();
    }
    set(row, "next", !target ? "" : (*target == theEnd ? "end" : textOf(lines()[*target], "id")));
}

Row Manuscript::branch(Row row) {
    const Flow flow(lines());
    const Row last = {flow.lineCount() - 1};
    bool runsOn = flow.choiceCount(last.line) == 0 && row != last;
    for (int choice = 0; choice < flow.choiceCount(last.line); ++choice) {
        runsOn = runsOn || (Row{last.line, choice} != row && !flow.jumpOf({last.line, choice}));
    }
    if (runsOn && !flow.jumpOf(last)) {
        jump(last, theEnd);
    }
    const Row added = insert({last.line + 1});
    jump(row, added.line);
    return added;
}

Row Manuscript::insert(Row at, const std::string& text) {
    assignIds();
    Json& list = listOf(at);
    list.insert(list.begin() + placeOf(at), Json{{"id", newEntryId()}, {"text", text}});
    return at;
}

Row Manuscript::split(Row row, const std::string& first, const std::string& second) {
    const Row next = insert(placedAt(row, placeOf(row) + 1), second);
    set(row, "text", first);
    if (!row.isChoice()) {
        set(next, "speaker", textOf(at(row), "speaker"));
        set(next, "condition", textOf(at(row), "condition"));
        handOver(at(row), at(next));
    }
    return next;
}

bool Manuscript::canJoin(const Flow& flow, Row first, Row second) {
    const auto isShared = [&](const char* field) {
        return textOf(flow[first], field) == textOf(flow[second], field);
    };
    return first.isChoice() == second.isChoice() && isShared("speaker") && isShared("condition") &&
           textOf(flow[second], "action").empty() &&
           (second.isChoice()
                ? !flow.jumpOf(second)
                : !flow.jumpOf(first) && std::ranges::none_of(flow.rows(), [&](Row row) {
                      return flow.jumpOf(row) == second.line;
                  }));
}

Row Manuscript::join(Row second) {
    assignIds();
    const Row first = placedAt(second, placeOf(second) - 1);
    const std::string start = textOf(at(first), "text");
    const std::string rest = textOf(at(second), "text");
    set(first, "text", start + (start.empty() || rest.empty() ? "" : " ") + rest);
    handOver(at(second), at(first));
    takeOut(second);
    return first;
}

Row Manuscript::remove(Row row) {
    assignIds();
    if (row.isChoice()) {
        return erase(row);
    }
    const Flow before(lines());
    const Row above = {row.line - 1};
    if (row.line > 0 && before.runsOn(above.line) &&
        before.inPlaceOf(row.line) != before.below(row.line)) {
        jump(above, row.line);
    }
    std::vector<Row> rerouted = bypass(row.line);
    const Row next = erase(row);
    const Flow flow(lines());
    const std::vector<bool> canEnd = flow.linesThatCanEnd();
    for (Row& other : rerouted) {
        other.line -= other.line > row.line ? 1 : 0;
        const int target = flow.after(other);
        const bool loops = target >= 0 && (!canEnd[target] || other == Row{target});
        if (loops) {
            jump(other, theEnd);
        }
        if (notice_.empty() || loops) {
            notice_ = rerouteNotice(other, target, loops, rerouted.size());
        }
    }
    return next;
}

Row Manuscript::takeOut(Row row) {
    if (!row.isChoice()) {
        bypass(row.line);
    }
    return erase(row);
}

std::vector<Row> Manuscript::bypass(int line) {
    const Flow flow(lines());
    const int next = flow.inPlaceOf(line);
    std::vector<Row> rerouted = flow.rows();
    std::erase_if(rerouted, [&](Row row) { return row.line == line || flow.jumpOf(row) != line; });
    for (const Row row : rerouted) {
        jump(row, next >= 0 && next != line ? next : theEnd);
    }
    return rerouted;
}

Row Manuscript::erase(Row row) {
    listOf(row).erase(placeOf(row));
    if (row.isChoice() && listOf(row).empty()) {
        lines()[row.line].erase("choices");
    }
    if (row.isChoice() || row.line == 0) {
        return {row.line, std::max(-1, row.choice - 1)};
    }
    return {row.line - 1, Flow(lines()).choiceCount(row.line - 1) - 1};
}

Row Manuscript::duplicate(Row line) {
    const Row copy = insert({line.line + 1});
    Json said = at(line);
    said.erase("id");
    at(copy).update(said);
    return copy;
}

Row Manuscript::move(Row row, int step) {
    const int place = placeOf(row) + step;
    if (place < 0 || place >= std::ssize(listOf(row))) {
        return row;
    }
    assignIds();
    std::swap(at(row), listOf(row)[place]);
    return placedAt(row, place);
}

Row Manuscript::nest(Row row) {
    if (row.isChoice() || row.line == 0 || Flow(lines()).choiceCount(row.line) > 0) {
        return row;
    }
    assignIds();
    Json said = at(row);
    said.erase("speaker");
    said.erase("choices");
    const std::string path = stringPathOf(row);
    const Row above = takeOut(row);
    const Row choice = insert({above.line, above.choice + 1});
    if (said.contains("next") && said["next"] == said["id"]) {
        said.erase("next");
    }
    at(choice) = std::move(said);
    moves_.push_back({{path, stringPathOf(choice)}});
    return choice;
}

Row Manuscript::unnest(Row row) {
    if (!row.isChoice()) {
        return row;
    }
    assignIds();
    Json said = at(row);
    const std::string path = stringPathOf(row);
    erase(row);
    const Row line = insert({row.line + 1});
    said.erase("id");
    at(line).update(said);
    moves_.push_back({{path, stringPathOf(line)}});
    return line;
}

Row Manuscript::paste(Row row, const std::string& text) {
    static const QRegularExpression breaks(R"(\R)", QRegularExpression::UseUnicodePropertiesOption);
    const Json* usual = draft_.valueAt("/speaker");
    const Json speaker = usual != nullptr ? *usual : Json();
    bool isFree = textOf(at(row), "text").empty();
    for (const QString& part :
         QString::fromStdString(text).remove(QChar::ByteOrderMark).split(breaks)) {
        const std::string written = part.trimmed().toStdString();
        if (written.empty()) {
            continue;
        }
        const bool isChoice = written.starts_with('>') || written.starts_with("* ");
        if (std::exchange(isFree, false)) {
            row = isChoice ? nest(row) : unnest(row);
        } else {
            row = insert(isChoice ? Row{row.line, row.choice + 1} : Row{row.line + 1});
        }
        const auto speech = isChoice ? std::nullopt : speechIn(written);
        set(row, "text", speech ? speech->text : trimmed(written.substr(isChoice ? 1 : 0)));
        if (speech) {
            set(row, "speaker", speaker == speech->speaker ? "" : speech->speaker);
        }
    }
    return row;
}

void Manuscript::assignIds() {
    if (std::exchange(hasIds_, true)) {
        return;
    }
    const Json former = {{"lines", lines()}};
    const Flow flow(former["lines"]);
    auto& moves = moves_.emplace_back();
    for (const Row row : flow.rows()) {
        if (!at(row).contains("id")) {
            at(row)["id"] = newEntryId();
            moves[stringPathIn(former, row)] = stringPathOf(row);
        }
    }
    for (const Row row : flow.rows()) {
        if (const auto target = flow.jumpOf(row); target >= 0 && at(row)["next"].is_number()) {
            at(row)["next"] = lines()[*target]["id"];
        }
    }
}

std::string Manuscript::stringPathOf(Row row) {
    return stringPathIn(draft_.value(), row);
}

ChangeSet Manuscript::finish(const std::string& label, Row row) {
    FollowUp edit(project_, {label, {draft_.finish()}, row.pointer()});
    for (const auto& paths : moves_) {
        std::map<std::string, std::string> keys;
        for (const RecordKey& holder : familyOf(project_, key_, "/lines")) {
            for (const auto& [from, to] : paths) {
                keys[holder.name() + from] = holder.name() + to;
            }
        }
        edit.add(moveStrings(edit.after(), keys));
    }
    return edit.finish();
}

} // namespace playbench::editor::dialogue
