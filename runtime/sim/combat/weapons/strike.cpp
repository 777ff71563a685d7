#include "runtime/base/local_memory.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/combat/weapons/weapons.h"
#include "runtime/sim/core/actor_snapshots.h"
#include "runtime/sim/space/search.h"
#include "runtime/sim/space/targets.h"

#include <algorithm>

namespace playbench::sim {

bool attack(World& world, const Wielded& wielded, const content::StrikeDef& def) {
    const Row origin = wielded.origin;
    const std::span<Row> near =
        opponentsTouching(world, teamOf(world, wielded.actor()), world.actors.position(origin),
                          static_cast<float>(def.range));
    LocalMemory memory;
    std::pmr::vector<Row> targets(near.begin(), near.end(), &memory);
    std::erase_if(targets, [&](Row row) { return row == origin || !canBeHurt(world, row); });
    const int count = countWithExtras(world, wielded, def.count);
    // Sorting costs more than finding, and only so many of the nearest can be hit.
    constexpr int workOfSorting = 8;
    world.scratch.work.searched += workOfSorting * std::ssize(targets);
    const auto last = targets.begin() + std::min<std::ptrdiff_t>(count, std::ssize(targets));
    std::ranges::partial_sort(targets, last, {}, [&](Row row) {
        return std::pair(lengthSquared(wayTo(world, origin, row)), row);
    });
    const bool fires = !targets.empty();
    const DamageInfo hit = hitOf(world, wielded);
    for (int left = count; left > 0 && !targets.empty();) {
        for (const Row row :
             std::span(targets).first(std::min<std::size_t>(left, targets.size()))) {
            Event& zap = emitEvent(world, EventKind::Zap, origin);
            zap.direction = wayTo(world, origin, row);
            zap.weapon = wielded.weapon;
            strike(world, row, hit);
            --left;
        }
        std::erase_if(targets, [&](Row row) { return !canBeHurt(world, row); });
    }
    return fires;
}

} // namespace playbench::sim
