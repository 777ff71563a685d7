#include "runtime/player/scene/level.h"

#include "runtime/base/ticks.h"
#include "runtime/player/drawing/entity_tiles.h"
#include "runtime/player/screens/captions.h"
#include "runtime/sim/api/questions/run.h"

#include <unordered_map>

namespace playbench::player {

namespace {

using content::Cell;
using sim::Frame;

Vec2 cornerOf(Cell cell, Vec2 cellSize) {
    return {static_cast<float>(cell.x) * cellSize.x, static_cast<float>(cell.y) * cellSize.y};
}

template <class Layer>
Vec2 offsetOf(const Layer& layer) {
    return {static_cast<float>(layer.offsetX), static_cast<float>(layer.offsetY)};
}

template <class Layer>
std::uint32_t tintOf(const Layer& layer, double opacity = 1) {
    return Rgba::of(layer.tint).faded(static_cast<float>(layer.opacity * opacity)).argb();
}

/// The first cell in the box, and the one past the last.
std::pair<Cell, Cell> cellsIn(Box box, const content::LevelDef& level) {
    const Vec2 size = sim::cellSizeOf(level);
    const auto cellAt = [&](float x, float y, float more) {
        return Cell{
            static_cast<int>(std::clamp(x / size.x + more, 0.0F, static_cast<float>(level.width))),
            static_cast<int>(
                std::clamp(y / size.y + more, 0.0F, static_cast<float>(level.height)))};
    };
    return {cellAt(box.x, box.y, 0), cellAt(box.right(), box.bottom(), 1)};
}

void drawFloor(Canvas& canvas, const Frame& frame) {
    const content::LevelDef& level = *frame.level.def;
    const Vec2 size = frame.level.size;
    const Vec2 tile = sim::cellSizeOf(level);
    const auto [first, end] = cellsIn(canvas.visible(), level);
    const Vec2 from = cornerOf(first, tile);
    const Vec2 to = cornerOf(end, tile);
    const Rgba lines = Rgba::of(level.lineColor);
    canvas.fill({from.x, from.y, to.x - from.x, to.y - from.y}, Rgba::of(level.floorColor));
    for (int line = first.x; line < end.x; ++line) {
        canvas.fill({static_cast<float>(line) * tile.x, from.y, 1, to.y - from.y}, lines);
    }
    for (int line = first.y; line < end.y; ++line) {
        canvas.fill({from.x, static_cast<float>(line) * tile.y, to.x - from.x, 1}, lines);
    }
    constexpr float wall = 5;
    for (const Box side :
         {Box{-wall, -wall, size.x + 2 * wall, wall}, Box{-wall, 0, wall, size.y},
          Box{-wall, size.y, size.x + 2 * wall, wall}, Box{size.x, 0, wall, size.y}}) {
        canvas.fill(side, lines.mixed(palette::white, 0.3F));
    }
}

const content::TilesetDef* tilesetOf(const Frame& frame, content::Tile tile) {
    const auto& tilesets = frame.level.def->tilesets;
    return tile && tile.set() < std::ssize(tilesets) ? &frame[tilesets[tile.set()]] : nullptr;
}

void drawLayer(Canvas& canvas, const Frame& frame, const content::TilesDef& layer) {
    const Vec2 size = sim::cellSizeOf(*frame.level.def);
    Box view = canvas.visible();
    view.x -= offsetOf(layer).x;
    view.y -= offsetOf(layer).y;
    // A tile stands on its cell's bottom left corner, and a large one reaches into view from afar.
    int overhang = 0;
    for (const auto tileset : frame.level.def->tilesets) {
        overhang = std::max(overhang, content::reachOf(frame[tileset]));
    }
    const auto [first, end] = cellsIn(view.grown(static_cast<float>(overhang)), *frame.level.def);
    std::unordered_map<std::uint32_t, const Texture*> textures;
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
            const Cell cell =
                content::inRenderOrder({x, y}, first, end, frame.level.def->renderOrder);
            const content::Tile tile = layer.rows.at(cell);
            if (const content::TilesetDef* tileset = tilesetOf(frame, tile)) {
                const Texture*& texture = textures[tile.bits];
                texture =
                    texture != nullptr
                        ? texture
                        : &canvas.tile({tileset, tile.index(), tile.flips(), {}, tintOf(layer)});
                canvas.stand(*texture, cornerOf({cell.x, cell.y + 1}, size) + offsetOf(layer) +
                                           offsetOf(*tileset));
            }
        }
    }
}

void drawLayer(Canvas& canvas, const Frame& frame, const content::CollisionDef& layer) {
    const Vec2 size = sim::cellSizeOf(*frame.level.def);
    const Rgba color = Rgba::of(layer.color).faded(static_cast<float>(layer.opacity));
    const auto [first, end] = cellsIn(canvas.visible(), *frame.level.def);
    const float rim = size.y * 0.14F;
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
            if (!layer.rows.at({x, y})) {
                continue;
            }
            const Vec2 corner = cornerOf({x, y}, size);
            canvas.fill({corner.x, corner.y, size.x, size.y}, color);
            if (!layer.rows.at({x, y - 1})) {
                canvas.fill({corner.x, corner.y, size.x, rim / 2}, palette::white.faded(0.2F));
            }
            if (!layer.rows.at({x, y + 1})) {
                canvas.fill({corner.x, corner.y + size.y - rim, size.x, rim},
                            palette::black.faded(0.35F));
            }
        }
    }
}

