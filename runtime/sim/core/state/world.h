#pragma once

#include "runtime/base/limits.h"
#include "runtime/base/ticks.h"
#include "runtime/sim/api/map/floor.h"
#include "runtime/sim/core/state/event_log.h"
#include "runtime/sim/core/state/scratch.h"
#include "runtime/sim/core/state/state.h"

#include <array>
#include <utility>

namespace playbench::sim {

/// Two caches: the generated floor and the wave that are being played.
struct CachedFloor {
    std::uint64_t contentVersion = 0;
    int number = 0;
    std::shared_ptr<const content::LevelDef> level;
    /// Those that have modifiers, triggers or tags.
    std::vector<PlacedRoom> rooms = {};
};

struct CachedWave {
    std::uint64_t contentVersion = 0;
    int number = 0;
    content::WaveDef wave;
};

/// The state, with the content that it is played by. Systems are free functions over this.
struct World : State {
    content::ContentPtr content;
    EventLog events;
    Scratch scratch;
    LevelMap map;
    CachedFloor floor;
    mutable CachedWave madeWave;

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
};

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

/// Null if the player has no open offer.
const Offer* openOffer(const World& world, int player);

Offer* openOffer(World& world, int player);

/// Fails unless the player is alive, in play and has no open offer.
Status checkCanAct(const World& world, int player);

/// Whether all players have left the camp.
bool hasBegun(const World& world);

/// Null unless play is on one.
const content::FloorDef* presentFloor(const World& world);

bool hasFlag(const World& world, const std::string& name);

QuestStage questStage(const World& world, Ref<content::QuestDef> quest);

} // namespace playbench::sim
