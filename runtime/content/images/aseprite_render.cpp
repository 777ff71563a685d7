#include "runtime/base/wording.h"
#include "runtime/content/images/aseprite_blend.h"
#include "runtime/content/images/aseprite_cursor.h"

#include <zlib.h>

#include <algorithm>
#include <set>

namespace playbench::content::aseprite {
namespace {

std::int64_t areaOf(const Rectangle& area) {
    return std::int64_t{area.width} * area.height;
}

std::int64_t areaOf(const PackedImage& image) {
    return std::int64_t{image.width} * image.height;
}

Rectangle around(const Rectangle& one, const Rectangle& other) {
    if (areaOf(one) == 0 || areaOf(other) == 0) {
        return areaOf(one) == 0 ? other : one;
    }
    const int left = std::min(one.x, other.x);
    const int top = std::min(one.y, other.y);
    return {left, top, std::max(one.x + one.width, other.x + other.width) - left,
            std::max(one.y + one.height, other.y + other.height) - top};
}

Result<std::string> unpacked(const PackedImage& image, int bytesEach) {
    // Deflate cannot do better, so a false size takes no memory.
    constexpr std::size_t bestRatio = 1032;
    const Error damage = {"Its pixels are damaged."};
    const std::size_t size = areaOf(image) * bytesEach;
    if (size > image.bytes.size() * (image.isCompressed ? bestRatio : 1)) {
        return damage;
    }
    if (!image.isCompressed || size == 0) {
        return image.bytes.substr(0, size);
    }
    std::string bytes(size, '\0');
    uLongf written = size;
    const int outcome =
        uncompress(reinterpret_cast<Bytef*>(bytes.data()), &written,
                   reinterpret_cast<const Bytef*>(image.bytes.data()), image.bytes.size());
    return outcome == Z_OK && written == size ? Result<std::string>(std::move(bytes)) : damage;
}

/// A part of the canvas that layers are drawn on.
struct Surface {
    explicit Surface(const Rectangle& part) : area(part), pixels(areaOf(part)) {}

    Pixel& at(int x, int y) { return pixels[(y - area.y) * area.width + x - area.x]; }

    /// Blends in what `colorAt` gives for each place of `part`.
    template <class ColorAt>
    void draw(const Rectangle& part, BlendMode mode, int opacity, ColorAt colorAt) {
        for (int y = part.y; y < part.y + part.height; ++y) {
            for (int x = part.x; x < part.x + part.width; ++x) {
                Pixel& pixel = at(x, y);
                pixel = blended(pixel, colorAt(x, y), mode, opacity);
            }
        }
    }

    Rectangle area;
    std::vector<Pixel> pixels;
};

/// A cel, or a group that is composed by itself.
struct Stroke {
    int layer = 0;
    /// Null for a group.
    const Cel* cel = nullptr;
    /// The part of the canvas that it covers.
    Rectangle area = {};
    std::vector<Stroke> inner = {};
};

class FrameRenderer {
public:
    FrameRenderer(const File& file, const Frame& frame) : file_(file), frame_(frame) {
        for (int index = 0; index < std::ssize(file.layers); ++index) {
            const Layer& layer = file.layers[index];
            if (layer.isVisible && !layer.isReference) {
                shownLayers_[layer.parent].push_back(index);
            }
        }
    }

    Result<Image> render() {
        const std::vector<Stroke> strokes = strokesIn(std::nullopt);
        if (work_ > mostFramePixels) {
            return Error{"Its layers have more than the limit of 300 million pixels."};
        }
        Surface canvas({0, 0, file_.width, file_.height});
        if (const Status drawn = draw(strokes, canvas); !drawn) {
            return drawn.error();
        }
        return Image{file_.width, file_.height,
                     std::string(reinterpret_cast<const char*>(canvas.pixels.data()),
                                 canvas.pixels.size() * sizeof(Pixel))};
    }

private:
    /// In the order of drawing.
    std::vector<Stroke> strokesIn(std::optional<int> group) {
        std::vector<Stroke> strokes;
        collect(group, strokes);
        std::ranges::stable_sort(strokes, {}, [](const Stroke& stroke) {
            const int zIndex = stroke.cel != nullptr ? stroke.cel->zIndex : 0;
            return std::pair(stroke.layer + zIndex, zIndex);
        });
        return strokes;
    }

