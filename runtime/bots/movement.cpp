#include "runtime/bots/movement.h"

#include "runtime/base/ticks.h"

#include <algorithm>
#include <array>

namespace playbench::bots {
namespace {

using sim::Row;

constexpr float lookAheadSeconds = 0.3F;
constexpr float sight = 360;
constexpr int headings = 12;

/// A place that the bot could be in a moment, and how much it would mind being there.
struct Choice {
    Vec2 heading;
    Vec2 spot;
    float cost = 0;
};

struct Choices : std::array<Choice, headings + 1> {
    float step = 0;
};

float reachOf(const script::Context& /*holder*/, const content::ProjectileDef& def) {
    return static_cast<float>(def.range) / 3;
}

float reachOf(const script::Context& holder, const content::OrbitalDef& def) {
    return static_cast<float>(def.distance(holder));
}

float reachOf(const script::Context& holder, const content::NovaDef& def) {
    return static_cast<float>(def.radius(holder)) * 0.75F;
}

float reachOf(const script::Context& holder, const content::SwingDef& def) {
    return static_cast<float>(def.reach(holder));
}

float reachOf(const script::Context& /*holder*/, const content::StrikeDef& def) {
    return static_cast<float>(def.range) * 0.6F;
}

/// The distance at which every weapon still hits.
float fightingDistance(const Seat& seat) {
    float distance = sight;
    for (const sim::HoldingView& held : seat.player.holdings) {
        if (held.source.kind == sim::SourceKind::Weapon) {
            const sim::RunContext holder = seat.context(held.level);
            const auto reach = [&](const auto& def) { return reachOf(holder, def); };
            const content::WeaponDef& weapon =
                seat.frame[content::Ref<content::WeaponDef>{held.source.slot}];
            distance = weapon.condition(holder)
                           ? std::min(distance, std::visit(reach, weapon.attack))
                           : distance;
        }
    }
    return distance;
}

/// Adds a cost that is `weight` at the danger's edge and fades to nothing `margin` farther out.
void avoid(Choices& choices, Vec2 danger, float radius, float margin, float weight) {
    // The first choice is to stay, and no other is farther from it than a step.
    const float reach = radius + margin + choices.step;
    if (lengthSquared(choices[0].spot - danger) > reach * reach) {
        return;
    }
    for (Choice& choice : choices) {
        const float closeness =
            std::max(0.0F, 1 - (length(choice.spot - danger) - radius) / margin);
        choice.cost += weight * closeness * closeness;
    }
}

void approach(Choices& choices, Vec2 goal, float distance, float weight) {
    for (Choice& choice : choices) {
        choice.cost += weight * std::fabs(length(choice.spot - goal) - distance) / 100;
    }
}

void weighEnemies(Choices& choices, const Seat& seat, const Skill& skill) {
    const sim::Bodies& bodies = seat.frame.bodies;
    const float margin = std::min(60.0F, fightingDistance(seat) * 0.7F);
    const Vec2 here = seat.position();
    const float size = bodies.radius[seat.body];
    std::span<const sim::Warning> warnings = seat.frame.warnings;
    for (Row row = 0; row < bodies.count; ++row) {
        const Vec2 toward = here - bodies.position(row);
        if (bodies.team[row] != sim::Team::Enemies || lengthSquared(toward) > sight * sight) {
            continue;
        }
        Vec2 step = capped(toward, bodies.speed[row] * lookAheadSeconds) * bodies.approach[row];
        for (; skill.dodges && !warnings.empty() && warnings.front().body <= row;
             warnings = warnings.subspan(1)) {
            const sim::Warning& warning = warnings.front();
            if (warning.body != row) {
                continue;
            }
            if (warning.kind == sim::Warning::Kind::Charge ||
                warning.kind == sim::Warning::Kind::Charging) {
                step = warning.direction * std::max(0.0F, dot(toward, warning.direction));
            } else if (const content::EnemyDef& def = seat.frame[bodies.enemy[row]];
                       std::ranges::any_of(def.moves, &content::MoveDef::melee)) {
                const auto reach = static_cast<float>(def.attackRange);
                avoid(choices, bodies.position(row) + warning.direction * (reach / 2),
                      reach * 0.7F + size, margin, 4);
            }
        }
        avoid(choices, bodies.position(row) + step, bodies.radius[row] + size, margin, 4);
    }
}

void weighGround(Choices& choices, const Seat& seat) {
    const Vec2 here = seat.position();
    const float size = seat.frame.bodies.radius[seat.body];
    for (const sim::ShotView& shot : seat.frame.shots) {
        if (shot.team != sim::Team::Players && length(shot.position - here) < sight) {
            avoid(choices, shot.position + shot.velocity * lookAheadSeconds, shot.radius + size, 40,
                  3);
        }
    }
    for (const sim::HazardView& hazard : seat.frame.hazards) {
        if (hazard.team != sim::Team::Players) {
            avoid(choices, hazard.position, hazard.radius + size, 25, 2);
        }
    }
}

void weighGoals(Choices& choices, const Seat& seat) {
    for (Choice& choice : choices) {
        choice.cost +=
            length(choice.spot - sim::insideLevel(seat.simulation, choice.spot, 250)) / 60;
    }
    const Vec2 here = seat.position();
    const auto distanceTo = [&](const sim::PickupView& pickup) {
        return !pickup.isFlying && !seat.map().walls.hides(here, pickup.position)
                   ? lengthSquared(pickup.position - here)
                   : sight * sight * 4;
    };
    const auto pickup = std::ranges::min_element(seat.frame.pickups, {}, distanceTo);
    if (pickup != seat.frame.pickups.end() && distanceTo(*pickup) < sight * sight * 4) {
        approach(choices, pickup->position, 0, 0.5F);
    }
    const Row enemy = sim::nearestEnemy(seat.simulation, here, 2 * sight);
    if (enemy != sim::nobody) {
        // A wave that ends with its last enemy has to be hunted down, wherever that stands.
        const bool hunts = seat.frame.rules().waves.ends == content::Ends::WhenCleared;
        approach(choices, seat.frame.bodies.position(enemy), fightingDistance(seat),
                 hunts ? 2.5F : 0.4F);
    }
}

/// To stay, or to go `distance` at each heading.
Choices choicesOf(const Seat& seat, float distance) {
    const Vec2 here = seat.position();
    Choices choices;
    choices[0].spot = here;
    choices.step = distance + 1;
    for (int index = 1; index <= headings; ++index) {
        const Vec2 heading = directionOfTurns(static_cast<float>(index) / headings);
        const Vec2 wanted = here + heading * distance;
        const Vec2 spot = seat.map().walls.slide(here, wanted, seat.frame.bodies.radius[seat.body]);
        choices[index] = {heading, spot, length(wanted - spot) / 100};
    }
    return choices;
}

} // namespace

sim::Input chooseInput(const Seat& seat, const Skill& skill, std::optional<Vec2> waypoint) {
    const Vec2 here = seat.position();
    const float speed = seat.frame.bodies.speed[seat.body];
    const Row threat = sim::nearestEnemy(seat.simulation, here, 150);
    const bool walks = waypoint && threat == sim::nobody;
    // A walker judges just the stride that it takes, and takes none past its waypoint. Otherwise it
    // can cross a narrow door, and cross back, for ever.
    const float stride = std::max(1.0F, speed * static_cast<float>(secondsFor(walkingTicks)));
    const float pace = walks ? std::min(1.0F, length(*waypoint - here) / stride) : 1;
    Choices choices = choicesOf(seat, walks ? stride * pace : speed * lookAheadSeconds);
    weighEnemies(choices, seat, skill);
    const bool cornered = std::ranges::min(choices, {}, &Choice::cost).cost > skill.dashesAt;
    if (skill.dodges) {
        weighGround(choices, seat);
    }
    if (walks) {
        approach(choices, *waypoint, 0, 4);
    } else if (waypoint) {
        approach(choices, seat.frame.bodies.position(threat), fightingDistance(seat), 2);
    } else {
        weighGoals(choices, seat);
    }
    const Row target = sim::nearestEnemy(seat.simulation, here, 2 * sight);
    const Vec2 aim = target == sim::nobody ? Vec2{} : seat.frame.bodies.position(target) - here;
    return {sim::Stick::of(std::ranges::min(choices, {}, &Choice::cost).heading * pace),
            sim::Stick::of(normalised(aim)), cornered,
            target != sim::nobody && sim::attacksByHand(seat.simulation, seat.body)};
}

} // namespace playbench::bots
