#include "runtime/base/wording.h"
#include "runtime/content/images/aseprite_chunks.h"

#include <algorithm>

namespace playbench::content::aseprite {
namespace {

constexpr int fileMagic = 0xA5E0;
constexpr int frameMagic = 0xF1FA;
constexpr std::size_t headerBytes = 128;
constexpr std::size_t frameHeaderBytes = 16;
constexpr std::size_t chunkHeaderBytes = 6;

struct Header {
    /// Without what the frames hold.
    File file;
    int frames = 0;
    /// For the frames of old files, which have no duration of their own.
    int milliseconds = 0;
    LayerFormat layerFormat;
};

Result<Header> readHeader(std::string_view bytes) {
    if (!isAseprite(bytes)) {
        return Error{"It is not an Aseprite file."};
    }
    if (bytes.size() < headerBytes) {
        return Error{"The file is cut short."};
    }
    Cursor cursor(bytes.substr(6));
    Header header;
    File& file = header.file;
    header.frames = cursor.word();
    file.width = cursor.word();
    file.height = cursor.word();
    const int depth = cursor.word();
    const std::uint32_t flags = cursor.dword();
    header.layerFormat = {(flags & 1U) != 0, (flags & 2U) != 0};
    file.composesGroups = header.layerFormat.groupsHaveOpacity;
    header.milliseconds = cursor.word();
    cursor.skip(8);
    file.transparentIndex = cursor.byte();
    cursor.skip(5); // Spare bytes, and the number of colours, which the palette gives too.
    const Point ratio = {cursor.byte(), cursor.byte()};
    file.pixelRatio = ratio.x != 0 && ratio.y != 0 ? ratio : file.pixelRatio;
    file.grid = {cursor.signedWord(), cursor.signedWord(), cursor.word(), cursor.word()};
    if (depth != 8 && depth != 16 && depth != 32) {
        return Error{"It has " + std::to_string(depth) + " bits a pixel, not 8, 16 or 32."};
    }
    file.colorMode = static_cast<ColorMode>(depth / 8);
    if (header.frames == 0 || file.width == 0 || file.height == 0) {
        return Error{header.frames == 0 ? "It has no frames." : "Its canvas has no size."};
    }
    if (file.width > limits::imageSide || file.height > limits::imageSide) {
        return Error{"It is larger than the limit of 4,096 pixels a side."};
    }
    return header;
}

Status readFrame(Cursor& cursor, Frame& frame, ChunkReader& chunks) {
    const std::size_t size = cursor.dword();
    const int magic = cursor.word();
    const int oldCount = cursor.word();
    const int milliseconds = cursor.word();
    cursor.skip(2);
    const std::uint32_t count = cursor.dword();
    if (!cursor.ranOut() && (magic != frameMagic || size < frameHeaderBytes)) {
        return Error{"It does not start where it should. The file is damaged."};
    }
    Cursor body(cursor.take(size - frameHeaderBytes));
    if (cursor.ranOut()) {
        return Error{"The file is cut short."};
    }
    frame.milliseconds = milliseconds != 0 ? milliseconds : frame.milliseconds;
    for (std::uint32_t left = count != 0 ? count : oldCount; left > 0; --left) {
        const std::size_t chunkSize = body.dword();
        const int type = body.word();
        const std::string_view bytes = body.take(chunkSize - chunkHeaderBytes);
        if (body.ranOut()) {
            return Error{"A chunk does not fit in the frame. The file is damaged."};
        }
        if (const Status read = chunks.read(type, bytes); !read) {
            return read.error();
        }
    }
    return Done{};
}

/// Settles what refers to parts that may come later in the file.
Status settleReferences(File& file) {
    const int lastFrame = static_cast<int>(file.frames.size()) - 1;
    for (Tag& tag : file.tags) {
        // A tag can outlast frames that were deleted.
        tag.first = std::min(tag.first, lastFrame);
        tag.last = std::clamp(tag.last, tag.first, lastFrame);
    }
    for (const Layer& layer : file.layers) {
        if (layer.kind == Layer::Kind::Tilemap && !file.tilesets.contains(layer.tileset)) {
            return Error{"The tileset of the layer " + inQuotes(layer.name) + " is missing."};
        }
    }
    return Done{};
}

} // namespace

bool isAseprite(std::string_view bytes) {
    Cursor cursor(bytes);
    // A JPEG can have the same two bytes there, but its start would be a size of gigabytes.
    return cursor.signedDword() >= 0 && cursor.word() == fileMagic;
}

Result<Image> measure(std::string_view bytes) {
    const auto header = readHeader(bytes);
    return header ? Result<Image>(Image{header->file.width, header->file.height}) : header.error();
}

Result<File> read(std::string_view bytes) {
    auto header = readHeader(bytes);
    if (!header) {
        return header.error();
    }
    File& file = header->file;
    // The chunk reader points into frames, so they must not move.
    file.frames.reserve(header->frames);
    ChunkReader chunks(file, header->layerFormat);
    Cursor cursor(bytes.substr(headerBytes));
    for (int index = 0; index < header->frames; ++index) {
        auto palette = index > 0 ? file.frames.back().palette : std::make_shared<const Palette>();
        Frame& frame =
            file.frames.emplace_back(Frame{header->milliseconds, {}, std::move(palette)});
        if (const Status read = readFrame(cursor, frame, chunks); !read) {
            return Error{"Frame " + std::to_string(index + 1) + ": " + read.error().message};
        }
    }
    const Status settled = settleReferences(file);
    return settled ? Result<File>(std::move(file)) : settled.error();
}

} // namespace playbench::content::aseprite
