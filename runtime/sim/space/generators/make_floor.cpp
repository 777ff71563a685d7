#include "runtime/sim/api/map/floor.h"
#include "runtime/sim/api/map/level_map.h"
#include "runtime/sim/api/wave_table.h"
#include "runtime/sim/core/state/event_log.h"

#include <algorithm>

namespace playbench::sim {

namespace {

/// Turns a generated floor into a level that can be played.
class Furnisher {
public:
    Furnisher(const content::Content& all, const content::GeneratorDef& generator,
              const Floor& floor)
        : all_(all), generator_(generator), floor_(floor) {}

    void add(content::RoleDef role, Cell cell, Vec2 within = {0.5F, 0.5F}, double side = 0) {
        content::EntityDef& entity = things_.entities.emplace_back();
        entity.role = std::move(role);
        entity.x = (cell.x + static_cast<double>(within.x)) * generator_.tileSize;
        entity.y = (cell.y + static_cast<double>(within.y)) * generator_.tileSize;
        entity.width = side * generator_.tileSize;
        entity.height = entity.width;
    }

    void addRoom(const PlacedRoom& placed) {
        const content::LevelDef& room = all_[placed.level];
        std::size_t depth = 0;
        for (const content::LayerDef& layer : room.layers) {
            if (const auto* tiles = std::get_if<content::TilesDef>(&layer);
                tiles != nullptr && tiles->visible) {
                addTiles(room, tiles->rows, placed.corner, depth++);
            }
        }
        forEachEntity(room, "", [&](const content::EntityDef& entity, const std::string& /*name*/) {
            if (!std::holds_alternative<content::PlayerStartDef>(entity.role)) {
                addFromRoom(room, entity, placed.corner);
            }
        });
    }

    content::LevelDef finish(const std::string& name) {
        for (const PlacedRoom& room : floor_.rooms) {
            addRoom(room);
        }
        content::CollisionDef walls;
        walls.visible = true;
        walls.opacity = 1;
        walls.color = generator_.wallColor;
        walls.rows.rows = emptyRows();
        for (int y = 0; y < generator_.height; ++y) {
            for (int x = 0; x < generator_.width; ++x) {
                walls.rows.rows[y][x] =
                    floor_.solids.isSolid({x, y}) ? content::wallTile : content::Tile();
            }
        }
        level_.name = name;
        level_.width = generator_.width;
        level_.height = generator_.height;
        level_.tileSize = generator_.tileSize;
        level_.floorColor = generator_.floorColor;
        level_.lineColor = generator_.lineColor;
        level_.layers.insert(level_.layers.begin(), std::move(walls));
        things_.visible = true;
        things_.opacity = 1;
        things_.tint = {255, 255, 255};
        level_.layers.emplace_back(std::move(things_));
        return std::move(level_);
    }

private:
    std::vector<content::TileRow> emptyRows() const {
        return {static_cast<std::size_t>(generator_.height), content::TileRow(generator_.width)};
    }

    /// A room's first tile layer goes into the floor's first, and so on.
    void addTiles(const content::LevelDef& room, const content::TileRows& tiles, Cell corner,
                  std::size_t depth) {
        if (depth == level_.layers.size()) {
            content::TilesDef layer;
            layer.visible = true;
            layer.opacity = 1;
            layer.tint = {255, 255, 255};
            layer.rows.rows = emptyRows();
            level_.layers.emplace_back(std::move(layer));
        }
        auto& rows = std::get<content::TilesDef>(level_.layers[depth]).rows.rows;
        const Solids own = solidsOf(all_, room);
        for (int index = 0; index < room.width * room.height; ++index) {
            const Cell cell = {index % room.width, index / room.width};
            // A wall that a door has opened would otherwise stand again.
            if (!own.isSolid(cell) || floor_.solids.isSolid(corner + cell)) {
                rows[corner.y + cell.y][corner.x + cell.x] = adopted(room, tiles.at(cell));
            }
        }
    }

