#include "editor/checks/assets/flaws.h"
#include "runtime/base/wording.h"

#include <algorithm>
#include <array>
#include <filesystem>

namespace playbench::editor {
namespace {

constexpr std::uint32_t mostChannels = 8;

AssetFlaw cutSound(bool hasSamples) {
    return {"It is cut short.", hasSamples};
}

AssetFlaw damagedSound() {
    return {"It is damaged."};
}

AssetFlaw emptySound() {
    return {"It holds no samples."};
}

/// The content of a chunk of a WAV or AIFF file, which may reach past the file's end.
struct SoundChunk {
    std::uint64_t start = 0;
    std::uint64_t size = 0;
};

std::optional<SoundChunk> findSoundChunk(const BinaryView& file, std::string_view name) {
    for (std::uint64_t at = 12; at + 8 <= file.size();) {
        const std::uint64_t size =
            file.has(0, "FORM") ? file.bigEndian(at + 4, 4) : file.littleEndian(at + 4, 4);
        if (file.has(at, name)) {
            return SoundChunk{at + 8, size};
        }
        at += 8 + size + size % 2;
    }
    return std::nullopt;
}

bool isPlayableWavEncoding(std::uint32_t encoding, std::uint32_t bits) {
    switch (encoding) {
    case 0x01: // Whole numbers
        return bits == 8 || bits == 16 || bits == 24 || bits == 32;
    case 0x03: // Floating point
        return bits == 32;
    case 0x06: // A-law
    case 0x07: // µ-law
        return bits == 8;
    case 0x02: // Microsoft's ADPCM
    case 0x11: // IMA ADPCM
        return bits == 4;
    default:
        return false;
    }
}

std::optional<AssetFlaw> flawInWav(const BinaryView& file) {
    constexpr std::uint32_t extensible = 0xFFFE;
    // A program that writes into a pipe cannot know the size, and gives one of about 2 or 4 GiB.
    constexpr std::uint64_t unknownSize = 0x7FFF0000;
    const auto format = findSoundChunk(file, "fmt ");
    const auto data = findSoundChunk(file, "data");
    if (!format || !data) {
        return file.littleEndian(4, 4) > file.size() ? cutSound(false) : damagedSound();
    }
    const auto field = [&](int at, int bytes) {
        return file.littleEndian(format->start + at, bytes);
    };
    if (format->start > data->start || field(2, 2) == 0 || field(4, 4) == 0) {
        return damagedSound();
    }
    if (!isPlayableWavEncoding(field(field(0, 2) == extensible ? 24 : 0, 2), field(14, 2))) {
        return AssetFlaw{"The player cannot decode this kind of WAV file. Save it as 16-bit PCM."};
    }
    if (field(2, 2) > mostChannels) {
        return AssetFlaw{"It has more than 8 channels."};
    }
    const std::uint64_t present = file.size() - data->start;
    if (data->size > present && data->size < unknownSize) {
        return cutSound(present >= field(12, 2));
    }
    return data->size == 0 || present == 0 ? std::optional(emptySound()) : std::nullopt;
}

std::optional<AssetFlaw> flawInAiff(const BinaryView& file) {
    const auto format = findSoundChunk(file, "COMM");
    const auto data = findSoundChunk(file, "SSND");
    const std::uint32_t bits = format ? file.bigEndian(format->start + 6, 2) : 0;
    if (file.has(8, "AIFC") || (format && bits != 8 && bits != 16)) {
        return AssetFlaw{"The player cannot decode this kind of AIFF file. Save it as WAV."};
    }
    return !format || !data || data->start + data->size > file.size()
               ? std::optional(cutSound(false))
               : std::nullopt;
}

std::optional<AssetFlaw> flawInOgg(const BinaryView& file) {
    constexpr std::uint64_t pageHeaderBytes = 27;
    constexpr std::uint32_t lastPageFlag = 4;
    bool isPlayable = false;
    bool hasSamples = false;
    bool hasEnded = false;
    std::uint64_t at = 0;
    while (file.has(at, "OggS")) {
        const std::uint64_t body = at + pageHeaderBytes + file.byte(at + pageHeaderBytes - 1);
        std::uint64_t end = body;
        for (const char segment : file.text(at + pageHeaderBytes, body - at - pageHeaderBytes)) {
            end += static_cast<std::uint8_t>(segment);
        }
        if (end > file.size()) {
            return cutSound(isPlayable && hasSamples);
        }
        isPlayable = isPlayable || file.has(body, "\x01vorbis") || file.has(body, "OpusHead");
        // The position is 0 in the headers' pages, and all ones where no packet ends.
        const std::uint32_t position = file.littleEndian(at + 6, 4);
        hasSamples = hasSamples || (position != 0 && position != UINT32_MAX);
        hasEnded = (file.byte(at + 5) & lastPageFlag) != 0;
        at = end;
    }
    if (!isPlayable) {
        return AssetFlaw{"It is an Ogg file without Vorbis or Opus sound."};
    }
    if (!hasSamples) {
        return hasEnded ? emptySound() : cutSound(false);
    }
    // Some encoders do not mark the last page, so only bytes that are no page tell of damage.
    return !hasEnded && at < file.size() ? std::optional(AssetFlaw{"It is damaged.", true})
                                         : std::nullopt;
}

/// A whole FLAC frame, with the checksum at its end, gives 0.
std::uint32_t flacChecksumOf(std::string_view bytes) {
    std::uint32_t sum = 0;
    for (const char byte : bytes) {
        sum ^= std::uint32_t{static_cast<std::uint8_t>(byte)} << 8U;
        for (int bit = 0; bit < 8; ++bit) {
            sum = (sum << 1U ^ ((sum & 0x8000U) != 0 ? 0x8005U : 0)) & 0xFFFFU;
        }
    }
    return sum;
}

bool startsFlacFrame(const BinaryView& file, std::uint64_t at) {
    return (file.bigEndian(at, 2) & 0xFFFEU) == 0xFFF8;
}

/// Whether the file ends in the middle of a frame. `first` is where the frames start.
bool endsInFlacFrame(const BinaryView& file, std::uint64_t first) {
    constexpr std::uint64_t id3Bytes = 128;
    constexpr std::uint64_t apeFooterBytes = 32;
    const std::uint64_t size = file.size();
    const std::uint64_t largestFrame = file.bigEndian(15, 3);
    if (largestFrame == 0 || file.has(size - id3Bytes, "TAG") ||
        file.has(size - apeFooterBytes, "APETAGEX")) {
        return false;
    }
    // Samples can look like the start of a frame, but hardly this often.
    int tries = 32;
    for (std::uint64_t at = size - 1; at >= first && size - at <= largestFrame; --at) {
        if (startsFlacFrame(file, at) &&
            (--tries == 0 || flacChecksumOf(file.text(at, size - at)) == 0)) {
            return false;
        }
    }
    return true;
}

std::optional<AssetFlaw> flawInFlac(const BinaryView& file) {
    constexpr std::uint32_t lastBlockFlag = 0x80;
    std::uint64_t at = 4;
    for (bool isLast = false; !isLast && at < file.size();) {
        isLast = (file.byte(at) & lastBlockFlag) != 0;
        at += 4 + file.bigEndian(at + 1, 3);
    }
    // The stream's description gives the size of its smallest frame.
    if (at + std::max(file.bigEndian(12, 3), 2U) > file.size()) {
        return cutSound(false);
    }
    if (!startsFlacFrame(file, at)) {
        return damagedSound();
    }
    const std::uint32_t bits = (file.bigEndian(20, 2) >> 4U & 0x1FU) + 1;
    if (bits != 16 && bits != 20 && bits != 24) {
        return AssetFlaw{"The player decodes FLAC of 16, 20 or 24 bits, and this has " +
                         std::to_string(bits) + "."};
    }
    return endsInFlacFrame(file, at) ? std::optional(cutSound(true)) : std::nullopt;
}

/// The size of the MPEG audio frame whose header is at a place. It is 0 if there is none, and 1 if
/// the header does not say.
std::uint64_t mpegFrameBytes(const BinaryView& file, std::uint64_t at) {
    // Layers I, II and III of MPEG 1, then layer I and the other two of MPEG 2 and 2.5.
    static constexpr std::array<std::array<std::uint64_t, 15>, 5> kilobits = {{
        {0, 32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448},
        {0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384},
        {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},
        {0, 32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256},
        {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
    }};
    static constexpr std::array<std::uint64_t, 3> rates = {44100, 48000, 32000};
    const std::uint32_t header = file.bigEndian(at, 4);
    const std::uint32_t version = header >> 19U & 3U;
    const std::uint32_t layer = 4 - (header >> 17U & 3U);
    const std::uint32_t speed = header >> 12U & 15U;
    const std::uint32_t rate = header >> 10U & 3U;
    if (header >> 21U != 0x7FF || version == 1 || layer == 4 || speed == 15 || rate == 3) {
        return 0;
    }
    const bool isFirstVersion = version == 3;
    const std::uint64_t bits =
        1000 * kilobits[isFirstVersion ? layer - 1 : 2 + std::min(layer, 2U)][speed];
    const std::uint64_t hertz = rates[rate] / (isFirstVersion ? 1 : 4 - version);
    const std::uint64_t padding = header >> 9U & 1U;
    if (bits == 0) {
        return 1;
    }
    return layer == 1 ? (12 * bits / hertz + padding) * 4
                      : (layer == 3 && !isFirstVersion ? 72 : 144) * bits / hertz + padding;
}

std::uint64_t endOfId3Tags(const BinaryView& file) {
    std::uint64_t at = 0;
    while (file.has(at, "ID3")) {
        std::uint64_t size = 0;
        for (const char sevenBits : file.text(at + 6, 4)) {
            size = size * 128 + static_cast<std::uint8_t>(sevenBits) % 128;
        }
        at += 10 + size;
    }
    return at;
}

std::optional<AssetFlaw> flawInMp3(const BinaryView& file) {
    // Decoders look this far for two frames in a row.
    constexpr std::uint64_t mostPadding = 65536;
    const std::uint64_t start = endOfId3Tags(file);
    for (std::uint64_t at = start; at < std::min(start + mostPadding, file.size()); ++at) {
        const std::uint64_t size = mpegFrameBytes(file, at);
        if (size == 1 && at == start) {
            return std::nullopt;
        }
        if (size <= 1 || mpegFrameBytes(file, at + size) == 0) {
            continue;
        }
        // LAME's first frame says how many bytes follow. A last frame that is not whole is common
        // in good files.
        const std::string_view first = file.text(at, 48);
        const std::size_t mark = std::min(first.find("Xing"), first.find("Info"));
        const bool hasLength =
            mark != std::string_view::npos && (file.byte(at + mark + 7) & 3U) == 3;
        return hasLength && file.bigEndian(at + mark + 12, 4) > file.size() + size
                   ? std::optional(cutSound(true))
                   : std::nullopt;
    }
    return AssetFlaw{"It has no MP3 sound in it. It may be cut short."};
}

bool isTrackerModule(const std::string& path, const BinaryView& file) {
    static constexpr std::array<std::string_view, 20> extensions = {
        ".669", ".amf", ".ams", ".dbm", ".dmf", ".dsm", ".far", ".it",  ".mdl", ".med",
        ".mod", ".mt2", ".mtm", ".okt", ".psm", ".ptm", ".s3m", ".stm", ".ult", ".xm"};
    const bool isNamedSo =
        std::ranges::count(extensions,
                           lowerCase(std::filesystem::path(path).extension().string())) != 0;
    return file.has(0, "IMPM") || file.has(0, "Extended Module") || file.has(44, "SCRM") ||
           file.has(1080, "M.K.") ||
           (isNamedSo && file.text(0, 2048).find('\0') != std::string_view::npos);
}

} // namespace

std::optional<AssetFlaw> flawInSound(const std::string& path, std::string_view bytes) {
    const BinaryView file(bytes);
    if (file.has(0, "RIFF") && file.has(8, "WAVE")) {
        return flawInWav(file);
    }
    if (file.has(0, "FORM") && file.has(8, "AIF")) {
        return flawInAiff(file);
    }
    if (file.has(0, "OggS")) {
        return flawInOgg(file);
    }
    if (file.has(0, "fLaC")) {
        return flawInFlac(file);
    }
    if (file.has(0, "ID3") && file.has(endOfId3Tags(file), "fLaC")) {
        return AssetFlaw{
            "The player cannot decode FLAC that starts with an ID3 tag. Remove the tag."};
    }
    const bool isLayerThree = (file.byte(1) & 6U) == 2;
    if (file.has(0, "ID3") || (isLayerThree && mpegFrameBytes(file, 0) != 0)) {
        return flawInMp3(file);
    }
    if (file.has(0, "MThd") || file.has(0, "Creative Voice File") ||
        (file.has(0, "FORM") && file.has(8, "8SVX")) || isTrackerModule(path, file)) {
        return std::nullopt;
    }
    return AssetFlaw{"It is not a WAV, Ogg Vorbis, FLAC or MP3 file that the player can decode."};
}

} // namespace playbench::editor
