#include "editor/exchange/maps/ldtk_tiles.h"
#include "editor/exchange/maps/map_builder.h"
#include "editor/exchange/maps/map_update.h"
#include "editor/exchange/maps/tiled/tiled_xml.h"
#include "editor/exchange/sheets/row_ids.h"
#include "editor/levels/layer_edits.h"
#include "runtime/base/wording.h"

#include <ranges>

namespace playbench::editor {

namespace {

std::pair<double, double> pairOf(Fields& source, const std::string& key) {
    const Json& pair = source.list(key);
    const auto isFine = [](const Json& part) {
        return part.is_number() && std::fabs(part.get<double>()) < 1e7;
    };
    if (pair.size() != 2 || !std::ranges::all_of(pair, isFine)) {
        source.fail(inQuotes(key) + " must be two numbers below ten million.");
    }
    return {pair[0], pair[1]};
}

int sideOf(Fields& source, const std::string& key) {
    const int side = source.whole(key);
    if (side < 1 || side > limits::imageSide) {
        source.fail(inQuotes(key) + " must be from 1 to 4,096.");
    }
    return side;
}

Json fieldsOf(Fields& source) {
    Json properties = Json::object();
    for (const Json& entry : source.list("fieldInstances")) {
        properties[Fields(entry, "a field of " + source.place()).text("__identifier")] =
            entry.value("__value", Json());
    }
    return properties;
}

bool namesAWall(const std::string& name) {
    return std::ranges::any_of(std::array{"wall", "solid", "collision"}, [&](const char* word) {
        return lowerCase(name).find(word) != std::string::npos;
    });
}

class LevelReader {
public:
    LevelReader(MapBuilder& builder, Fields& definitions, const Json& level, std::string prefix)
        : builder_(builder), definitions_(definitions),
          level_(level, "the level " + inQuotes(textOf(level, "identifier"))),
          prefix_(std::move(prefix)) {}

    Json read(int usualSide, const std::string& world) {
        std::optional<int> smallest;
        for (const Json& entry : level_.list("layerInstances")) {
            Fields layer(entry, "a layer of " + level_.place());
            if (layer.text("__type") != "Entities") {
                smallest =
                    std::min(sideOf(layer, "__gridSize"), smallest.value_or(limits::imageSide));
            }
        }
        side_ = smallest.value_or(usualSide);
        size_ = {(level_.whole("pxWid") + side_ - 1) / side_,
                 (level_.whole("pxHei") + side_ - 1) / side_};
        makeRoomFor(1);
        readBackground();
        // LDtk lists the uppermost first.
        for (const Json& entry : std::views::reverse(level_.list("layerInstances"))) {
            readLayer({entry, "the layer " + inQuotes(textOf(entry, "__identifier")) + " of " +
                                  level_.place()});
        }
        Json properties = fieldsOf(level_);
        properties.emplace("ldtk_place", Json{{"world", world},
                                              {"iid", level_.text("iid")},
                                              {"x", level_.whole("worldX", 0)},
                                              {"y", level_.whole("worldY", 0)},
                                              {"depth", level_.whole("worldDepth", 0)}});
        Json level = {{"name", level_.text("identifier")},
                      {"width", size_.x},
                      {"height", size_.y},
                      {"tile_size", side_},
                      {"properties", properties},
                      {"layers", std::move(layers_)}};
        if (const std::string color = level_.text("__bgColor"); !color.empty()) {
            level["floor_color"] = level["line_color"] = colorText(parseColor(color));
        }
        return level;
    }

private:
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

    Fields definition(const std::string& list, int uid) {
        for (const Json& entry : definitions_.list(list)) {
            if (numberOf(entry, "uid", -1) == uid) {
                return {entry, "the definition of " + inQuotes(textOf(entry, "identifier"))};
            }
        }
        definitions_.fail(inQuotes(list) + " has nothing with the uid " + std::to_string(uid) +
                          ".");
    }

    void readBackground() {
        if (const std::string image = level_.text("bgRelPath"); !image.empty()) {
            layers_.push_back(
                {{"kind", "image"},
                 {"id", std::string(ldtkIdPrefix) + "background"},
                 {"name", "Background"},
                 {"image", builder_.bringImage(builder_.file().parent_path() / image)}});
            builder_.leaveOut("Background images are drawn from the top left at their own size. "
                              "Their scaling and cropping are left out.");
        }
    }

