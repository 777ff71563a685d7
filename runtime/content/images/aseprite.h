#pragma once

#include "runtime/base/limits.h"
#include "runtime/content/images/image.h"

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

/// Aseprite's own files, .aseprite and .ase. Places and sizes are in pixels. Frames and layers
/// count from 0 here, and frames from 1 in messages, as in Aseprite's timeline.
namespace playbench::content::aseprite {

/// Chunks, tags, slice keys and user properties together.
constexpr std::size_t mostParts = 1'000'000;
/// Of one cel, or of all tiles of a tileset.
constexpr std::int64_t mostImagePixels = 64'000'000;
/// Of all that is unpacked and blended to draw one frame.
constexpr std::int64_t mostFramePixels = 300'000'000;

/// The colour is not multiplied by the alpha.
struct Pixel {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 0;

    friend bool operator==(const Pixel&, const Pixel&) = default;
};

struct Point {
    int x = 0;
    int y = 0;

    friend bool operator==(const Point&, const Point&) = default;
};

struct Rectangle {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    friend bool operator==(const Rectangle&, const Rectangle&) = default;
};

/// Its value is the bytes that a pixel takes.
enum class ColorMode : std::uint8_t { Indexed = 1, Greyscale = 2, Rgba = 4 };

/// In the order of the file's numbers.
enum class BlendMode : std::uint8_t {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
    Addition,
    Subtract,
    Divide,
};

/// What the artist, or a script, has attached to a part of the file.
struct UserData {
    std::string text = {};
    std::optional<Pixel> color = {};
    /// Null, or an object: "" holds the user's own properties, and an extension's name holds those
    /// of that extension. Points, sizes and rectangles are objects of x, y, width and height.
    std::shared_ptr<const nlohmann::json> properties = {};
};

/// Rows of pixels or tile numbers as the file stores them. They are unpacked only to be drawn.
struct PackedImage {
    int width = 0;
    int height = 0;
    bool isCompressed = false;
    std::string bytes = {};
};

struct Layer {
    enum class Kind : std::uint8_t { Image, Group, Tilemap };

    std::string name = {};
    Kind kind = Kind::Image;
    /// The group that holds it, which comes before it.
    std::optional<int> parent = {};
    /// Its own switch. A hidden group hides its layers too.
    bool isVisible = true;
    /// It has no transparent index.
    bool isBackground = false;
    /// A picture to trace, which is no part of the sprite.
    bool isReference = false;
    BlendMode blendMode = BlendMode::Normal;
    std::uint8_t opacity = 255;
    /// For a tilemap, a key of `File::tilesets`.
    std::uint32_t tileset = 0;
    UserData userData = {};
};

/// How the numbers of a tilemap cel are made up.
struct TileFormat {
    int bytes = 4;
    std::uint32_t indexMask = 0;
    std::uint32_t flipXMask = 0;
    std::uint32_t flipYMask = 0;
    std::uint32_t flipDiagonalMask = 0;
};

/// What one layer shows in one frame.
struct Cel {
    Point position = {};
    std::uint8_t opacity = 255;
    /// How many layers later it is drawn; negative for earlier.
    int zIndex = 0;
    /// Linked cels share one. In a tilemap its size is in tiles.
    std::shared_ptr<const PackedImage> image = {};
    /// Only in a tilemap.
    std::optional<TileFormat> tiles = {};
    /// The earlier frame whose cel it repeats. That cel holds the user data of both.
    std::optional<int> linkedFrame = {};
    UserData userData = {};
};

/// Only the first 256 colours are kept, because no pixel can name a later one.
using Palette = std::vector<Pixel>;

struct Frame {
    int milliseconds = 0;
    /// By layer.
    std::map<int, Cel> cels = {};
    /// Never null. Frames share one until it changes.
    std::shared_ptr<const Palette> palette = {};
};

/// A named run of frames.
struct Tag {
    enum class Direction : std::uint8_t { Forward, Reverse, PingPong, PingPongReverse };

    std::string name = {};
    /// Both are frames of the file, and the last is included.
    int first = 0;
    int last = 0;
    Direction direction = Direction::Forward;
    /// How many passes it plays, where a ping-pong's way back is a pass too. 0 sets no end.
    int repeat = 0;
    UserData userData = {};
};

/// A named region, such as a hit box or a panel.
struct Slice {
    /// Holds from its frame until the next key.
    struct Key {
        int frame = 0;
        /// Empty where the slice is hidden.
        Rectangle bounds = {};
        /// The middle of a nine-patch. It and the pivot count from the corner of the bounds.
        std::optional<Rectangle> center = {};
        std::optional<Point> pivot = {};
    };

    std::string name = {};
    /// By frame.
    std::vector<Key> keys = {};
    UserData userData = {};
};

struct Tileset {
    std::string name = {};
    int tileWidth = 0;
    int tileHeight = 0;
    std::uint32_t count = 0;
    /// Otherwise all bits of an empty tile are set, as in early files.
    bool isZeroEmpty = true;
    /// The tiles below each other. It is absent if only `externalFile` has them.
    std::optional<PackedImage> image = {};
    std::string externalFile = {};
    UserData userData = {};
    std::map<std::uint32_t, UserData> tileUserData = {};
};

struct File {
    int width = 0;
    int height = 0;
    ColorMode colorMode = ColorMode::Rgba;
    std::uint8_t transparentIndex = 0;
    /// A pixel's width and height in proportion. Frames are drawn without it.
    Point pixelRatio = {1, 1};
    /// Its first cell; empty if there is no grid.
    Rectangle grid = {};
    /// Whether a group is drawn by itself first, and then blended with its own mode and opacity.
    bool composesGroups = false;
    /// From the bottom up.
    std::vector<Layer> layers = {};
    /// At least one.
    std::vector<Frame> frames = {};
    std::vector<Tag> tags = {};
    std::vector<Slice> slices = {};
    std::map<std::uint32_t, Tileset> tilesets = {};
    UserData userData = {};
};

/// Whether the bytes start as such a file does.
bool isAseprite(std::string_view bytes);

/// Reads only the header, so the pixels stay empty. Refuses a canvas past `limits::imageSide`.
Result<Image> measure(std::string_view bytes);

/// Takes time and memory in line with the file's size. Its texts are valid UTF-8.
Result<File> read(std::string_view bytes);

/// The visible layers of a frame, on the whole canvas, as Aseprite exports them. No colour profile
/// is applied. Damage to the pixels shows only here.
Result<Image> render(const File& file, int frame);

} // namespace playbench::content::aseprite
