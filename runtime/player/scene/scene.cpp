#include "runtime/player/scene/scene.h"

#include "runtime/sim/players/control.h"
#include "runtime/sim/weapons/weapons.h"

#include <algorithm>

namespace playbench::player {
namespace {

using content::Shape;
using sim::Row;
using sim::World;

float headingOf(Shape shape, Vec2 direction) {
    return hasFront(shape) ? std::atan2(direction.y, direction.x) / fullTurn : 0;
}

Figure figureOf(const content::LookDef& look, float radius, Finish finish,
                Vec2 direction = {1, 0}) {
    return {look.shape, Rgba::of(look.color), radius, finish, headingOf(look.shape, direction)};
}

void drawFloor(Canvas& canvas, const World& world) {
    const content::LevelDef& level = world[world.rules().level];
    const Vec2 size = sim::levelSize(world);
    const Box view = canvas.visible();
    const Vec2 from = sim::insideLevel(world, {view.x, view.y});
    const Vec2 to = sim::insideLevel(world, {view.right(), view.bottom()});
    const Rgba lines = Rgba::of(level.lineColor);
    canvas.fill({from.x, from.y, to.x - from.x, to.y - from.y}, Rgba::of(level.floorColor));
    const auto tile = static_cast<float>(level.tileSize);
    for (int line = static_cast<int>(from.x / tile); static_cast<float>(line) * tile < to.x;
         ++line) {
        canvas.fill({static_cast<float>(line) * tile, from.y, 1, to.y - from.y}, lines);
    }
    for (int line = static_cast<int>(from.y / tile); static_cast<float>(line) * tile < to.y;
         ++line) {
        canvas.fill({from.x, static_cast<float>(line) * tile, to.x - from.x, 1}, lines);
    }
    constexpr float wall = 5;
    for (const Box side :
         {Box{-wall, -wall, size.x + 2 * wall, wall}, Box{-wall, 0, wall, size.y},
          Box{-wall, size.y, size.x + 2 * wall, wall}, Box{size.x, 0, wall, size.y}}) {
        canvas.fill(side, lines.mixed(palette::white, 0.3F));
    }
}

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
        canvas.figure(hazard.position, figureOf(def.look, radius * 0.42F, Finish::Area));
    }
}

void drawPickups(Canvas& canvas, const World& world) {
    for (const sim::Pickup& pickup : world.pickups) {
        canvas.figure(pickup.position,
                      pickup.kind == sim::PickupKind::Gold
                          ? Figure{Shape::Diamond, palette::gold, 5.5F, Finish::Glowing}
                          : Figure{Shape::Cross, palette::good, 8, Finish::Glowing});
    }
}

void drawChargeWarnings(Canvas& canvas, const World& world) {
    for (const sim::Kit& kit : world.kits) {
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

void drawEnemy(Canvas& canvas, const World& world, Row row, bool isFlashing, Vec2 prey) {
    const sim::Identity& identity = world.actors.identity[row];
    const Vec2 position = world.actors.position(row);
    const float radius = world.actors.radius[row];
    Figure body = figureOf(world[identity.enemy].look, radius, Finish::Solid, prey - position);
    if (identity.elite) {
        const content::EliteDef& elite = world[identity.elite];
        body.color = body.color.mixed(Rgba::of(elite.tint), static_cast<float>(elite.tintStrength));
        canvas.figure(
            position,
            {.color = palette::gold, .radius = radius * 1.25F + 4, .finish = Finish::Outline});
    }
    body.color = isFlashing ? palette::white : body.color;
    canvas.figure(position, body);
    drawStatuses(canvas, world, row, radius);
    drawHealthBar(canvas, world, row, radius, palette::bad);
}

void drawEnemies(Canvas& canvas, const World& world, const Effects& effects) {
    const Box view = canvas.visible();
    for (Row row = 0; row < world.actors.size(); ++row) {
        const sim::Identity& identity = world.actors.identity[row];
        const Vec2 position = world.actors.position(row);
        if (identity.enemy && view.grown(world.actors.radius[row] * 2).contains(position)) {
            const Row prey = sim::nearestPlayer(world, position);
            drawEnemy(canvas, world, row, effects.isFlashing(identity.handle),
                      prey != sim::nobody ? world.actors.position(prey) : view.centre());
        }
    }
}

void drawPlayers(Canvas& canvas, const World& world, const Effects& effects) {
    for (const sim::Player& player : world.players) {
        const Row row = sim::livingBody(world, player);
        if (row == sim::nobody) {
            continue;
        }
        const Vec2 position = world.actors.position(row);
        const float radius = sim::bodyRadius(world, row);
        Figure body = figureOf(world[player.character].look, radius, Finish::Solid, player.facing);
        canvas.figure(position,
                      {.color = body.color, .radius = radius * 3.2F, .finish = Finish::Haze}, 0.4F);
        if (world.tick < player.dashEndsAt) {
            canvas.beam(position, position - player.dashDirection * 80, radius * 1.8F, body.color);
        }
        const sim::Kit* kit = sim::findKit(world, row);
        const bool blinks = kit != nullptr && world.tick < kit->vulnerableAt && world.tick % 8 < 4;
        body.color = effects.isFlashing(player.body) ? palette::white : body.color;
        canvas.figure(position, body, blinks ? 0.45F : 1);
        canvas.figure(position + player.facing * (radius * 0.45F), {.radius = radius * 0.3F});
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
            canvas.figure(orbit.body(index),
                          figureOf(weapon.look, orbit.bodyRadius, Finish::Glowing,
                                   orbit.body(index) - orbit.centre));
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
    for (const sim::Projectile& shot : world.projectiles) {
        canvas.figure(shot.position, figureOf(world[shot.weapon].look, shot.radius, Finish::Glowing,
                                              shot.velocity));
    }
}

} // namespace

void drawScene(Canvas& canvas, const World& world, const Effects& effects) {
    drawFloor(canvas, world);
    drawHazards(canvas, world);
    drawPickups(canvas, world);
    drawChargeWarnings(canvas, world);
    drawEnemies(canvas, world, effects);
    drawPlayers(canvas, world, effects);
    drawAttacks(canvas, world);
    effects.draw(canvas);
}

} // namespace playbench::player
