#pragma once

#include "runtime/sim/core/state/world.h"

/// The one path by which anyone is hurt, healed or killed.
namespace playbench::sim {

enum class Cause : std::uint8_t {
    Weapon,  ///< Can be critical, and raises `hit`.
    Contact, ///< Raises `hit`.
    Hazard,
    Script, ///< Not passed through the mode's `damage_dealt`: the script states the amount.
};

struct DamageInfo {
    Cause cause = Cause::Weapon;
    Row attacker = nobody;
    double amount = 0;
    /// Knockback points away from here.
    Vec2 origin = {};
    Ref<content::WeaponDef> weapon = {};
    /// The owner of the script, or the hazard.
    Source source = {};
    Ref<content::HazardDef> hazard = {};
    /// The attacker's snapshot, for a hit that lands later than it was made; otherwise -1.
    int snapshot = -1;
    /// The weapon's; with 0, the level that the attacker has it at.
    int level = 0;

    ActorRef actor() const { return {attacker, snapshot}; }
};

bool canBeHurt(const World& world, Row row);
void makeInvulnerable(World& world, Row row, int ticks);

/// The health that the hit would take, by the mode's formulas and without `deal` triggers.
double damageOf(const World& world, Row victim, const DamageInfo& hit, bool critical);

/// Returns whether the hit landed. It does not on the dead or the invulnerable.
bool strike(World& world, Row victim, const DamageInfo& hit);

/// Enters the phases that the enemy's health has fallen to.
void enterPhases(World& world, Row row, Row attacker);

/// Knocks an actor back at `speed` pixels a second, less its resistance. A structure stays put.
void push(World& world, Row row, Vec2 direction, double speed);

void heal(World& world, Row row, double amount);

/// Takes an enemy out without a death or a reward.
void vanish(World& world, Row row);

/// The same for a defender or a wall.
void dismiss(World& world, Row structure);

/// Frees the rows of dead enemies and defenders, which changes other rows. Only while no script is
/// queued.
void removeDeadEnemies(World& world);

} // namespace playbench::sim
