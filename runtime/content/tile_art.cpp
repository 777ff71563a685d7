#include "runtime/content/tile_art.h"

#include "runtime/content/definition_traits.h"

#include <algorithm>
#include <cstring>

namespace playbench::content {

namespace {

constexpr std::size_t pixelBytes = 4;

Image blank(int width, int height) {
    return {width, height, std::string(pixelBytes * width * height, '\0')};
}

std::size_t offsetOf(const Image& image, int x, int y) {
    return (static_cast<std::size_t>(y) * image.width + x) * pixelBytes;
}

std::string bytesOf(Color color) {
    return {static_cast<char>(color.red), static_cast<char>(color.green),
            static_cast<char>(color.blue), '\xFF'};
}

Image filled(int width, int height, Color color) {
    Image image{width, height};
    const std::string pixel = bytesOf(color);
    for (int left = width * height; left > 0; --left) {
        image.pixels += pixel;
    }
    return image;
}

void clear(Image& image, Color key) {
    const std::string pixel = bytesOf(key);
    for (std::size_t at = 0; at < image.pixels.size(); at += pixelBytes) {
        if (image.pixels.compare(at, pixelBytes, pixel) == 0) {
            image.pixels[at + 3] = 0;
        }
    }
}

Image flipped(const Image& image, std::uint32_t flips) {
    const bool swaps = (flips & Tile::flipDiagonal) != 0;
    Image result = swaps ? blank(image.height, image.width) : blank(image.width, image.height);
    for (int y = 0; y < result.height; ++y) {
        for (int x = 0; x < result.width; ++x) {
            const int across = (flips & Tile::flipX) != 0 ? result.width - 1 - x : x;
            const int down = (flips & Tile::flipY) != 0 ? result.height - 1 - y : y;
            std::memcpy(&result.pixels[offsetOf(result, x, y)],
                        &image.pixels[swaps ? offsetOf(image, down, across)
                                            : offsetOf(image, across, down)],
                        pixelBytes);
        }
    }
    return result;
}

/// As much of the region as the image has.
Image partOf(const Image& image, const RegionDef& region) {
    Image part{std::min(region.width, image.width - region.x),
               std::min(region.height, image.height - region.y)};
    if (part.width <= 0 || part.height <= 0) {
        return {};
    }
    for (int y = 0; y < part.height; ++y) {
        part.pixels.append(image.pixels, offsetOf(image, region.x, region.y + y),
                           pixelBytes * part.width);
    }
    return part;
}

} // namespace

Slicing Slicing::of(const TilesetDef& tileset, const Image& sheet) {
    // As in Tiled, the far edges need no margin.
    const auto fitting = [&](int length, int tile) {
        return std::max(0, (length - tileset.margin + tileset.spacing) / (tile + tileset.spacing));
    };
    return {fitting(sheet.width, tileset.tileWidth), fitting(sheet.height, tileset.tileHeight)};
}

Image TileArt::cut(const TilesetDef& tileset, int index, std::uint32_t flips) {
    Image tile = plain(tileset, index);
    if (tileset.transparentColor) {
        clear(tile, *tileset.transparentColor);
    }
    return flips != 0 ? flipped(tile, flips) : tile;
}

const Image& TileArt::image(const std::string& path) {
    const auto [entry, isNew] = images_.try_emplace(path);
    if (isNew) {
        const auto bytes = assets_(path);
        auto decoded = bytes ? decodeImage(*bytes) : bytes.error();
        entry->second = decoded ? std::move(*decoded) : Image();
    }
    return entry->second;
}

Slicing TileArt::slicingOf(const TilesetDef& tileset) {
    return tileset.image ? Slicing::of(tileset, image(*tileset.image)) : Slicing();
}

Image TileArt::plain(const TilesetDef& tileset, int index) {
    const TileDef* own = findTile(tileset, index);
    if (own != nullptr && own->image) {
        return own->region ? partOf(image(*own->image), *own->region) : image(*own->image);
    }
    if (own != nullptr && own->color) {
        return filled(tileset.tileWidth, tileset.tileHeight, *own->color);
    }
    const Slicing slicing = slicingOf(tileset);
    if (index >= slicing.count()) {
        return {};
    }
    const Image& sheet = image(*tileset.image);
    const int left =
        tileset.margin + index % slicing.columns * (tileset.tileWidth + tileset.spacing);
    const int top =
        tileset.margin + index / slicing.columns * (tileset.tileHeight + tileset.spacing);
    return partOf(sheet, {left, top, tileset.tileWidth, tileset.tileHeight});
}

const TileDef* findTile(const TilesetDef& tileset, int index) {
    const auto tile = std::ranges::find(tileset.tiles, index, &TileDef::index);
    return tile != tileset.tiles.end() ? &*tile : nullptr;
}

int reachOf(const TilesetDef& tileset) {
    return std::max(tileset.tileWidth, tileset.tileHeight) +
           std::max(std::abs(tileset.offsetX), std::abs(tileset.offsetY));
}

Vec2 sharesOf(Anchor anchor) {
    const auto share = [](bool isAtStart, bool isAtEnd) {
        return isAtStart ? 0.0F : isAtEnd ? 1.0F : 0.5F;
    };
    return {share(isAtLeft(anchor), isAtRight(anchor)), share(isAtTop(anchor), isAtBottom(anchor))};
}

Image tinted(Image image, Color tint, double opacity) {
    const std::array<int, pixelBytes> factors = {tint.red, tint.green, tint.blue,
                                                 static_cast<int>(opacity * 255)};
    for (std::size_t at = 0; at < image.pixels.size(); ++at) {
        image.pixels[at] = static_cast<char>(static_cast<std::uint8_t>(image.pixels[at]) *
                                             factors[at % pixelBytes] / 255);
    }
    return image;
}

} // namespace playbench::content
