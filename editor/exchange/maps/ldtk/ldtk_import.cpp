#include "editor/exchange/maps/ldtk/ldtk_import.h"

#include "editor/exchange/maps/ldtk/ldtk_sheet.h"
#include "editor/exchange/maps/ldtk/ldtk_tiles.h"
#include "editor/exchange/maps/map_update.h"
#include "editor/exchange/maps/wall_names.h"
#include "editor/exchange/sheets/row_ids.h"
#include "editor/levels/layer_edits.h"
#include "runtime/base/wording.h"

#include <cmath>
#include <numeric>
#include <ranges>

namespace playbench::editor {

namespace {

/// Each is brought once, by the first level that uses it.
struct LdtkTilesets {
    std::map<int, LdtkSheet> sheets;
    /// By the layer's uid and the side of a cell.
    std::map<std::pair<int, int>, std::pair<std::string, bool>> values;
};

/// An IntGrid's own cells, row by row.
std::vector<int> intGridCellsOf(Fields& layer, Cell size) {
    const auto checked = [&](const Json& value, std::int64_t end) {
        if (!value.is_number_integer() || value < 0 || value >= end) {
            layer.fail(inQuotes(value.dump()) + " is no IntGrid value.");
        }
        return value.get<int>();
    };
    const std::int64_t count = std::int64_t{size.x} * size.y;
    // Before LDtk 0.8, only the cells with a value were listed, and values counted from 0.
    const bool isSparse = layer.take("intGridCsv") == nullptr && layer.take("intGrid") != nullptr;
    const Json& listed = layer.list(isSparse ? "intGrid" : "intGridCsv");
    if (size.x < 1 || size.y < 1 ||
        (isSparse ? count > limits::levelTiles : std::ssize(listed) != count)) {
        layer.fail("It has " + countOf(listed.size(), "value") + ", which is not its size of " +
                   std::to_string(size.x) + " x " + std::to_string(size.y) + ".");
    }
    std::vector<int> cells(count);
    for (std::size_t index = 0; index < listed.size(); ++index) {
        if (isSparse) {
            Fields cell(listed[index], "a cell of " + layer.place());
            cells[checked(cell.whole("coordId"), count)] =
                checked(cell.whole("v") + 1, Tile::mostInASet);
        } else {
            cells[index] = checked(listed[index], Tile::mostInASet);
        }
    }
    return cells;
}

class LdtkLevelReader {
public:
    LdtkLevelReader(LdtkProject& project, LdtkTilesets& tilesets,
                    const LdtkProject::ListedLevel& listed, const Json& level)
        : project_(project), builder_(project.builder), tilesets_(tilesets), listed_(listed),
          level_(level, "the level " + inQuotes(textOf(level, "identifier"))),
          formerLayers_(builder_.formerLayers()),
          layerCount_(level_.list("layerInstances").size()) {}

    Json read(Fields& root) {
        measure(root);
        if (Json background = ldtkBackgroundOf(project_, level_); !background.is_null()) {
            layers_.push_back(std::move(background));
        }
        // LDtk lists the uppermost first.
        for (const Json& entry : std::views::reverse(level_.list("layerInstances"))) {
            readLayer({entry, "the layer " + inQuotes(textOf(entry, "__identifier")) + " of " +
                                  level_.place()});
            ++layersRead_;
        }
        Json place = {{"world", listed_.world},
                      {"iid", level_.text("iid")},
                      {"x", level_.whole("worldX", 0)},
                      {"y", level_.whole("worldY", 0)},
                      {"depth", level_.whole("worldDepth", 0)}};
        if (listed_.order) {
            place["order"] = *listed_.order;
        }
        Json properties = ldtkFieldsOf(level_);
        properties.emplace("ldtk_place", std::move(place));
        Json level = {{"name", level_.text("identifier")},
                      {"width", size_.x},
                      {"height", size_.y},
                      {"tile_size", side_},
                      {"properties", std::move(properties)},
                      {"layers", std::move(layers_)}};
        if (const std::string color = level_.text("__bgColor"); !color.empty()) {
            level["floor_color"] = level["line_color"] = colorText(parseColor(color));
        }
        return level;
    }

private:
    /// A level has one grid: the finest of its layers', or one that every IntGrid's cells fit.
    void measure(Fields& root) {
        constexpr int mostParts = 4;
        int smallest = 0;
        int common = 0;
        for (const Json& entry : level_.list("layerInstances")) {
            Fields layer(entry, "a layer of " + level_.place());
            if (const std::string type = layer.text("__type"); type != "Entities") {
                const int side = sideIn(layer, "__gridSize");
                smallest = smallest == 0 ? side : std::min(side, smallest);
                common = type == "IntGrid" ? std::gcd(common, side) : common;
            }
        }
        smallest = smallest == 0 ? sideIn(root, "defaultGridSize") : smallest;
        common = std::gcd(common, smallest);
        side_ = common * mostParts >= smallest ? common : smallest;
        size_ = {(level_.whole("pxWid") + side_ - 1) / side_,
                 (level_.whole("pxHei") + side_ - 1) / side_};
        makeRoomFor(1);
    }

