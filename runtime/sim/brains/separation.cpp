#include "runtime/sim/brains/steering.h"

#include <array>

namespace playbench::sim {
namespace {

/// In a clump every enemy overlaps every other. A few neighbours push as well as all of them, and
/// keep the cost in proportion to the horde.
constexpr float enoughNeighbours = 8;

/// Neighbours are taken this many at once. Each lane keeps its own sums, which are added in one
/// fixed order, so the width of the CPU's vectors does not change the result.
constexpr int laneCount = 8;
using LaneSums = std::array<float, laneCount>;

float totalOf(const LaneSums& sums) {
    return ((sums[0] + sums[4]) + (sums[2] + sums[6])) +
           ((sums[1] + sums[5]) + (sums[3] + sums[7]));
}

/// In the grid's order, with a block of padding. What is no enemy gets a radius that nothing
/// reaches.
void copyBodies(World& world) {
    const std::span<const Grid::Entry> entries = world.scratch.grid.entries();
    Scratch::Bodies& bodies = world.scratch.bodies;
    for (std::vector<float>* column : {&bodies.x, &bodies.y, &bodies.radius}) {
        column->resize(entries.size() + laneCount);
    }
    for (std::size_t index = 0; index < entries.size(); ++index) {
        const Grid::Entry& entry = entries[index];
        bodies.x[index] = entry.position.x;
        bodies.y[index] = entry.position.y;
        bodies.radius[index] = world.actors.team[entry.row] == Team::Enemies ? entry.radius : -1e9F;
    }
}

struct Shove {
    /// Each body from `first` on and before `end` pushes with up to 1, in proportion to the
    /// overlap.
    [[gnu::always_inline]] void addBlock(const Scratch::Bodies& bodies, int self, int first,
                                         int end) {
        const float ownX = bodies.x[self];
        const float ownY = bodies.y[self];
        const float ownRadius = bodies.radius[self];
        const float* otherX = &bodies.x[first];
        const float* otherY = &bodies.y[first];
        const float* otherRadius = &bodies.radius[first];
#pragma omp simd
        for (int lane = 0; lane < laneCount; ++lane) {
            // Of two on one spot, the first goes left.
            const float tieBreak = self < first + lane ? -1e-3F : 1e-3F;
            const float awayX = ownX == otherX[lane] ? tieBreak : ownX - otherX[lane];
            const float awayY = ownY - otherY[lane];
            const float distance = std::sqrt(awayX * awayX + awayY * awayY) + 1e-9F;
            const float reach = ownRadius + otherRadius[lane];
            const float strength = (reach - distance) / (reach * distance);
            const bool counts =
                (int{distance < reach} & int{first + lane != self} & int{first + lane < end}) != 0;
            x[lane] += awayX * (counts ? strength : 0);
            y[lane] += awayY * (counts ? strength : 0);
            neighbours[lane] += counts ? 1.0F : 0;
        }
    }

    LaneSums x{};
    LaneSums y{};
    LaneSums neighbours{};
};

PLAYBENCH_WIDE void pushApart(World& world, float step) {
    const Grid& grid = world.scratch.grid;
    const std::span<const Grid::Entry> entries = grid.entries();
    const Scratch::Bodies& bodies = world.scratch.bodies;
    for (int self = 0; self < std::ssize(entries); ++self) {
        if (bodies.radius[self] < 0) {
            continue;
        }
        Shove shove;
        const Grid::Entry& entry = entries[self];
        grid.forEachRunNear(entry.position, entry.radius,
                            [&](std::span<const Grid::Entry> run) __attribute__((always_inline)) {
                                int first = static_cast<int>(run.data() - entries.data());
                                const int end = first + static_cast<int>(run.size());
                                shove.addBlock(bodies, self, first, end);
                                for (first += laneCount;
                                     first < end && totalOf(shove.neighbours) < enoughNeighbours;
                                     first += laneCount) {
                                    shove.addBlock(bodies, self, first, end);
                                }
                                return true;
                            });
        world.actors.place(entry.row,
                           entry.position + Vec2{totalOf(shove.x), totalOf(shove.y)} * step);
    }
}

} // namespace

void separate(World& world) {
    world.scratch.grid.invalidate();
    world.scratch.grid.update(world.actors);
    // These are copies of the positions, so moving one enemy does not sway the next.
    copyBodies(world);
    pushApart(world, static_cast<float>(world.rules().combat.separation) * secondsPerTick);
}

} // namespace playbench::sim