void drawLayer(Canvas& canvas, const Frame& /*frame*/, const content::ImageDef& layer) {
    if (layer.image) {
        const Texture& texture = canvas.tile({.image = *layer.image, .tint = tintOf(layer)}, false);
        canvas.stretch(texture,
                       {offsetOf(layer).x, offsetOf(layer).y, static_cast<float>(texture.width),
                        static_cast<float>(texture.height)},
                       0);
    }
}

void drawLayer(Canvas& canvas, const Frame& frame, const content::EntitiesDef& layer) {
    struct Shown {
        TileLook look;
        sim::Area area;
        float depth;
    };
    std::vector<Shown> shown;
    for (const content::EntityDef& entity : layer.entities) {
        const auto row = entity.tile && entity.visible
                             ? content::parseRow(*entity.tile, content::Notation::Tiles)
                             : content::TileRow();
        const content::Tile tile = row && !row->empty() ? row->front() : content::Tile();
        if (const content::TilesetDef* tileset = tilesetOf(frame, tile)) {
            const sim::Area area = sim::Area::of(entity);
            shown.push_back(
                {{tileset, tile.index(), tile.flips(), {}, tintOf(layer, entity.opacity)},
                 area,
                 depthOf(area, tileset)});
        }
    }
    if (layer.drawOrder == content::DrawOrder::TopDown) {
        std::ranges::stable_sort(shown, {}, &Shown::depth);
    }
    for (const auto& [look, area, depth] : shown) {
        const Texture& texture = canvas.tile(look, false);
        const Vec2 corner = area.toLevel(
            tileShiftOf(area, *look.tileset,
                        {static_cast<float>(texture.width), static_cast<float>(texture.height)}));
        canvas.stretch(texture, {corner.x, corner.y, area.size.x, area.size.y}, area.rotation);
    }
}

void drawGate(Canvas& canvas, const Frame& frame, const sim::PlacedEntity& gate) {
    const Vec2 size = sim::cellSizeOf(*frame.level.def);
    for (const Cell cell : sim::cellsOfGate(gate.area, *frame.level.def)) {
        const Vec2 corner = cornerOf(cell, size);
        canvas.fill({corner.x, corner.y, size.x, size.y}, palette::night.faded(0.6F));
        for (const float share : {0.1F, 0.45F, 0.8F}) {
            canvas.fill({corner.x + size.x * share, corner.y, size.x * 0.1F, size.y},
                        palette::gold.mixed(palette::night, 0.4F));
            canvas.fill({corner.x, corner.y + size.y * share, size.x, size.y * 0.1F},
                        palette::gold.mixed(palette::night, 0.4F));
        }
    }
}

void drawEntities(Canvas& canvas, const sim::Simulation& simulation) {
    const sim::Frame& frame = simulation.frame();
    for (const sim::PlacedEntity& placed : frame.level.map->entities) {
        if (placed.entity->tile) {
            continue;
        }
        if (placed.as<content::ChestDef>() != nullptr) {
            canvas.figure(placed.area.centre(),
                          {content::Shape::Square, palette::gold, 15,
                           sim::isSpent(simulation, placed) ? Finish::Outline : Finish::Solid});
        } else if (const auto* npc = placed.as<content::NpcRoleDef>()) {
            canvas.look(placed.area.centre(), frame[npc->npc].look,
                        {.radius = static_cast<float>(frame[npc->npc].radius),
                         .seconds = secondsFor(frame.tick)});
            canvas.text(placed.area.centre() -
                            Vec2{0, static_cast<float>(frame[npc->npc].radius) + 11},
                        frame[npc->npc].name, {11, palette::text, Align::Centre, true, true}, 200);
        } else if (const auto* exit = placed.as<content::ExitDef>();
                   exit != nullptr && (exit->level || !frame.rules().floors.empty())) {
            const bool isOpen = exit->level || sim::isWayDownOpen(simulation);
            const std::string& down =
                isOpen ? phrasesOf(frame).wayDown : phrasesOf(frame).exitLocked;
            canvas.figure(placed.area.centre(), {.color = isOpen ? palette::accent : palette::bad,
                                                 .radius = 20,
                                                 .finish = Finish::Area});
            canvas.text(placed.area.centre() - Vec2{0, 32},
                        exit->level ? frame[*exit->level].name : down,
                        {11, palette::text, Align::Centre, true, true}, 200);
        } else if (placed.as<content::GateDef>() != nullptr && !sim::isSpent(simulation, placed)) {
            drawGate(canvas, frame, placed);
        }
    }
}

} // namespace

void drawLevel(Canvas& canvas, const sim::Simulation& simulation) {
    const sim::Frame& frame = simulation.frame();
    canvas.keepTilesOf(simulation.content(), *frame.level.def);
    drawFloor(canvas, frame);
    for (const content::LayerDef& any : frame.level.def->layers) {
        std::visit(
            [&](const auto& layer) {
                if (layer.visible) {
                    drawLayer(canvas, frame, layer);
                }
            },
            any);
    }
    drawEntities(canvas, simulation);
}

} // namespace playbench::player
