#include "runtime/bots/movement.h"

#include "runtime/sim/combat/weapons/weapons.h"
#include "runtime/sim/space/targets.h"

#include <algorithm>
#include <array>

namespace playbench::bots {
namespace {

using sim::Row;
using sim::World;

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

float reachOf(const sim::Wielded& /*wielded*/, const content::ProjectileDef& def) {
    return static_cast<float>(def.range) / 3;
}

float reachOf(const sim::Wielded& wielded, const content::OrbitalDef& def) {
    return static_cast<float>(def.distance(wielded.context));
}

float reachOf(const sim::Wielded& wielded, const content::NovaDef& def) {
    return static_cast<float>(def.radius(wielded.context)) * 0.75F;
}

float reachOf(const sim::Wielded& wielded, const content::SwingDef& def) {
    return static_cast<float>(def.reach(wielded.context));
}

float reachOf(const sim::Wielded& /*wielded*/, const content::StrikeDef& def) {
    return static_cast<float>(def.range) * 0.6F;
}

/// The distance at which every weapon still hits.
float fightingDistance(const World& world, Row body) {
    float distance = sight;
    for (const sim::Holding& held : sim::findKit(world, body)->holdings) {
        if (held.source.kind == sim::SourceKind::Weapon) {
            const sim::Wielded wielded(world, body, held);
            const auto reach = [&](const auto& def) { return reachOf(wielded, def); };
            const content::WeaponDef& weapon = world[wielded.weapon];
            distance = weapon.condition(wielded.context)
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

void weighEnemies(Choices& choices, const World& world, Row body, const Skill& skill) {
    const sim::Columns& actors = world.actors;
    const float margin = std::min(60.0F, fightingDistance(world, body) * 0.7F);
    const Vec2 here = actors.position(body);
    for (Row row = 0; row < actors.size(); ++row) {
        const Vec2 toward = here - actors.position(row);
        if (actors.team[row] != sim::Team::Enemies || lengthSquared(toward) > sight * sight) {
            continue;
        }
        Vec2 step = capped(toward, actors.speed[row] * lookAheadSeconds) * actors.approach[row];
        const sim::Kit* kit = skill.dodges ? sim::findKit(world, row) : nullptr;
        if (kit != nullptr && (kit->charge.phase == sim::ChargePhase::Warning ||
                               kit->charge.phase == sim::ChargePhase::Charging)) {
            step = kit->charge.direction * std::max(0.0F, dot(toward, kit->charge.direction));
        }
        const content::EnemyDef& def = world[actors.identity[row].enemy];
        if (kit != nullptr && kit->attack.phase == sim::ChargePhase::Warning &&
            std::ranges::any_of(def.moves, &content::MoveDef::melee)) {
            const auto reach = static_cast<float>(def.attackRange);
            avoid(choices, actors.position(row) + kit->attack.direction * (reach / 2),
                  reach * 0.7F + actors.radius[body], margin, 4);
        }
        avoid(choices, actors.position(row) + step, actors.radius[row] + actors.radius[body],
              margin, 4);
    }
}

void weighGround(Choices& choices, const World& world, Row body) {
    const Vec2 here = world.actors.position(body);
    const float size = world.actors.radius[body];
    for (const sim::Projectile& shot : world.projectiles) {
        if (shot.team != sim::Team::Players && length(shot.position - here) < sight) {
            avoid(choices, shot.position + shot.velocity * lookAheadSeconds, shot.radius + size, 40,
                  3);
        }
    }
    for (const sim::Hazard& hazard : world.hazards) {
        if (hazard.team != sim::Team::Players) {
            avoid(choices, hazard.position, static_cast<float>(world[hazard.type].radius) + size,
                  25, 2);
        }
    }
}

void weighGoals(Choices& choices, const World& world, Row body) {
    for (Choice& choice : choices) {
        choice.cost += length(choice.spot - sim::insideLevel(world, choice.spot, 250)) / 60;
    }
    const Vec2 here = world.actors.position(body);
    const auto distanceTo = [&](const sim::Pickup& pickup) {
        return pickup.drawnTo < 0 && !world.map.walls.hides(here, pickup.position)
                   ? lengthSquared(pickup.position - here)
                   : sight * sight * 4;
    };
    const auto pickup = std::ranges::min_element(world.pickups, {}, distanceTo);
    if (pickup != world.pickups.end() && distanceTo(*pickup) < sight * sight * 4) {
        approach(choices, pickup->position, 0, 0.5F);
    }
    const Row enemy = sim::nearestOpponent(world, sim::Team::Players, here, 2 * sight);
    if (enemy != sim::nobody) {
        // A wave that ends with its last enemy has to be hunted down, wherever that stands.
        const bool hunts = world.rules().waves.ends == content::Ends::WhenCleared;
        approach(choices, world.actors.position(enemy), fightingDistance(world, body),
                 hunts ? 2.5F : 0.4F);
    }
}

/// To stay, or to go `distance` at each heading.
Choices choicesOf(const World& world, Row body, float distance) {
    const Vec2 here = world.actors.position(body);
    Choices choices;
    choices[0].spot = here;
    choices.step = distance + 1;
    for (int index = 1; index <= headings; ++index) {
        const Vec2 heading = directionOfTurns(static_cast<float>(index) / headings);
        const Vec2 wanted = here + heading * distance;
        const Vec2 spot = world.map.walls.slide(here, wanted, world.actors.radius[body]);
        choices[index] = {heading, spot, length(wanted - spot) / 100};
    }
    return choices;
}

} // namespace

sim::Input chooseInput(const World& world, Row body, const Skill& skill,
                       std::optional<Vec2> waypoint) {
    const Vec2 here = world.actors.position(body);
    const float speed = world.actors.speed[body];
    const Row threat = sim::nearestOpponent(world, sim::Team::Players, here, 150);
    const bool walks = waypoint && threat == sim::nobody;
    // A walker judges just the stride that it takes, and takes none past its waypoint. Otherwise it
    // can cross a narrow door, and cross back, for ever.
    const float stride = std::max(1.0F, speed * static_cast<float>(secondsFor(walkingTicks)));
    const float pace = walks ? std::min(1.0F, length(*waypoint - here) / stride) : 1;
    Choices choices = choicesOf(world, body, walks ? stride * pace : speed * lookAheadSeconds);
    weighEnemies(choices, world, body, skill);
    const bool cornered = std::ranges::min(choices, {}, &Choice::cost).cost > skill.dashesAt;
    if (skill.dodges) {
        weighGround(choices, world, body);
    }
    if (walks) {
        approach(choices, *waypoint, 0, 4);
    } else if (waypoint) {
        approach(choices, world.actors.position(threat), fightingDistance(world, body), 2);
    } else {
        weighGoals(choices, world, body);
    }
    const Row target = sim::nearestOpponent(world, sim::Team::Players, here, 2 * sight);
    const Vec2 aim = target == sim::nobody ? Vec2{} : world.actors.position(target) - here;
    return {sim::Stick::of(std::ranges::min(choices, {}, &Choice::cost).heading * pace),
            sim::Stick::of(normalised(aim)), cornered,
            target != sim::nobody && sim::attacksByHand(world, body)};
}

} // namespace playbench::bots