    void reportLayers() const { project_.report(layersRead_, layerCount_); }

    void makeRoomFor(std::size_t more) const {
        if (const Status fits =
                checkLevelSize(size_.x, size_.y, gridCount_ + static_cast<std::int64_t>(more));
            !fits) {
            level_.fail(fits.error().message);
        }
        if (constexpr std::size_t mostLayers = 1024; layers_.size() + more > mostLayers) {
            level_.fail("Its tiles would take more than the limit of 1,024 layers.");
        }
    }

    /// It holds the name that the layer had when it first came, and outlasts a new name.
    std::string idOf(Fields& source) const {
        std::string id;
        for (const Json* layer : formerLayersOf(source)) {
            const std::string former = textOf(*layer, "id");
            id = id.empty() || former.size() < id.size() ? former : id;
        }
        return id.empty() ? idStartOf(source) + idFromText(source.text("__identifier")) : id;
    }

    static std::string idStartOf(Fields& source) {
        return std::string(ldtkIdPrefix) + std::to_string(source.whole("layerDefUid")) + "_";
    }

    std::vector<const Json*> formerLayersOf(Fields& source) const {
        const std::string start = idStartOf(source);
        std::vector<const Json*> layers;
        for (const Json& layer : formerLayers_) {
            if (textOf(layer, "id").starts_with(start)) {
                layers.push_back(&layer);
            }
        }
        return layers;
    }

    Json& addLayer(Fields& source, const char* kind, const std::string& suffix, double opacity) {
        std::string id = idOf(source) + suffix;
        std::ranges::replace(id, ' ', '_');
        Json layer = {{"kind", kind}, {"id", id}, {"name", source.text("__identifier") + suffix}};
        setUnless(layer, "visible", source.flag("visible", true), true);
        setUnless(layer, "opacity", source.number("__opacity", 1) * opacity, 1);
        return layers_.emplace_back(std::move(layer));
    }

    Json& addGrid(Fields& source, const std::string& suffix, const TileStack::Plane& plane) {
        makeRoomFor(1);
        ++gridCount_;
        Json& layer = addLayer(source, "tiles", suffix, plane.opacity);
        setUnless(layer, "offset_x", offsetOf(source).x + plane.offset.x, 0);
        setUnless(layer, "offset_y", offsetOf(source).y + plane.offset.y, 0);
        layer["rows"] = rowsJson(plane.tiles, size_, content::Notation::Tiles);
        return layer;
    }

    static Cell offsetOf(Fields& layer) {
        return {layer.whole("__pxTotalOffsetX", 0), layer.whole("__pxTotalOffsetY", 0)};
    }

    void readLayer(Fields source) {
        const std::string type = source.text("__type");
        const std::string name = inQuotes(source.text("__identifier"));
        const Json& tiles = source.list(type == "Tiles" ? "gridTiles" : "autoLayerTiles");
        if (type == "Entities") {
            addLayer(source, "entities", "", 1)["entities"] =
                ldtkEntitiesOf(project_, listed_, source, [&] { reportLayers(); });
        } else if (type == "IntGrid") {
            // As in LDtk, tiles stand in for the values' colours.
            Json& layer = addGrid(source, "", valuesOf(source));
            setUnless(layer, "visible", layer.value("visible", true) && tiles.empty(), true);
            readTiles(source, tiles, " tiles");
        } else if (type == "Tiles" || type == "AutoLayer") {
            const std::size_t first = layers_.size();
            readTiles(source, tiles, "");
            if (layers_.size() == first) {
                addGrid(source, "", {});
            }
            makeWalls(source, type, first);
        } else {
            builder_.leaveOut("The layer " + name + " has the unknown type " + inQuotes(type) +
                              ", and is left out.");
        }
        if (const Json* own = project_.findDefinition("layers", source.whole("layerDefUid"))) {
            Fields definition(*own, "the definition of " + name);
            if (!definition.list("autoRuleGroups").empty()) {
                builder_.leaveOut("The rules of the layer " + name +
                                  " are left out. The tiles that they made are kept.");
            }
            if (definition.number("parallaxFactorX", 0) != 0 ||
                definition.number("parallaxFactorY", 0) != 0) {
                builder_.leaveOut("The parallax of the layer " + name + " is left out.");
            }
        }
    }

