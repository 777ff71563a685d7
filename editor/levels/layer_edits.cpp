#include "editor/levels/layer_edits.h"

#include "editor/levels/entity_edits.h"
#include "editor/project/editing/draft.h"
#include "editor/schema/fields.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {

namespace {

std::int64_t layersOfCells(const Level& level) {
    return std::ranges::count_if(level.layers, &Layer::hasCells);
}

void moveLayer(Json& value, const Level& level, const Layer& layer, Cell size, Cell shift) {
    const Vec2 way = level.cornerOf(shift);
    if (layer.hasCells()) {
        content::TileRows moved{std::vector(size.y, content::TileRow(size.x))};
        for (const Cell cell : CellBox{{}, size}.cells()) {
            moved.rows[cell.y][cell.x] = layer.tiles.at(cell - shift);
        }
        value["rows"] = rowsJson(moved, size, layer.notation());
    } else if (layer.kind == Layer::Kind::Image && shift != Cell()) {
        value["offset_x"] = numberJson(numberOf(value, "offset_x") + way.x);
        value["offset_y"] = numberJson(numberOf(value, "offset_y") + way.y);
    }
    for (std::size_t index = 0; shift != Cell() && index < layer.entities.size(); ++index) {
        sim::Area area = layer.entities[index].area;
        area.corner += way;
        value["entities"][index] = withArea(*layer.entities[index].value, area);
    }
}

} // namespace

Edit addLayer(const Project& project, const Level& level, const std::string& kind, int position) {
    const std::string title =
        schema::findProperty(layerSchema(project.catalog()).variants, kind)->title;
    std::string name = title;
    for (int number = 2; std::ranges::count(level.layers, name, &Layer::name) != 0; ++number) {
        name = title + " " + std::to_string(number);
    }
    Json layer = {{"kind", kind}, {"name", name}};
    if (kind == "tiles" || kind == "collision") {
        if (const Status fits =
                checkLevelSize(level.size.x, level.size.y, layersOfCells(level) + 1);
            !fits) {
            return fits.error();
        }
        layer["rows"] = rowsJson(
            {}, level.size, kind == "tiles" ? content::Notation::Tiles : content::Notation::Walls);
    } else if (kind == "entities") {
        layer["entities"] = Json::array();
    }
    return insertEntry(project, level.key, "/layers", position, std::move(layer));
}

Edit resizeLevel(const Project& project, const Level& level, Cell size, Cell shift) {
    const Status fits = checkLevelSize(size.x, size.y, layersOfCells(level));
    const auto record = fits ? editableRecord(project, level.key) : fits.error();
    if (!record) {
        return record.error();
    }
    if (!std::ranges::all_of(level.layers,
                             [](const Layer& layer) { return layer.faults.empty(); })) {
        return Error{"A layer has errors that resizing would overwrite. See Problems."};
    }
    Draft draft(project, *record);
    draft.set("/width", size.x);
    draft.set("/height", size.y);
    for (int index = 0; index < std::ssize(level.layers); ++index) {
        moveLayer(*draft.own(layerPointer(index)), level, level.layers[index], size, shift);
    }
    if (const Json* origin = draft.valueAt("/origin")) {
        draft.set("/origin", {{"x", numberJson(numberOf(*origin, "x") - shift.x)},
                              {"y", numberJson(numberOf(*origin, "y") - shift.y)}});
    }
    return ChangeSet{"resize " + level.key.id, {draft.finish()}};
}

Json rowsJson(const content::TileRows& tiles, Cell size, content::Notation notation) {
    static const content::TileRow none;
    Json rows = Json::array();
    for (int y = 0; y < size.y; ++y) {
        rows.push_back(
            content::rowText(y < std::ssize(tiles.rows) ? tiles.rows[y] : none, size.x, notation));
    }
    return rows;
}

} // namespace playbench::editor
