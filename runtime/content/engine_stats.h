#pragma once

#include "runtime/content/definitions.h"

#include <array>
#include <string_view>

namespace playbench::content {

/// The stats that the engine itself reads. Every other stat is read only by formulas.
enum class EngineStat : std::uint8_t {
    MaxHealth,
    MoveSpeed,
    Scale,
    ContactDamage,
    XpValue,
    KnockbackResistance,
    AttackSpeed,
    ExtraProjectiles,
    CritChance,
    CritMultiplier,
    PickupRange,
    Regeneration,
    XpGain,
};

struct EngineStatDeclaration {
    std::string_view name;
    /// Used when the project has no record for the stat.
    double base = 0;
    std::string_view help;
};

/// In the order of EngineStat. These ids hold the first stat slots of all content.
constexpr std::array<EngineStatDeclaration, 13> engineStats = {{
    {"max_health", 100, "The most health that one can have."},
    {"move_speed", 200, "Pixels a second."},
    {"scale", 1, "Multiplies the radius."},
    {"contact_damage", 0, "What an enemy deals by touching a player."},
    {"xp_value", 0, "The XP that killing this enemy gives."},
    {"knockback_resistance", 0, "The share of knockback that is ignored."},
    {"attack_speed", 1, "Divides weapon cooldowns."},
    {"extra_projectiles", 0, "Added to the shots or orbitals of each weapon."},
    {"crit_chance", 0, "How likely a weapon's hit is to be critical."},
    {"crit_multiplier", 2, "Multiplies the damage of a critical hit."},
    {"pickup_range", 140, "Pickups within this are drawn to a player."},
    {"regeneration", 0, "Health a second."},
    {"xp_gain", 1, "Multiplies the XP that a player gains."},
}};

constexpr Ref<StatDef> refOf(EngineStat stat) {
    return {static_cast<int>(stat)};
}

} // namespace playbench::content
