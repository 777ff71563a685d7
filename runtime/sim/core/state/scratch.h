#pragma once

#include "runtime/base/limits.h"
#include "runtime/sim/core/state/grid.h"
#include "runtime/sim/core/state/list_pool.h"
#include "runtime/sim/core/state/progress.h"
#include "runtime/sim/core/state/script_queue.h"

#include <array>
#include <string>
#include <vector>

namespace playbench::sim {

/// What one tick or command has done so far, of the things that have a limit.
struct Work {
    int actions = 0;
    int hits = 0;
    std::int64_t searched = 0;
    bool isLimitReported = false;
};

/// From where to where a player walked or dashed in this tick.
struct PlayerPath {
    /// False between ticks, and after a change of level.
    bool isKnown = false;
    Vec2 from;
    Vec2 to;
};

/// Working memory. Between steps it holds nothing that matters.
struct Scratch {
    Grid grid;
    std::vector<PendingScript> pending;
    int depth = 0;
    int triggersRun = 0;
    int scriptSpawns = 0;
    Work work;
    std::array<PlayerPath, limits::players> paths;
    /// The actors whose kits have trimmed health.
    std::vector<Handle> trimmed;
    std::vector<int> snapshotPlaces;
    /// Whether a recipe, a synergy or a defender may have come or gone.
    bool holdingsChanged = false;
    /// Set between the end of a wave's combat and `closeWave`, while its `wave_end` scripts run.
    bool isWaveClosing = false;
    std::vector<Row> dead;
    std::vector<Row> found;
    std::vector<Row> splashed;
    ListPool<std::vector<Holding>> spareHoldings{512, 4};
    ListPool<std::vector<RecentHit>> spareHits{128, 128};
    ListPool<std::vector<Handle>> spareTargets{32, 256};
    ListPool<std::vector<Option>> spareOptions{8, 32};
    ListPool<std::vector<ObjectiveProgress>> spareProgress{16, 8};
    ListPool<std::string> spareNames{64, 64};

    std::vector<float> targetX;
    std::vector<float> targetY;
    /// Where the actors were before the enemies moved.
    std::vector<float> formerX;
    std::vector<float> formerY;
    std::vector<Vec2> goals;

    /// For separation.
    struct Bodies {
        std::vector<float> x;
        std::vector<float> y;
        std::vector<float> radius;
    } bodies;
};

} // namespace playbench::sim