    void collect(std::optional<int> group, std::vector<Stroke>& strokes) {
        for (const int index : shownLayers_[group]) {
            const bool isGroup = file_.layers[index].kind == Layer::Kind::Group;
            if (isGroup && !file_.composesGroups) {
                collect(index, strokes);
            } else if (isGroup) {
                Stroke whole = {.layer = index, .inner = strokesIn(index)};
                for (const Stroke& part : whole.inner) {
                    whole.area = around(whole.area, part.area);
                }
                work_ += areaOf(whole.area);
                strokes.push_back(std::move(whole));
            } else if (const auto cel = frame_.cels.find(index); cel != frame_.cels.end()) {
                strokes.push_back(strokeOf(index, cel->second));
            }
        }
    }

    Stroke strokeOf(int layer, const Cel& cel) {
        std::int64_t width = cel.image->width;
        std::int64_t height = cel.image->height;
        if (cel.tiles) {
            const Tileset& tileset = file_.tilesets.at(file_.layers[layer].tileset);
            width *= tileset.tileWidth;
            height *= tileset.tileHeight;
            if (tileset.image && countedTilesets_.insert(&tileset).second) {
                work_ += areaOf(*tileset.image);
            }
        }
        const auto within = [](std::int64_t place, int side) {
            return static_cast<int>(std::clamp<std::int64_t>(place, 0, side));
        };
        const int left = within(cel.position.x, file_.width);
        const int top = within(cel.position.y, file_.height);
        const Rectangle area = {left, top, within(cel.position.x + width, file_.width) - left,
                                within(cel.position.y + height, file_.height) - top};
        work_ += areaOf(area) > 0 ? std::max(areaOf(area), areaOf(*cel.image)) : 0;
        return {layer, &cel, area};
    }

    Status draw(const std::vector<Stroke>& strokes, Surface& surface) {
        for (const Stroke& stroke : strokes) {
            if (areaOf(stroke.area) == 0) {
                continue;
            }
            if (stroke.cel == nullptr) {
                if (const Status drawn = drawGroup(stroke, surface); !drawn) {
                    return drawn.error();
                }
            } else if (const Status drawn = drawCel(stroke, surface); !drawn) {
                return Error{"The layer " + inQuotes(file_.layers[stroke.layer].name) +
                             " cannot be drawn. " + drawn.error().message};
            }
        }
        return Done{};
    }

    Status drawGroup(const Stroke& stroke, Surface& surface) {
        Surface own(stroke.area);
        if (const Status drawn = draw(stroke.inner, own); !drawn) {
            return drawn.error();
        }
        const Layer& layer = file_.layers[stroke.layer];
        surface.draw(stroke.area, modeOf(layer), layer.opacity,
                     [&](int x, int y) { return own.at(x, y); });
        return Done{};
    }

    Status drawCel(const Stroke& stroke, Surface& surface) {
        const Cel& cel = *stroke.cel;
        const Layer& layer = file_.layers[stroke.layer];
        if (areaOf(*cel.image) > mostImagePixels) {
            return Error{"Its cel has more than the limit of 64 million pixels."};
        }
        const auto bytes = unpacked(*cel.image, cel.tiles ? cel.tiles->bytes : pixelBytes());
        if (!bytes) {
            return bytes.error();
        }
        const Tileset* tileset = cel.tiles ? &file_.tilesets.at(layer.tileset) : nullptr;
        const auto pixels = tileset != nullptr ? pixelsOf(*tileset) : std::string_view(*bytes);
        if (!pixels) {
            return pixels.error();
        }
        surface.draw(
            stroke.area, modeOf(layer), multiplied(cel.opacity, layer.opacity), [&](int x, int y) {
                const Point place = {x - cel.position.x, y - cel.position.y};
                const auto index = tileset != nullptr
                                       ? pixelInTiles(cel, *bytes, *tileset, place)
                                       : std::size_t{1} * place.y * cel.image->width + place.x;
                return index ? colorOf(&(*pixels)[*index * pixelBytes()], layer) : Pixel();
            });
        return Done{};
    }

