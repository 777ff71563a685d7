#include "runtime/replay/inspection.h"
#include "runtime/sim/api/questions/run.h"

#include <algorithm>
#include <functional>

namespace playbench::replay {
namespace {

/// How far a click may miss.
constexpr float clickReach = 6;

/// An enemy or a pickup entity only spawns something, which is then picked in its place.
bool staysInPlace(const sim::PlacedEntity& placed) {
    return placed.as<content::EnemyRoleDef>() == nullptr &&
           placed.as<content::PickupDef>() == nullptr;
}

std::optional<Detail> describeObjectAt(const sim::Simulation& simulation, Vec2 spot) {
    const sim::Frame& frame = simulation.frame();
    for (const sim::ShotView& shot : frame.shots) {
        if (length(shot.position - spot) <= shot.radius + clickReach) {
            return describe(simulation, shot);
        }
    }
    for (const sim::PickupView& pickup : frame.pickups) {
        if (length(pickup.position - spot) <= 2 * clickReach) {
            return describe(simulation, pickup);
        }
    }
    for (const sim::HazardView& hazard : frame.hazards) {
        if (length(hazard.position - spot) <= hazard.radius) {
            return describe(simulation, hazard);
        }
    }
    return std::nullopt;
}

struct Candidate {
    Vec2 spot;
    std::function<Pick()> pick;
    bool isFollowed = false;
};

std::vector<Candidate> candidatesIn(const sim::Simulation& simulation, const Pick& followed) {
    const sim::Frame& frame = simulation.frame();
    std::vector<Candidate> candidates;
    candidates.reserve(frame.bodies.count);
    for (sim::Row row = 0; row < frame.bodies.count; ++row) {
        candidates.push_back({frame.bodies.position(row),
                              [&frame, row] { return Pick{frame.bodies.handle[row]}; },
                              frame.bodies.handle[row] == followed.actor});
    }
    for (const sim::PlacedEntity& placed : frame.level.map->entities) {
        if (staysInPlace(placed)) {
            candidates.push_back({placed.area.centre(),
                                  [&placed] { return Pick{.entity = placed.key}; },
                                  !followed.description && placed.key == followed.entity});
        }
    }
    const auto addAll = [&](const auto& things) {
        for (const auto& thing : things) {
            candidates.push_back({thing.position, [&simulation, &thing] {
                                      return Pick{.description = describe(simulation, thing),
                                                  .spot = thing.position,
                                                  .tick = simulation.tick()};
                                  }});
        }
    };
    addAll(frame.shots);
    addAll(frame.pickups);
    addAll(frame.hazards);
    return candidates;
}

} // namespace

Pick pickAt(const sim::Simulation& simulation, Vec2 spot) {
    const sim::Frame& frame = simulation.frame();
    sim::Row nearest = sim::nobody;
    float least = clickReach;
    for (sim::Row row = 0; row < frame.bodies.count; ++row) {
        if (const float gap = length(sim::nearestPointOf(simulation, row, spot) - spot) -
                              frame.bodies.radius[row];
            gap < least) {
            nearest = row;
            least = gap;
        }
    }
    if (nearest != sim::nobody) {
        return {frame.bodies.handle[nearest]};
    }
    Pick pick{.description = describeObjectAt(simulation, spot), .spot = spot, .tick = frame.tick};
    for (const sim::PlacedEntity& placed : frame.level.map->entities) {
        if (staysInPlace(placed) &&
            placed.area.touches(spot, placed.area.isPoint() ? 3 * clickReach : 0)) {
            pick.entity = placed.key;
        }
    }
    return pick;
}

Pick pickAfter(const sim::Simulation& simulation, const Pick& last) {
    const sim::Frame& frame = simulation.frame();
    const sim::Row body = frame.players.front().body;
    const Vec2 centre = body != sim::nobody ? frame.bodies.position(body) : Vec2{};
    std::vector<Candidate> candidates = candidatesIn(simulation, last);
    std::ranges::stable_sort(candidates, {},
                             [&](const Candidate& one) { return length(one.spot - centre); });
    const auto followed = std::ranges::find_if(candidates, &Candidate::isFollowed);
    const int turn =
        1 + (followed != candidates.end() ? static_cast<int>(followed - candidates.begin())
                                          : last.turn);
    if (turn >= std::ssize(candidates)) {
        return {};
    }
    Pick next = candidates[turn].pick();
    next.turn = turn;
    return next;
}

} // namespace playbench::replay
