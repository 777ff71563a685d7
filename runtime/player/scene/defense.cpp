#include "runtime/player/scene/defense.h"

#include "runtime/base/random.h"
#include "runtime/base/ticks.h"
#include "runtime/sim/api/questions/run.h"

#include <algorithm>

namespace playbench::player {

namespace {

void drawLanes(Canvas& canvas, const sim::Frame& frame) {
    for (const sim::PlacedEntity& lane : frame.level.map->lanes) {
        const auto& points = lane.area.points;
        for (std::size_t point = 1; point < points.size(); ++point) {
            canvas.line(lane.area.toLevel(points[point - 1]), lane.area.toLevel(points[point]), 14,
                        palette::white.faded(0.035F));
        }
    }
}

/// Stones, of which more go dark as its health falls.
void drawWall(Canvas& canvas, const sim::PlacedEntity& wall, double share, bool isHit) {
    constexpr float side = 20;
    constexpr int mostStones = 60;
    const auto [least, greatest] = wall.area.extent();
    const Vec2 size = greatest - least;
    const int columns = std::clamp(static_cast<int>(size.x / side), 1, mostStones);
    const int rows = std::clamp(static_cast<int>(size.y / side), 1, mostStones);
    const Vec2 stone = {size.x / static_cast<float>(columns), size.y / static_cast<float>(rows)};
    const Rgba color =
        Rgba::of(wall.as<content::WallDef>()->color).mixed(palette::white, isHit ? 0.2F : 0);
    RandomStream random;
    for (int index = 0; index < columns * rows; ++index) {
        const int row = index / columns;
        const Vec2 left = least + Vec2{static_cast<float>(index % columns) * stone.x + 1,
                                       (static_cast<float>(row) + 0.5F) * stone.y};
        const bool isBroken = random.unit() >= share;
        const auto shade = static_cast<float>(random.between(0, 0.25));
        canvas.line(wall.area.toLevel(left), wall.area.toLevel(left + Vec2{stone.x - 2, 0}),
                    stone.y - 2, color.mixed(palette::black, isBroken ? 0.55F + shade : shade));
    }
}

} // namespace

void drawDefense(Canvas& canvas, const sim::Simulation& simulation, const Effects& effects) {
    const sim::Frame& frame = simulation.frame();
    if (frame.rules().defense.lanes) {
        drawLanes(canvas, frame);
    }
    const sim::Bodies& bodies = frame.bodies;
    for (const sim::Row row : frame.structures) {
        if (const sim::PlacedEntity* wall = sim::wallOf(simulation, row)) {
            drawWall(canvas, *wall, bodies.health[row] / bodies.maxHealth[row],
                     effects.isFlashing(bodies.handle[row]));
        }
    }
    for (const sim::Row row : frame.structures) {
        if (const auto defender = bodies.defender[row]) {
            const sim::Row foe = sim::nearestEnemy(simulation, bodies.position(row), 2000);
            const Vec2 facing =
                foe != sim::nobody ? bodies.position(foe) - bodies.position(row) : Vec2{1, 0};
            const auto lost = static_cast<float>(1 - bodies.health[row] / bodies.maxHealth[row]);
            canvas.figure(bodies.position(row),
                          {.color = Rgba::of(frame[defender].look.color),
                           .radius = bodies.radius[row] * 2.6F,
                           .finish = Finish::Haze},
                          0.45F);
            canvas.look(bodies.position(row), frame[defender].look,
                        {bodies.radius[row], Finish::Solid, facing, secondsFor(frame.tick),
                         effects.isFlashing(bodies.handle[row])
                             ? palette::white
                             : palette::black.faded(std::round(lost * 4) * 0.15F)});
        }
    }
}

} // namespace playbench::player
