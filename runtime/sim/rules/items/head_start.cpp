#include "runtime/sim/rules/items/head_start.h"

#include "runtime/base/limits.h"
#include "runtime/base/wording.h"
#include "runtime/sim/combat/rewards/growth.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/core/stats.h"

#include <algorithm>

namespace playbench::sim {
namespace {

void setLevel(World& world, Row body, Source source, int level) {
    const int missing = level - levelOf(world, body, source);
    missing > 0 ? gain(world, body, source, missing) : lose(world, body, source, -missing);
}

} // namespace

Status giveHeadStart(World& world, int player, const HeadStart& start) {
    const Row body = rowOf(world, world.players[player].body);
    world.players[player].level = std::clamp(start.level, 1, limits::playerLevel);
    refreshStats(world, body, HealthChange::KeepAmount);
    giveGold(world, body, start.gold);
    // Twice, because items grant weapons, which then have to be put right.
    for (int pass = 0; pass < 2; ++pass) {
        for (const BuildPart& part : start.build) {
            const Source source = findSource(*world.content, part.type, part.id);
            if (source.slot < 0) {
                return Error{"A build cannot hold " + inQuotes(part.type + "/" + part.id) + ".",
                             Fault::Usage};
            }
            setLevel(world, body, source, part.level);
        }
    }
    world.actors.health[body] = world.actors.maxHealth[body];
    return Done{};
}

HeadStart headStartOf(const World& world, int player) {
    const Player& played = world.players[player];
    const Row body = rowOf(world, played.body);
    HeadStart start{played.level, played.gold};
    for (const auto weapon : world[played.character].weapons) {
        if (const Source source{SourceKind::Weapon, weapon.slot};
            levelOf(world, body, source) == 0) {
            start.build.push_back(buildPartOf(*world.content, source, 0));
        }
    }
    const auto& holdings = findKit(world, body)->holdings;
    for (const SourceKind kind :
         {SourceKind::Weapon, SourceKind::Upgrade, SourceKind::Item, SourceKind::Defender}) {
        for (const Holding& held : holdings) {
            if (held.source.kind == kind) {
                start.build.push_back(buildPartOf(*world.content, held.source, held.level));
            }
        }
    }
    return start;
}

BuildPart buildPartOf(const content::Content& all, Source source, int level) {
    return {std::string(typeOf(source.kind)), idOf(all, source), level};
}

} // namespace playbench::sim
