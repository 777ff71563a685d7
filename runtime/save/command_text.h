#pragma once

#include "runtime/replay/recording.h"

#include <string>
#include <string_view>

namespace playbench::save {

/// A command as one line, for recordings and scenarios. It starts with the tick, and players count
/// from 0:
///
///     120 input 0 127 0 0 -127 dash attack    the two sticks, from -127 to 127
///     300 choose 0 2
///     310 interact 0
///     320 inventory 0
///     400 cheat 0 act 0 give_gold:50          the kind, its number and its text
///     500 edit {"enemies": {"walker": {...}}}
std::string lineOf(const replay::Entry& entry);
Result<replay::Entry> entryOf(std::string_view line);

/// By type and id; null is a record that an edit deletes.
std::string textOfRecords(const std::vector<content::ResolvedRecord>& records);
Result<std::vector<content::ResolvedRecord>> recordsOf(std::string_view text);

/// Reads the words of a line in turn.
class WordReader {
public:
    explicit WordReader(std::string_view line) : rest_(line) {}

    /// Empty at the end.
    std::string_view next();
    /// A number that is missing or out of range marks the line as faulty.
    int number(int lowest, int highest);
    std::string_view rest() { return std::exchange(rest_, {}); }
    void fail() { isFaulty_ = true; }
    /// Whether the whole line was read without a fault.
    bool isComplete() const { return !isFaulty_ && rest_.empty(); }

private:
    std::string_view rest_;
    bool isFaulty_ = false;
};

} // namespace playbench::save