    /// An auto-layer only draws what an IntGrid says, so the walls come from that.
    void makeWalls(Fields& source, const std::string& type, std::size_t first) {
        const std::string name = source.text("__identifier");
        if (type != "Tiles" || !namesCollision(name)) {
            if (type == "Tiles" && suggestsWalls(name) && !source.list("gridTiles").empty()) {
                builder_.note(Severity::Advice, "map-walls",
                              "The tiles of the layer " + inQuotes(name) +
                                  " are only pictures, unless their tileset makes them solid. If "
                                  "they are all to stop bodies, mark the layer Solid.");
            }
            return;
        }
        for (std::size_t index = first; index < layers_.size(); ++index) {
            layers_[index]["solid"] = true;
        }
        builder_.note(Severity::Advice, "map-walls",
                      "The tiles of the layer " + inQuotes(name) +
                          " are walls, because of its name.");
        if (sideIn(source, "__gridSize") != side_) {
            builder_.note(Severity::Warning, "map-walls",
                          "The layer " + inQuotes(name) +
                              " has a coarser grid than its level, so only " +
                              "the bottom left cell of each of its tiles is a wall.");
        }
    }

    /// Each of the level's cells gets the value at its middle.
    TileStack::Plane valuesOf(Fields& source) {
        const auto [entry, isNew] =
            tilesets_.values.try_emplace({source.whole("layerDefUid"), side_});
        entry->second = isNew ? bringIntGridValues(project_, source, side_) : entry->second;
        const int set = builder_.useTileset(entry->second.first);
        const Cell own = {source.whole("__cWid"), source.whole("__cHei")};
        const std::vector<int> values = intGridCellsOf(source, own);
        const int side = sideIn(source, "__gridSize");
        // Whole cells of the offset move the values, so that those at the far edges still fit.
        const Cell offset = offsetOf(source);
        const auto whole = [&](int pixels) {
            return static_cast<int>(std::lround(double(pixels) / side_));
        };
        const Cell shift = {whole(offset.x), whole(offset.y)};
        const auto cellAt = [&](int cell) {
            return static_cast<int>(std::floor((cell + 0.5) * side_ / side));
        };
        content::TileRows rows{std::vector(size_.y, content::TileRow(size_.x))};
        std::vector<bool> isTaken(values.size());
        for (int y = 0; y < size_.y; ++y) {
            reportLayers();
            for (int x = 0; x < size_.x; ++x) {
                if (const Cell at = {cellAt(x - shift.x), cellAt(y - shift.y)};
                    CellBox{{}, own}.holds(at)) {
                    const std::size_t index = static_cast<std::size_t>(at.y) * own.x + at.x;
                    rows.rows[y][x] = values[index] == 0 ? Tile() : Tile::of(set, values[index]);
                    isTaken[index] = true;
                }
            }
        }
        if (!std::ranges::equal(values, isTaken,
                                [](int value, bool taken) { return value == 0 || taken; })) {
            builder_.leaveOut("Values of " + source.place() +
                              " that lie outside the level are left out.");
        }
        if (side % side_ != 0 ||
            (entry->second.second && (offset.x % side_ != 0 || offset.y % side_ != 0))) {
            builder_.note(Severity::Warning, "map-walls",
                          "The cells of " + source.place() +
                              " do not line up with the level's, so " +
                              "its values and walls go to the nearest ones.");
        }
        return {{-shift.x * side_, -shift.y * side_}, 1, std::move(rows)};
    }

