#include "runtime/player/scene/shapes.h"

#include "runtime/sim/api/questions/run.h"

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

void drawHitShapes(Canvas& canvas, const sim::Simulation& simulation) {
    const sim::Frame& frame = simulation.frame();
    const sim::Bodies& bodies = frame.bodies;
    for (sim::Row row = 0; row < bodies.count; ++row) {
        const auto enemy = bodies.enemy[row];
        if (const sim::PlacedEntity* wall = sim::wallOf(simulation, row)) {
            drawOutline(canvas, wall->area, palette::good);
        } else if (bodies.isAlive(row) && (enemy || sim::isTarget(simulation, row))) {
            drawCircle(canvas, bodies.position(row), bodies.radius[row], palette::good);
        }
        for (const sim::Warning& warning :
             std::ranges::equal_range(frame.warnings, row, {}, &sim::Warning::body)) {
            if (warning.kind == sim::Warning::Kind::Melee) {
                drawSector(canvas, bodies.position(row), warning.direction, warning.reach,
                           warning.edge);
            }
        }
    }
    for (const sim::SwingView& swing : frame.swings) {
        drawSector(canvas, swing.origin, swing.direction, swing.reach, swing.edge);
    }
    for (const sim::ShotView& shot : frame.shots) {
        drawCircle(canvas, shot.position, shot.radius, palette::bad);
    }
    for (const sim::HazardView& hazard : frame.hazards) {
        drawCircle(canvas, hazard.position, hazard.radius, palette::bad);
    }
}

} // namespace playbench::player
