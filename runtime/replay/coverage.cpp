#include "runtime/replay/coverage.h"

#include "runtime/base/ticks.h"
#include "runtime/sim/api/questions/inspection.h"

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

void Coverage::observe(const sim::Simulation& simulation, std::span<const sim::Event> events) {
    const content::Content& all = *simulation.content();
    for (const sim::Event& event : events) {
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
    for (const sim::Offer& offer : simulation.offers()) {
        if (offer.dialogue) {
            met_.insert(
                {"dialogues", all.idOf(offer.dialogue), lineName(all[offer.dialogue], offer.line)});
        }
    }
    if (simulation.offers().empty() && simulation.tick() % ticksPerSecond != 0 &&
        simulation.outcome() == sim::Outcome::Playing) {
        return;
    }
    const sim::Frame& frame = simulation.frame();
    for (const sim::QuestView& state : frame.quests) {
        met_.insert({"quests", all.idOf(state.quest)});
    }
    for (sim::Row row = 0; row < frame.bodies.count; ++row) {
        for (const sim::HoldingView& held : sim::inspectActor(simulation, row).holdings) {
            if (held.source.kind == sim::SourceKind::Item) {
                met_.insert({"items", sim::idOf(all, held.source)});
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
