#include "runtime/player/scene/scene.h"

#include "runtime/player/scene/defense.h"
#include "runtime/player/scene/level.h"
#include "runtime/player/screens/captions.h"
#include "runtime/sim/combat/weapons/weapons.h"
#include "runtime/sim/rules/players/control.h"
#include "runtime/sim/space/targets.h"

#include <algorithm>

namespace playbench::player {
namespace {

using content::Shape;
using sim::Row;
using sim::World;

void drawHazards(Canvas& canvas, const World& world) {
    for (const sim::Hazard& hazard : world.hazards) {
        const content::HazardDef& def = world[hazard.type];
        const auto radius = static_cast<float>(def.radius);
        const int period = ticksFor(def.interval);
        const float phase =
            static_cast<float>((world.tick - hazard.since) % period) / static_cast<float>(period);
        canvas.figure(hazard.position,
                      {.color = Rgba::of(def.look.color), .radius = radius, .finish = Finish::Area},
                      1 - 0.3F * phase);
        canvas.look(hazard.position, def.look,
                    {.radius = radius * (def.look.sprite ? 0.8F : 0.42F),
                     .finish = Finish::Area,
                     .seconds = secondsFor(world.tick - hazard.since)});
    }
}

void drawPickups(Canvas& canvas, const World& world) {
    constexpr std::array byKind = {Figure{Shape::Diamond, palette::gold, 5.5F, Finish::Glowing},
                                   Figure{Shape::Cross, palette::good, 8, Finish::Glowing},
                                   Figure{Shape::Square, palette::gold, 13, Finish::Solid},
                                   Figure{Shape::Circle, palette::accent, 4.5F, Finish::Glowing}};
    for (const sim::Pickup& pickup : world.pickups) {
        if (pickup.item) {
            canvas.figure(pickup.position, {.color = rarityOf(*world.content, pickup.item),
                                            .radius = 26,
                                            .finish = Finish::Haze});
            canvas.look(pickup.position, world[pickup.item].look, {8});
        } else {
            canvas.figure(pickup.position, byKind.at(static_cast<std::size_t>(pickup.kind)));
        }
    }
}

void drawAttackWarning(Canvas& canvas, const World& world, const sim::Kit& kit) {
    const Row row = sim::rowOf(world, kit.owner);
    const auto& moves = world[world.actors.identity[row].enemy].moves;
    if (kit.nextMove >= std::ssize(moves)) {
        return;
    }
    const content::MoveDef& move = moves[kit.nextMove];
    const Vec2 from = world.actors.position(row);
    const auto* nova =
        move.weapon ? std::get_if<content::NovaDef>(&world[*move.weapon].attack) : nullptr;
    if (move.melee) {
        const auto reach = static_cast<float>(world[world.actors.identity[row].enemy].attackRange);
        canvas.beam(from,
                    from + kit.attack.direction *
                               (reach * 1.3F + static_cast<float>(move.rushSpeed * move.rushTime)),
                    reach * 1.1F, palette::bad.faded(0.55F));
    } else if (nova != nullptr) {
        canvas.figure(from,
                      {.color = palette::bad,
                       .radius = static_cast<float>(nova->radius(sim::WorldContext(world, {row}))),
                       .finish = Finish::Area},
                      0.5F);
    } else {
        const auto reach =
            static_cast<float>(std::clamp(move.rushSpeed * move.rushTime, 40.0, 2000.0));
        canvas.beam(from, from + kit.attack.direction * (reach * 1.2F),
                    world.actors.radius[row] * (move.rushTime > 0 ? 2 : 0.5F),
                    palette::bad.faded(0.6F));
    }
}

void drawChargeWarnings(Canvas& canvas, const World& world) {
    for (const sim::Kit& kit : world.kits) {
        if (kit.attack.phase == sim::ChargePhase::Warning) {
            drawAttackWarning(canvas, world, kit);
        }
        if (kit.charge.phase != sim::ChargePhase::Warning) {
            continue;
        }
        const Row row = sim::rowOf(world, kit.owner);
        const auto& behavior = world[world.actors.identity[row].enemy].behavior;
        if (const auto* charge = std::get_if<content::ChargeDef>(&behavior)) {
            const Vec2 from = world.actors.position(row);
            const auto reach =
                static_cast<float>(std::min(charge->speed * charge->duration, 2000.0));
            canvas.beam(from, from + kit.charge.direction * (reach * 1.2F),
                        world.actors.radius[row] * 2, palette::bad.faded(0.6F));
        }
    }
}

void drawStatuses(Canvas& canvas, const World& world, Row row, float radius) {
    const sim::Kit* kit = sim::findKit(world, row);
    if (kit == nullptr) {
        return;
    }
    for (const sim::Holding& held : kit->holdings) {
        if (held.source.kind == sim::SourceKind::Status) {
            radius += 3;
            const auto color =
                world[content::Ref<content::StatusEffectDef>{held.source.slot}].color;
            canvas.figure(world.actors.position(row),
                          {.color = Rgba::of(color), .radius = radius, .finish = Finish::Outline});
        }
    }
}

void drawHealthBar(Canvas& canvas, const World& world, Row row, float radius, Rgba color) {
    const auto share = static_cast<float>(world.actors.health[row] / world.actors.maxHealth[row]);
    if (share < 1) {
        Box bar = Box::around(world.actors.position(row) - Vec2{0, radius * 1.2F + 5},
                              std::max(20.0F, radius * 1.8F), 3.5F);
        canvas.fill(bar, palette::night);
        bar.width *= share;
        canvas.fill(bar, color);
    }
}

void drawEnemy(Canvas& canvas, const World& world, Row row, const Effects& effects, Vec2 prey) {
    const sim::Identity& identity = world.actors.identity[row];
    const Vec2 position = world.actors.position(row);
    const float radius = world.actors.radius[row];
    Pose pose{radius * effects.bounce(identity.handle), Finish::Solid, prey - position,
              secondsFor(world.tick - identity.since)};
    if (identity.elite) {
        const content::EliteDef& elite = world[identity.elite];
        pose.tint = Rgba::of(elite.tint).faded(static_cast<float>(elite.tintStrength));
        canvas.figure(
            position,
            {.color = palette::gold, .radius = radius * 1.25F + 4, .finish = Finish::Outline});
    }
    if (const auto& phases = world[identity.enemy].phases;
        identity.phases > 0 && identity.phases <= std::ssize(phases)) {
        canvas.figure(position, {.color = Rgba::of(phases[identity.phases - 1].aura),
                                 .radius = radius * 3.5F,
                                 .finish = Finish::Haze});
    }
    // A boss is hit all the time, and would never be seen.
    pose.tint = effects.isFlashing(identity.handle)
                    ? palette::white.faded(world[identity.enemy].bossBar ? 0.4F : 1)
                    : pose.tint;
    canvas.look(position, world[identity.enemy].look, pose);
    drawStatuses(canvas, world, row, radius);
    drawHealthBar(canvas, world, row, radius, palette::bad);
}

void drawEnemies(Canvas& canvas, const World& world, const Effects& effects) {
    const Box view = canvas.visible();
    for (Row row = 0; row < world.actors.size(); ++row) {
        const sim::Identity& identity = world.actors.identity[row];
        const Vec2 position = world.actors.position(row);
        if (identity.enemy && view.grown(world.actors.radius[row] * 2).contains(position)) {
            const Row prey = sim::nearestTarget(world, position);
            drawEnemy(canvas, world, row, effects,
                      prey != sim::nobody ? sim::nearestPointOf(world, prey, position)
                                          : view.centre());
        }
    }
}

void drawPlayers(Canvas& canvas, const World& world, const Effects& effects) {
    for (const sim::Player& player : world.players) {
        const Row row = sim::livingBody(world, player);
        if (row == sim::nobody || !world.rules().player.hasBody) {
            continue;
        }
        const Vec2 position = world.actors.position(row);
        const float radius = sim::bodyRadius(world, row);
        const content::LookDef& look = world[player.character].look;
        const Rgba color = Rgba::of(look.color);
        canvas.figure(position, {.color = color, .radius = radius * 3.2F, .finish = Finish::Haze},
                      0.4F);
        if (world.players.size() > 1) {
            const int number = world.actors.identity[row].player;
            canvas.figure(
                position,
                {.color = playerColor(number), .radius = radius + 6, .finish = Finish::Outline});
            canvas.text(position + Vec2{0, radius + 16}, std::to_string(number + 1),
                        {14, playerColor(number), Align::Centre, true, true});
        }
        if (world.tick < player.dashEndsAt) {
            canvas.beam(position, position - player.dashDirection * 80, radius * 1.8F, color);
        }
        const sim::Kit* kit = sim::findKit(world, row);
        const bool blinks = kit != nullptr && world.tick < kit->vulnerableAt && world.tick % 8 < 4;
        canvas.look(position, look,
                    {radius * effects.bounce(player.body), Finish::Solid, player.facing,
                     secondsFor(world.tick),
                     palette::white.faded(effects.isFlashing(player.body) ? 1 : 0),
                     blinks ? 0.45F : 1});
        if (!look.sprite) {
            canvas.figure(position + player.facing * (radius * 0.45F), {.radius = radius * 0.3F});
        }
        drawStatuses(canvas, world, row, radius);
        drawHealthBar(canvas, world, row, radius, palette::good);
    }
}

void drawOrbitals(Canvas& canvas, const World& world, Row row, const sim::Holding& held) {
    const sim::Wielded wielded(world, row, held);
    const content::WeaponDef& weapon = world[wielded.weapon];
    if (const auto* orbital = std::get_if<content::OrbitalDef>(&weapon.attack)) {
        const sim::Orbit orbit = sim::orbitOf(world, wielded, *orbital);
        for (int index = 0; index < orbit.count; ++index) {
            canvas.look(orbit.body(index), weapon.look,
                        {orbit.bodyRadius, Finish::Glowing, orbit.body(index) - orbit.centre,
                         secondsFor(world.tick)});
        }
    }
}

void drawAttacks(Canvas& canvas, const World& world) {
    for (const sim::Kit& kit : world.kits) {
        const Row row = sim::rowOf(world, kit.owner);
        for (const sim::Holding& held : kit.holdings) {
            if (held.source.kind == sim::SourceKind::Weapon && world.actors.isAlive(row)) {
                drawOrbitals(canvas, world, row, held);
            }
        }
    }
    for (const sim::Swing& swing : world.swings) {
        const Row row = sim::rowOf(world, swing.owner);
        const float progress = static_cast<float>(world.tick - swing.since) /
                               static_cast<float>(swing.endsAt - swing.since);
        const Vec2 way =
            rotated(swing.direction, std::acos(std::max(swing.edge, -1.0F)) * (2 * progress - 1));
        if (row != sim::nobody) {
            canvas.line(world.actors.position(row) + way * 10,
                        world.actors.position(row) + way * swing.reach, 5,
                        Rgba::of(world[swing.weapon].look.color));
        }
    }
    for (const sim::Projectile& shot : world.projectiles) {
        canvas.look(shot.position, world[shot.weapon].look,
                    {shot.radius, Finish::Glowing, shot.velocity, secondsFor(world.tick)});
    }
}

} // namespace

void drawScene(Canvas& canvas, const World& world, const Effects& effects) {
    drawLevel(canvas, world);
    drawDefense(canvas, world, effects);
    drawHazards(canvas, world);
    drawPickups(canvas, world);
    drawChargeWarnings(canvas, world);
    drawEnemies(canvas, world, effects);
    drawPlayers(canvas, world, effects);
    drawAttacks(canvas, world);
    effects.draw(canvas);
}

} // namespace playbench::player
