#include "runtime/sim/brains/steering.h"

#include "runtime/sim/brains/pathing.h"
#include "runtime/sim/space/lanes.h"
#include "runtime/sim/space/placement.h"
#include "runtime/sim/space/targets.h"

#include <algorithm>

// The loops here are written for the vectoriser: no branches, no calls and no sums across rows,
// so vector and scalar code give the same bits.
namespace playbench::sim {
namespace {

PLAYBENCH_WIDE void fillWith(std::vector<float>& values, int count, float value) {
    values.resize(count);
#pragma omp simd
    for (int index = 0; index < count; ++index) {
        values[index] = value;
    }
}

void aimAtNearestTargets(World& world) {
    const Columns& actors = world.actors;
    const int count = actors.size();
    std::vector<float>& targetX = world.scratch.targetX;
    std::vector<float>& targetY = world.scratch.targetY;
    bool first = true;
    forEachTarget(world, [&](Row target) {
        const PlacedEntity* wall = wallOf(world, target);
        if (first) {
            fillWith(targetX, count, actors.x[target]);
            fillWith(targetY, count, actors.y[target]);
        }
        for (Row row = 0; (!first || wall != nullptr) && row < count; ++row) {
            const Vec2 here = actors.position(row);
            const Vec2 spot =
                wall != nullptr ? wall->area.nearestTo(here) : actors.position(target);
            const Vec2 old{targetX[row], targetY[row]};
            const bool nearer = lengthSquared(spot - here) < lengthSquared(old - here);
            targetX[row] = nearer ? spot.x : old.x;
            targetY[row] = nearer ? spot.y : old.y;
        }
        first = false;
    });
    if (first) {
        targetX = actors.x;
        targetY = actors.y;
    }
}

PLAYBENCH_WIDE void walk(World& world) {
    Columns& actors = world.actors;
    const int count = actors.size();
#pragma omp simd
    for (Row row = 0; row < count; ++row) {
        const float towardX = world.scratch.targetX[row] - actors.x[row];
        const float towardY = world.scratch.targetY[row] - actors.y[row];
        const float distance = std::sqrt(towardX * towardX + towardY * towardY) + 1e-3F;
        const float stride = actors.approach[row] * actors.speed[row] * secondsPerTick;
        // No farther than the target, or a fast enemy would jump to and fro over it.
        const float share = (stride < distance ? stride : distance) / distance;
        float phase = actors.wobblePhase[row] + actors.wobbleStep[row];
        phase -= phase >= 1 ? 1.0F : 0.0F;
        actors.wobblePhase[row] = phase;
        const float sway = actors.wobbleAmplitude[row] * sineOfTurns(phase);
        actors.x[row] += (towardX - towardY * sway) * share;
        actors.y[row] += (towardY + towardX * sway) * share;
    }
}

float within(float value, float highest) {
    value = value < 0 ? 0 : value;
    return value > highest ? highest : value;
}

PLAYBENCH_WIDE void slide(World& world) {
    Columns& actors = world.actors;
    const int count = actors.size();
    const Vec2 size = levelSize(world);
    const float decay = static_cast<float>(world.rules().combat.knockbackDecay) * secondsPerTick;
#pragma omp simd
    for (Row row = 0; row < count; ++row) {
        const float pushX = actors.pushX[row];
        const float pushY = actors.pushY[row];
        actors.x[row] = within(actors.x[row] + pushX * secondsPerTick, size.x);
        actors.y[row] = within(actors.y[row] + pushY * secondsPerTick, size.y);
        const float speed = std::sqrt(pushX * pushX + pushY * pushY) + 1e-6F;
        const float kept = within(1 - decay / speed, 1);
        actors.pushX[row] = pushX * kept;
        actors.pushY[row] = pushY * kept;
    }
}

/// Keeps the enemies that touch a wall from walking on.
void haltAtDefendedWalls(World& world) {
    const Columns& actors = world.actors;
    for (const Handle structure : world.structures) {
        const PlacedEntity* wall = wallOf(world, rowOf(world, structure));
        for (Row row = 0; wall != nullptr && row < actors.size(); ++row) {
            if (actors.approach[row] > 0 &&
                wall->area.touches(actors.position(row), actors.radius[row])) {
                world.scratch.targetX[row] = actors.x[row];
                world.scratch.targetY[row] = actors.y[row];
            }
        }
    }
}

} // namespace

void steer(World& world) {
    aimAtNearestTargets(world);
    aimRoundWalls(world);
    aimAlongLanes(world);
    haltAtDefendedWalls(world);
    walk(world);
    slide(world);
}

} // namespace playbench::sim
