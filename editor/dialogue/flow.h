#pragma once

#include "runtime/content/json.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace playbench::editor::dialogue {

/// A line, or one of its choices.
struct Row {
    int line = 0;
    int choice = -1;

    bool isChoice() const { return choice >= 0; }
    /// "/lines/2/choices/0"
    std::string pointer() const;
    /// The row that a pointer lies in, if any.
    static std::optional<Row> at(const std::string& pointer);

    friend auto operator<=>(Row, Row) = default;
};

/// What a jump can lead to besides a line.
constexpr int theEnd = -1;
constexpr int nowhere = -2;

/// Where the lines of a dialogue lead, read from a record that may have errors.
class Flow {
public:
    /// Whether it is a list of objects, whose choices are too.
    static bool canRead(const Json* lines);
    /// `lines` must outlive it.
    explicit Flow(const Json& lines);

    const Json& operator[](Row row) const;
    int lineCount() const;
    int choiceCount(int line) const;
    /// Each line, followed by its choices.
    std::vector<Row> rows() const;
    /// What `next` can name.
    std::vector<std::string> targets() const;

    /// Where its own `next` leads, if it has one.
    std::optional<int> jumpOf(Row row) const;
    /// Where the conversation goes on from it.
    int after(Row row) const;
    /// The next line down, or the end.
    int below(int line) const;
    /// Whether the line, or a choice of it, goes on to the one below for want of a jump.
    bool runsOn(int line) const;
    /// Where the conversation would go without this line. One with a condition counts as skipped.
    int inPlaceOf(int line) const;
    /// By line: whether some way leads from it to the end.
    std::vector<bool> linesThatCanEnd() const;

private:
    const Json& lines_;
    std::map<std::string, int> byId_;
};

struct OutlineEntry {
    enum class Kind : std::uint8_t { Line, Conditional, Choice, Back, End, Unreached };

    Kind kind = Kind::Line;
    int depth = 0;
    /// For the end, the row that leads there.
    Row row;
    /// How many lines follow it that only speak.
    int plainAfter = 0;
};

/// The ways through a dialogue, each line once.
std::vector<OutlineEntry> outlineOf(const Flow& flow);

} // namespace playbench::editor::dialogue
