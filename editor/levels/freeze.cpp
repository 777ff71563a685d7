#include "editor/levels/freeze.h"

#include "editor/levels/entity_edits.h"
#include "editor/levels/layer_edits.h"
#include "editor/project/text/record_text.h"
#include "runtime/sim/api/map/floor.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {

namespace {

class Freezer {
public:
    Freezer(const content::Content& all, const content::GeneratorDef& generator,
            const sim::Floor& floor)
        : played_(sim::levelOfRooms(all, generator, floor)),
          side_(static_cast<float>(generator.tileSize)) {
        for (const auto tileset : played_.tilesets) {
            tilesets_.push_back(all.idOf(tileset));
        }
        add({{"role", {{"kind", "player_start"}}}},
            {cornerOf(floor.start) + Vec2{side_, side_} * 0.5F});
        add({{"role", {{"kind", "exit"}}}}, {cornerOf(floor.exit), {side_, side_}});
        for (const Cell spawn : floor.spawns) {
            add({{"role", {{"kind", "spawn_zone"}}}}, {cornerOf(spawn), {side_, side_}});
        }
    }

    /// Entities are copied as they were written, without their defaults.
    void addRoom(const Level& room, Cell corner) {
        for (const Layer& layer : room.layers) {
            for (const Entity& entity : layer.entities) {
                addFromRoom(room, entity, corner);
            }
        }
    }

    Json finish(const std::string& name) const {
        const Cell size = {played_.width, played_.height};
        const auto& walls = std::get<content::CollisionDef>(played_.layers.front());
        Json layers = Json::array();
        layers.push_back({{"kind", "collision"},
                          {"id", "walls"},
                          {"name", "Walls"},
                          {"color", colorText(walls.color)},
                          {"rows", rowsJson(walls.rows, size, content::Notation::Walls)}});
        for (std::size_t depth = 1; depth + 1 < played_.layers.size(); ++depth) {
            const content::TileRows& rows = std::get<content::TilesDef>(played_.layers[depth]).rows;
            const std::string number = std::to_string(depth);
            layers.push_back({{"kind", "tiles"},
                              {"id", "rooms_" + number},
                              {"name", "Rooms " + number},
                              {"rows", rowsJson(rows, size, content::Notation::Tiles)}});
        }
        layers.push_back({{"kind", "entities"},
                          {"id", "entities"},
                          {"name", "Entities"},
                          {"entities", entities_}});
        Json level = {{"name", name},
                      {"width", size.x},
                      {"height", size.y},
                      {"tile_size", played_.tileSize},
                      {"floor_color", colorText(played_.floorColor)},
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
        // The floor has its walls already, less those that doors have opened.
        value.erase("solid");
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

    content::LevelDef played_;
    float side_;
    std::vector<std::string> tilesets_;

    Json entities_ = Json::array();
};

} // namespace

Edit freezeFloor(const Project& project, const content::Content& all, const std::string& generator,
                 std::uint64_t seed) {
    const content::GeneratorDef& def = all[all.find<content::GeneratorDef>(generator)];
    const sim::Floor floor = sim::generateFloor(def, sim::roomsFor(all, def), seed);
    Freezer freezer(all, def, floor);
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
