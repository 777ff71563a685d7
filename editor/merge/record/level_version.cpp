#include "editor/merge/record/level_version.h"

#include "editor/levels/entity_edits.h"
#include "editor/levels/layer_edits.h"

#include <algorithm>

namespace playbench::editor {
namespace {

const Json& listIn(const Json& object, std::string_view field) {
    static const Json none = Json::array();
    const Json* list = findChild(object, field);
    return list != nullptr && list->is_array() ? *list : none;
}

content::Notation notationOf(const Json& layer) {
    return textOf(layer, "kind") == "collision" ? content::Notation::Walls
                                                : content::Notation::Tiles;
}

int sideOf(const Json& record, std::string_view field) {
    const schema::Node& level = *schema::Catalog::builtIn()->find("levels");
    const auto usual = schema::findProperty(level.properties, field)->fallback->get<double>();
    return static_cast<int>(
        std::clamp<double>(numberOf(record, field, usual), 1, limits::levelSide));
}

void moveEntity(Json& entity, Vec2 scale, Vec2 way) {
    const auto scaled = [&](Vec2 vector) { return Vec2{vector.x * scale.x, vector.y * scale.y}; };
    sim::Area area = Entity::of(sharedJson(entity)).area;
    area.corner = scaled(area.corner) + way;
    area.size = scaled(area.size);
    std::ranges::transform(area.points, area.points.begin(), scaled);
    entity = withArea(entity, area);
}

content::TileRows shifted(const content::TileRows& cells, Cell shift, Cell size) {
    content::TileRows moved{std::vector(size.y, content::TileRow(size.x))};
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            moved.rows[y][x] = cells.at(Cell{x, y} - shift);
        }
    }
    return moved;
}

} // namespace

Result<LevelVersion> LevelVersion::read(const Json& record) {
    const auto across = static_cast<float>(sideOf(record, "tile_size"));
    const auto down = static_cast<float>(
        std::clamp<double>(numberOf(record, "tile_height", across), 1, limits::levelSide));
    LevelVersion level = {
        record, {sideOf(record, "width"), sideOf(record, "height")}, {across, down}, {}};
    for (const Json& layer : level.layers()) {
        content::TileRows& cells = level.cells.emplace_back();
        for (const Json& text : listIn(layer, "rows")) {
            auto row = text.is_string() ? content::parseRow(text.get_ref<const std::string&>(),
                                                            notationOf(layer))
                                        : Error{};
            if (!row) {
                return Error{
                    "One side changed the level's size or tilesets, and a row has errors."};
            }
            cells.rows.push_back(std::move(*row));
        }
    }
    return level;
}

const Json& LevelVersion::layers() const {
    return listIn(value, "layers");
}

std::vector<const Json*> LevelVersion::entities() const {
    std::vector<const Json*> all;
    for (const Json& layer : layers()) {
        for (const Json& entity : listIn(layer, "entities")) {
            all.push_back(&entity);
        }
    }
    return all;
}

std::vector<std::string> LevelVersion::tilesets() const {
    std::vector<std::string> ids;
    for (const Json& id : listIn(value, "tilesets")) {
        ids.push_back(id.is_string() ? id.get<std::string>() : "");
    }
    return ids;
}

Status LevelVersion::renumberTiles(const std::vector<std::string>& ids) {
    std::vector<int> numbers;
    for (const std::string& id : tilesets()) {
        numbers.push_back(static_cast<int>(std::ranges::find(ids, id) - ids.begin()));
    }
    bool isKnown = std::ssize(ids) <= Tile::mostSets;
    const auto renumber = [&](Tile& tile) {
        isKnown = isKnown && (!tile || tile.set() < std::ssize(numbers));
        tile = tile && isKnown ? Tile::of(numbers[tile.set()], tile.index(), tile.flips()) : tile;
    };
    for (std::size_t index = 0; index < cells.size(); ++index) {
        Json& layer = value["layers"][index];
        for (content::TileRow& row : cells[index].rows) {
            if (notationOf(layer) == content::Notation::Tiles) {
                std::ranges::for_each(row, renumber);
            }
        }
        for (std::size_t place = 0; place < listIn(layer, "entities").size(); ++place) {
            Json& entity = layer["entities"][place];
            if (auto row = content::parseRow(textOf(entity, "tile"), content::Notation::Tiles);
                row && row->size() == 1) {
                renumber(row->front());
                entity["tile"] = content::rowText(*row, 1, content::Notation::Tiles);
            }
        }
    }
    return isKnown ? Status(Done{})
                   : Error{"One side changed the level's tilesets, and a tile names none of them."};
}

void LevelVersion::move(Cell shift, Cell newSize, Vec2 newCellSize) {
    const Vec2 scale = {newCellSize.x / cellSize.x, newCellSize.y / cellSize.y};
    const Vec2 way = {static_cast<float>(shift.x) * newCellSize.x,
                      static_cast<float>(shift.y) * newCellSize.y};
    const bool movesPixels = shift != Cell() || newCellSize != cellSize;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        Json& layer = value["layers"][index];
        if (layer.contains("rows")) {
            cells[index] = shifted(cells[index], shift, newSize);
            layer["rows"] = rowsJson(cells[index], newSize, notationOf(layer));
        } else if (movesPixels && textOf(layer, "kind") == "image") {
            layer["offset_x"] = numberJson(numberOf(layer, "offset_x") * scale.x + way.x);
            layer["offset_y"] = numberJson(numberOf(layer, "offset_y") * scale.y + way.y);
        }
        for (std::size_t place = 0; movesPixels && place < listIn(layer, "entities").size();
             ++place) {
            moveEntity(layer["entities"][place], scale, way);
        }
    }
    if (const Json* origin = findChild(value, "origin"); origin != nullptr && shift != Cell()) {
        value["origin"] = {{"x", numberJson(numberOf(*origin, "x") - shift.x)},
                           {"y", numberJson(numberOf(*origin, "y") - shift.y)}};
    }
    size = newSize;
    cellSize = newCellSize;
}

} // namespace playbench::editor
