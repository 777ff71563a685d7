#pragma once

#include "editor/project/record.h"

namespace playbench::editor::story {

/// One thing that a player does on the way to a finding.
struct Beat {
    /// "talk to Maren, answer “Yes”"
    std::string deed;
    /// The first line that it shows, or else where it changes something.
    Location place;
    /// The quests (1 active, 2 complete), items and "flags" that it leaves changed.
    std::vector<std::pair<RecordKey, int>> changes = {};
};

struct Finding {
    std::string code;
    Severity severity = Severity::Warning;
    Location place;
    std::string message;
    std::vector<Beat> path = {};
    /// Whether mending the other findings would mend this one too.
    bool isConsequence = false;
};

constexpr auto notProvenCode = "not-proven";

} // namespace playbench::editor::story
