#pragma once

#include "runtime/base/maths.h"
#include "runtime/content/definitions.h"
#include "runtime/sim/api/handle.h"
#include "runtime/sim/api/source.h"

namespace playbench::sim {

enum class EventKind : std::uint8_t {
    Spawn,
    Hit,    ///< `amount` of damage to `actor`, along `direction`.
    Heal,   ///< `amount` of health to `actor`.
    Death,  ///< `amount` is the radius of the body.
    Vanish, ///< As Death.
    Fire,
    Burst, ///< A nova or a blast; `amount` is its radius.
    Dash,
    Pickup,
    LevelUp,
    Choice,
    Purchase, ///< `amount` is the price.
    Evolve,   ///< `weapon` is the result.
    CombatStart,
    WaveEnd,
    Swing,  ///< Along `direction`; `amount` is its reach.
    Arrive, ///< The players are in another level.
    GateOpen,
    QuestStart, ///< Of `quest`.
    QuestComplete,
    ItemGain,     ///< `amount` of `item`.
    ItemDrop,     ///< `amount` of `item` did not fit.
    Zap,          ///< From `position` to `position + direction`.
    Synergy,      ///< `synergy` now holds.
    Unlock,       ///< Of `weapon`.
    LimitReached, ///< Something was left out, to stay within a limit in limits.h.
};

/// Something that happened, for drawing, sound and statistics.
struct Event {
    EventKind kind = EventKind::Spawn;
    Vec2 position = {};
    Vec2 direction = {};
    double amount = 0;
    Handle actor = {};
    /// Empty if the actor is on the players' side.
    content::Ref<content::EnemyDef> enemy = {};
    content::Ref<content::WeaponDef> weapon = {};
    bool critical = false;
    content::Ref<content::QuestDef> quest = {};
    content::Ref<content::ItemDef> item = {};
    content::Ref<content::SynergyDef> synergy = {};
    /// The player whose body the actor is, or -1.
    int player = -1;
    /// What a hit came from, as far as that is known: a weapon or a script's owner, an enemy, a
    /// hazard.
    Source source = {};
    content::Ref<content::EnemyDef> attacker = {};
    content::Ref<content::HazardDef> hazard = {};
    content::Ref<content::EvolutionDef> recipe = {};
    /// Counts from 0 in a simulation, and goes on counting when a snapshot is restored.
    std::uint64_t number = 0;
    int tick = 0;
};

/// A simulation keeps at least this many of its newest events, however old they are.
constexpr std::size_t keptEvents = 128;

} // namespace playbench::sim
