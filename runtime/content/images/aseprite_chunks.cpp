#include "runtime/content/images/aseprite_chunks.h"

#include "runtime/base/wording.h"

#include <algorithm>

namespace playbench::content::aseprite {
namespace {

constexpr int oldPaletteChunk = 0x0004;
constexpr int sixBitPaletteChunk = 0x0011;
constexpr int layerChunk = 0x2004;
constexpr int celChunk = 0x2005;
constexpr int externalFilesChunk = 0x2008;
constexpr int tagsChunk = 0x2018;
constexpr int paletteChunk = 0x2019;
constexpr int userDataChunk = 0x2020;
constexpr int sliceChunk = 0x2022;
constexpr int tilesetChunk = 0x2023;

constexpr int rawCel = 0;
constexpr int linkedCel = 1;
constexpr int tilemapCel = 3;

constexpr std::size_t paletteColors = 256;

bool hasFlag(std::uint32_t flags, std::uint32_t flag) {
    return (flags & flag) != 0;
}

Error unknown(const std::string& subject, const std::string& what, int number) {
    return {subject + " has the unknown " + what + " " + std::to_string(number) +
            ". A newer Aseprite may have written it."};
}

Result<TileFormat> readTileFormat(Cursor& chunk) {
    const int bits = chunk.word();
    const TileFormat format = {bits / 8, chunk.dword(), chunk.dword(), chunk.dword(),
                               chunk.dword()};
    chunk.skip(10);
    if (bits != 8 && bits != 16 && bits != 32) {
        return Error{"A tilemap has " + std::to_string(bits) + " bits a tile, not 8, 16 or 32."};
    }
    return format;
}

Status readCelImage(Cursor& chunk, int type, Cel& cel) {
    PackedImage image = {chunk.word(), chunk.word(), type != rawCel};
    if (type == tilemapCel) {
        const auto format = readTileFormat(chunk);
        if (!format) {
            return format.error();
        }
        cel.tiles = *format;
    }
    image.bytes = chunk.take(chunk.left());
    cel.image = std::make_shared<const PackedImage>(std::move(image));
    return Done{};
}

} // namespace

Status ChunkReader::read(int type, std::string_view bytes) {
    Cursor chunk(bytes);
    const Status counted = parts_.add(1);
    const Status done = counted ? dispatch(type, chunk) : counted;
    // The zeros past the end may have led to another complaint.
    return chunk.ranOut() ? Error{"A chunk ends too early. The file is damaged."} : done;
}

Status ChunkReader::dispatch(int type, Cursor& chunk) {
    if (type == layerChunk || type == celChunk || type == tagsChunk || type == sliceChunk ||
        type == tilesetChunk) {
        owners_.clear();
        tileOwner_ = nullptr;
    }
    switch (type) {
    case oldPaletteChunk:
        return readOldPalette(chunk, 255);
    case sixBitPaletteChunk:
        return readOldPalette(chunk, 63);
    case paletteChunk:
        return readPalette(chunk);
    case layerChunk:
        return readLayer(chunk);
    case celChunk:
        return readCel(chunk);
    case externalFilesChunk:
        return readExternalNames(chunk);
    case tagsChunk:
        return readTags(chunk);
    case userDataChunk:
        return attachUserData(chunk);
    case sliceChunk:
        return readSlice(chunk);
    case tilesetChunk:
        return readTileset(chunk);
    default:
        return Done{};
    }
}

Status ChunkReader::readLayer(Cursor& chunk) {
    const int flags = chunk.word();
    const int kind = chunk.word();
    const std::size_t depth = chunk.word();
    chunk.skip(4);
    const int blendMode = chunk.word();
    const std::uint8_t opacity = chunk.byte();
    chunk.skip(3);
    Layer layer = {.name = chunk.text(),
                   .isVisible = hasFlag(flags, 1),
                   .isBackground = hasFlag(flags, 8),
                   .isReference = hasFlag(flags, 64)};
    const std::string subject = "The layer " + inQuotes(layer.name);
    if (kind > static_cast<int>(Layer::Kind::Tilemap)) {
        return unknown(subject, "type", kind);
    }
    layer.kind = static_cast<Layer::Kind>(kind);
    layer.tileset = layer.kind == Layer::Kind::Tilemap ? chunk.dword() : 0;
    if (layer.kind == Layer::Kind::Group ? format_.groupsHaveOpacity : !layer.isBackground) {
        if (blendMode > static_cast<int>(BlendMode::Divide)) {
            return unknown(subject, "blend mode", blendMode);
        }
        layer.blendMode = static_cast<BlendMode>(blendMode);
        layer.opacity = format_.hasOpacity ? opacity : layer.opacity;
    }
    if (depth > openGroups_.size()) {
        return Error{subject + " is in a group that does not exist."};
    }
    if (depth > limits::nesting) {
        return Error{subject + " is in more groups than the limit of 64."};
    }
    openGroups_.resize(depth);
    layer.parent = depth > 0 ? std::optional(openGroups_.back()) : std::nullopt;
    if (layer.kind == Layer::Kind::Group) {
        openGroups_.push_back(static_cast<int>(file_.layers.size()));
    }
    owners_ = {&file_.layers.emplace_back(std::move(layer)).userData};
    return Done{};
}

Status ChunkReader::readCel(Cursor& chunk) {
    const int layer = chunk.word();
    Cel cel = {{chunk.signedWord(), chunk.signedWord()}, chunk.byte()};
    const int type = chunk.word();
    cel.zIndex = chunk.signedWord();
    chunk.skip(5);
    if (layer >= std::ssize(file_.layers)) {
        return Error{"A cel is on a layer that does not exist."};
    }
    const auto subject = [&] { return "The cel of " + inQuotes(file_.layers[layer].name); };
    if (type > tilemapCel) {
        return unknown(subject(), "type", type);
    }
    if (const Status filled =
            type == linkedCel ? link(cel, layer, chunk.word()) : readCelImage(chunk, type, cel);
        !filled) {
        return filled.error();
    }
    if (file_.layers[layer].kind != (cel.tiles ? Layer::Kind::Tilemap : Layer::Kind::Image)) {
        return Error{subject() + " does not fit that kind of layer."};
    }
    owners_ = {&(file_.frames.back().cels[layer] = std::move(cel)).userData};
    return Done{};
}

Status ChunkReader::link(Cel& cel, int layer, int frame) const {
    if (frame >= std::ssize(file_.frames) || !file_.frames[frame].cels.contains(layer)) {
        return Error{"The cel of " + inQuotes(file_.layers[layer].name) + " is linked to frame " +
                     std::to_string(frame + 1) + ", which has none."};
    }
    const Cel& original = file_.frames[frame].cels.at(layer);
    cel.image = original.image;
    cel.tiles = original.tiles;
    cel.linkedFrame = original.linkedFrame.value_or(frame);
    return Done{};
}

Palette& ChunkReader::paletteToChange() {
    if (paletteFrames_ != file_.frames.size()) {
        paletteFrames_ = file_.frames.size();
        palette_ = std::make_shared<Palette>(*file_.frames.back().palette);
        file_.frames.back().palette = palette_;
    }
    return *palette_;
}

Status ChunkReader::readPalette(Cursor& chunk) {
    hasNewPalette_ = true;
    Palette& palette = paletteToChange();
    palette.resize(std::min<std::size_t>(chunk.dword(), paletteColors));
    const std::uint64_t first = chunk.dword();
    const std::uint64_t last = chunk.dword();
    chunk.skip(8);
    for (std::uint64_t index = first; index <= last && !chunk.ranOut(); ++index) {
        const bool hasName = hasFlag(chunk.word(), 1);
        const Pixel color = chunk.pixel();
        chunk.skip(hasName ? chunk.word() : 0);
        if (index < palette.size()) {
            palette[index] = color;
        }
    }
    return Done{};
}

Status ChunkReader::readOldPalette(Cursor& chunk, int brightest) {
    if (hasNewPalette_) {
        return Done{};
    }
    const auto channel = [&] {
        const int value = std::min<int>(chunk.byte(), brightest);
        return static_cast<std::uint8_t>(brightest == 255 ? value : value * 4 + value / 16);
    };
    Palette& palette = paletteToChange();
    std::size_t index = 0;
    for (int packets = chunk.word(); packets > 0 && !chunk.ranOut(); --packets) {
        index += chunk.byte();
        const std::size_t count = chunk.byte();
        const std::size_t end = index + (count == 0 ? paletteColors : count);
        palette.resize(std::clamp(end, palette.size(), paletteColors));
        for (; index < end; ++index) {
            const Pixel color = {channel(), channel(), channel(), 255};
            if (index < palette.size()) {
                palette[index] = color;
            }
        }
    }
    return Done{};
}

Status ChunkReader::readTags(Cursor& chunk) {
    const int count = chunk.word();
    chunk.skip(8);
    const std::size_t before = file_.tags.size();
    for (int index = 0; index < count && !chunk.ranOut(); ++index) {
        Tag tag = {.first = chunk.word(), .last = chunk.word()};
        const int direction = chunk.byte();
        tag.repeat = chunk.word();
        chunk.skip(6);
        tag.userData.color = chunk.pixel();
        tag.userData.color->alpha = 255;
        tag.name = chunk.text();
        if (direction > static_cast<int>(Tag::Direction::PingPongReverse)) {
            return unknown("The tag " + inQuotes(tag.name), "direction", direction);
        }
        tag.direction = static_cast<Tag::Direction>(direction);
        file_.tags.push_back(std::move(tag));
    }
    for (std::size_t index = file_.tags.size(); index > before; --index) {
        owners_.push_back(&file_.tags[index - 1].userData);
    }
    return parts_.add(count);
}

Status ChunkReader::readSlice(Cursor& chunk) {
    const std::uint32_t count = chunk.dword();
    const std::uint32_t flags = chunk.dword();
    chunk.skip(4);
    if (const Status counted = parts_.add(count); !counted) {
        return counted.error();
    }
    Slice slice = {chunk.text()};
    for (std::uint32_t index = 0; index < count && !chunk.ranOut(); ++index) {
        Slice::Key& key = slice.keys.emplace_back();
        key.frame = chunk.signedDword();
        key.bounds = chunk.rectangle();
        key.center = hasFlag(flags, 1) ? std::optional(chunk.rectangle()) : std::nullopt;
        key.pivot = hasFlag(flags, 2) ? std::optional(chunk.point()) : std::nullopt;
    }
    std::ranges::stable_sort(slice.keys, {}, &Slice::Key::frame);
    owners_ = {&file_.slices.emplace_back(std::move(slice)).userData};
    return Done{};
}

Status ChunkReader::readTileset(Cursor& chunk) {
    const std::uint32_t id = chunk.dword();
    const std::uint32_t flags = chunk.dword();
    Tileset tileset = {.count = chunk.dword(), .isZeroEmpty = hasFlag(flags, 4)};
    tileset.tileWidth = chunk.word();
    tileset.tileHeight = chunk.word();
    chunk.skip(16); // The number that the first tile is shown with, and spare bytes.
    tileset.name = chunk.text();
    const std::int64_t tilePixels = std::int64_t{tileset.tileWidth} * tileset.tileHeight;
    if (tilePixels == 0) {
        return Error{"The tiles of " + inQuotes(tileset.name) + " have no size."};
    }
    if (tileset.count > mostImagePixels / tilePixels) {
        return Error{"The tileset " + inQuotes(tileset.name) +
                     " has more than the limit of 64 million pixels."};
    }
    if (hasFlag(flags, 1)) {
        const auto name = externalNames_.find(chunk.dword());
        tileset.externalFile = name != externalNames_.end() ? name->second : "";
        chunk.skip(4);
    }
    if (hasFlag(flags, 2)) {
        tileset.image = {tileset.tileWidth, static_cast<int>(tileset.tileHeight * tileset.count),
                         true, std::string(chunk.take(chunk.dword()))};
    }
    tileOwner_ = &(file_.tilesets[id] = std::move(tileset));
    nextTile_ = 0;
    owners_ = {&tileOwner_->userData};
    return Done{};
}

Status ChunkReader::readExternalNames(Cursor& chunk) {
    constexpr std::size_t longestName = 1024;
    const std::uint32_t count = chunk.dword();
    chunk.skip(8);
    if (const Status counted = parts_.add(count); !counted) {
        return counted.error();
    }
    for (std::uint32_t index = 0; index < count && !chunk.ranOut(); ++index) {
        std::string& name = externalNames_[chunk.dword()];
        chunk.skip(8);
        name = chunk.text();
        // Each use copies it.
        if (name.size() > longestName) {
            return Error{"The name of another file is longer than the limit of 1,024 bytes."};
        }
    }
    return Done{};
}

Status ChunkReader::attachUserData(Cursor& chunk) {
    auto data = readUserData(chunk, externalNames_, parts_);
    if (!data) {
        return data.error();
    }
    if (!owners_.empty()) {
        // A tag has a colour of its own already.
        data->color = data->color ? data->color : owners_.back()->color;
        *owners_.back() = std::move(*data);
        owners_.pop_back();
    } else if (tileOwner_ != nullptr && nextTile_ < tileOwner_->count) {
        if (!data->text.empty() || data->color || data->properties) {
            tileOwner_->tileUserData[nextTile_] = std::move(*data);
        }
        ++nextTile_;
    }
    return Done{};
}

} // namespace playbench::content::aseprite
