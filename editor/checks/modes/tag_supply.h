#pragma once

#include "editor/checks/inspection.h"

#include <map>

namespace playbench::editor {

/// What can give one player a tag.
struct TagSupply {
    /// Those that are in play.
    std::vector<RecordKey> carriers;
    /// How many of them one player can have at once: of characters, of levels, of a loadout's
    /// weapons and of each kind of equipment, only one.
    int most = 0;
};

std::map<std::string, TagSupply> tagSupplies(Inspection& record);

} // namespace playbench::editor
