#include "editor/exchange/maps/tiled/writing/tiled_export_tilesets.h"

#include "editor/exchange/maps/building/map_walls.h"
#include "editor/levels/terrain.h"
#include "editor/levels/tileset_edits.h"
#include "runtime/base/wording.h"

#include <stb_image_write.h>

namespace playbench::editor {

namespace {

namespace fs = std::filesystem;

std::string pngOf(const content::Image& image) {
    std::string bytes;
    const auto append = [](void* target, void* data, int size) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(data), size);
    };
    stbi_write_png_to_func(append, &bytes, image.width, image.height, 4, image.pixels.data(), 0);
    return bytes;
}

Json wangSetOf(const content::TilesetDef& def) {
    Json set = {{"name", ownWangSet}, {"type", "mixed"}, {"tile", -1}};
    for (const std::string& terrain : terrainsOf(def)) {
        set["colors"].push_back({{"name", textForTiled(terrain)},
                                 {"color", "#60aaff"},
                                 {"tile", -1},
                                 {"probability", 1}});
        for (const content::TileDef& tile : def.tiles) {
            Json ids = Json::array();
            for (unsigned way = 0; way < compass.size(); ++way) {
                ids.push_back((parseJoins(tile.joins) >> way & 1U) * set["colors"].size());
            }
            if (tile.terrain == terrain) {
                set["wangtiles"].push_back({{"tileid", tile.index}, {"wangid", ids}});
            }
        }
    }
    return set;
}

/// Tiled sets the tile size of a collection by its largest image, so ours is carried with that.
void describeCollection(Json& tileset) {
    Json size = {{"width", tileset["tilewidth"]}, {"height", tileset["tileheight"]}};
    for (const std::string side : {"width", "height"}) {
        double most = size[side];
        for (const Json& tile : tileset.value("tiles", Json())) {
            most = std::max(most, numberOf(tile, "image" + side));
        }
        size["most_" + side] = numberJson(most);
    }
    carry(tileset, "size", std::move(size));
}

Json settingsForTiled(const content::TilesetDef& def, const Json& value) {
    Json tileset = keptForTiled(value);
    tileset.update({{"name", textForTiled(def.name)},
                    {"tilewidth", def.tileWidth},
                    {"tileheight", def.tileHeight},
                    {"margin", def.margin},
                    {"spacing", def.spacing},
                    {"tileoffset", {{"x", def.offsetX}, {"y", def.offsetY}}}});
    if (def.anchor != content::Anchor::BottomLeft) {
        tileset["objectalignment"] = alignmentOf(def.anchor);
    }

    return tileset;
}

} // namespace

ExtractedTilesets::ExtractedTilesets(const Project& project, fs::path folder, fs::path map,
                                     TiledPropertyWriter properties)
    : project_(project), folder_(std::move(folder)), map_(std::move(map)),
      properties_(std::move(properties)), art_(project.assets()) {}

Status ExtractedTilesets::add(const std::string& id, int used) {
    const RecordPtr record = project_.find({"tilesets", id});
    const JsonPtr value = record ? resolve(project_, record).value : nullptr;
    const auto def = tilesetOf(value.get());
    if (!def) {
        return Error{"The tileset " + inQuotes(id) +
                     " is missing or has errors. Put that right first."};
    }
    const int count = tileCountOf(*def, def->image ? art_.image(*def->image) : content::Image());
    const bool isPainted = std::ranges::any_of(def->tiles, [&](const content::TileDef& tile) {
        return tile.color || (tile.image && def->image);
    });
    Json tileset = settingsForTiled(*def, *value);
    tileset.update({{"tilecount", count}, {"columns", art_.slicingOf(*def).columns}});
    properties_.write(tileset, *value);
    addPropertyToPart(tileset, idProperty, "string", id);
    writeImage(tileset, def->image, isPainted);
    if (isPainted) {
        paint(tileset, *def, count, id);
        carry(tileset, "painted", true);
    }
    for (std::size_t entry = 0; entry < def->tiles.size(); ++entry) {
        tileset["tiles"].push_back(tileOf(def->tiles[entry], (*value)["tiles"][entry], isPainted));
        used = std::max(used, def->tiles[entry].index + 1);
    }
    if (!tileset.contains("image")) {
        describeCollection(tileset);
    } else if (def->transparentColor) {
        tileset["transparentcolor"] = colorText(*def->transparentColor);
    }
    if (!terrainsOf(*def).empty()) {
        tileset.emplace("wangsets", Json::array({wangSetOf(*def)}));
    }
    firstNumbers_.push_back(append(std::move(tileset), std::max(count, used)));
    return Done{};
}

