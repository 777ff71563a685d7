#include "runtime/sim/behaviors/steering.h"

namespace playbench::sim {
namespace {

/// In a clump every enemy overlaps every other. A few neighbours push as well as all of them, and
/// keep the cost in proportion to the horde.
constexpr int mostNeighbours = 8;

/// Each neighbour pushes with up to 1, in proportion to the overlap.
Vec2 pushOn(const World& world, const Grid::Entry& self) {
    Vec2 push;
    int neighbours = 0;
    const auto visit = [&](std::span<const Grid::Entry> run) {
        for (const Grid::Entry& other : run) {
            const Vec2 away = self.position - other.position;
            const float reach = self.radius + other.radius;
            if (lengthSquared(away) >= reach * reach || other.row == self.row ||
                world.actors.team[other.row] != Team::Enemies) {
                continue;
            }
            const Vec2 tieBreak{self.row < other.row ? -1.0F : 1.0F, 0};
            push += normalised(away, tieBreak) * (1 - length(away) / reach);
            if (++neighbours == mostNeighbours) {
                return false;
            }
        }
        return true;
    };
    world.scratch.grid.forEachRunNear(self.position, self.radius, visit);
    return push;
}

} // namespace

void separate(World& world) {
    world.scratch.grid.invalidate();
    world.scratch.grid.update(world.actors);
    const float step = static_cast<float>(world.rules().combat.separation) * secondsPerTick;
    // The grid holds copies of the positions, so moving one enemy does not sway the next.
    for (const Grid::Entry& entry : world.scratch.grid.entries()) {
        if (world.actors.team[entry.row] == Team::Enemies) {
            world.actors.place(entry.row, entry.position + pushOn(world, entry) * step);
        }
    }
}

} // namespace playbench::sim