    Json& addLayer(Fields& source, const char* kind, const std::string& suffix, double opacity) {
        const std::string name = source.text("__identifier") + suffix;
        Json layer = {{"kind", kind},
                      {"id", std::string(ldtkIdPrefix) +
                                 std::to_string(source.whole("layerDefUid")) + "_" +
                                 idFromText(name)},
                      {"name", name}};
        setUnless(layer, "visible", source.flag("visible", true), true);
        setUnless(layer, "opacity", source.number("__opacity", 1) * opacity, 1);
        return layers_.emplace_back(std::move(layer));
    }

    Json& addGrid(Fields& source, const std::string& suffix, const TileStack::Plane& plane) {
        makeRoomFor(1);
        ++gridCount_;
        Json& layer = addLayer(source, "tiles", suffix, plane.opacity);
        setUnless(layer, "offset_x", source.number("__pxTotalOffsetX", 0) + plane.offset.x, 0);
        setUnless(layer, "offset_y", source.number("__pxTotalOffsetY", 0) + plane.offset.y, 0);
        layer["rows"] = rowsJson(plane.tiles, size_, content::Notation::Tiles);
        return layer;
    }

    void readLayer(Fields source) {
        const std::string type = source.text("__type");
        const Json& tiles = source.list(type == "Tiles" ? "gridTiles" : "autoLayerTiles");
        if (type == "Entities") {
            addLayer(source, "entities", "", 1)["entities"] = entitiesOf(source);
            return;
        }
        if (type == "IntGrid") {
            // As in LDtk, tiles stand in for the values' colours.
            Json& layer = addGrid(source, "", {{}, 1, valuesOf(source)});
            setUnless(layer, "visible", layer.value("visible", true) && tiles.empty(), true);
        } else if (tiles.empty()) {
            addGrid(source, "", {});
        }
        if (!tiles.empty()) {
            readTiles(source, tiles, type == "IntGrid" ? " tiles" : "");
        }
        if (!definition("layers", source.whole("layerDefUid")).list("autoRuleGroups").empty()) {
            builder_.leaveOut("The rules of the layer " + inQuotes(source.text("__identifier")) +
                              " are left out. The tiles that they made are kept.");
        }
    }

    /// A value is the tile of that number, in a tileset of its colours.
    content::TileRows valuesOf(Fields& source) {
        const std::string name = source.text("__identifier");
        Json tiles = Json::array();
        Fields layer = definition("layers", source.whole("layerDefUid"));
        for (const Json& entry : layer.list("intGridValues")) {
            Fields value(entry, "a value of " + layer.place());
            Json& tile =
                tiles.emplace_back(Json{{"index", value.whole("value")},
                                        {"color", colorText(parseColor(value.text("color")))}});
            setUnless(tile, "name", value.text("identifier"), "");
            setUnless(
                tile, "solid",
                namesAWall(value.text("identifier").empty() ? name : value.text("identifier")),
                false);
        }
        const int set = builder_.addTileset(
            prefix_ + "_" + name,
            {{"name", name}, {"tile_width", side_}, {"tile_height", side_}, {"tiles", tiles}},
            true);
        const Json& values = source.list("intGridCsv");
        const Cell own = {source.whole("__cWid"), source.whole("__cHei")};
        if (std::ssize(values) != std::int64_t{own.x} * own.y || own.x < 1) {
            source.fail("It has " + countOf(values.size(), "value") +
                        ", which is not its size of " + std::to_string(own.x) + " x " +
                        std::to_string(own.y) + ".");
        }
        const int side = sideOf(source, "__gridSize");
        content::TileRows rows{std::vector(size_.y, content::TileRow(size_.x))};
        for (const Cell cell : CellBox{{}, size_}.cells()) {
            const Cell at = {std::min(cell.x * side_ / side, own.x - 1),
                             std::min(cell.y * side_ / side, own.y - 1)};
            const Json& value = values[at.y * own.x + at.x];
            if (!value.is_number_integer() || value < 0 || value >= Tile::mostInASet) {
                source.fail(inQuotes(value.dump()) + " is no IntGrid value.");
            }
            rows.rows[cell.y][cell.x] = value == 0 ? Tile() : Tile::of(set, value);
        }
        return rows;
    }

