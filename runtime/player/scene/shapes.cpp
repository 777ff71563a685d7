#include "runtime/player/scene/shapes.h"

#include "runtime/sim/brains/attacks.h"
#include "runtime/sim/space/targets.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace playbench::player {

namespace {

void drawCircle(Canvas& canvas, Vec2 centre, float radius, Rgba color) {
    canvas.figure(centre, {.color = color, .radius = radius, .finish = Finish::Outline});
}

void drawSector(Canvas& canvas, Vec2 centre, Vec2 direction, float reach, float edge) {
    constexpr int pieces = 12;
    const float half = std::acos(std::max(edge, -1.0F));
    Vec2 from = centre;
    for (int piece = 0; piece <= pieces + 1; ++piece) {
        const Vec2 to =
            piece > pieces
                ? centre
                : centre + rotated(direction, half * (2 * static_cast<float>(piece) / pieces - 1)) *
                               reach;
        canvas.line(std::exchange(from, to), to, 2, palette::bad);
    }
}

} // namespace

void drawOutline(Canvas& canvas, const sim::Area& area, Rgba color) {
    const auto [least, greatest] = area.extent();
    const std::array corners = {least, Vec2{greatest.x, least.y}, greatest,
                                Vec2{least.x, greatest.y}, least};
    for (std::size_t side = 0; side + 1 < corners.size(); ++side) {
        canvas.line(area.toLevel(corners.at(side)), area.toLevel(corners.at(side + 1)), 2, color);
    }
}

void drawHitShapes(Canvas& canvas, const sim::World& world) {
    const sim::Columns& actors = world.actors;
    for (sim::Row row = 0; row < actors.size(); ++row) {
        const auto enemy = actors.identity[row].enemy;
        if (const sim::PlacedEntity* wall = sim::wallOf(world, row)) {
            drawOutline(canvas, wall->area, palette::good);
        } else if (actors.isAlive(row) && (enemy || sim::isTarget(world, row))) {
            drawCircle(canvas, actors.position(row), actors.radius[row], palette::good);
        }
        if (const sim::Kit* kit = sim::findKit(world, row);
            kit != nullptr && kit->attack.phase == sim::ChargePhase::Warning &&
            kit->nextMove < std::ssize(world[enemy].moves) &&
            world[enemy].moves[kit->nextMove].melee) {
            drawSector(canvas, actors.position(row), kit->attack.direction,
                       static_cast<float>(world[enemy].attackRange), sim::meleeEdge);
        }
    }
    for (const sim::Swing& swing : world.swings) {
        if (const sim::Row row = sim::rowOf(world, swing.owner); row != sim::nobody) {
            drawSector(canvas, actors.position(row), swing.direction, swing.reach, swing.edge);
        }
    }
    for (const sim::Projectile& shot : world.projectiles) {
        drawCircle(canvas, shot.position, shot.radius, palette::bad);
    }
    for (const sim::Hazard& hazard : world.hazards) {
        drawCircle(canvas, hazard.position, static_cast<float>(world[hazard.type].radius),
                   palette::bad);
    }
}

} // namespace playbench::player
