#pragma once

#include "editor/dialogue/flow.h"
#include "editor/project/editing/draft.h"

namespace playbench::editor::dialogue {

/// "Maren: Go east." in its two parts.
struct Speech {
    std::string speaker;
    std::string text;
};

/// Empty unless the text starts with up to three words and a colon.
std::optional<Speech> speechIn(const std::string& text);

/// A dialogue while a writer changes it. Before lines come, go or move, all get ids and all jumps
/// name those, so each jump and each translation stays with its line. The changes return the row to
/// go on in.
class Manuscript {
public:
    static Result<Manuscript> open(const Project& project, const RecordKey& key);

    /// An empty text removes any field but "text".
    void set(Row row, const std::string& field, const std::string& text);
    /// To a line or the end; without a target, it runs on.
    void jump(Row row, std::optional<int> target);
    /// Jumps to a new last line, which the former last does not run into.
    Row branch(Row row);

    /// A new line or choice at this position.
    Row insert(Row at, const std::string& text = {});
    /// Breaks a row in two. A line's speaker and condition hold for both, and its choices and jump
    /// go with the second.
    Row split(Row row, const std::string& first, const std::string& second);
    /// Whether two neighbours can become one without a change to who says what when.
    static bool canJoin(const Flow& flow, Row first, Row second);
    /// The way back from a split.
    Row join(Row second);
    /// What led to a line goes to where that line led, or to the end if that would be a loop with
    /// no way out.
    Row remove(Row row);
    /// A copy of a line, below it.
    Row duplicate(Row line);
    /// One up or down among its kind. A line takes its choices along.
    Row move(Row row, int step);
    /// Makes a line without choices a choice of the line above, or a choice a line.
    Row nest(Row row);
    Row unnest(Row row);
    /// A line for each line of the text, and a choice for each that starts with '>' or '*'. They
    /// follow the row, and replace it if it is empty.
    Row paste(Row row, const std::string& text);
    void assignIds();

    /// What the changes did to other rows' jumps, for the writer to read; empty if nothing.
    const std::string& notice() const { return notice_; }

    /// `row` is what undo selects.
    ChangeSet finish(const std::string& label, Row row);

private:
    Manuscript(const Project& project, const RecordPtr& record)
        : project_(project), key_(record->key), draft_(project, record) {}

    Json& lines() { return *draft_.own("/lines"); }
    Json& listOf(Row row);
    Json& at(Row row);
    /// Removes a row whose words live on in another, so the line above keeps running on.
    Row takeOut(Row row);
    /// Points the jumps to a line at where it leads. Returns the rows that have them.
    std::vector<Row> bypass(int line);
    /// Deletes a row and changes no other.
    Row erase(Row row);
    /// The start of the row's translation keys within its record: "/lines/ask/choices/0".
    std::string stringPathOf(Row row);

    const Project& project_;
    RecordKey key_;
    Draft draft_;
    bool hasIds_ = false;
    /// How the rows' string paths have changed, step by step.
    std::vector<std::map<std::string, std::string>> moves_;
    std::string notice_;
};

} // namespace playbench::editor::dialogue
