#include "runtime/bots/explorer.h"

#include "runtime/base/hash.h"
#include "runtime/sim/api/content_rules.h"

namespace playbench::bots {

namespace {

using sim::PlacedEntity;
using sim::Row;

/// Changes whenever somebody may have something new to say.
std::uint64_t storyOf(const Seat& seat) {
    std::string text = std::to_string(seat.frame.level.arrivedAt);
    for (const std::string& flag : seat.frame.flags) {
        text += " " + flag;
    }
    for (const sim::QuestView& quest : seat.frame.quests) {
        text += quest.isComplete ? " +" : " -";
    }
    for (const sim::HoldingView& held : seat.player.holdings) {
        if (held.source.kind == sim::SourceKind::Item &&
            seat.frame[content::Ref<content::ItemDef>{held.source.slot}].itemType ==
                content::ItemType::KeyItem) {
            text += " " + std::to_string(held.source.slot);
        }
    }
    return hashBytes(text);
}

bool advancesQuest(const Seat& seat, const script::Action& action) {
    const auto state = std::ranges::find(seat.frame.quests, action.target.slot,
                                         [](const sim::QuestView& one) { return one.quest.slot; });
    if (action.verb != script::Verb::Progress || state == seat.frame.quests.end() ||
        state->isComplete) {
        return false;
    }
    const content::QuestDef& quest = seat.frame[state->quest];
    for (std::size_t index = 0; index < quest.objectives.size(); ++index) {
        if (sim::objectiveName(quest, index) == action.target.part) {
            return sim::progressOf(seat.simulation, state->quest, index) <
                   quest.objectives[index].target;
        }
    }
    return false;
}

/// Whether staying for the waves can advance a quest, or open the way down.
bool wavesCount(const Seat& seat) {
    if (seat.frame.level.isOnFloor) {
        return seat.frame.rules().floors[seat.frame.level.floor - 1].wavesToOutlive > 0 &&
               seat.frame.wave.isOn;
    }
    return seat.frame.wave.phase != sim::WavePhase::Waiting &&
           std::ranges::any_of(
               seat.frame.level.def->triggers, [&](const content::TriggerDef& trigger) {
                   return std::ranges::any_of(trigger.action, [&](const script::Action& action) {
                       return advancesQuest(seat, action);
                   });
               });
}

/// Going for what lies there would end in another level.
bool liesOnAnExit(const Seat& seat, Vec2 spot) {
    constexpr float margin = 32;
    return std::ranges::any_of(seat.map().touchables, [&](const PlacedEntity& placed) {
        return placed.as<content::ExitDef>() != nullptr && placed.area.touches(spot, margin);
    });
}

/// Where to stand for an entity, on the side of any wall that the body is on.
std::optional<Vec2> spotFor(const Seat& seat, const PlacedEntity& placed) {
    const sim::Walls& walls = seat.map().walls;
    const int region = walls.regionAt(seat.position());
    const Vec2 centre = placed.area.centre();
    if (walls.regionAt(centre) == region) {
        return centre;
    }
    if (placed.as<content::GateDef>() == nullptr) {
        return std::nullopt;
    }
    const Vec2 beside = walls.nearestOpen(centre, region);
    const Vec2 cell = sim::cellSizeOf(*seat.frame.level.def);
    return placed.area.touches(beside, cell.x + cell.y) ? std::optional(beside) : std::nullopt;
}

} // namespace

Explorer::Step Explorer::step(const Seat& seat) {
    const auto isOfStory = [](const PlacedEntity& placed) {
        return placed.as<content::NpcRoleDef>() != nullptr ||
               placed.as<content::ExitDef>() != nullptr;
    };
    if (seat.frame.quests.empty() && std::ranges::none_of(seat.map().entities, isOfStory)) {
        return {};
    }
    if (std::exchange(mapRevision_, seat.map().revision) != seat.map().revision) {
        flow_.clear();
        exit_ = 0;
    }
    const std::uint64_t story = storyOf(seat);
    const Vec2 here = seat.position();
    std::optional<Goal> goal = nearestTask(seat, story);
    goal = goal || wavesCount(seat) ? goal : nextExit(seat);
    if (!goal) {
        return {};
    }
    lastGoal_ = goal->spot;
    if (goal->placed != nullptr && goal->placed == sim::npcInReach(seat.simulation, seat.body)) {
        speaker_ = goal->placed->key;
        doneAt_[speaker_] = story;
        return {.talks = true};
    }
    if (goal->placed != nullptr && goal->placed->as<content::TriggerAreaDef>() != nullptr &&
        goal->placed->area.touches(here, 4)) {
        doneAt_[goal->placed->key] = story;
    }
    if (seat.map().walls.isEmpty()) {
        return {goal->spot};
    }
    flow_.aim(seat.map().walls, {&goal->spot, 1});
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

bool Explorer::isTask(const Seat& seat, const PlacedEntity& placed, std::uint64_t story) const {
    const auto done = doneAt_.find(placed.key);
    if (sim::isSpent(seat.simulation, placed) || (done != doneAt_.end() && done->second == story)) {
        return false;
    }
    const sim::RunContext context = seat.context();
    if (const auto* role = placed.as<content::NpcRoleDef>()) {
        return sim::isInteractive(seat.frame[role->npc]);
    }
    if (const auto* gate = placed.as<content::GateDef>()) {
        return gate->condition(context);
    }
    const auto* area = placed.as<content::TriggerAreaDef>();
    return area != nullptr ? area->condition(context) : placed.as<content::ChestDef>() != nullptr;
}

std::optional<Explorer::Goal> Explorer::nearestTask(const Seat& seat, std::uint64_t story) const {
    const Vec2 here = seat.position();
    const sim::Walls& walls = seat.map().walls;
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
    for (const PlacedEntity& placed : seat.map().entities) {
        if (const auto spot = isTask(seat, placed, story) ? spotFor(seat, placed) : std::nullopt) {
            consider(*spot, &placed);
        }
    }
    for (const sim::PickupView& pickup : seat.frame.pickups) {
        if (pickup.item && !liesOnAnExit(seat, pickup.position) &&
            sim::canGain(seat.simulation, seat.body, {sim::SourceKind::Item, pickup.item.slot})) {
            consider(pickup.position);
        }
    }
    constexpr float guardedRadius = 300;
    const bool hunts = wavesCount(seat);
    const Row wall = sim::weakestWall(seat.simulation);
    for (Row row = 0; row < seat.frame.bodies.count; ++row) {
        const Vec2 spot = seat.frame.bodies.position(row);
        // With a wall to defend, only what comes near it is worth the walk.
        const bool isAfar =
            wall != sim::nobody && hunts &&
            length(sim::nearestPointOf(seat.simulation, wall, spot) - spot) > guardedRadius;
        if (seat.frame.bodies.enemy[row] && !isAfar &&
            (hunts || sim::staysUntilKilled(seat.simulation, row))) {
            consider(spot);
        }
    }
    if (!nearest && hunts && wall != sim::nobody) {
        consider(seat.frame.bodies.position(wall));
    }
    return nearest;
}

std::optional<Explorer::Goal> Explorer::nextExit(const Seat& seat) {
    const PlacedEntity* best = nullptr;
    const auto rank = [&](const PlacedEntity& placed) {
        return placed.key == exit_ ? -1 : takenAt_[placed.key];
    };
    for (const PlacedEntity& placed : seat.map().touchables) {
        const auto* exit = placed.as<content::ExitDef>();
        if (exit != nullptr && (exit->level || sim::isWayDownOpen(seat.simulation)) &&
            exit->condition(seat.context()) && spotFor(seat, placed) &&
            (best == nullptr || rank(placed) < rank(*best))) {
            best = &placed;
        }
    }
    if (best == nullptr) {
        return std::nullopt;
    }
    exit_ = best->key;
    takenAt_[exit_] = seat.frame.tick;
    return Goal{best->area.centre()};
}

} // namespace playbench::bots
