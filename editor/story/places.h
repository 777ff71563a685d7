#pragma once

#include "editor/story/links.h"
#include "runtime/sim/levels/stage.h"

#include <set>

namespace playbench::editor::story {

/// The levels that a mode's exits lead to, cut into places: the parts that walls and closed gates
/// keep apart.
struct Places {
    struct Thing {
        const content::EntityDef* entity = nullptr;
        content::Ref<content::LevelDef> level;
        Location location;
        /// Those that it can be touched from.
        std::vector<int> places = {};
        /// For an exit, where it arrives.
        int leadsTo = -1;
    };

    Places(const content::Content& all, const content::ModeDef& mode);

    /// By place.
    std::vector<content::Ref<content::LevelDef>> levels;
    std::vector<Thing> things;
    int start = 0;
    /// The places of the rooms that the mode's floors can have.
    std::set<int> rooms;
};

} // namespace playbench::editor::story
