#include "runtime/sim/players/synergies.h"

#include "runtime/sim/actors/holdings.h"

#include <algorithm>

namespace playbench::sim {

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
        for (int slot = 0; body != nobody && slot < world.content->slotCount<content::SynergyDef>();
             ++slot) {
            const Ref<content::SynergyDef> synergy{slot};
            const Source source{SourceKind::Synergy, slot};
            const auto isMet = [&](const content::NeedDef& need) {
                return tagCount(world, body, need.tag) >= need.count;
            };
            const bool holds = world.rules().synergies && world.content->exists(synergy) &&
                               !world[synergy].needs.empty() &&
                               std::ranges::all_of(world[synergy].needs, isMet);
            if (!holds) {
                lose(world, body, source, 1);
            } else if (levelOf(world, body, source) == 0) {
                gain(world, body, source);
                emitEvent(world, EventKind::Synergy, body).synergy = synergy;
            }
        }
    }
}

} // namespace playbench::sim
