#include "runtime/base/local_memory.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/defense/targets.h"
#include "runtime/sim/weapons/weapons.h"

#include <algorithm>

namespace playbench::sim {

bool attack(World& world, const Wielded& wielded, const content::StrikeDef& def) {
    const Row owner = wielded.owner;
    const Vec2 from = world.actors.position(owner);
    const std::span<Row> near =
        opponentsTouching(world, world.actors.team[owner], from, static_cast<float>(def.range));
    LocalMemory memory;
    std::pmr::vector<Row> targets(near.begin(), near.end(), &memory);
    std::erase_if(targets,
                  [&](Row row) { return !canBeHurt(world, row) || !sees(world, owner, row); });
    std::ranges::sort(targets, {}, [&](Row row) {
        return std::pair(lengthSquared(wayTo(world, owner, row)), row);
    });
    const bool fires = !targets.empty();
    const Blow blow{Cause::Weapon, owner, weaponDamage(world, wielded), from, wielded.weapon};
    for (int left = countWithExtras(world, wielded, def.count); left > 0 && !targets.empty();) {
        for (const Row row :
             std::span(targets).first(std::min<std::size_t>(left, targets.size()))) {
            Event& zap = emitEvent(world, EventKind::Zap, owner);
            zap.direction = wayTo(world, owner, row);
            zap.weapon = wielded.weapon;
            strike(world, row, blow);
            --left;
        }
        std::erase_if(targets, [&](Row row) { return !canBeHurt(world, row); });
    }
    return fires;
}

} // namespace playbench::sim
