#include "tests/support/adventure.h"

#include "runtime/script/parser.h"
#include "runtime/sim/rules/waves/spawning.h"
#include "tests/support/levels.h"

#include <nlohmann/json.hpp>

namespace playbench::tests {

Project rpgField(const std::vector<Json>& entities) {
    Project project =
        withFile(rpg(), "levels/field",
                 drawnLevel(std::vector(40, std::string(40, '.')), entities).dump().c_str());
    project = with(project, "modes/adventure/level", R"("field")");
    project = with(project, "characters/wanderer/items", "[]");
    return with(project, "stats/crit_chance/base", "0");
}

const sim::PlacedEntity& Adventure::entity(const std::string& id) {
    const auto& entities = world().map.entities;
    return entities.at(
        std::ranges::find_if(entities,
                             [&](const sim::PlacedEntity& one) { return one.entity->id == id; }) -
        entities.begin());
}

void Adventure::visit(const std::string& id) {
    placeAt(entity(id).area.centre());
    play(1, false);
}

sim::Row Adventure::dummy(Vec2 offset, const std::string& enemy) {
    constexpr int anHour = 216'000;
    const sim::Row row =
        sim::spawnEnemy(world(), {.enemy = world().content->find<content::EnemyDef>(enemy),
                                  .position = position() + offset,
                                  .healthFactor = 1000});
    sim::kitOf(world(), row).stunnedUntil = anHour;
    return row;
}

sim::QuestStage Adventure::stageOf(const std::string& quest) {
    return sim::questStage(world(), world().content->find<content::QuestDef>(quest));
}

std::string Adventure::line() {
    return world().offers.empty() ? "" : offer().lineId;
}

Status Adventure::handle(const std::string& item, sim::OptionKind kind) {
    if (world().offers.empty()) {
        must(simulation().apply(sim::OpenInventory{0}));
    }
    const auto& options = offer().options;
    const auto found = std::ranges::find_if(options, [&](const sim::Option& one) {
        return one.kind == kind &&
               one.source == source<content::ItemDef>(sim::SourceKind::Item, item);
    });
    return simulation().apply(sim::Choose{0, static_cast<int>(found - options.begin())});
}

} // namespace playbench::tests
