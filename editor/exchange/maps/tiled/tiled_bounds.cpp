#include "editor/exchange/maps/tiled/tiled_bounds.h"

#include "editor/exchange/maps/tiled/tiled_data.h"
#include "runtime/base/wording.h"

namespace playbench::editor {

namespace {

CellBox boxOfBlock(Fields& block) {
    const Cell first = {block.whole("x", 0), block.whole("y", 0)};
    const Cell size = {block.whole("width"), block.whole("height")};
    if (const Status fits = checkLevelSize(size.x, size.y, 1); !fits) {
        block.fail(fits.error().message);
    }
    return {first, first + size};
}

CellBox boxAround(CellBox one, CellBox other) {
    return {{std::min(one.first.x, other.first.x), std::min(one.first.y, other.first.y)},
            {std::max(one.end.x, other.end.x), std::max(one.end.y, other.end.y)}};
}

/// What a map's layers say about their sizes.
struct LayerSizes {
    std::optional<CellBox> chunks;
    std::vector<const Json*> tileLayers;
    std::int64_t cells = 0;

    void visit(const Json& list, bool isInfinite) {
        for (const Json& entry : list) {
            Fields layer(entry, placeOfLayer(entry));
            visit(layer.list("layers"), isInfinite);
            if (layer.text("type") != "tilelayer") {
                continue;
            }
            tileLayers.push_back(&entry);
            if (!isInfinite) {
                add(boxOfBlock(layer));
            }
            for (const Json& chunk : layer.list("chunks")) {
                Fields block(chunk, "a chunk of " + layer.place());
                add(boxOfBlock(block));
            }
        }
    }

    void add(CellBox box) {
        cells += std::int64_t{box.size().x} * box.size().y;
        chunks = boxAround(chunks.value_or(box), box);
    }
};

/// Tiled cuts an infinite map's chunks anew on saving, so only its tiles show whether it has grown.
CellBox frameAroundTiles(const Json& frame, const std::vector<const Json*>& layers) {
    Fields source(frame, "the map's property " + inQuotes("playbench_data"));
    CellBox bounds = boxOfBlock(source);
    for (const Json* entry : layers) {
        Fields layer(*entry, placeOfLayer(*entry));
        forEachTiledCell(layer, true, [&](Cell cell, std::uint32_t /*number*/) {
            bounds = boxAround(bounds, CellBox::spanning(cell, cell));
        });
    }
    return bounds;
}

} // namespace

std::string placeOfLayer(const Json& layer) {
    return "the layer " + inQuotes(textOf(layer, "name"));
}

CellBox boundsOfMap(Fields& map, const Json* frame) {
    const bool isInfinite = map.flag("infinite");
    LayerSizes sizes;
    sizes.visit(map.list("layers"), isInfinite);
    if (sizes.cells > limits::levelTiles) {
        map.fail("Its layers are past the limit of 8 million tiles in all.");
    }
    CellBox bounds = {{}, {map.whole("width"), map.whole("height")}};
    if (isInfinite) {
        const CellBox stated = {{}, {std::max(bounds.end.x, 1), std::max(bounds.end.y, 1)}};
        bounds = frame != nullptr ? frameAroundTiles(*frame, sizes.tileLayers)
                                  : sizes.chunks.value_or(stated);
    }
    if (const Status fits =
            checkLevelSize(bounds.size().x, bounds.size().y, std::ssize(sizes.tileLayers));
        !fits) {
        map.fail(fits.error().message);
    }
    return bounds;
}

void forEachTiledCell(Fields& layer, bool isInfinite,
                      const std::function<void(Cell, std::uint32_t)>& visit) {
    const std::string encoding = layer.text("encoding");
    const std::string compression = layer.text("compression");
    const auto readBlock = [&](Fields& block) {
        const CellBox box = boxOfBlock(block);
        const int width = box.size().x;
        const auto numbers = decodeTiles(block, encoding, compression,
                                         static_cast<std::size_t>(width) * box.size().y);
        for (int index = 0; index < std::ssize(numbers); ++index) {
            if (numbers[index] != 0) {
                visit(box.first + Cell{index % width, index / width}, numbers[index]);
            }
        }
    };
    for (const Json& chunk : layer.list("chunks")) {
        Fields block(chunk, "a chunk of " + layer.place());
        readBlock(block);
    }
    if (!isInfinite) {
        readBlock(layer);
    } else if (const Json* data = layer.take("data");
               data != nullptr && *data != Json("") && *data != Json::array()) {
        layer.fail("The map is infinite, and these tiles are not in chunks.");
    }
    layer.skip({"x", "y", "width", "height", "startx", "starty"});
}

} // namespace playbench::editor
