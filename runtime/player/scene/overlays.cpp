#include "runtime/player/scene/overlays.h"

#include "runtime/player/scene/shapes.h"
#include "runtime/sim/combat/weapons/weapons.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/rules/waves/waves.h"
#include "runtime/sim/space/targets.h"

#include <algorithm>

namespace playbench::player {

namespace {

/// Of a horde, only so many in view get marks, or nothing could be read.
constexpr int mostMarked = 200;

template <class Visit>
void forEachEnemyInView(Canvas& canvas, const sim::World& world, Visit visit) {
    const Box view = canvas.visible().grown(60);
    for (sim::Row row = 0, count = 0; row < world.actors.size() && count < mostMarked; ++row) {
        if (world.actors.identity[row].enemy && view.contains(world.actors.position(row))) {
            visit(row);
            ++count;
        }
    }
}

/// Of lines, because it may be far larger than any sprite.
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

double rangeOf(const sim::Wielded& /*wielded*/, const auto& def) {
    return def.range;
}
double rangeOf(const sim::Wielded& wielded, const content::OrbitalDef& def) {
    return def.distance(wielded.context);
}
double rangeOf(const sim::Wielded& wielded, const content::NovaDef& def) {
    return def.radius(wielded.context);
}
double rangeOf(const sim::Wielded& wielded, const content::SwingDef& def) {
    return def.reach(wielded.context);
}

void drawRanges(Canvas& canvas, const sim::World& world) {
    for (const sim::Kit& kit : world.kits) {
        const sim::Row row = sim::rowOf(world, kit.owner);
        if (world.actors.team[row] != sim::Team::Players) {
            continue;
        }
        for (const sim::Holding& held : kit.holdings) {
            if (held.source.kind == sim::SourceKind::Weapon) {
                const sim::Wielded wielded(world, row, held);
                drawRing(canvas, world.actors.position(row),
                         std::visit([&](const auto& def) { return rangeOf(wielded, def); },
                                    world[wielded.weapon].attack),
                         palette::accent.faded(0.7F));
            }
        }
        if (sim::playerOf(world, row) != nullptr && world.rules().player.hasBody) {
            drawRing(canvas, world.actors.position(row),
                     sim::statOf(world, row, sim::EngineStat::PickupRange),
                     palette::gold.faded(0.5F));
        }
    }
    forEachEnemyInView(canvas, world, [&](sim::Row row) {
        const sim::Identity& who = world.actors.identity[row];
        drawRing(canvas, world.actors.position(row), who.wakeRange, palette::muted.faded(0.4F));
        drawRing(canvas, world.actors.position(row),
                 world[who.enemy].moves.empty() ? 0 : world[who.enemy].attackRange,
                 palette::bad.faded(0.5F));
    });
}

void drawSpawnZones(Canvas& canvas, const sim::World& world) {
    const Rgba color = {230, 130, 255};
    for (const sim::PlacedEntity& zone : world.map.spawnZones) {
        drawOutline(canvas, zone.area, color);
    }
    for (const sim::PlacedEntity& lane : world.map.lanes) {
        drawRing(canvas, lane.area.toLevel(lane.area.points.front()), 10, color);
    }
    const content::WavesDef& rules = world.rules().waves;
    for (const sim::Player& player : world.players) {
        if (const sim::Row body = sim::livingBody(world, player);
            body != sim::nobody && sim::hasWaves(world) && world.map.spawnZones.empty() &&
            world.map.lanes.empty()) {
            const Vec2 centre = rules.spawnAround == content::SpawnAround::Center
                                    ? sim::levelSize(world) * 0.5F
                                    : world.actors.position(body);
            drawRing(canvas, centre, rules.spawnDistanceMin, color);
            drawRing(canvas, centre, rules.spawnDistanceMax, color);
        }
    }
}

void drawPaths(Canvas& canvas, const sim::World& world) {
    constexpr int mostLegs = 12;
    std::vector<Vec2> goals;
    sim::forEachTarget(world,
                       [&](sim::Row target) { goals.push_back(world.actors.position(target)); });
    // Its own, because asking a field spreads it.
    sim::FlowField flow;
    const bool hasWalls = !world.map.walls.isEmpty() && !goals.empty();
    if (hasWalls) {
        flow.aim(world.map.walls, goals);
    }
    forEachEnemyInView(canvas, world, [&](sim::Row row) {
        const sim::Identity& who = world.actors.identity[row];
        Vec2 from = world.actors.position(row);
        const auto lineTo = [&](Vec2 to) {
            canvas.line(std::exchange(from, to), to, 2, palette::gold.faded(0.45F));
        };
        if (who.wakeRange > 0 || goals.empty()) {
            return;
        }
        if (who.lane >= 0 && who.lane < std::ssize(world.map.lanes)) {
            const sim::Area& lane = world.map.lanes[who.lane].area;
            for (auto point = static_cast<std::size_t>(who.lanePoint); point < lane.points.size();
                 ++point) {
                lineTo(lane.toLevel(lane.points[point]));
            }
        }
        for (int leg = 0; hasWalls && leg < mostLegs; ++leg) {
            lineTo(flow.waypointFrom(from).value_or(from));
        }
        if (!hasWalls) {
            lineTo(sim::nearestPointOf(world, sim::nearestTarget(world, from), from));
        }
    });
}

void markPicked(Canvas& canvas, const sim::World& world, const replay::Pick& picked) {
    const auto placed =
        std::ranges::find(world.map.entities, picked.entity, &sim::PlacedEntity::key);
    if (const sim::Row row = replay::pickedRow(world, picked); row != sim::nobody) {
        drawRing(canvas, world.actors.position(row), world.actors.radius[row] + 10, palette::white);
    } else if (picked.glimpse && picked.tick == world.tick) {
        drawRing(canvas, picked.spot, 14, palette::white);
    } else if (!picked.glimpse && placed != world.map.entities.end()) {
        drawRing(canvas, placed->area.centre(), 24, palette::white);
    }
}

} // namespace

void drawOverlays(Canvas& canvas, const sim::World& world, const Overlays& overlays,
                  const replay::Pick& picked) {
    if (overlays.spawnZones) {
        drawSpawnZones(canvas, world);
    }
    if (overlays.paths) {
        drawPaths(canvas, world);
    }
    if (overlays.ranges) {
        drawRanges(canvas, world);
    }
    if (overlays.shapes) {
        drawHitShapes(canvas, world);
    }
    if (overlays.behaviors) {
        const float size = 11 * canvas.visible().width / canvas.pixelSize().x;
        forEachEnemyInView(canvas, world, [&](sim::Row row) {
            canvas.text(world.actors.position(row) + Vec2{0, world.actors.radius[row] + size},
                        replay::behaviorOf(world, row),
                        {size, palette::white, Align::Centre, false, true});
        });
    }
    markPicked(canvas, world, picked);
}

} // namespace playbench::player
