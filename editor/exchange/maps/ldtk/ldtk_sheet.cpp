#include "editor/exchange/maps/ldtk/ldtk_sheet.h"

#include "editor/exchange/maps/wall_names.h"
#include "runtime/base/files.h"
#include "runtime/base/wording.h"

#include <QRegularExpression>

namespace playbench::editor {

namespace {

int gapIn(Fields& source, const std::string& key) {
    const int gap = source.whole(key, 0);
    if (gap < 0 || gap > limits::imageSide) {
        source.fail(inQuotes(key) + " must be from 0 to 4,096.");
    }
    return gap;
}

content::Image filledOut(const content::Image& image, Cell size) {
    constexpr std::size_t pixelBytes = 4;
    content::Image filled{size.x, size.y, std::string(pixelBytes * size.x * size.y, '\0')};
    const std::size_t row = pixelBytes * image.width;
    for (std::size_t y = 0; std::cmp_less(y, image.height); ++y) {
        filled.pixels.replace(y * pixelBytes * size.x, row, image.pixels, y * row, row);
    }
    return filled;
}

/// What a layer of collisions often holds beside its walls.
bool namesWhatIsCrossed(const std::string& name) {
    static const QRegularExpression words(
        "ladder|stair|rope|vine|climb|floor|platform|one.?way|bridge|path|water|lava|spike|hazard|"
        "damage|hurt|kill|death|pit|hole|door|exit|trigger|spawn|empty|none|\\bair|grass|bg|back",
        QRegularExpression::CaseInsensitiveOption);
    return words.match(QString::fromStdString(name)).hasMatch();
}

struct IntGridValue {
    Json tile;
    std::string name;
    std::string group;