    /// A tile of another size than its layer's cells lies in its cell by the layer's pivot.
    Cell pivotShiftOf(Fields& source, int tileSide) const {
        const Json* definition = project_.findDefinition("layers", source.whole("layerDefUid"));
        const auto along = [&](const char* key) {
            return static_cast<int>(std::lround(std::clamp(numberOf(*definition, key), 0.0, 1.0) *
                                                (sideIn(source, "__gridSize") - tileSide)));
        };
        return definition != nullptr && source.text("__type") == "Tiles"
                   ? Cell{along("tilePivotX"), along("tilePivotY")}
                   : Cell();
    }

    /// Null if the layer has none. Before LDtk 0.6, only the layer's definition named it.
    const LdtkSheet* sheetOf(Fields& source) {
        int uid = source.whole("__tilesetDefUid", source.whole("overrideTilesetUid", -1));
        if (uid < 0) {
            Fields definition = project_.definition("layers", source.whole("layerDefUid"));
            uid = definition.whole("tilesetDefUid", definition.whole("autoTilesetDefUid", -1));
        }
        return uid < 0 ? nullptr : &tilesets_.sheets.try_emplace(uid, project_, uid).first->second;
    }

    void readTiles(Fields& source, const Json& tiles, const std::string& suffix) {
        const LdtkSheet* sheet = tiles.empty() ? nullptr : sheetOf(source);
        if (sheet == nullptr) {
            if (!tiles.empty()) {
                builder_.leaveOut("The tiles of " + source.place() +
                                  " are left out, because it has no tileset.");
            }
            return;
        }
        const int set = builder_.useTileset(sheet->id());
        const Cell shift = pivotShiftOf(source, sheet->side());
        const std::string place = "a tile of " + source.place();
        TileStack stack(size_, side_, sheet->side());
        for (const Json& entry : tiles) {
            reportLayers();
            Fields tile(entry, place);
            const std::vector<double> spot = numbersIn(tile, "px", 2);
            const auto flips = static_cast<unsigned>(tile.whole("f", 0));
            const auto index = sheet->indexOf(tile);
            if (!index) {
                builder_.leaveOut("Tiles of " + source.place() + " that lie outside the image of " +
                                  inQuotes(sheet->id()) + " are left out.");
                continue;
            }
            stack.add(Cell{static_cast<int>(spot[0]), static_cast<int>(spot[1])} + shift,
                      Tile::of(set, *index,
                               ((flips & 1U) != 0 ? Tile::flipX : 0) |
                                   ((flips & 2U) != 0 ? Tile::flipY : 0)),
                      tile.number("a", 1));
            makeRoomFor(stack.planes().size());
        }
        addPlanes(source, suffix, stack.planes());
    }

    void addPlanes(Fields& source, const std::string& suffix,
                   const std::vector<TileStack::Plane>& planes) {
        const std::size_t first = layers_.size();
        for (const TileStack::Plane& plane : planes) {
            setUnless(addGrid(source, suffix, plane), "group",
                      planes.size() > 1 ? source.text("__identifier") : "", "");
        }
        std::vector<const Json*> former = formerLayersOf(source);
        if (!suffix.empty()) {
            // That is the IntGrid's own.
            const std::string id = idOf(source);
            std::erase_if(former, [&](const Json* layer) { return textOf(*layer, "id") == id; });
        }
        nameStackedLayers(std::span(layers_.get_ref<Json::array_t&>()).subspan(first), former);
    }

    LdtkProject& project_;
    MapBuilder& builder_;
    LdtkTilesets& tilesets_;
    const LdtkProject::ListedLevel& listed_;
    Fields level_;
    const Json& formerLayers_;
    std::size_t layerCount_;
    std::size_t layersRead_ = 0;
    int side_ = 1;
    Cell size_;
    std::int64_t gridCount_ = 0;
    Json layers_ = Json::array();
};

} // namespace

void readLdtk(MapBuilder& builder, const Json& file, const std::string& id) {
    Fields root(file, "the project");
    LdtkProject project(builder, file, id);
    LdtkTilesets tilesets;
    for (const LdtkProject::ListedLevel& listed : project.levels) {
        project.report(0, 1);
        const JsonPtr level = project.load(listed);
        builder.finishLevel(LdtkLevelReader(project, tilesets, listed, *level).read(root));
        ++project.present;
    }
}

} // namespace playbench::editor
