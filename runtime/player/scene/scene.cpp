#include "runtime/player/scene/scene.h"

#include "runtime/base/ticks.h"
#include "runtime/player/scene/defense.h"
#include "runtime/player/scene/level.h"
#include "runtime/player/screens/captions.h"
#include "runtime/sim/api/questions/run.h"

#include <algorithm>
#include <ranges>

namespace playbench::player {
namespace {

using content::Shape;
using sim::Frame;
using sim::Row;

void drawHazards(Canvas& canvas, const Frame& frame) {
    for (const sim::HazardView& hazard : frame.hazards) {
        const content::HazardDef& def = frame[hazard.type];
        const float radius = hazard.radius;
        const int period = ticksFor(def.interval);
        const float phase =
            static_cast<float>((frame.tick - hazard.since) % period) / static_cast<float>(period);
        canvas.figure(hazard.position,
                      {.color = Rgba::of(def.look.color), .radius = radius, .finish = Finish::Area},
                      1 - 0.3F * phase);
        canvas.look(hazard.position, def.look,
                    {.radius = radius * (def.look.sprite ? 0.8F : 0.42F),
                     .finish = Finish::Area,
                     .seconds = secondsFor(frame.tick - hazard.since)});
    }
}

Figure figureOf(sim::PickupKind kind) {
    switch (kind) {
    case sim::PickupKind::Health:
        return {Shape::Cross, palette::good, 8, Finish::Glowing};
    case sim::PickupKind::Chest:
        return {Shape::Square, palette::gold, 13, Finish::Solid};
    case sim::PickupKind::Xp:
        return {Shape::Circle, palette::accent, 4.5F, Finish::Glowing};
    case sim::PickupKind::Gold:
    case sim::PickupKind::Item:
        break;
    }
    return {Shape::Diamond, palette::gold, 5.5F, Finish::Glowing};
}

void drawPickups(Canvas& canvas, const Frame& frame) {
    for (const sim::PickupView& pickup : frame.pickups) {
        if (pickup.item) {
            canvas.figure(pickup.position, {.color = rarityOf(*frame.content, pickup.item),
                                            .radius = 26,
                                            .finish = Finish::Haze});
            canvas.look(pickup.position, frame[pickup.item].look, {8});
        } else {
            canvas.figure(pickup.position, figureOf(pickup.kind));
        }
    }
}

void drawWarning(Canvas& canvas, const Frame& frame, const sim::Warning& warning) {
    constexpr float longestRush = 2000;
    const Vec2 from = frame.bodies.position(warning.body);
    const float radius = frame.bodies.radius[warning.body];
    const auto drawBeam = [&](float reach, float width, float opacity) {
        canvas.beam(from, from + warning.direction * reach, width, palette::bad.faded(opacity));
    };
    switch (warning.kind) {
    case sim::Warning::Kind::Charge:
        return drawBeam(std::min(warning.rush, longestRush) * 1.2F, radius * 2, 0.6F);
    case sim::Warning::Kind::Melee:
        return drawBeam(warning.reach * 1.3F + warning.rush, warning.reach * 1.1F, 0.55F);
    case sim::Warning::Kind::Blast:
        return canvas.figure(
            from, {.color = palette::bad, .radius = warning.reach, .finish = Finish::Area}, 0.5F);
    case sim::Warning::Kind::Other:
        return drawBeam(std::clamp(warning.rush, 40.0F, longestRush) * 1.2F,
                        radius * (warning.hasRush ? 2 : 0.5F), 0.6F);
    case sim::Warning::Kind::Charging:
        return;
    }
}

void drawStatuses(Canvas& canvas, const Frame& frame, Row row, float radius) {
    for (const sim::StatusView& view :
         std::ranges::equal_range(frame.statuses, row, {}, &sim::StatusView::body)) {
        radius += 3;
        canvas.figure(frame.bodies.position(row), {.color = Rgba::of(frame[view.status].color),
                                                   .radius = radius,
                                                   .finish = Finish::Outline});
    }
}

void drawHealthBar(Canvas& canvas, const Frame& frame, Row row, float radius, Rgba color) {
    const auto share = static_cast<float>(frame.bodies.health[row] / frame.bodies.maxHealth[row]);
    if (share < 1) {
        Box bar = Box::around(frame.bodies.position(row) - Vec2{0, radius * 1.2F + 5},
                              std::max(20.0F, radius * 1.8F), 3.5F);
        canvas.fill(bar, palette::night);
        bar.width *= share;
        canvas.fill(bar, color);
    }
}

void drawEnemy(Canvas& canvas, const Frame& frame, Row row, const Effects& effects, Vec2 target) {
    const sim::Bodies& bodies = frame.bodies;
    const content::EnemyDef& enemy = frame[bodies.enemy[row]];
    const Vec2 position = frame.bodies.position(row);
    const float radius = frame.bodies.radius[row];
    Pose pose{radius * effects.bounce(bodies.handle[row]), Finish::Solid, target - position,
              secondsFor(frame.tick - bodies.since[row])};
    if (bodies.elite[row]) {
        const content::EliteDef& elite = frame[bodies.elite[row]];
        pose.tint = Rgba::of(elite.tint).faded(static_cast<float>(elite.tintStrength));
        canvas.figure(
            position,
            {.color = palette::gold, .radius = radius * 1.25F + 4, .finish = Finish::Outline});
    }
    if (const int phase = bodies.phases[row]; phase > 0 && phase <= std::ssize(enemy.phases)) {
        canvas.figure(position, {.color = Rgba::of(enemy.phases[phase - 1].aura),
                                 .radius = radius * 3.5F,
                                 .finish = Finish::Haze});
    }
    // A boss is hit all the time, and would never be seen.
    pose.tint = effects.isFlashing(bodies.handle[row])
                    ? palette::white.faded(enemy.bossBar ? 0.4F : 1)
                    : pose.tint;
    canvas.look(position, enemy.look, pose);
    drawStatuses(canvas, frame, row, radius);
    drawHealthBar(canvas, frame, row, radius, palette::bad);
}

void drawEnemies(Canvas& canvas, const sim::Simulation& simulation, const Effects& effects) {
    const sim::Frame& frame = simulation.frame();
    const Box view = canvas.visible();
    for (Row row = 0; row < frame.bodies.count; ++row) {
        const Vec2 position = frame.bodies.position(row);
        if (frame.bodies.enemy[row] &&
            view.grown(frame.bodies.radius[row] * 2).contains(position)) {
            const Row target = sim::nearestTarget(simulation, position);
            drawEnemy(canvas, frame, row, effects,
                      target != sim::nobody ? sim::nearestPointOf(simulation, target, position)
                                            : view.centre());
        }
    }
}

void drawPlayers(Canvas& canvas, const Frame& frame, const Effects& effects) {
    for (const sim::PlayerView& player : frame.players) {
        const Row row = player.body;
        if (!player.isAlive || !frame.rules().player.hasBody) {
            continue;
        }
        const Vec2 position = frame.bodies.position(row);
        const float radius = player.radius;
        const content::LookDef& look = frame[player.character].look;
        const Rgba color = Rgba::of(look.color);
        canvas.figure(position, {.color = color, .radius = radius * 3.2F, .finish = Finish::Haze},
                      0.4F);
        if (frame.players.size() > 1) {
            const int number = frame.bodies.player[row];
            canvas.figure(
                position,
                {.color = playerColor(number), .radius = radius + 6, .finish = Finish::Outline});
            canvas.text(position + Vec2{0, radius + 16}, std::to_string(number + 1),
                        {14, playerColor(number), Align::Centre, true, true});
        }
        if (player.isDashing) {
            canvas.beam(position, position - player.dashDirection * 80, radius * 1.8F, color);
        }
        const sim::Handle body = frame.bodies.handle[row];
        const bool blinks = player.isProtected && frame.tick % 8 < 4;
        canvas.look(position, look,
                    {radius * effects.bounce(body), Finish::Solid, player.facing,
                     secondsFor(frame.tick), palette::white.faded(effects.isFlashing(body) ? 1 : 0),
                     blinks ? 0.45F : 1});
        if (!look.sprite) {
            canvas.figure(position + player.facing * (radius * 0.45F), {.radius = radius * 0.3F});
        }
        drawStatuses(canvas, frame, row, radius);
        drawHealthBar(canvas, frame, row, radius, palette::good);
    }
}

void drawAttacks(Canvas& canvas, const Frame& frame) {
    for (const sim::Orbit& orbit : frame.orbits) {
        for (int index = 0; index < orbit.count; ++index) {
            canvas.look(orbit.body(index), frame[orbit.weapon].look,
                        {orbit.bodyRadius, Finish::Glowing, orbit.body(index) - orbit.centre,
                         secondsFor(frame.tick)});
        }
    }
    for (const sim::SwingView& swing : frame.swings) {
        const Vec2 way = rotated(swing.direction,
                                 std::acos(std::max(swing.edge, -1.0F)) * (2 * swing.progress - 1));
        canvas.line(swing.origin + way * 10, swing.origin + way * swing.reach, 5,
                    Rgba::of(frame[swing.weapon].look.color));
    }
    for (const sim::ShotView& shot : frame.shots) {
        canvas.look(shot.position, frame[shot.weapon].look,
                    {shot.radius, Finish::Glowing, shot.velocity, secondsFor(frame.tick)});
    }
}

} // namespace

void drawScene(Canvas& canvas, const sim::Simulation& simulation, const Effects& effects) {
    const sim::Frame& frame = simulation.frame();
    drawLevel(canvas, simulation);
    drawDefense(canvas, simulation, effects);
    drawHazards(canvas, frame);
    drawPickups(canvas, frame);
    for (const sim::Warning& warning : frame.warnings) {
        drawWarning(canvas, frame, warning);
    }
    drawEnemies(canvas, simulation, effects);
    drawPlayers(canvas, frame, effects);
    drawAttacks(canvas, frame);
    effects.draw(canvas);
}

} // namespace playbench::player
