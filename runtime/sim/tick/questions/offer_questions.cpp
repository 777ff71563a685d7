#include "runtime/sim/api/questions/offer_details.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/rules/players/camp.h"
#include "runtime/sim/tick/world_access.h"

namespace playbench::sim {

CharacterSheet previewCampOption(const Simulation& simulation, int player, const Option& option) {
    World trial = worldOf(simulation);
    if (option.kind == OptionKind::Equip || (option.kind == OptionKind::Take && !option.isSold)) {
        handleInCamp(trial, player, option);
    }
    const Row body = rowOf(trial, trial.players[player].body);
    CharacterSheet sheet;
    for (const Holding& held : findKit(trial, body)->holdings) {
        sheet.holdings.push_back({held.source, held.level, held.isWorn});
    }
    for (const auto stat : trial.content->all<content::StatDef>()) {
        sheet.stats.push_back({stat, statOf(trial, body, stat)});
    }
    return sheet;
}

bool meetsPrerequisites(const Simulation& simulation, Row row, Source source) {
    return meetsPrerequisites(worldOf(simulation), row, source);
}

Source presentFormOf(const Simulation& simulation, Row row, Ref<content::WeaponDef> weapon) {
    return presentFormOf(worldOf(simulation), row, weapon);
}

int slotsInUse(const Simulation& simulation, Row row) {
    return slotsInUse(worldOf(simulation), row);
}

} // namespace playbench::sim
