#include "runtime/player/scene/defense.h"

#include "runtime/sim/space/lanes.h"
#include "runtime/sim/space/targets.h"

#include <algorithm>

namespace playbench::player {

namespace {

void drawLanes(Canvas& canvas, const sim::World& world) {
    for (const sim::PlacedEntity& lane : world.map.lanes) {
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

void drawDefense(Canvas& canvas, const sim::World& world, const Effects& effects) {
    if (sim::usesLanes(world)) {
        drawLanes(canvas, world);
    }
    const sim::Columns& actors = world.actors;
    for (const sim::Handle fixture : world.structures) {
        const sim::Row row = sim::rowOf(world, fixture);
        if (const sim::PlacedEntity* wall = sim::wallOf(world, row)) {
            drawWall(canvas, *wall, actors.health[row] / actors.maxHealth[row],
                     effects.isFlashing(fixture));
        }
    }
    for (const sim::Handle fixture : world.structures) {
        const sim::Row row = sim::rowOf(world, fixture);
        if (const auto defender = actors.identity[row].defender) {
            const sim::Row foe =
                sim::nearestOpponent(world, sim::Team::Players, actors.position(row), 2000);
            const Vec2 facing = foe != sim::nobody ? sim::wayTo(world, row, foe) : Vec2{1, 0};
            const auto lost = static_cast<float>(1 - actors.health[row] / actors.maxHealth[row]);
            canvas.figure(actors.position(row),
                          {.color = Rgba::of(world[defender].look.color),
                           .radius = actors.radius[row] * 2.6F,
                           .finish = Finish::Haze},
                          0.45F);
            canvas.look(actors.position(row), world[defender].look,
                        {actors.radius[row], Finish::Solid, facing, secondsFor(world.tick),
                         effects.isFlashing(fixture)
                             ? palette::white
                             : palette::black.faded(std::round(lost * 4) * 0.15F)});
        }
    }
}

} // namespace playbench::player
