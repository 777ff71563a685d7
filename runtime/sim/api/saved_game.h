#pragma once

#include "runtime/base/maths.h"
#include "runtime/content/content.h"

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace playbench::sim {

struct SavedState;

/// A run to go on from. It names all content by id, so it outlives changes to the content.
/// The fields about a player are the first player's.
struct SavedGame {
    struct Held {
        /// "weapons", "upgrades", "items" or "defenders".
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
    /// Something on the ground.
    struct Dropped {
        /// Empty on a floor.
        std::string level;
        /// "gold", "health", "chest", "xp" or "item".
        std::string kind;
        std::string item;
        double amount = 1;
        Vec2 position = {};
    };

    /// How to recognise an entity of a level after the game has been updated.
    struct Landmark {
        /// "level/layer/entity"
        std::string entity;
        bool hasId = false;
        /// The place of its kind among the roles of the schema.
        int role = 0;
        Vec2 position = {};
        int entitiesInLevel = 0;
    };

    /// The run of the profiles that it belongs to; 0 in a mode without profiles.
    int run = 0;
    std::uint64_t seed = 0;
    std::string mode;
    std::string character;
    /// Empty on a floor.
    std::string level;
    int floor = 0;
    int wave = 1;
    Vec2 position;
    int ticks = 0;
    int playerLevel = 1;
    int owedChoices = 0;
    int owedPicks = 0;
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
    /// Of the walls to defend, in the level's order.
    std::vector<double> wallHealth;
    std::vector<Landmark> landmarks;
    /// The whole run, which takes the place of the owed choices, `held`, `quests`, `spent`,
    /// `dropped` and `wallHealth`. Without it the wave starts again, for one player.
    std::shared_ptr<const SavedState> state;
};

/// What the saved game names and the content lacks, as "items/old_key". Loading leaves it out.
std::vector<std::string> missingFrom(const content::Content& all, const SavedGame& saved);

} // namespace playbench::sim
