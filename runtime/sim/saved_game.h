#pragma once

#include "runtime/base/maths.h"

#include <map>
#include <string>
#include <vector>

namespace playbench::sim {

/// One player's progress. It names all content by id, so it outlives changes to the content.
struct SavedGame {
    struct Held {
        /// "weapons", "upgrades" or "items".
        std::string type;
        std::string id;
        int count = 1;
        bool isWorn = false;
    };
    struct Quest {
        std::string id;
        bool isComplete = false;
        std::map<std::string, int> progress = {};
    };
    /// An item on the ground.
    struct Dropped {
        std::string level;
        std::string item;
        int count = 1;
        Vec2 position = {};
    };

    std::string mode;
    std::string character;
    std::string level;
    Vec2 position;
    int ticks = 0;
    int playerLevel = 1;
    int owedChoices = 0;
    double xp = 0;
    double health = 1;
    int gold = 0;
    int kills = 0;
    std::vector<Held> held;
    std::vector<Quest> quests;
    std::vector<std::string> flags;
    /// Opened chests and gates, killed guards and the like, as "level/layer/entity".
    std::vector<std::string> spent;
    std::vector<Dropped> dropped;
};

} // namespace playbench::sim
