#include "runtime/sim/combat/rewards/growth.h"

#include "runtime/base/limits.h"
#include "runtime/sim/api/content_rules.h"
#include "runtime/sim/combat/rewards/drops.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/core/triggers.h"
#include "runtime/sim/core/workload.h"

#include <algorithm>

namespace playbench::sim {

void giveXp(World& world, Row body, double amount) {
    Player* player = playerOf(world, body);
    if (player == nullptr || !world.actors.isAlive(body)) {
        return;
    }
    player->xp += std::max(0.0, amount * statOf(world, body, EngineStat::XpGain));
    const int before = player->level;
    while (player->xp + 1e-9 >= xpNeeded(world.rules(), player->level)) {
        if (player->level >= limits::playerLevel) {
            reportLimit(world);
            break;
        }
        player->xp = std::max(0.0, player->xp - xpNeeded(world.rules(), player->level));
        ++player->level;
        ++player->owedChoices;
        emitEvent(world, EventKind::LevelUp, body, player->level);
        raise(world, TriggerEvent::LevelUp,
              {.self = body,
               .amount = static_cast<double>(player->level),
               .playerLevel = player->level});
    }
    if (player->level != before) {
        refreshStats(world, body, HealthChange::KeepAmount);
        drawInAllPickups(world, world.actors.identity[body].player);
    }
}

void giveGold(World& world, Row body, int amount) {
    // Two such amounts still fit an int.
    constexpr int richest = 1'000'000'000;
    if (Player* player = playerOf(world, body)) {
        player->gold = std::clamp(player->gold + std::min(amount, richest), 0, richest);
    }
}

} // namespace playbench::sim
