#include "editor/levels/freeze.h"

#include "editor/levels/entity_edits.h"
#include "editor/levels/layer_edits.h"
#include "editor/project/text/record_text.h"
#include "runtime/sim/generators/floor.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {

namespace {

class Freezer {
public:
    Freezer(const content::GeneratorDef& generator, const sim::Floor& floor)
        : generator_(generator), floor_(floor), size_{generator.width, generator.height},
          side_(static_cast<float>(generator.tileSize)) {
        add({{"role", {{"kind", "player_start"}}}},
            {cornerOf(floor.start) + Vec2{side_, side_} * 0.5F});
        add({{"role", {{"kind", "exit"}}}}, {cornerOf(floor.exit), {side_, side_}});
        for (const Cell spawn : floor.spawns) {
            add({{"role", {{"kind", "spawn_zone"}}}}, {cornerOf(spawn), {side_, side_}});
        }
    }

    /// A room's first tile layer goes into the level's first, and so on.
    void addRoom(const Level& room, Cell corner) {
        std::size_t depth = 0;
        for (const Layer& layer : room.layers) {
            if (layer.kind == Layer::Kind::Tiles && layer.isVisible) {
                tiles_.resize(std::max(tiles_.size(), depth + 1),
                              {std::vector(size_.y, content::TileRow(size_.x))});
                for (const Cell cell : room.bounds().cells()) {
                    tiles_[depth].rows[corner.y + cell.y][corner.x + cell.x] =
                        adopted(room, layer.tiles.at(cell));
                }
                ++depth;
            }
            for (const Entity& entity : layer.entities) {
                addFromRoom(room, entity, corner);
            }
        }
    }

    Json finish(const std::string& name) const {
        content::TileRows walls{std::vector(size_.y, content::TileRow(size_.x))};
        for (const Cell cell : CellBox{{}, size_}.cells()) {
            walls.rows[cell.y][cell.x] = floor_.solids.isSolid(cell) ? content::wallTile : Tile();
        }
        Json layers = Json::array();
        layers.push_back({{"kind", "collision"},
                          {"id", "walls"},
                          {"name", "Walls"},
                          {"color", colorText(generator_.wallColor)},
                          {"rows", rowsJson(walls, size_, content::Notation::Walls)}});
        for (const content::TileRows& rows : tiles_) {
            const std::string number = std::to_string(layers.size());
            layers.push_back({{"kind", "tiles"},
                              {"id", "rooms_" + number},
                              {"name", "Rooms " + number},
                              {"rows", rowsJson(rows, size_, content::Notation::Tiles)}});
        }
        layers.push_back({{"kind", "entities"},
                          {"id", "entities"},
                          {"name", "Entities"},
                          {"entities", entities_}});
        Json level = {{"name", name},
                      {"width", size_.x},
                      {"height", size_.y},
                      {"tile_size", generator_.tileSize},
                      {"floor_color", colorText(generator_.floorColor)},
                      {"layers", layers}};
        if (!tilesets_.empty()) {
            level["tilesets"] = tilesets_;
        }
        return level;
    }

private:
    Vec2 cornerOf(Cell cell) const {
        return Vec2{static_cast<float>(cell.x), static_cast<float>(cell.y)} * side_;
    }

    void add(Json entity, const sim::Area& area) {
        entity["id"] = "e" + std::to_string(entities_.size() + 1);
        entities_.push_back(withArea(std::move(entity), area));
    }

    void addFromRoom(const Level& room, const Entity& entity, Cell corner) {
        if (entity.kind == "room_door" || entity.kind == "player_start") {
            return;
        }
        const auto scaled = [&](Vec2 vector) {
            return Vec2{vector.x / room.cellSize.x, vector.y / room.cellSize.y} * side_;
        };
        sim::Area area = entity.area;
        area.corner = cornerOf(corner) + scaled(area.corner);
        area.size = scaled(area.size);
        std::ranges::transform(area.points, area.points.begin(), scaled);
        Json value = *entity.value;
        if (const Tile tile = adopted(room, entity.tile)) {
            value["tile"] = content::rowText({tile}, 1, content::Notation::Tiles);
        }
        add(std::move(value), area);
    }

    Tile adopted(const Level& room, Tile tile) {
        if (!tile || tile.set() >= std::ssize(room.tilesets)) {
            return {};
        }
        return Tile::of(positionOrAdded(tilesets_, room.tilesets[tile.set()]), tile.index(),
                        tile.flips());
    }

    const content::GeneratorDef& generator_;
    const sim::Floor& floor_;
    Cell size_;
    float side_;
    std::vector<std::string> tilesets_;
    std::vector<content::TileRows> tiles_;
    Json entities_ = Json::array();
};

} // namespace

Edit freezeFloor(const Project& project, const content::Content& all, const std::string& generator,
                 std::uint64_t seed) {
    const content::GeneratorDef& def = all[all.find<content::GeneratorDef>(generator)];
    const sim::Floor floor = sim::generateFloor(def, sim::roomsFor(all, def), seed);
    Freezer freezer(def, floor);
    for (const sim::PlacedRoom& room : floor.rooms) {
        freezer.addRoom(Level(project.sharedCatalog(),
                              resolve(project, project.find({"levels", all.idOf(room.level)}))),
                        room.corner);
    }
    const RecordKey key = {"levels",
                           freeId(project, {"levels", generator + "_" + std::to_string(seed)})};
    if (const Status free = checkNewKey(project, key); !free) {
        return free.error();
    }
    return ChangeSet{"freeze " + key.id,
                     {{key, nullptr,
                       makeRecord(key, project.schemaOf(key.type),
                                  freezer.finish(def.name + " " + std::to_string(seed)))}}};
}

} // namespace playbench::editor