    std::string title() const { return name.empty() ? tile["index"].dump() : inQuotes(name); }
    bool isDenied() const { return deniesWalls(name) || (deniesWalls(group) && !namesWalls(name)); }
    bool isNamedAsWall() const { return !isDenied() && (namesWalls(name) || namesWalls(group)); }
};

std::vector<IntGridValue> intGridValuesIn(Fields& definition) {
    std::map<int, std::string> groups;
    for (const Json& entry : definition.list("intGridValuesGroups")) {
        Fields group(entry, "a group of " + definition.place());
        groups[group.whole("uid")] = group.text("identifier");
    }
    std::vector<IntGridValue> values;
    for (const Json& entry : definition.list("intGridValues")) {
        Fields value(entry, "a value of " + definition.place());
        // Before LDtk 0.8, a value was its position.
        Json tile = {{"index", value.whole("value", static_cast<int>(values.size()) + 1)},
                     {"color", colorText(parseColor(value.text("color")))}};
        const std::string group = groups[value.whole("groupUid", 0)];
        setUnless(tile, "name", value.text("identifier"), "");
        if (!group.empty()) {
            tile["properties"] = {{"group", group}};
        }
        values.push_back({std::move(tile), value.text("identifier"), group});
    }
    return values;
}

} // namespace

LdtkSheet::LdtkSheet(LdtkProject& project, int uid) {
    Fields source = project.definition("tilesets", uid);
    side_ = sideIn(source, "tileGridSize");
    margin_ = gapIn(source, "padding");
    step_ = side_ + gapIn(source, "spacing");
    Json tileset = {
        {"name", source.text("identifier")}, {"tile_width", side_}, {"tile_height", side_}};
    setUnless(tileset, "image", bringImage(project, source), "");
    setUnless(tileset, "margin", margin_, 0);
    setUnless(tileset, "spacing", step_ - side_, 0);
    setUnless(tileset, "tiles", describeTiles(project.builder, source), Json::array());
    if (!source.list("tags").empty()) {
        tileset["properties"] = {{"ldtk_tags", source.list("tags")}};
    }
    id_ = project.builder.bringTileset(
        source.text("identifier"), tileset,
        {project.builder.file(), "tileset " + std::to_string(uid), "", grid_.x});
}

/// Also measures the grid.
std::string LdtkSheet::bringImage(LdtkProject& project, Fields& source) {
    const auto counted = [&](int length) {
        return std::max(0, (length - 2 * margin_ + step_ - 1) / step_);
    };
    const auto fitting = [&](int length) {
        return std::max(0, (length - margin_ + step_ - side_) / step_);
    };
    const std::filesystem::path file = project.pathOf(source.text("relPath"));
    const auto bytes = source.text("relPath").empty() ? Error() : readFile(file);
    const auto image = bytes ? content::measureImage(*bytes) : bytes.error();
    // The image may have changed since LDtk last saw it.
    const Cell size = image ? Cell{image->width, image->height}
                            : Cell{source.whole("pxWid", 0), source.whole("pxHei", 0)};
    theirColumns_ = std::max(1, source.whole("__cWid", counted(source.whole("pxWid", size.x))));
    grid_ = {std::max(counted(size.x), fitting(size.x)),
             std::max(counted(size.y), fitting(size.y))};
    if (source.text("relPath").empty()) {
        project.builder.leaveOut(
            "The tileset " + inQuotes(source.text("identifier")) +
            (source.text("embedAtlas").empty()
                 ? " has no image."
                 : " is LDtk's own icons, which the file does not hold.") +
            " Its tiles keep their numbers, and are drawn once you give it an image.");
        return "";
    }
    const auto needed = [&](int length, int tiles) {
        return std::max(length, margin_ + tiles * step_ - (step_ - side_));
    };
    const Cell full = {needed(size.x, grid_.x), needed(size.y, grid_.y)};
    if (!image || full == size || std::max(full.x, full.y) > limits::imageSide) {
        grid_ = {fitting(size.x), fitting(size.y)};
        return project.builder.bringImage(file);
    }
    return project.builder.bringImage(
        file, {"filled to tiles of " + std::to_string(side_) + " " + std::to_string(margin_) + " " +
                   std::to_string(step_ - side_),
               [full](const content::Image& own) { return filledOut(own, full); }});
}

std::optional<int> LdtkSheet::indexAt(Cell cell) const {
    const std::int64_t index = std::int64_t{cell.y} * grid_.x + cell.x;
    return CellBox{{}, grid_}.holds(cell) && index < Tile::mostInASet
               ? std::optional(static_cast<int>(index))
               : std::nullopt;
}

std::optional<int> LdtkSheet::indexOfId(int id) const {
    return indexAt({id % theirColumns_, id / theirColumns_});
}

std::optional<int> LdtkSheet::indexOf(Fields& tile) const {
    if (tile.take("src") != nullptr) {
        const std::vector<double> pixel = numbersIn(tile, "src", 2);
        const Cell inner = {static_cast<int>(pixel[0]) - margin_,
                            static_cast<int>(pixel[1]) - margin_};
        if (inner.x % step_ == 0 && inner.y % step_ == 0) {
            return indexAt({inner.x / step_, inner.y / step_});
        }
    }
    return indexOfId(tile.whole("t"));
}

Json LdtkSheet::describeTiles(MapBuilder& builder, Fields& source) const {
    std::map<int, Json> tiles;
    const auto tileOf = [&](int id) -> Json& {
        const int index = indexOfId(id).value_or(-1);
        return tiles.try_emplace(index, Json{{"index", index}}).first->second;
    };
    for (const Json& entry : source.list("customData")) {
        Fields data(entry, source.place());
        tileOf(data.whole("tileId"))["properties"]["data"] = data.text("data");
    }
    for (const Json& entry : source.list("enumTags")) {
        Fields tag(entry, source.place());
        const std::string name = tag.text("enumValueId");
        const bool isSolid = namesCollision(name);
        for (const Json& id : tag.list("tileIds")) {
            if (!id.is_number_integer() || id < 0 || id > Tile::mostInASet) {
                tag.fail(inQuotes(id.dump()) + " is no tile's id.");
            }
            tileOf(id)["properties"]["tags"].push_back(name);
            if (isSolid) {
                tileOf(id)["solid"] = true;
            }
        }
        if (suggestsWalls(name) && !tag.list("tileIds").empty()) {
            builder.note(Severity::Advice, "map-walls",
                         "The tiles of " + inQuotes(source.text("identifier")) + " with the tag " +
                             inQuotes(name) +
                             (isSolid ? " are solid."
                                      : " may be only pictures of walls, and are not solid."));
        }
    }
    if (tiles.erase(-1) != 0) {
        builder.leaveOut("The tags and data of tiles that lie outside the image of " +
                         inQuotes(source.text("identifier")) + " are left out.");
    }
    Json list = Json::array();
    for (auto& [index, tile] : tiles) {
        list.push_back(std::move(tile));
    }
    return list;
}

std::pair<std::string, bool> bringIntGridValues(LdtkProject& project, Fields& layer, int side) {
    const int uid = layer.whole("layerDefUid");
    const std::string name = layer.text("__identifier");
    Fields definition = project.definition("layers", uid);
    std::vector<IntGridValue> values = intGridValuesIn(definition);
    // The layer's name decides only where no value's name does.
    const bool isOfWalls = namesWalls(name);
    const bool namesItsWalls = std::ranges::any_of(values, &IntGridValue::isNamedAsWall);
    Json tiles = Json::array();
    std::array<std::vector<std::string>, 2> unnamed;
    for (IntGridValue& value : values) {
        const bool isSolid =
            value.isNamedAsWall() ||
            (isOfWalls && !value.isDenied() &&
             (value.name.empty() || (!namesItsWalls && !namesWhatIsCrossed(value.name))));
        if (isSolid || value.isDenied()) {
            value.tile["solid"] = isSolid;
        }
        if ((suggestsWalls(name) || suggestsWalls(value.name) || suggestsWalls(value.group)) &&
            !value.isNamedAsWall() && !value.isDenied()) {
            unnamed[isSolid ? 1 : 0].push_back(value.title());
        }
        tiles.push_back(std::move(value.tile));
    }
    for (const bool isSolid : {true, false}) {
        if (const auto& titles = unnamed[isSolid ? 1 : 0]; !titles.empty()) {
            project.builder.note(isSolid ? Severity::Advice : Severity::Warning, "map-walls",
                                 "In the layer " + inQuotes(name) + ", these values are " +
                                     (isSolid ? "" : "not ") + "taken for walls: " +
                                     listOf(titles, "and") + ". Its tileset says which are solid.");
        }
    }
    const bool hasWalls = namesItsWalls || !unnamed[1].empty();
    return {project.builder.bringTileset(
                project.prefix + "_" + name,
                {{"name", name}, {"tile_width", side}, {"tile_height", side}, {"tiles", tiles}},
                {project.builder.file(), "layer " + std::to_string(uid)}),
            hasWalls};
}

} // namespace playbench::editor
