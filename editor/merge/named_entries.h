#pragma once

#include "editor/project/project.h"

namespace playbench::editor {

using Steps = std::vector<std::string>;

/// One place that names something inside a list.
struct EntryUse {
    enum class Kind : std::uint8_t { Script, Translation, Factor };

    Kind kind = Kind::Script;
    /// Of the script, the translation or the factor.
    std::string pointer;
    RecordKey target;
    /// The way into the target.
    Steps steps;
    /// The same in each version of the record that has this use.
    std::string identity;
    /// In a script, where the objective starts.
    std::size_t offset = 0;
};

/// The record may be null.
std::vector<EntryUse> entryUsesIn(const Project& project, const Record* record);

} // namespace playbench::editor
