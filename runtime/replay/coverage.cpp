#include "runtime/replay/coverage.h"

#include "runtime/sim/core/holdings.h"

namespace playbench::replay {

namespace {

std::string lineName(const content::DialogueDef& dialogue, int line) {
    return dialogue.lines[line].id.value_or(std::to_string(line));
}

template <class Def>
void addAll(const content::Content& all, std::vector<Coverage::Thing>& things) {
    for (const auto record : all.all<Def>()) {
        things.push_back({std::string(content::typeName(Def::typeIndex)), all.idOf(record)});
    }
}

} // namespace

void Coverage::observe(const sim::World& world) {
    const content::Content& all = *world.content;
    for (const sim::Event& event : world.events) {
        if (event.kind == sim::EventKind::Spawn) {
            met_.insert({"enemies", all.idOf(event.enemy)});
        }
        if (event.item) {
            met_.insert({"items", all.idOf(event.item)});
        }
        if (event.recipe) {
            met_.insert({"evolutions", all.idOf(event.recipe)});
        }
    }
    for (const sim::Offer& offer : world.offers) {
        if (offer.dialogue) {
            met_.insert({"dialogues", all.idOf(offer.dialogue),
                         lineName(world[offer.dialogue], offer.line)});
        }
    }
    if (world.offers.empty() && world.tick % ticksPerSecond != 0 &&
        world.outcome == sim::Outcome::Playing) {
        return;
    }
    for (const sim::QuestState& state : world.quests) {
        met_.insert({"quests", all.idOf(state.quest)});
    }
    for (const sim::Kit& kit : world.kits) {
        for (const sim::Holding& held : kit.holdings) {
            if (held.source.kind == sim::SourceKind::Item) {
                met_.insert({"items", all.idOf(content::Ref<content::ItemDef>{held.source.slot})});
            }
        }
    }
}

std::vector<Coverage::Thing> thingsIn(const content::Content& all) {
    std::vector<Coverage::Thing> things;
    addAll<content::EnemyDef>(all, things);
    addAll<content::ItemDef>(all, things);
    addAll<content::EvolutionDef>(all, things);
    addAll<content::QuestDef>(all, things);
    for (const auto dialogue : all.all<content::DialogueDef>()) {
        for (int line = 0; line < std::ssize(all[dialogue].lines); ++line) {
            things.push_back({"dialogues", all.idOf(dialogue), lineName(all[dialogue], line)});
        }
    }
    return things;
}

} // namespace playbench::replay
