#include "editor/exchange/maps/ldtk/ldtk_tiles.h"

#include <QString>

#include <nlohmann/json.hpp>

#include <cmath>
#include <set>

namespace playbench::editor {

namespace {

int floorOf(int dividend, int divisor) {
    return static_cast<int>(std::floor(static_cast<double>(dividend) / divisor));
}

/// What all tiles of a layer share.
std::array<double, 3> placingOf(const Json& layer) {
    return {numberOf(layer, "offset_x"), numberOf(layer, "offset_y"),
            numberOf(layer, "opacity", 1)};
}

/// Sorted numbers for each tile with its cell. The numbers of tilesets are each version's own.
std::vector<std::uint64_t> placedTilesOf(const Json& layer) {
    std::vector<std::uint64_t> tiles;
    std::uint64_t y = 0;
    for (const Json& text : layer.value("rows", Json::array())) {
        const auto row = content::parseRow(text.is_string() ? text.get<std::string>() : "",
                                           content::Notation::Tiles);
        for (std::size_t x = 0; row && x < row->size(); ++x) {
            if (const Tile tile = (*row)[x]) {
                tiles.push_back((y * limits::levelSide + x) * Tile::mostInASet + tile.index());
            }
        }
        ++y;
    }
    return tiles;
}

using Origins = std::map<const Json*, const Json*>;

/// Of layers that are placed alike: in their order if there are as many as before, and else by the
/// tiles that they share.
void pairLayers(const std::vector<const Json*>& layers, const std::vector<const Json*>& former,
                Origins& origins) {
    if (layers.size() == former.size()) {
        for (std::size_t index = 0; index < layers.size(); ++index) {
            origins[layers[index]] = former[index];
        }
        return;
    }
    std::vector<std::vector<std::uint64_t>> tiles(former.empty() ? 0 : layers.size());
    for (std::size_t index = 0; index < tiles.size(); ++index) {
        tiles[index] = placedTilesOf(*layers[index]);
    }
    std::vector<std::tuple<std::ptrdiff_t, std::size_t, std::size_t>> pairs;
    pairs.reserve(layers.size() * former.size());
    for (std::size_t was = 0; was < former.size(); ++was) {
        const std::vector<std::uint64_t> old = placedTilesOf(*former[was]);
        for (std::size_t is = 0; is < layers.size(); ++is) {
            std::vector<std::uint64_t> both;
            std::ranges::set_intersection(old, tiles[is], std::back_inserter(both));
            pairs.emplace_back(-std::ssize(both), was, is);
        }
    }
    std::ranges::sort(pairs);
    std::vector<bool> isTaken(former.size());
    for (const auto& [rank, was, is] : pairs) {
        isTaken[was] = isTaken[was] || origins.emplace(layers[is], former[was]).second;
    }
}

/// For each layer that continues a former one, that one.
Origins originsOfLayers(std::span<const Json> layers, const std::vector<const Json*>& former) {
    std::map<std::array<double, 3>, std::array<std::vector<const Json*>, 2>> groups;
    std::vector<const Json*> all;
    all.reserve(layers.size());
    for (const Json& layer : layers) {
        groups[placingOf(layer)][0].push_back(all.emplace_back(&layer));
    }
    for (const Json* layer : former) {
        groups[placingOf(*layer)][1].push_back(layer);
    }
    Origins origins;
    for (const auto& [placing, group] : groups) {
        pairLayers(group[0], group[1], origins);
    }
    if (origins.empty()) {
        // The whole layer has a new offset or opacity.
        pairLayers(all, former, origins);
    }
    return origins;
}

/// "Ground 3" has 3. The names in LDtk have no spaces.
int numberOfStackedLayer(const Json& layer) {
    return std::max(
        1, QString::fromStdString(textOf(layer, "name")).section(' ', 1).section(' ', -1).toInt());
}

void addNumber(Json& layer, const char* key, char gap, int number) {
    if (number > 1) {
        layer[key] = textOf(layer, key) + gap + std::to_string(number);
    }
}

} // namespace

void TileStack::add(Cell corner, Tile tile, double opacity) {
    // A tile stands on the bottom of its cell, so this is the corner of a cell that would hold it.
    const Cell foot = {corner.x, corner.y + tileSide_ - cellSide_};
    const Cell cell = {std::clamp(floorOf(foot.x, cellSide_), 0, size_.x - 1),
                       std::clamp(floorOf(foot.y, cellSide_), 0, size_.y - 1)};
    const Cell offset = {foot.x - cell.x * cellSide_, foot.y - cell.y * cellSide_};
    Plane* lowest = nullptr;
    for (auto plane = planes_.rbegin(); plane != planes_.rend() && !overlaps(*plane, foot);
         ++plane) {
        lowest = plane->offset == offset && plane->opacity == opacity ? &*plane : lowest;
    }
    if (lowest == nullptr) {
        lowest = &planes_.emplace_back(
            Plane{offset, opacity, {std::vector(size_.y, content::TileRow(size_.x))}});
    }
    lowest->tiles.rows[cell.y][cell.x] = tile;
}

bool TileStack::overlaps(const Plane& plane, Cell foot) const {
    const Cell own = foot - plane.offset;
    const CellBox near = CellBox::spanning(
        {floorOf(own.x - tileSide_, cellSide_) + 1, floorOf(own.y - tileSide_, cellSide_) + 1},
        {floorOf(own.x + tileSide_ - 1, cellSide_), floorOf(own.y + tileSide_ - 1, cellSide_)});
    return std::ranges::any_of(near.within({{}, size_}).cells(),
                               [&](Cell cell) { return bool(plane.tiles.at(cell)); });
}

void nameStackedLayers(std::span<Json> layers, const std::vector<const Json*>& former) {
    const Origins origins = originsOfLayers(layers, former);
    std::set<std::string> ids;
    std::set<int> numbers;
    for (const Json* layer : former) {
        ids.insert(textOf(*layer, "id"));
        numbers.insert(numberOfStackedLayer(*layer));
    }
    int next = 0;
    for (Json& layer : layers) {
        if (const auto origin = origins.find(&layer); origin != origins.end()) {
            layer["id"] = textOf(*origin->second, "id");
            addNumber(layer, "name", ' ', numberOfStackedLayer(*origin->second));
            continue;
        }
        const std::string stem = textOf(layer, "id");
        for (bool isFree = false; !isFree;) {
            layer["id"] = stem;
            addNumber(layer, "id", '_', ++next);
            isFree = !numbers.contains(next) && !ids.contains(textOf(layer, "id"));
        }
        addNumber(layer, "name", ' ', next);
    }
}

} // namespace playbench::editor