    void readTiles(Fields& source, const Json& tiles, const std::string& suffix) {
        Fields tileset = definition("tilesets", source.whole("__tilesetDefUid"));
        const int set = builder_.addTileset(tileset.text("identifier"), tilesetOf(tileset), true);
        TileStack stack(size_, side_, sideOf(tileset, "tileGridSize"));
        for (const Json& entry : tiles) {
            Fields tile(entry, "a tile of " + source.place());
            const auto [x, y] = pairOf(tile, "px");
            const int index = tile.whole("t");
            const auto flips = static_cast<unsigned>(tile.whole("f", 0));
            if (index < 0 || index >= Tile::mostInASet) {
                tile.fail("'t' is past the limit of a million tiles in a tileset.");
            }
            stack.add({static_cast<int>(x), static_cast<int>(y)},
                      Tile::of(set, index,
                               ((flips & 1U) != 0 ? Tile::flipX : 0) |
                                   ((flips & 2U) != 0 ? Tile::flipY : 0)),
                      tile.number("a", 1));
            makeRoomFor(stack.planes().size());
        }
        for (std::size_t plane = 0; plane < stack.planes().size(); ++plane) {
            Json& layer =
                addGrid(source, suffix + (plane == 0 ? "" : " " + std::to_string(plane + 1)),
                        stack.planes()[plane]);
            setUnless(layer, "group", stack.planes().size() > 1 ? source.text("__identifier") : "",
                      "");
        }
    }

    Json tilesetOf(Fields& source) {
        const int side = sideOf(source, "tileGridSize");
        Json tileset = {
            {"name", source.text("identifier")}, {"tile_width", side}, {"tile_height", side}};
        const std::string image = source.text("relPath");
        tileset["image"] =
            builder_.bringImage(builder_.file().parent_path() /
                                (image.empty() ? source.text("identifier") + ".png" : image));
        setUnless(tileset, "margin", source.whole("padding", 0), 0);
        setUnless(tileset, "spacing", source.whole("spacing", 0), 0);
        std::map<Json, Json> properties;
        for (const Json& entry : source.list("customData")) {
            Fields data(entry, source.place());
            properties[data.whole("tileId")]["data"] = data.text("data");
        }
        for (const Json& entry : source.list("enumTags")) {
            Fields tag(entry, source.place());
            for (const Json& index : tag.list("tileIds")) {
                properties[index]["tags"].push_back(tag.text("enumValueId"));
            }
        }
        for (const auto& [index, own] : properties) {
            tileset["tiles"].push_back({{"index", index}, {"properties", own}});
        }
        return tileset;
    }

    Json entitiesOf(Fields& layer) {
        Json entities = Json::array();
        for (const Json& entry : layer.list("entityInstances")) {
            Fields source(entry, "an entity of " + layer.place());
            const auto [x, y] = pairOf(source, "px");
            const auto [pivotX, pivotY] = pairOf(source, "__pivot");
            const std::string id = idFromText(source.text("iid"));
            Json entity = {{"id", id.empty() ? std::to_string(entities.size()) : id},
                           {"name", source.text("__identifier")},
                           {"x", numberJson(x - pivotX * source.number("width") +
                                            layer.number("__pxTotalOffsetX", 0))},
                           {"y", numberJson(y - pivotY * source.number("height") +
                                            layer.number("__pxTotalOffsetY", 0))},
                           {"width", numberJson(source.number("width"))},
                           {"height", numberJson(source.number("height"))}};
            Json properties = fieldsOf(source);
            if (!source.list("__tags").empty()) {
                properties.emplace("ldtk_tags", source.list("__tags"));
            }
            setUnless(entity, "properties", properties, Json::object());
            builder_.giveRole(entity, source.text("__identifier"));
            entities.push_back(std::move(entity));
            builder_.leaveOut("The definitions of entities and enums, with their icons and colors, "
                              "are left out. Each entity keeps its fields as properties.");
        }
        return entities;
    }

    MapBuilder& builder_;
    Fields& definitions_;
    Fields level_;
    std::string prefix_;
    int side_ = 1;
    Cell size_;
    std::int64_t gridCount_ = 0;
    Json layers_ = Json::array();
};

} // namespace

void readLdtk(MapBuilder& builder, const Json& file, const std::string& id) {
    Fields project(file, "the project");
    Fields definitions = project.group("defs");
    std::vector<std::pair<std::string, const Json*>> levels;
    for (const Json& level : project.list("levels")) {
        levels.emplace_back("", &level);
    }
    for (const Json& world : project.list("worlds")) {
        for (const Json& level : Fields(world, "a world").list("levels")) {
            levels.emplace_back(textOf(world, "identifier"), &level);
        }
    }
    std::set<std::string> names;
    for (const auto& [world, listed] : levels) {
        Fields level(*listed, "a level");
        const std::string path = level.text("externalRelPath");
        const Json external =
            path.empty() ? Json() : readLinkedFile(builder.file().parent_path() / path);
        const std::string name = level.text("identifier");
        std::string full = id;
        full.append(names.insert(name).second ? "" : "_" + world).append("_").append(name);
        builder.beginLevel(levels.size() == 1 ? id : idFromText(full));
        builder.finishLevel(LevelReader(builder, definitions, path.empty() ? *listed : external, id)
                                .read(sideOf(project, "defaultGridSize"), world));
    }
}

} // namespace playbench::editor
