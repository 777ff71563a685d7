#include "runtime/bots/explorer.h"

#include "runtime/base/hash.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/core/world_context.h"
#include "runtime/sim/rules/levels/entities.h"
#include "runtime/sim/rules/levels/floors.h"
#include "runtime/sim/rules/levels/structures.h"
#include "runtime/sim/rules/story/conversation.h"
#include "runtime/sim/rules/story/quests.h"
#include "runtime/sim/rules/waves/waves.h"
#include "runtime/sim/space/targets.h"

namespace playbench::bots {

namespace {

using sim::PlacedEntity;
using sim::Row;
using sim::World;

/// Changes whenever somebody may have something new to say.
std::uint64_t storyOf(const World& world, Row body) {
    std::string text = std::to_string(world.level.arrivedAt);
    for (const std::string& flag : world.flags) {
        text += " " + flag;
    }
    for (const sim::QuestState& state : world.quests) {
        text += state.complete ? " +" : " -";
    }
    for (const sim::Holding& held : sim::findKit(world, body)->holdings) {
        if (held.source.kind == sim::SourceKind::Item &&
            world[content::Ref<content::ItemDef>{held.source.slot}].itemType ==
                content::ItemType::KeyItem) {
            text += " " + std::to_string(held.source.slot);
        }
    }
    return hashBytes(text);
}

bool advancesQuest(const World& world, const script::Action& action) {
    const auto state = std::ranges::find(world.quests, action.target.slot,
                                         [](const sim::QuestState& one) { return one.quest.slot; });
    if (action.verb != script::Verb::Progress || state == world.quests.end() || state->complete) {
        return false;
    }
    const content::QuestDef& quest = world[state->quest];
    for (std::size_t index = 0; index < quest.objectives.size(); ++index) {
        if (sim::objectiveName(quest, index) == action.target.part) {
            return sim::progressOf(world, *state, index) < quest.objectives[index].target;
        }
    }
    return false;
}

/// Whether staying for the waves can advance a quest, or open the way down.
bool wavesCount(const World& world) {
    if (const content::FloorDef* floor = sim::presentFloor(world)) {
        return floor->wavesToOutlive > 0 && sim::hasWaves(world);
    }
    return world.wave.phase != sim::WavePhase::Waiting &&
           std::ranges::any_of(world.place().triggers, [&](const content::TriggerDef& trigger) {
               return std::ranges::any_of(trigger.action, [&](const script::Action& action) {
                   return advancesQuest(world, action);
               });
           });
}

/// Going for what lies there would end in another level.
bool liesOnAnExit(const World& world, Vec2 spot) {
    constexpr float margin = 32;
    return std::ranges::any_of(world.map.touchables, [&](const PlacedEntity& placed) {
        return placed.as<content::ExitDef>() != nullptr && placed.area.touches(spot, margin);
    });
}

/// Where to stand for an entity, on the side of any wall that the body is on.
std::optional<Vec2> spotFor(const World& world, Row body, const PlacedEntity& placed) {
    const sim::Walls& walls = world.map.walls;
    const int region = walls.regionAt(world.actors.position(body));
    const Vec2 centre = placed.area.centre();
    if (walls.regionAt(centre) == region) {
        return centre;
    }
    if (placed.as<content::GateDef>() == nullptr) {
        return std::nullopt;
    }
    const Vec2 beside = walls.nearestOpen(centre, region);
    const Vec2 cell = sim::cellSizeOf(world.place());
    return placed.area.touches(beside, cell.x + cell.y) ? std::optional(beside) : std::nullopt;
}

} // namespace

Explorer::Step Explorer::step(const World& world, Row body) {
    const auto isOfStory = [](const PlacedEntity& placed) {
        return placed.as<content::NpcRoleDef>() != nullptr ||
               placed.as<content::ExitDef>() != nullptr;
    };
    if (world.quests.empty() && std::ranges::none_of(world.map.entities, isOfStory)) {
        return {};
    }
    if (std::exchange(mapRevision_, world.map.revision) != world.map.revision) {
        flow_.clear();
        exit_ = 0;
    }
    const std::uint64_t story = storyOf(world, body);
    const Vec2 here = world.actors.position(body);
    std::optional<Goal> goal = nearestTask(world, body, story);
    goal = goal || wavesCount(world) ? goal : nextExit(world, body);
    if (!goal) {
        return {};
    }
    lastGoal_ = goal->spot;
    if (goal->placed != nullptr && goal->placed == sim::npcInReach(world, body)) {
        speaker_ = goal->placed->key;
        doneAt_[speaker_] = story;
        return {.talks = true};
    }
    if (goal->placed != nullptr && goal->placed->as<content::TriggerAreaDef>() != nullptr &&
        goal->placed->area.touches(here, 4)) {
        doneAt_[goal->placed->key] = story;
    }
    if (world.map.walls.isEmpty()) {
        return {goal->spot};
    }
    flow_.aim(world.map.walls, {&goal->spot, 1});
    return {flow_.waypointFrom(here)};
}

int Explorer::answer(const sim::Offer& offer) {
    const auto triesOf = [&](const sim::Option& option) -> int& {
        return tries_[{offer.dialogue.slot, offer.line, option.choice}];
    };
    const auto least = std::ranges::min_element(offer.options, {}, triesOf);
    ++triesOf(*least);
    if (std::ranges::any_of(offer.options,
                            [&](const sim::Option& option) { return triesOf(option) == 0; })) {
        doneAt_.erase(speaker_);
    }
    return static_cast<int>(least - offer.options.begin());
}

bool Explorer::isTask(const World& world, Row body, const PlacedEntity& placed,
                      std::uint64_t story) const {
    const auto done = doneAt_.find(placed.key);
    if (sim::isSpent(world, placed) || (done != doneAt_.end() && done->second == story)) {
        return false;
    }
    const sim::WorldContext context(world, {body});
    if (const auto* role = placed.as<content::NpcRoleDef>()) {
        return sim::isInteractive(world[role->npc]);
    }
    if (const auto* gate = placed.as<content::GateDef>()) {
        return gate->condition(context);
    }
    const auto* area = placed.as<content::TriggerAreaDef>();
    return area != nullptr ? area->condition(context) : placed.as<content::ChestDef>() != nullptr;
}

std::optional<Explorer::Goal> Explorer::nearestTask(const World& world, Row body,
                                                    std::uint64_t story) const {
    const Vec2 here = world.actors.position(body);
    const sim::Walls& walls = world.map.walls;
    std::optional<Goal> nearest;
    // The way round a wall can lead nearer to another goal, and that one's way back again.
    const auto distanceTo = [&](Vec2 spot) {
        return length(spot - here) * (length(spot - lastGoal_) < 48 ? 0.5F : 1.0F);
    };
    const auto consider = [&](Vec2 spot, const PlacedEntity* placed = nullptr) {
        if (walls.regionAt(spot) == walls.regionAt(here) &&
            (!nearest || distanceTo(spot) < distanceTo(nearest->spot))) {
            nearest = {spot, placed};
        }
    };
    for (const PlacedEntity& placed : world.map.entities) {
        if (const auto spot =
                isTask(world, body, placed, story) ? spotFor(world, body, placed) : std::nullopt) {
            consider(*spot, &placed);
        }
    }
    for (const sim::Pickup& pickup : world.pickups) {
        if (pickup.item && !liesOnAnExit(world, pickup.position) &&
            sim::canGain(world, body, {sim::SourceKind::Item, pickup.item.slot})) {
            consider(pickup.position);
        }
    }
    constexpr float guardedRadius = 300;
    const bool hunts = wavesCount(world);
    const Row wall = sim::weakestWall(world);
    for (Row row = 0; row < world.actors.size(); ++row) {
        const sim::Identity& who = world.actors.identity[row];
        // With a wall to defend, only what comes near it is worth the walk.
        const bool isAfar =
            wall != sim::nobody && hunts && length(sim::wayTo(world, row, wall)) > guardedRadius;
        if (who.enemy && !isAfar && (hunts || who.staysUntilKilled())) {
            consider(world.actors.position(row));
        }
    }
    if (!nearest && hunts && wall != sim::nobody) {
        consider(world.actors.position(wall));
    }
    return nearest;
}

std::optional<Explorer::Goal> Explorer::nextExit(const World& world, Row body) {
    const PlacedEntity* best = nullptr;
    const auto rank = [&](const PlacedEntity& placed) {
        return placed.key == exit_ ? -1 : takenAt_[placed.key];
    };
    for (const PlacedEntity& placed : world.map.touchables) {
        const auto* exit = placed.as<content::ExitDef>();
        if (exit != nullptr && (exit->level || sim::isWayDownOpen(world)) &&
            exit->condition(sim::WorldContext(world, {body})) && spotFor(world, body, placed) &&
            (best == nullptr || rank(placed) < rank(*best))) {
            best = &placed;
        }
    }
    if (best == nullptr) {
        return std::nullopt;
    }
    exit_ = best->key;
    takenAt_[exit_] = world.tick;
    return Goal{best->area.centre()};
}

} // namespace playbench::bots
