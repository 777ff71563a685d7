#include "runtime/sim/rules/items/synergies.h"

#include "runtime/sim/core/actor_snapshots.h"
#include "runtime/sim/core/stats.h"

#include <algorithm>

namespace playbench::sim {

namespace {

/// The tags that equipment in the bag, and its weapon, would add if it were worn.
int unwornTagCount(const World& world, Row body, const std::string& tag) {
    std::ptrdiff_t count = 0;
    for (const Holding& held : findKit(world, body)->holdings) {
        if (held.source.kind != SourceKind::Item || held.isWorn) {
            continue;
        }
        if (const content::ItemDef& item = world[Ref<content::ItemDef>{held.source.slot}];
            isEquipment(item)) {
            count += std::ranges::count(item.tags, tag);
            count += item.weapon ? std::ranges::count(world[*item.weapon].tags, tag) : 0;
        }
    }
    return static_cast<int>(count);
}

/// Whether the player has all the parts, though some may be in the bag or be a room.
bool hasPartsOf(const World& world, Row body, const content::SynergyDef& synergy) {
    return std::ranges::all_of(synergy.needs, [&](const content::NeedDef& need) {
        const auto hasTag = [&](const PlacedRoom& room) {
            return std::ranges::count(world[room.level].tags, need.tag) != 0;
        };
        const bool isOfRoom =
            world.level.isOnFloor && std::ranges::any_of(world.floor.rooms, hasTag);
        return tagCount(world, body, need.tag) + unwornTagCount(world, body, need.tag) +
                   int{isOfRoom} >=
               need.count;
    });
}

void updateSynergy(World& world, Row body, Ref<content::SynergyDef> synergy) {
    const Source source{SourceKind::Synergy, synergy.slot};
    const auto isMet = [&](const content::NeedDef& need) {
        return tagCount(world, body, need.tag) >= need.count;
    };
    const bool holds = world.rules().synergies && world.content->exists(synergy) &&
                       !world[synergy].needs.empty() &&
                       std::ranges::all_of(world[synergy].needs, isMet);
    const bool held = levelOf(world, body, source) > 0;
    if (holds && !held) {
        gain(world, body, source);
        emitEvent(world, EventKind::Synergy, body).synergy = synergy;
    } else if (!holds && held) {
        suspendLevels(world, body, source, 1);
        refreshStats(world, body, HealthChange::KeepAmount);
    }
    if (!holds && isSuspended(world, body, source) && !hasPartsOf(world, body, world[synergy])) {
        forgetSuspended(world, body, source);
    }
}

} // namespace

int tagCount(const World& world, Row body, const std::string& tag) {
    int count = 0;
    forEachPower(world, body, [&](const Power& power) {
        if (power.source.kind != SourceKind::Status && power.source.kind != SourceKind::Synergy) {
            count += static_cast<int>(std::ranges::count(*power.tags, tag));
        }
    });
    return count;
}

void updateSynergies(World& world) {
    for (const Player& player : world.players) {
        const Row body = livingBody(world, player);
        if (body == nobody) {
            continue;
        }
        const bool startsFull =
            world.tick == 0 && world.actors.health[body] == world.actors.maxHealth[body];
        for (int slot = 0; slot < world.content->slotCount<content::SynergyDef>(); ++slot) {
            updateSynergy(world, body, {slot});
        }
        if (startsFull) {
            fillHealth(world, body);
        }
    }
}

} // namespace playbench::sim