    void addFromRoom(const content::LevelDef& room, content::EntityDef entity, Cell corner) {
        const double across = static_cast<double>(generator_.tileSize) / room.tileSize;
        const double down =
            static_cast<double>(generator_.tileSize) / room.tileHeight.value_or(room.tileSize);
        entity.id.reset();
        // The floor has its walls already, less those that doors have opened.
        entity.solid = false;
        entity.x = entity.x * across + corner.x * generator_.tileSize;
        entity.y = entity.y * down + corner.y * generator_.tileSize;
        entity.width *= across;
        entity.height *= down;
        for (content::PointDef& point : entity.points) {
            point = {point.x * across, point.y * down};
        }
        if (const auto row = content::parseRow(entity.tile.value_or(""), content::Notation::Tiles);
            row && !row->empty()) {
            entity.tile =
                content::rowText({adopted(room, row->front())}, 1, content::Notation::Tiles);
        }
        things_.entities.push_back(std::move(entity));
    }

    content::Tile adopted(const content::LevelDef& room, content::Tile tile) {
        if (!tile || tile.set() >= std::ssize(room.tilesets)) {
            return {};
        }
        auto& sets = level_.tilesets;
        const auto position = std::ranges::find(sets, room.tilesets[tile.set()]) - sets.begin();
        if (position == std::ssize(sets)) {
            sets.push_back(room.tilesets[tile.set()]);
        }
        return content::Tile::of(static_cast<int>(position), tile.index(), tile.flips());
    }

    const content::Content& all_;
    const content::GeneratorDef& generator_;
    const Floor& floor_;
    content::LevelDef level_;
    content::EntitiesDef things_;
};

void addGuards(Furnisher& furnisher, const content::WaveDef& wave, Cell zone, int count,
               RandomStream& random) {
    for (int guard = 0; guard < count; ++guard) {
        const int picked =
            random.weighted(wave.enemyWeights, [](const auto& entry) { return entry.number; });
        const Vec2 offset =
            directionOfTurns(static_cast<float>(guard) / static_cast<float>(count)) * 0.3F;
        if (picked >= 0) {
            furnisher.add(content::EnemyRoleDef{.enemy = wave.enemyWeights[picked].record}, zone,
                          Vec2{0.5F, 0.5F} + offset);
        }
    }
}

} // namespace

content::LevelDef levelOfRooms(const content::Content& all, const content::GeneratorDef& generator,
                               const Floor& floor) {
    return Furnisher(all, generator, floor).finish(generator.name);
}

content::LevelDef makeFloor(const content::Content& all, const content::ModeDef& mode,
                            std::uint64_t runSeed, int number, std::vector<PlacedRoom>* rooms) {
    const content::FloorDef& plan = mode.floors[number - 1];
    const content::GeneratorDef& generator = all[plan.generator];
    const std::uint64_t seed = floorSeed(runSeed, number);
    const Floor floor = generateFloor(generator, roomsFor(all, generator), seed);
    const content::WaveDef wave = waveAt(tableOf(all, mode), plan.firstWave);
    RandomStream random = RandomStream::derive(seed, "guards");
    Furnisher furnisher(all, generator, floor);
    furnisher.add(content::PlayerStartDef(), floor.start);
    furnisher.add(content::ExitDef(), floor.exit);
    for (const auto boss : plan.bosses) {
        furnisher.add(content::EnemyRoleDef{.enemy = boss}, floor.exit);
    }
    for (int zone = 0; zone < std::ssize(floor.spawns); ++zone) {
        furnisher.add(content::SpawnZoneDef{.weight = 1}, floor.spawns[zone], {}, 1);
        addGuards(furnisher, wave, floor.spawns[zone], plan.guards, random);
        if (zone < plan.chests) {
            furnisher.add(content::ChestDef{.loot = plan.loot, .choices = plan.choices},
                          floor.spawns[zone]);
        }
    }
    if (rooms != nullptr) {
        *rooms = floor.rooms;
    }
    return furnisher.finish(plan.name.value_or(generator.name));
}

} // namespace playbench::sim