Json ExtractedTilesets::tileOf(const content::TileDef& tile, const Json& json, bool isPainted) {
    Json own = keptForTiled(json);
    own["id"] = tile.index;
    Json values = json.value("properties", Json::object());
    values = values.is_object() ? values : Json::object();
    if (tile.solid && !own.contains("objectgroup") && solidityIn(json) != true) {
        values["solid"] = true;
    }
    properties_.write(own, values, json);
    writeImage(own, tile.image, isPainted);
    if (tile.image && tile.region && !isPainted) {
        const content::Image& whole = art_.image(*tile.image);
        own.update({{"x", tile.region->x},
                    {"y", tile.region->y},
                    {"width", std::min(tile.region->width, whole.width - tile.region->x)},
                    {"height", std::min(tile.region->height, whole.height - tile.region->y)}});
    }
    if (own.contains("image")) {
        ownSizes_[{static_cast<int>(list_.size()), tile.index}] = {
            editor::numberOf(own, "width", editor::numberOf(own, "imagewidth")),
            editor::numberOf(own, "height", editor::numberOf(own, "imageheight"))};
    }
    return own;
}

void ExtractedTilesets::writeImage(Json& part, const std::optional<std::string>& asset,
                                   bool isPainted) {
    if (asset && isPainted) {
        addPropertyToPart(part, imageProperty, "file", pathToOriginal(*asset));
    } else if (asset) {
        part.update({{"image", pathTo(*asset)},
                     {"imagewidth", art_.image(*asset).width},
                     {"imageheight", art_.image(*asset).height}});
    }
}

std::uint32_t ExtractedTilesets::addWall(const Level& level, content::Color color) {
    content::TilesetDef def;
    def.tileWidth = static_cast<int>(level.cellSize.x);
    def.tileHeight = static_cast<int>(level.cellSize.y);
    def.tiles.emplace_back().color = color;
    Json tileset = {{"name", "Walls"},
                    {"tilewidth", def.tileWidth},
                    {"tileheight", def.tileHeight},
                    {"tilecount", 1}};
    addPropertyToPart(tileset, wallsProperty, "bool", true);
    paint(tileset, def, 1, "walls_" + colorText(color).substr(1));
    return append(std::move(tileset), 1);
}

std::uint32_t ExtractedTilesets::numberOf(Tile tile) const {
    return tile && tile.set() < std::ssize(firstNumbers_)
               ? (firstNumbers_[tile.set()] + tile.index()) | tile.flips()
               : 0;
}

content::Anchor ExtractedTilesets::anchorOf(Tile tile) const {
    return editor::anchorOf(list_.at(tile.set()));
}

TiledPoint ExtractedTilesets::sizeOf(Tile tile) const {
    const Json& tileset = list_.at(tile.set());
    const auto own = ownSizes_.find({tile.set(), tile.index()});
    return own != ownSizes_.end() ? own->second
                                  : TiledPoint{editor::numberOf(tileset, "tilewidth"),
                                               editor::numberOf(tileset, "tileheight")};
}

std::string ExtractedTilesets::pathTo(const std::string& asset) {
    const std::string extension = lowerCase(fs::path(asset).extension().string());
    if ((extension != ".aseprite" && extension != ".ase") || art_.image(asset).width == 0) {
        return pathToOriginal(asset);
    }
    std::string file = map_.stem().string() + "." + fs::path(asset).filename().string() + ".png";
    pictures_[map_.parent_path() / file] = pngOf(art_.image(asset));
    return file;
}

std::string ExtractedTilesets::pathToOriginal(const std::string& asset) const {
    std::error_code ignored;
    return fs::proximate(fs::absolute(folder_ / asset, ignored),
                         fs::absolute(map_, ignored).parent_path(), ignored)
        .generic_string();
}

std::uint32_t ExtractedTilesets::append(Json tileset, int count) {
    tileset["firstgid"] = next_;
    list_.push_back(std::move(tileset));
    return std::exchange(next_, next_ + std::max(count, 1));
}

void ExtractedTilesets::paint(Json& tileset, const content::TilesetDef& def, int count,
                              const std::string& name) {
    constexpr std::size_t pixel = 4;
    const int columns = std::clamp(count, 1, limits::imageSide / def.tileWidth);
    const int rows =
        std::clamp((count + columns - 1) / columns, 1, limits::imageSide / def.tileHeight);
    content::Image sheet{columns * def.tileWidth, rows * def.tileHeight};
    sheet.pixels.resize(pixel * sheet.width * sheet.height);
    for (int index = 0; index < std::min(count, columns * rows); ++index) {
        const content::Image tile = art_.cut(def, index);
        const Cell corner = {index % columns * def.tileWidth, index / columns * def.tileHeight};
        for (int y = 0; y < std::min(tile.height, def.tileHeight); ++y) {
            tile.pixels.copy(&sheet.pixels[pixel * ((corner.y + y) * sheet.width + corner.x)],
                             pixel * std::min(tile.width, def.tileWidth), pixel * y * tile.width);
        }
    }
    const std::string file = map_.stem().string() + "." + name + ".png";
    pictures_[map_.parent_path() / file] = pngOf(sheet);
    tileset.update({{"image", file},
                    {"imagewidth", sheet.width},
                    {"imageheight", sheet.height},
                    {"columns", columns},
                    {"margin", 0},
                    {"spacing", 0}});
}

} // namespace playbench::editor
