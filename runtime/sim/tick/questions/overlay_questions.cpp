#include "runtime/sim/api/questions/overlays.h"
#include "runtime/sim/combat/weapons/weapons.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/rules/waves/waves.h"
#include "runtime/sim/space/placement.h"
#include "runtime/sim/space/targets.h"
#include "runtime/sim/tick/world_access.h"

namespace playbench::sim {
namespace {

double weaponRange(const Wielded& /*wielded*/, const auto& def) {
    return def.range;
}
double weaponRange(const Wielded& wielded, const content::OrbitalDef& def) {
    return def.distance(wielded.context);
}
double weaponRange(const Wielded& wielded, const content::NovaDef& def) {
    return def.radius(wielded.context);
}
double weaponRange(const Wielded& wielded, const content::SwingDef& def) {
    return def.reach(wielded.context);
}

/// `flow` is aimed at the targets, unless the level has no walls.
void addWayToTarget(std::vector<Vec2>& path, const World& world, const Identity& enemy,
                    FlowField& flow) {
    constexpr int mostLegs = 12;
    if (enemy.lane >= 0 && enemy.lane < std::ssize(world.map.lanes)) {
        const Area& lane = world.map.lanes[enemy.lane].area;
        for (auto point = static_cast<std::size_t>(enemy.lanePoint); point < lane.points.size();
             ++point) {
            path.push_back(lane.toLevel(lane.points[point]));
        }
    }
    if (world.map.walls.isEmpty()) {
        path.push_back(nearestPointOf(world, nearestTarget(world, path.back()), path.back()));
        return;
    }
    for (int leg = 0; leg < mostLegs; ++leg) {
        path.push_back(flow.waypointFrom(path.back()).value_or(path.back()));
    }
}

} // namespace

std::vector<Range> playerRanges(const Simulation& simulation) {
    const World& world = worldOf(simulation);
    std::vector<Range> ranges;
    for (const Kit& kit : world.kits) {
        const Row row = rowOf(world, kit.owner);
        if (world.actors.team[row] != Team::Players) {
            continue;
        }
        const Vec2 centre = world.actors.position(row);
        for (const Holding& held : kit.holdings) {
            if (held.source.kind == SourceKind::Weapon) {
                const Wielded wielded(world, row, held);
                ranges.push_back(
                    {Range::Kind::Weapon, centre,
                     std::visit([&](const auto& def) { return weaponRange(wielded, def); },
                                world[wielded.weapon].attack)});
            }
        }
        if (playerOf(world, row) != nullptr && world.rules().player.hasBody) {
            ranges.push_back(
                {Range::Kind::Pickup, centre, statOf(world, row, EngineStat::PickupRange)});
        }
    }
    return ranges;
}

std::vector<SpawnRing> spawnRings(const Simulation& simulation) {
    const World& world = worldOf(simulation);
    if (!hasWaves(world) || !world.map.spawnZones.empty() || !world.map.lanes.empty()) {
        return {};
    }
    const content::WavesDef& rules = world.rules().waves;
    std::vector<SpawnRing> rings;
    for (const Player& player : world.players) {
        if (const Row body = livingBody(world, player); body != nobody) {
            const Vec2 centre = rules.spawnAround == content::SpawnAround::Center
                                    ? levelSize(world) * 0.5F
                                    : world.actors.position(body);
            rings.push_back({centre, rules.spawnDistanceMin, rules.spawnDistanceMax});
        }
    }
    return rings;
}

std::vector<std::vector<Vec2>> enemyPaths(const Simulation& simulation,
                                          std::span<const Row> enemies) {
    const World& world = worldOf(simulation);
    std::vector<Vec2> goals;
    forEachTarget(world, [&](Row target) { goals.push_back(world.actors.position(target)); });
    // Not the run's own field, because asking a field spreads it.
    FlowField flow;
    if (!world.map.walls.isEmpty() && !goals.empty()) {
        flow.aim(world.map.walls, goals);
    }
    std::vector<std::vector<Vec2>> paths;
    for (const Row row : enemies) {
        std::vector<Vec2>& path = paths.emplace_back(1, world.actors.position(row));
        if (const Identity& enemy = world.actors.identity[row];
            enemy.wakeRange <= 0 && !goals.empty()) {
            addWayToTarget(path, world, enemy, flow);
        }
    }
    return paths;
}

} // namespace playbench::sim
