#include "runtime/sim/api/questions/overlays.h"

#include "runtime/player/scene/overlays.h"
#include "runtime/player/scene/shapes.h"

#include <algorithm>

namespace playbench::player {

namespace {

/// Of a horde, only so many in view get marks, or nothing could be read.
constexpr int mostMarked = 200;

std::vector<sim::Row> enemiesInView(const Canvas& canvas, const sim::Bodies& bodies) {
    const Box view = canvas.visible().grown(60);
    std::vector<sim::Row> rows;
    for (sim::Row row = 0; row < bodies.count && std::ssize(rows) < mostMarked; ++row) {
        if (bodies.enemy[row] && view.contains(bodies.position(row))) {
            rows.push_back(row);
        }
    }
    return rows;
}

/// Drawn as lines, because it may be far larger than any sprite.
void drawRing(Canvas& canvas, Vec2 centre, double radius, Rgba color) {
    constexpr int pieces = 48;
    const auto point = [&](int piece) {
        return centre +
               directionOfTurns(static_cast<float>(piece) / pieces) * static_cast<float>(radius);
    };
    for (int piece = 0; piece < pieces && radius > 0; ++piece) {
        canvas.line(point(piece), point(piece + 1), 2, color);
    }
}

void drawRanges(Canvas& canvas, const sim::Simulation& simulation) {
    const sim::Frame& frame = simulation.frame();
    for (const sim::Range& range : sim::playerRanges(simulation)) {
        drawRing(canvas, range.centre, range.radius,
                 range.kind == sim::Range::Kind::Weapon ? palette::accent.faded(0.7F)
                                                        : palette::gold.faded(0.5F));
    }
    for (const sim::Row row : enemiesInView(canvas, frame.bodies)) {
        const content::EnemyDef& enemy = frame[frame.bodies.enemy[row]];
        drawRing(canvas, frame.bodies.position(row), frame.bodies.wakeRange[row],
                 palette::muted.faded(0.4F));
        drawRing(canvas, frame.bodies.position(row), enemy.moves.empty() ? 0 : enemy.attackRange,
                 palette::bad.faded(0.5F));
    }
}

void drawSpawnZones(Canvas& canvas, const sim::Simulation& simulation) {
    const sim::Frame& frame = simulation.frame();
    const Rgba color = {230, 130, 255};
    for (const sim::PlacedEntity& zone : frame.level.map->spawnZones) {
        drawOutline(canvas, zone.area, color);
    }
    for (const sim::PlacedEntity& lane : frame.level.map->lanes) {
        drawRing(canvas, lane.area.toLevel(lane.area.points.front()), 10, color);
    }
    for (const sim::SpawnRing& ring : sim::spawnRings(simulation)) {
        drawRing(canvas, ring.centre, ring.innerRadius, color);
        drawRing(canvas, ring.centre, ring.outerRadius, color);
    }
}

void drawPaths(Canvas& canvas, const sim::Simulation& simulation) {
    const sim::Frame& frame = simulation.frame();
    for (const std::vector<Vec2>& path :
         sim::enemyPaths(simulation, enemiesInView(canvas, frame.bodies))) {
        for (std::size_t point = 1; point < path.size(); ++point) {
            canvas.line(path[point - 1], path[point], 2, palette::gold.faded(0.45F));
        }
    }
}

void markPicked(Canvas& canvas, const sim::Simulation& simulation, const replay::Pick& picked) {
    const sim::Frame& frame = simulation.frame();
    const auto placed =
        std::ranges::find(frame.level.map->entities, picked.entity, &sim::PlacedEntity::key);
    if (const sim::Row row = replay::pickedRow(simulation, picked); row != sim::nobody) {
        drawRing(canvas, frame.bodies.position(row), frame.bodies.radius[row] + 10, palette::white);
    } else if (picked.description && picked.tick == frame.tick) {
        drawRing(canvas, picked.spot, 14, palette::white);
    } else if (!picked.description && placed != frame.level.map->entities.end()) {
        drawRing(canvas, placed->area.centre(), 24, palette::white);
    }
}

} // namespace

void drawOverlays(Canvas& canvas, const sim::Simulation& simulation, const Overlays& overlays,
                  const replay::Pick& picked) {
    const sim::Frame& frame = simulation.frame();
    if (overlays.spawnZones) {
        drawSpawnZones(canvas, simulation);
    }
    if (overlays.paths) {
        drawPaths(canvas, simulation);
    }
    if (overlays.ranges) {
        drawRanges(canvas, simulation);
    }
    if (overlays.shapes) {
        drawHitShapes(canvas, simulation);
    }
    if (overlays.behaviors) {
        const float size = 11 * canvas.visible().width / canvas.pixelSize().x;
        for (const sim::Row row : enemiesInView(canvas, frame.bodies)) {
            canvas.text(frame.bodies.position(row) + Vec2{0, frame.bodies.radius[row] + size},
                        replay::behaviorOf(simulation, row),
                        {size, palette::white, Align::Centre, false, true});
        }
    }
    markPicked(canvas, simulation, picked);
}

} // namespace playbench::player
