#pragma once

#include "runtime/sim/api/content_rules.h"
#include "runtime/sim/core/state/world.h"

namespace playbench::sim {

/// What one source does for one actor: its modifiers, triggers and tags, at the level that counts.
struct Power {
    Source source;
    int level = 1;
    int since = 0;
    Handle giver;
    const std::vector<content::ModifierDef>* modifiers = nullptr;
    const std::vector<content::TriggerDef>* triggers = nullptr;
    const std::vector<std::string>* tags = nullptr;
    /// As in a Grant.
    int bonus = -1;
    /// As in a Holding.
    int snapshot = -1;
};

inline Power powerOf(const World& world, Source source, int level, int since, Handle giver = {}) {
    return visitSource(*world.content, source, [&](const auto& def) {
        return Power{source, level, since, giver, &def.modifiers, &def.triggers, &def.tags};
    });
}

inline Power powerOf(const World& world, const Holding& held, int level) {
    Power power = powerOf(world, held.source, level, held.since, held.giver);
    power.snapshot = held.snapshot;
    return power;
}

/// Modifiers that a source grants beside its own: a mode's for each level, an enemy's in a phase.
inline Power bonusOf(const World& world, Source source, int level, int bonus) {
    static const std::vector<content::ModifierDef> noModifiers;
    static const std::vector<content::TriggerDef> noTriggers;
    static const std::vector<std::string> noTags;
    const auto* modifiers = &world.rules().levelUps.modifiers;
    if (source.kind == SourceKind::Enemy) {
        // A live edit may have taken the phase away.
        const auto& phases = world[Ref<content::EnemyDef>{source.slot}].phases;
        modifiers = bonus < std::ssize(phases) ? &phases[bonus].modifiers : &noModifiers;
    }
    return {source, level, 0, {}, modifiers, &noTriggers, &noTags, bonus};
}

/// The levels of a holding that count for its holder: none of a consumable, a defender or a
/// defender's upgrade, and of equipment the copy that is worn.
inline int workingLevel(const World& world, const Holding& held) {
    if (held.source.kind != SourceKind::Item) {
        return held.source.kind == SourceKind::Defender ||
                       beneficiaryOf(*world.content, held.source)
                   ? 0
                   : held.level;
    }
    const content::ItemDef& item = world[Ref<content::ItemDef>{held.source.slot}];
    if (isEquipment(item)) {
        return held.isWorn ? 1 : 0;
    }
    return item.itemType == content::ItemType::Consumable ? 0 : held.level;
}

/// Calls `visit` for what the actor is (mode, character and level; enemy and elite; or defender),
/// then for what it holds. `visit` must not add or remove holdings or kits.
template <class Visit>
void forEachPower(const World& world, Row row, Visit visit) {
    const Identity& identity = world.actors.identity[row];
    const auto innate = [&](SourceKind kind, int slot) {
        if (slot >= 0) {
            visit(powerOf(world, {kind, slot}, 1, identity.since));
        }
    };
    if (identity.player >= 0) {
        innate(SourceKind::Mode, world.mode.slot);
        innate(SourceKind::Character, world.players[identity.player].character.slot);
        innate(SourceKind::Level, surroundingsOf(world, world.players[identity.player]).slot);
        if (!world.rules().levelUps.modifiers.empty()) {
            visit(bonusOf(world, {SourceKind::Mode, world.mode.slot},
                          world.players[identity.player].level - 1, 0));
        }
    }
    if (identity.defender) {
        innate(SourceKind::Defender, identity.defender.slot);
        for (const Holding& held :
             findKit(world, rowOf(world, world.players[identity.owner].body))->holdings) {
            if (beneficiaryOf(*world.content, held.source) == identity.defender) {
                visit(powerOf(world, held.source, held.level, held.since));
            }
        }
    }
    innate(SourceKind::Enemy, identity.enemy.slot);
    innate(SourceKind::Elite, identity.elite.slot);
    for (int phase = 0; phase < identity.phases; ++phase) {
        visit(bonusOf(world, {SourceKind::Enemy, identity.enemy.slot}, 1, phase));
    }
    if (identity.kit >= 0) {
        for (const Holding& held : world.kits[identity.kit].holdings) {
            if (const int level = workingLevel(world, held); level > 0) {
                visit(powerOf(world, held, level));
            }
        }
    }
}

/// 0 if the actor does not hold it.
int levelOf(const World& world, Row row, Source source);

/// The most levels, copies or stacks that one actor can hold.
int maxLevelOf(const World& world, Source source);

/// Whether the actor is below the maximum level, and has a slot if the source is new to it.
bool canGain(const World& world, Row row, Source source);

/// Null if the actor does not hold it.
Holding* findHolding(World& world, Row row, Source source);

/// The inventory slots in use: one for each item of which a copy is not worn.
int slotsInUse(const World& world, Row row);

bool hasFreeSlot(const World& world, Row row);

/// What the weapon has evolved into in this actor's hands, or else the weapon itself.
Source presentFormOf(const World& world, Row row, Ref<content::WeaponDef> weapon);

/// Adds up to `levels`, as far as canGain allows, and raises `gain` for each. An item brings its
/// weapon.
void gain(World& world, Row row, Source source, int levels = 1);

/// The same without raising `gain`.
void gainQuietly(World& world, Row row, Source source, int levels);

/// Takes levels away, and the holding with the last one. An item takes back its weapon.
void lose(World& world, Row row, Source source, int levels);

/// These two change nothing but the one holding, and leave the stats to be refreshed. The first
/// returns how many levels there was room for.
int addLevels(World& world, Row row, Source source, int levels, bool raisesGain = true);
void removeLevels(World& world, Row row, Source source, int levels);

/// As removeLevels, for what may come back: then it goes on where it was, and raises no `gain`.
void suspendLevels(World& world, Row row, Source source, int levels);
bool isSuspended(const World& world, Row row, Source source);
void forgetSuspended(World& world, Row row, Source source);

/// Whether the actor holds every upgrade or skill that this one needs.
bool meetsPrerequisites(const World& world, Row row, Source source);

bool hasTag(const World& world, ActorRef actor, const std::string& tag);

inline bool hasTag(const World& world, Row row, const std::string& tag) {
    return hasTag(world, ActorRef{row}, tag);
}

/// Whether it is an item that can be worn.
bool isGear(const World& world, Source source);

/// The price of all the gear that a player holds.
int gearValue(const World& world, Row body);

} // namespace playbench::sim
