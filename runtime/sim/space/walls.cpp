#include "runtime/sim/api/map/walls.h"

#include "runtime/sim/api/map/area.h"

#include <limits>

namespace playbench::sim {

namespace {

constexpr int unnumbered = -1;

int wayOf(float distance) {
    return distance < 0 ? -1 : 1;
}

} // namespace

void Solids::addWalls(const content::TileRows& walls) {
    for (int y = 0; y < std::min<int>(height, walls.rows.size()); ++y) {
        for (int x = 0; x < std::min<int>(width, walls.rows[y].size()); ++x) {
            cells[indexOf({x, y})] |= walls.rows[y][x] ? 1U : 0U;
        }
    }
}

void Solids::addTiles(const content::TileRows& tiles,
                      const std::vector<const content::TilesetDef*>& tilesets, Vec2 shift,
                      bool areAllSolid) {
    std::vector<std::vector<bool>> solid(content::Tile::mostSets);
    for (std::size_t set = 0; set < std::min(tilesets.size(), solid.size()); ++set) {
        for (const content::TileDef& tile : tilesets[set] != nullptr
                                                ? std::span(tilesets[set]->tiles)
                                                : std::span<const content::TileDef>()) {
            if (tile.solid) {
                solid[set].resize(std::max<std::size_t>(solid[set].size(), tile.index + 1));
                solid[set][tile.index] = true;
            }
        }
    }
    if (!areAllSolid && std::ranges::all_of(solid, &std::vector<bool>::empty)) {
        return;
    }
    const Cell whole = {static_cast<int>(std::round(shift.x)),
                        static_cast<int>(std::round(shift.y))};
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const content::Tile tile = tiles.at(Cell{x, y} - whole);
            if (tile && (areAllSolid || (tile.index() < std::ssize(solid[tile.set()]) &&
                                         solid[tile.set()][tile.index()]))) {
                set({x, y}, true);
            }
        }
    }
}

Walls::Walls(const Solids& solids, Vec2 cellSize)
    : width_(solids.width), height_(solids.height), cellSize_(cellSize) {
    if (const auto open = std::ranges::count(solids.cells, 0);
        open == 0 || open == std::ssize(solids.cells)) {
        return;
    }
    region_.resize(static_cast<std::size_t>(width_ + 2) * (height_ + 2));
    for (int y = 0; y < height_; ++y) {
        for (int x = 0; x < width_; ++x) {
            region_[indexOf({x, y})] = solids.isSolid({x, y}) ? 0 : unnumbered;
        }
    }
    findRegions();
}

void Walls::findRegions() {
    int count = 0;
    std::vector<int> open;
    for (int first = 0; first < std::ssize(region_); ++first) {
        if (region_[first] == unnumbered) {
            region_[first] = ++count;
            open.push_back(first);
        }
        while (!open.empty()) {
            const int cell = open.back();
            open.pop_back();
            for (const int next : {cell - width_ - 2, cell + width_ + 2, cell - 1, cell + 1}) {
                if (region_[next] == unnumbered) {
                    region_[next] = count;
                    open.push_back(next);
                }
            }
        }
    }
}

Vec2 Walls::slide(Vec2 from, Vec2 to, float radius) const {
    if (isEmpty()) {
        return to;
    }
    const float longest = std::min(cellSize_.x, cellSize_.y) * 0.45F;
    const Vec2 way = to - from;
    const int steps = 1 + static_cast<int>(std::max(std::fabs(way.x), std::fabs(way.y)) / longest);
    const Vec2 step = way * (1 / static_cast<float>(steps));
    for (int taken = 0; taken < steps; ++taken) {
        // One axis at a time, so that nothing slips between two walls that meet at a corner.
        from.x += isSolid(cellOf({from.x + step.x, from.y})) ? 0 : step.x;
        from.y += isSolid(cellOf({from.x, from.y + step.y})) ? 0 : step.y;
        from = pushedOut(from, std::min(radius, longest));
    }
    return from;
}

Vec2 Walls::pushedOut(Vec2 position, float radius) const {
    const Cell cell = cellOf(position);
    const Vec2 centre = centreOf(cell);
    const Cell way = {wayOf(position.x - centre.x), wayOf(position.y - centre.y)};
    const Vec2 sign = {static_cast<float>(way.x), static_cast<float>(way.y)};
    const Vec2 corner = centre + Vec2{sign.x * cellSize_.x, sign.y * cellSize_.y} * 0.5F;
    const bool isBeside = isSolid({cell.x + way.x, cell.y});
    const bool isAbove = isSolid({cell.x, cell.y + way.y});
    if (isBeside && (corner.x - position.x) * sign.x < radius) {
        position.x = corner.x - sign.x * radius;
    }
    if (isAbove && (corner.y - position.y) * sign.y < radius) {
        position.y = corner.y - sign.y * radius;
    }
    if (!isBeside && !isAbove && isSolid(cell + way) &&
        lengthSquared(position - corner) < radius * radius) {
        position = corner + normalised(position - corner, normalised(centre - corner)) * radius;
    }
    return position;
}

