#pragma once

#include "runtime/base/limits.h"
#include "runtime/base/ticks.h"
#include "runtime/sim/api/map/floor.h"
#include "runtime/sim/api/map/level_map.h"
#include "runtime/sim/core/state/grid.h"
#include "runtime/sim/core/state/list_pool.h"
#include "runtime/sim/core/state/state.h"

#include <array>
#include <utility>

namespace playbench::sim {

/// One side of a blow or a script: an actor, an actor as it was (among the makers), or both.
struct ActorRef {
    Row row = nobody;
    int snapshot = -1;

    bool exists() const { return row != nobody || snapshot >= 0; }
};

/// Who and what a script is about.
struct ScriptArguments {
    Row self = nobody;
    Row other = nobody;
    double amount = 0;
    /// The level of the record that the script belongs to.
    int level = 1;
    /// For a shop's formulas.
    double base = 0;
    int rerolls = 0;
    /// For a pickup.
    Ref<content::ItemDef> item = {};
    /// What the script belongs to, if that is known.
    Source source = {};
    /// The parties as they were, if the event came of a shot or the like. Their stats are read from
    /// there, and so is the rest once they are gone.
    int selfSnapshot = -1;
    int otherSnapshot = -1;
    /// For a status effect from the opposite side: its maker, for whom the script acts.
    int author = -1;
    /// Whether all is read as it was, as for a shot's damage.
    bool isFrozen = false;
    /// For a level-up: the level that was reached.
    int playerLevel = 0;
    /// For an enemy's death: the player whom it pays.
    Row earner = nobody;
    /// Whether it cannot come again, so that the enemies which it spawns are lasting.
    bool happensOnce = false;
    /// Whether it is the `gain` of a new actor.
    bool isArrival = false;

    ActorRef selfActor() const { return {self, selfSnapshot}; }
    ActorRef otherActor() const { return {other, otherSnapshot}; }
};

/// A script that waits until the running system is done, so that no loop sees its effects midway.
struct PendingScript {
    /// Null when the actions run without a chance or a condition.
    const content::TriggerDef* trigger = nullptr;
    const script::Actions* actions = nullptr;
    ScriptArguments arguments;
    /// How many scripts led to this one.
    int depth = 0;
};

/// What one tick or command has done so far, of the things that have a limit.
struct Work {
    int actions = 0;
    int hits = 0;
    std::int64_t searched = 0;
    bool isLimitReported = false;
};

/// The way that a player walked or dashed in this tick.
struct PlayerPath {
    /// False between ticks, and after a journey.
    bool isKnown = false;
    Vec2 from;
    Vec2 to;
};

/// Working memory. Between steps it holds nothing that matters.
struct Scratch {
    Grid grid;
    std::vector<PendingScript> pending;
    int depth = 0;
    int triggersRun = 0;
    int scriptSpawns = 0;
    Work work;
    std::array<PlayerPath, limits::players> paths;
    /// The actors whose kits have trimmed health.
    std::vector<Handle> trimmed;
    std::vector<int> snapshotPlaces;
    /// Whether a recipe, a synergy or a defender may have come or gone.
    bool holdingsChanged = false;
    std::vector<Row> dead;
    std::vector<Row> found;
    std::vector<Row> splashed;
    ListPool<std::vector<Holding>> spareHoldings{512, 4};
    ListPool<std::vector<RecentHit>> spareHits{128, 128};
    ListPool<std::vector<Handle>> spareTargets{32, 256};
    ListPool<std::vector<Option>> spareOptions{8, 32};
    ListPool<std::vector<ObjectiveProgress>> spareProgress{16, 8};
    ListPool<std::string> spareNames{64, 64};

    std::vector<float> targetX;
    std::vector<float> targetY;
    /// Where the actors were before the enemies moved.
    std::vector<float> formerX;
    std::vector<float> formerY;
    std::vector<Vec2> goals;

