#include "runtime/replay/inspection.h"
#include "runtime/sim/space/targets.h"

#include <algorithm>
#include <functional>

namespace playbench::replay {
namespace {

/// How far a click may miss.
constexpr float clickReach = 6;

/// What the others put into the level has moved on.
bool staysInPlace(const sim::PlacedEntity& placed) {
    return placed.as<content::EnemyRoleDef>() == nullptr &&
           placed.as<content::PickupDef>() == nullptr;
}

std::optional<Detail> glimpseAt(const sim::World& world, Vec2 spot) {
    for (const sim::Projectile& shot : world.projectiles) {
        if (length(shot.position - spot) <= shot.radius + clickReach) {
            return describe(world, shot);
        }
    }
    for (const sim::Pickup& pickup : world.pickups) {
        if (length(pickup.position - spot) <= 2 * clickReach) {
            return describe(world, pickup);
        }
    }
    for (const sim::Hazard& hazard : world.hazards) {
        if (length(hazard.position - spot) <= world[hazard.type].radius) {
            return describe(world, hazard);
        }
    }
    return std::nullopt;
}

struct Sight {
    Vec2 spot;
    std::function<Pick()> pick;
    bool isFollowed = false;
};

std::vector<Sight> sightsIn(const sim::World& world, const Pick& followed) {
    std::vector<Sight> sights;
    sights.reserve(world.actors.size());
    for (sim::Row row = 0; row < world.actors.size(); ++row) {
        sights.push_back({world.actors.position(row),
                          [&world, row] { return Pick{sim::handleOf(world, row)}; },
                          row == pickedRow(world, followed)});
    }
    for (const sim::PlacedEntity& placed : world.map.entities) {
        if (staysInPlace(placed)) {
            sights.push_back({placed.area.centre(),
                              [&placed] { return Pick{.entity = placed.key}; },
                              !followed.glimpse && placed.key == followed.entity});
        }
    }
    const auto addAll = [&](const auto& things) {
        for (const auto& thing : things) {
            sights.push_back({thing.position, [&world, &thing] {
                                  return Pick{.glimpse = describe(world, thing),
                                              .spot = thing.position,
                                              .tick = world.tick};
                              }});
        }
    };
    addAll(world.projectiles);
    addAll(world.pickups);
    addAll(world.hazards);
    return sights;
}

} // namespace

Pick pickAt(const sim::World& world, Vec2 spot) {
    sim::Row nearest = sim::nobody;
    float least = clickReach;
    for (sim::Row row = 0; row < world.actors.size(); ++row) {
        if (const float gap =
                length(sim::nearestPointOf(world, row, spot) - spot) - world.actors.radius[row];
            gap < least) {
            nearest = row;
            least = gap;
        }
    }
    if (nearest != sim::nobody) {
        return {sim::handleOf(world, nearest)};
    }
    Pick pick{.glimpse = glimpseAt(world, spot), .spot = spot, .tick = world.tick};
    for (const sim::PlacedEntity& placed : world.map.entities) {
        if (staysInPlace(placed) &&
            placed.area.touches(spot, placed.area.isPoint() ? 3 * clickReach : 0)) {
            pick.entity = placed.key;
        }
    }
    return pick;
}

Pick pickAfter(const sim::World& world, const Pick& last) {
    const sim::Row body = sim::rowOf(world, world.players.front().body);
    const Vec2 centre = body != sim::nobody ? world.actors.position(body) : Vec2{};
    std::vector<Sight> sights = sightsIn(world, last);
    std::ranges::stable_sort(sights, {},
                             [&](const Sight& one) { return length(one.spot - centre); });
    const auto followed = std::ranges::find_if(sights, &Sight::isFollowed);
    const int turn =
        1 + (followed != sights.end() ? static_cast<int>(followed - sights.begin()) : last.turn);
    if (turn >= std::ssize(sights)) {
        return {};
    }
    Pick next = sights[turn].pick();
    next.turn = turn;
    return next;
}

} // namespace playbench::replay
