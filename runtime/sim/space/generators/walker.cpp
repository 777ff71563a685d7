#include "runtime/sim/space/generators/carving.h"

namespace playbench::sim {

Cell carve(Floor& floor, const content::WalkerDef& def, const std::vector<Room>& /*rooms*/,
           RandomStream& random) {
    Solids& solids = floor.solids;
    const Cell start = {solids.width / 2, solids.height / 2};
    solids.set(start, false);
    std::vector<Cell> walkers = {start};
    for (int step = 0; step < def.steps; ++step) {
        // Backwards, so that a walker which ends or begins does not disturb the others' turns.
        for (auto index = std::ssize(walkers) - 1; index >= 0; --index) {
            const Cell wanted = walkers[index] + fourWays[random.below(fourWays.size())];
            const Cell cell = {std::clamp(wanted.x, 1, solids.width - 2),
                               std::clamp(wanted.y, 1, solids.height - 2)};
            walkers[index] = cell;
            solids.set(cell, false);
            if (walkers.size() > 1 && random.chance(def.endChance)) {
                walkers.erase(walkers.begin() + index);
            } else if (std::ssize(walkers) < def.mostWalkers && random.chance(def.splitChance)) {
                walkers.push_back(cell);
            }
        }
    }
    return start;
}

} // namespace playbench::sim