    /// For separation.
    struct Bodies {
        std::vector<float> x;
        std::vector<float> y;
        std::vector<float> radius;
    } bodies;
};

/// These follow from the state and the content, and are kept until what they were made for changes.
struct MadeFloor {
    std::uint64_t contentVersion = 0;
    int number = 0;
    std::shared_ptr<const content::LevelDef> level;
    /// Those that have modifiers, triggers or tags.
    std::vector<PlacedRoom> rooms = {};
};

struct MadeWave {
    std::uint64_t contentVersion = 0;
    int number = 0;
    content::WaveDef wave;
};

/// The state, with the content that it is played by. Systems are free functions over this.
struct World : State {
    content::ContentPtr content;
    std::vector<Event> events;
    Scratch scratch;
    LevelMap map;
    MadeFloor floor;
    mutable MadeWave madeWave;

    template <class Def>
    const Def& operator[](Ref<Def> record) const {
        return (*content)[record];
    }

    const content::ModeDef& rules() const { return (*this)[mode]; }
    /// Empty on a floor.
    Ref<content::LevelDef> here() const {
        return level.isOnFloor || level.record ? level.record : *rules().level;
    }
    const content::LevelDef& place() const {
        return level.isOnFloor ? *floor.level : (*this)[here()];
    }
    /// Returns whether the stage had to change.
    bool updateMap();
};

/// The level reaches from (0, 0) to here.
Vec2 levelSize(const World& world);
Vec2 insideLevel(const World& world, Vec2 position, float margin = 0);

/// The position, or the nearest one that is in the level and in no wall.
Vec2 openSpot(const World& world, Vec2 position);

/// A random spot in the level between two distances from `centre`. It can be walked to from there,
/// and is nearer if it has to be.
Vec2 spotInRing(const World& world, RandomStream& random, Vec2 centre, double nearest,
                double farthest);

/// As near to `from + offset` as a straight way from there leads.
Vec2 spotBeside(const World& world, Vec2 from, Vec2 offset);

/// The living actors not of `team` that touch the circle, whatever lies between. Valid until the
/// next search.
std::span<Row> opponentsNear(World& world, Team team, Vec2 centre, float radius);

/// Whether no wall lies between a spot and an actor.
bool reaches(World& world, Vec2 from, Row row);

/// The opponents near that are reached from the centre. None once the tick's work is used up.
std::span<Row> opponentsTouching(World& world, Team team, Vec2 centre, float radius);

/// The living actor not of `team` whose centre is nearest, within `range` and not behind a wall, or
/// nobody.
Row nearestOpponent(const World& world, Team team, Vec2 from, float range, Row except = nobody);

/// The level whose modifiers, triggers and tags a player has: the present one, or on a floor the
/// room that the player is in, if any.
inline Ref<content::LevelDef> surroundingsOf(const World& world, const Player& player) {
    const bool isInRoom =
        world.level.isOnFloor && player.room >= 0 && player.room < std::ssize(world.floor.rooms);
    return isInRoom ? world.floor.rooms[player.room].level : world.here();
}

/// The player's body if it is alive, or nobody.
inline Row livingBody(const World& world, const Player& player) {
    const Row row = rowOf(world, player.body);
    return world.actors.isAlive(row) ? row : nobody;
}

/// The nearest living player's body, or nobody.
Row nearestPlayer(const World& world, Vec2 from);

/// A random living player's position, or the level's centre.
Vec2 somePlayerPosition(const World& world, RandomStream& random);

/// Null unless the actor is a player's body.
inline const Player* playerOf(const World& world, Row row) {
    const int player = row == nobody ? -1 : world.actors.identity[row].player;
    return player < 0 ? nullptr : &world.players[player];
}

inline Player* playerOf(World& world, Row row) {
    return const_cast<Player*>(playerOf(std::as_const(world), row));
}

/// Records an event at an actor and returns it, for further details.
Event& emitEvent(World& world, EventKind kind, Row row = nobody, double amount = 0);

} // namespace playbench::sim