/// Calls `visit` with each cell on the way and the share of the way before it, for as long as that
/// returns true and the way is in the level.
template <class Visit>
void Walls::followWay(Vec2 from, Vec2 to, Visit visit) const {
    const Vec2 way = to - from;
    const Cell step = {wayOf(way.x), wayOf(way.y)};
    const auto shareTo = [](float edge, float start, float distance) {
        return distance == 0 ? std::numeric_limits<float>::max() : (edge - start) / distance;
    };
    float share = 0;
    for (Cell cell = cellOf(from); share < 1 && visit(cell, share) && cell.x >= 0 && cell.y >= 0 &&
                                   cell.x < width_ && cell.y < height_;) {
        const float across =
            shareTo(static_cast<float>(cell.x + std::max(step.x, 0)) * cellSize_.x, from.x, way.x);
        const float down =
            shareTo(static_cast<float>(cell.y + std::max(step.y, 0)) * cellSize_.y, from.y, way.y);
        share = std::min(across, down);
        cell = cell + (across < down ? Cell{step.x, 0} : Cell{0, step.y});
    }
}

float Walls::openShare(Vec2 from, Vec2 to) const {
    float open = 1;
    if (!isEmpty()) {
        followWay(from, to, [&](Cell cell, float share) {
            open = isSolid(cell) ? std::max(share, 0.0F) : open;
            return !isSolid(cell);
        });
    }
    return open;
}

bool Walls::separates(Vec2 from, Vec2 to) const {
    if (isEmpty()) {
        return false;
    }
    // An end that lies on the face of a wall counts as beyond it.
    const Vec2 end = to + normalised(to - from) * 0.25F;
    bool wasOpen = false;
    bool isInWall = false;
    bool cameOut = false;
    followWay(from, end, [&](Cell cell, float /*share*/) {
        cameOut = isInWall && !isSolid(cell);
        isInWall = wasOpen && isSolid(cell);
        wasOpen = wasOpen || !isSolid(cell);
        return !cameOut;
    });
    return cameOut;
}

Vec2 Walls::nearestOpen(Vec2 position, int region) const {
    const auto suits = [&](Cell cell) {
        return cell.x >= 0 && cell.y >= 0 && cell.x < width_ && cell.y < height_ &&
               (region == 0 ? !isSolid(cell) : regionOf(cell) == region);
    };
    const Cell home = cellOf(position);
    if (isEmpty() || suits(home)) {
        return position;
    }
    std::optional<Vec2> best;
    for (int ring = 1; !best && ring < std::max(width_, height_); ++ring) {
        for (int along = -ring; along <= ring; ++along) {
            for (const Cell offset :
                 {Cell{along, -ring}, {along, ring}, {-ring, along}, {ring, along}}) {
                const Vec2 centre = centreOf(home + offset);
                if (suits(home + offset) &&
                    (!best || lengthSquared(centre - position) < lengthSquared(*best - position))) {
                    best = centre;
                }
            }
        }
    }
    return best.value_or(position);
}

Solids solidsOf(const content::Content& all, const content::LevelDef& level) {
    std::vector<const content::TilesetDef*> tilesets(level.tilesets.size());
    std::ranges::transform(level.tilesets, tilesets.begin(), [&](auto one) { return &all[one]; });
    const Vec2 cell = cellSizeOf(level);
    Solids solids(level.width, level.height);
    for (const content::LayerDef& layer : level.layers) {
        if (const auto* walls = std::get_if<content::CollisionDef>(&layer)) {
            solids.addWalls(walls->rows);
        } else if (const auto* tiles = std::get_if<content::TilesDef>(&layer)) {
            solids.addTiles(tiles->rows, tilesets,
                            {static_cast<float>(tiles->offsetX) / cell.x,
                             static_cast<float>(tiles->offsetY) / cell.y},
                            tiles->solid);
        } else if (const auto* things = std::get_if<content::EntitiesDef>(&layer)) {
            for (const content::EntityDef& entity : things->entities) {
                if (entity.solid) {
                    solids.addArea(Area::of(entity), cell);
                }
            }
        }
    }
    return solids;
}

Vec2 cellSizeOf(const content::LevelDef& level) {
    return {static_cast<float>(level.tileSize),
            static_cast<float>(level.tileHeight.value_or(level.tileSize))};
}

} // namespace playbench::sim
