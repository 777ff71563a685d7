#include "editor/exchange/maps/tiled/tiled_export_tilesets.h"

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
        set["colors"].push_back(
            {{"name", terrain}, {"color", "#60aaff"}, {"tile", -1}, {"probability", 1}});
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

} // namespace

ExtractedTilesets::ExtractedTilesets(const Project& project, fs::path folder, fs::path map)
    : project_(project), folder_(std::move(folder)), map_(std::move(map)), art_(project.assets()) {}

Status ExtractedTilesets::add(const std::string& id, int used) {
    const RecordPtr record = project_.find({"tilesets", id});
    const JsonPtr value = record ? resolve(project_, record).value : nullptr;
    const auto def = tilesetOf(value.get());
    if (!def) {
        return Error{"The tileset " + inQuotes(id) +
                     " is missing or has errors. Put that right first."};
    }
    const content::Image sheet = def->image ? art_.image(*def->image) : content::Image();
    const int count = tileCountOf(*def, sheet);
    const bool isPainted = std::ranges::any_of(def->tiles, [&](const content::TileDef& tile) {
        return tile.color || (tile.image && def->image);
    });
    Json tileset = keptForTiled(*value);
    tileset.update(
        {{"name", def->name},
         {"tilewidth", def->tileWidth},
         {"tileheight", def->tileHeight},
         {"margin", def->margin},
         {"spacing", def->spacing},
         {"tilecount", count},
         {"columns", art_.slicingOf(*def).columns},
         {"tileoffset", {{"x", def->offsetX}, {"y", def->offsetY}}},
         {"properties",
          propertiesForTiled(*value, isPainted ? Json{{idProperty, id}, {paintedProperty, true}}
                                               : Json{{idProperty, id}})}});
    if (isPainted) {
        paint(tileset, *def, count, id);
    } else if (def->image) {
        tileset.update({{"image", pathTo(*def->image)},
                        {"imagewidth", sheet.width},
                        {"imageheight", sheet.height}});
    }
    if (def->transparentColor) {
        tileset["transparentcolor"] = colorText(*def->transparentColor);
    }
    for (std::size_t entry = 0; entry < def->tiles.size(); ++entry) {
        const content::TileDef& tile = def->tiles[entry];
        const Json& json = (*value)["tiles"][entry];
        Json& own = tileset["tiles"].emplace_back(keptForTiled(json));
        own["id"] = tile.index;
        setUnless(own, "properties",
                  propertiesForTiled(json, tile.solid ? Json{{"solid", true}} : Json::object()),
                  Json::array());
        if (tile.image && !isPainted) {
            own.update({{"image", pathTo(*tile.image)},
                        {"imagewidth", art_.image(*tile.image).width},
                        {"imageheight", art_.image(*tile.image).height}});
        }
    }
    if (!terrainsOf(*def).empty()) {
        tileset.emplace("wangsets", Json::array({wangSetOf(*def)}));
    }
    firstNumbers_.push_back(append(std::move(tileset), std::max(count, used)));
    return Done{};
}

std::uint32_t ExtractedTilesets::addWall(const Level& level, content::Color color) {
    content::TilesetDef def;
    def.tileWidth = static_cast<int>(level.cellSize.x);
    def.tileHeight = static_cast<int>(level.cellSize.y);
    def.tiles.emplace_back().color = color;
    Json tileset = {{"name", "Walls"},
                    {"tilewidth", def.tileWidth},
                    {"tileheight", def.tileHeight},
                    {"tilecount", 1},
                    {"properties", propertiesForTiled({}, {{wallsProperty, true}})}};
    paint(tileset, def, 1, "walls_" + colorText(color).substr(1));
    return append(std::move(tileset), 1);
}

std::uint32_t ExtractedTilesets::numberOf(Tile tile) const {
    return tile && tile.set() < std::ssize(firstNumbers_)
               ? (firstNumbers_[tile.set()] + tile.index()) | tile.flips()
               : 0;
}

Vec2 ExtractedTilesets::anchorOf(Tile tile) const {
    return editor::anchorOf(list_.at(tile.set()));
}

std::string ExtractedTilesets::pathTo(const std::string& asset) const {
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
