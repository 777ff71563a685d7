#pragma once

#include "runtime/base/random.h"
#include "runtime/sim/api/director.h"
#include "runtime/sim/core/state/actors.h"
#include "runtime/sim/core/state/player.h"
#include "runtime/sim/core/state/progress.h"
#include "runtime/sim/core/state/random_streams.h"

#include <string>
#include <vector>

/// Everything that a run is, as plain data. Times are ticks and distances are pixels.
namespace playbench::sim {

struct State {
    std::uint64_t seed = 0;
    Ref<content::ModeDef> mode;
    /// Ticks played. It stands still while an offer is open.
    int tick = 0;
    Outcome outcome = Outcome::Playing;
    bool playersAreInvulnerable = false;
    /// A trial has no camp and no choice of loadout, and changes no profile.
    bool isTrial = false;
    RandomStreams random;
    LevelState level;
    WaveState wave;
    DirectorState director;
    std::vector<Player> players;
    std::vector<Offer> offers;
    /// The last serial number that an offer was given.
    std::uint32_t lastOffer = 0;
    int livingEnemies = 0;
    Columns actors;
    Handles handles;
    std::vector<Kit> kits;
    /// Defenders and walls to defend.
    std::vector<Handle> structures;
    std::vector<Projectile> projectiles;
    std::vector<Swing> swings;
    std::vector<Hazard> hazards;
    std::vector<Pickup> pickups;
    /// Sorted.
    std::vector<std::string> flags;
    std::vector<QuestState> quests;
    ActorSnapshots snapshots;
    PLAYBENCH_STATE(seed, mode, tick, outcome, playersAreInvulnerable, isTrial, random, level, wave,
                    director, players, offers, lastOffer, livingEnemies, actors, handles, kits,
                    structures, projectiles, swings, hazards, pickups, flags, quests, snapshots)
};

/// `nobody` once the actor has been removed.
inline Row rowOf(const State& state, Handle handle) {
    if (handle.index < 0) {
        return nobody;
    }
    const HandleSlot& slot = state.handles.slots[handle.index];
    return slot.generation == handle.generation ? slot.row : nobody;
}

/// An empty handle for `nobody`.
inline Handle handleOf(const State& state, Row row) {
    return row == nobody ? Handle{} : state.actors.identity[row].handle;
}

/// Null if the actor has none.
inline const Kit* findKit(const State& state, Row row) {
    const int kit = state.actors.identity[row].kit;
    return kit < 0 ? nullptr : &state.kits[kit];
}

} // namespace playbench::sim