    Result<std::string_view> pixelsOf(const Tileset& tileset) {
        if (!tileset.image) {
            return Error{"Its tiles are in another file, " + inQuotes(tileset.externalFile) + "."};
        }
        if (!tilePixels_.contains(&tileset)) {
            auto bytes = unpacked(*tileset.image, pixelBytes());
            if (!bytes) {
                return bytes.error();
            }
            tilePixels_[&tileset] = std::move(*bytes);
        }
        return std::string_view(tilePixels_[&tileset]);
    }

    /// Which pixel of the tileset's image a tilemap cel shows at a place; nothing where it is
    /// empty.
    static std::optional<std::size_t> pixelInTiles(const Cel& cel, std::string_view numbers,
                                                   const Tileset& tileset, Point place) {
        const TileFormat& format = *cel.tiles;
        const int width = tileset.tileWidth;
        const int height = tileset.tileHeight;
        const std::size_t cell = place.y / height * cel.image->width + place.x / width;
        const std::uint64_t tile = Cursor(numbers.substr(cell * format.bytes)).number(format.bytes);
        const std::uint64_t index = tile & format.indexMask;
        int x = (tile & format.flipXMask) != 0 ? width - 1 - place.x % width : place.x % width;
        int y = (tile & format.flipYMask) != 0 ? height - 1 - place.y % height : place.y % height;
        if ((tile & format.flipDiagonalMask) != 0) {
            std::swap(x, y);
        }
        if ((index == 0 && tileset.isZeroEmpty) || index >= tileset.count || x >= width ||
            y >= height) {
            return std::nullopt;
        }
        return (index * height + y) * width + x;
    }

    Pixel colorOf(const char* stored, const Layer& layer) const {
        const auto byte = [&](int index) { return static_cast<std::uint8_t>(stored[index]); };
        if (file_.colorMode == ColorMode::Rgba) {
            return {byte(0), byte(1), byte(2), byte(3)};
        }
        if (file_.colorMode == ColorMode::Greyscale) {
            return {byte(0), byte(0), byte(0), byte(1)};
        }
        const bool isClear = byte(0) == file_.transparentIndex && !layer.isBackground;
        return isClear || byte(0) >= frame_.palette->size() ? Pixel() : (*frame_.palette)[byte(0)];
    }

    BlendMode modeOf(const Layer& layer) const {
        return file_.colorMode == ColorMode::Greyscale && needsColor(layer.blendMode)
                   ? BlendMode::Normal
                   : layer.blendMode;
    }

    int pixelBytes() const { return static_cast<int>(file_.colorMode); }

    const File& file_;
    const Frame& frame_;
    /// By the group that they are in.
    std::map<std::optional<int>, std::vector<int>> shownLayers_;
    /// The pixels that the strokes so far will unpack and blend.
    std::int64_t work_ = 0;
    std::set<const Tileset*> countedTilesets_;
    std::map<const Tileset*, std::string> tilePixels_;
};

} // namespace

Result<Image> render(const File& file, int frame) {
    const std::string name = "Frame " + std::to_string(frame + 1);
    if (frame < 0 || frame >= std::ssize(file.frames)) {
        return Error{name + " does not exist.", Fault::Usage};
    }
    auto image = FrameRenderer(file, file.frames[frame]).render();
    if (!image) {
        return Error{name + ": " + image.error().message};
    }
    return image;
}

} // namespace playbench::content::aseprite
