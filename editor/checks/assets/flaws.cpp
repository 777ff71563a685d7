#include "editor/checks/assets/flaws.h"

#include "editor/project/text/lfs_pointer.h"
#include "runtime/base/wording.h"
#include "runtime/content/assets.h"

#include <zlib.h>

#include <array>
#include <mutex>

namespace playbench::editor {
namespace {

/// What a file is that no decoder took, if its start tells.
std::string_view formatOf(const std::string& bytes) {
    struct Signature {
        std::size_t at;
        std::string_view mark;
        std::string_view format;
    };
    static constexpr std::array<Signature, 13> signatures = {{
        {8, "WEBP", "a WebP image"},
        {0, "II*", "a TIFF image"},
        {0, "DDS ", "a DDS texture"},
        {0, "gimp xcf", "a GIMP document"},
        {0, "ASEF", "a file of Adobe's colour swatches"},
        {4, "ftypavif", "an AVIF image"},
        {4, "ftyphei", "a HEIC image"},
        {4, "ftyp", "an MP4 or M4A file"},
        {0, "\x1A\x45\xDF\xA3", "a WebM or Matroska file"},
        {0, "\x30\x26\xB2\x75", "a Windows Media file"},
        {0, "caff", "a Core Audio file"},
        {0, "PK\x03\x04", "a ZIP archive"},
        {0, "%PDF", "a PDF document"},
    }};
    for (const Signature& signature : signatures) {
        if (BinaryView(bytes).has(signature.at, signature.mark)) {
            return signature.format;
        }
    }
    const std::string start = lowerCase(BinaryView(bytes).text(0, 512));
    const auto mentions = [&](const char* mark) { return start.find(mark) != std::string::npos; };
    if (mentions("<html") || mentions("<!doctype html")) {
        return "a web page";
    }
    return mentions("<svg") ? "an SVG drawing" : "";
}

/// The decoder reads no checksums, so it would draw damaged pixels. Chunks that do not make the
/// picture, such as comments, may be wrong.
std::optional<AssetFlaw> flawInPngChunks(const BinaryView& file) {
    constexpr std::string_view signature = "\x89PNG\r\n\x1A\n";
    // Its length, its type and its checksum.
    constexpr std::uint64_t frame = 12;
    if (!file.has(0, signature)) {
        return std::nullopt;
    }
    for (std::uint64_t at = signature.size(); at < file.size() && !file.has(at + 4, "IEND");
         at += frame + file.bigEndian(at, 4)) {
        const std::string_view type = file.text(at + 4, 4);
        const std::string_view chunk = file.text(at + 4, type.size() + file.bigEndian(at, 4));
        if ((type == "IHDR" || type == "PLTE" || type == "tRNS" || type == "IDAT") &&
            crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size()) !=
                file.bigEndian(at + 4 + chunk.size(), 4)) {
            return AssetFlaw{std::string("It is damaged: the checksum of its ")
                                 .append(type)
                                 .append(" chunk is wrong.")};
        }
    }
    return std::nullopt;
}

std::optional<AssetFlaw> flawInImage(const std::string& bytes) {
    constexpr std::size_t mostKnown = 100'000;
    static std::mutex mutex;
    // By size and hash.
    static std::map<std::pair<std::size_t, std::size_t>, std::optional<AssetFlaw>> known;
    const std::pair key = {bytes.size(), std::hash<std::string>()(bytes)};
    std::unique_lock lock(mutex);
    if (const auto found = known.find(key); found != known.end()) {
        return found->second;
    }
    lock.unlock();
    const auto image = content::decodeImage(bytes);
    const auto flaw = image ? flawInPngChunks(BinaryView(bytes)) : AssetFlaw{image.error().message};
    lock.lock();
    if (known.size() >= mostKnown) {
        known.clear();
    }
    return known[key] = flaw;
}

} // namespace

std::optional<AssetFlaw> flawInAsset(const std::string& kind, const std::string& path,
                                     const std::string& bytes) {
    if (bytes.empty()) {
        return AssetFlaw{"It is empty."};
    }
    if (isLfsPointer(bytes)) {
        return AssetFlaw{lfsPointerFault};
    }
    auto flaw = kind == "image"  ? flawInImage(bytes)
                : kind == "font" ? flawInFont(bytes)
                                 : flawInSound(path, bytes);
    if (const std::string_view format = flaw ? formatOf(bytes) : ""; !format.empty()) {
        flaw->cause += " It looks like " + std::string(format) + ".";
    }
    return flaw;
}

} // namespace playbench::editor
