#pragma once

#include "runtime/sim/core/world_context.h"

namespace playbench::sim {

struct DamageInfo;

void fireWeapons(World& world);
/// Only one side's; with Nobody, everyone's.
void fireWeaponsOf(World& world, Team team);
void moveProjectiles(World& world);
void sweepSwings(World& world);

/// The direction of the actor's latest swing, while the blade is out.
std::optional<Vec2> heldDirection(const World& world, Row row);

/// Whether the actor has a weapon that waits for Attack.
bool attacksByHand(const World& world, Row row);

/// One weapon in one actor's hands.
struct Wielded {
    /// Whose side, stats and credit it has. Nobody if only its snapshot is left.
    Row owner = nobody;
    int snapshot = -1;
    /// The actor that the attack starts from.
    Row origin = nobody;
    Ref<content::WeaponDef> weapon;
    int level = 1;
    /// Otherwise it is fired once, by a script or a move.
    bool isCarried = false;
    /// What the weapon's formulas see.
    WorldContext context;

    Wielded(const World& world, Row holder, const Holding& held);
    Wielded(const World& world, ActorRef user, Row from, Ref<content::WeaponDef> fired,
            int atLevel);

    ActorRef actor() const { return {owner, snapshot}; }
};

/// The weapon's hit, with knockback away from where it starts.
DamageInfo hitOf(const World& world, const Wielded& wielded);

/// As nearestOpponent, within the tick's limit of work.
Row findTarget(World& world, Team team, Vec2 from, double range, Row except);

/// The nearest opponent that is not the origin itself.
Row findTarget(World& world, const Wielded& wielded, double range);

/// The weapon's damage; in an enemy's hands, with the mode's factor for its wave.
double weaponDamage(const World& world, const Wielded& wielded);

/// Where a player aims, or else faces.
inline Vec2 aimOf(const Player& player) {
    return normalised(player.input.aim.direction(), player.facing);
}

/// The weapon's cooldown, divided by the holder's attack speed.
int cooldownTicks(const World& world, const Wielded& wielded);

/// A weapon's own count of shots or bodies, plus the holder's extra projectiles.
int countWithExtras(const World& world, const Wielded& wielded, const content::Formula& count);

/// Called every tick until it returns true, which starts the cooldown.
/// A new kind is a branch in weapons.schema.json, a line here and a file beside this one.
bool attack(World& world, const Wielded& wielded, const content::ProjectileDef& def);
bool attack(World& world, const Wielded& wielded, const content::OrbitalDef& def);
bool attack(World& world, const Wielded& wielded, const content::NovaDef& def);
bool attack(World& world, const Wielded& wielded, const content::SwingDef& def);
bool attack(World& world, const Wielded& wielded, const content::StrikeDef& def);

/// Tries the attack of the weapon's kind, and returns whether it went off.
bool fire(World& world, const Wielded& wielded);

/// Where an orbital weapon's bodies are at this tick, for hitting and for the frame.
Orbit orbitOf(const World& world, const Wielded& wielded, const content::OrbitalDef& def);

} // namespace playbench::sim
