#include "editor/checks/assets/flaws.h"

#include <algorithm>
#include <set>

namespace playbench::editor {
namespace {

/// The TrueType or OpenType font whose list of tables is at `start`.
std::optional<AssetFlaw> flawInFontTables(const BinaryView& file, std::uint64_t start) {
    constexpr std::uint64_t headerBytes = 12;
    constexpr std::uint64_t entryBytes = 16;
    const std::uint64_t end = start + headerBytes + entryBytes * file.bigEndian(start + 4, 2);
    std::set<std::string_view> tables;
    bool isCut = end > file.size();
    bool hasHead = false;
    for (std::uint64_t at = start + headerBytes; at < std::min(end, file.size());
         at += entryBytes) {
        const std::uint64_t offset = file.bigEndian(at + 8, 4);
        if (offset + file.bigEndian(at + 12, 4) > file.size()) {
            isCut = true;
            continue;
        }
        tables.insert(file.text(at, 4));
        // Its number of units to the em.
        hasHead = hasHead || (file.has(at, "head") && file.bigEndian(offset + 18, 2) != 0);
    }
    const auto has = [&](std::string_view table) { return tables.contains(table); };
    const bool hasOutlines = (has("glyf") && has("loca")) || has("CFF ") || has("CFF2");
    const bool hasBitmaps = has("CBDT") || has("EBDT") || has("sbix") || has("bdat");
    const bool isUsable = has("maxp") && has("cmap") &&
                          (hasBitmaps || (hasOutlines && hasHead && has("hhea") && has("hmtx")));
    if (isCut) {
        return AssetFlaw{"It is cut short.", isUsable};
    }
    return isUsable ? std::nullopt
                    : std::optional(AssetFlaw{"It is damaged: a table that it needs is missing."});
}

} // namespace

std::optional<AssetFlaw> flawInFont(std::string_view bytes) {
    const BinaryView file(bytes);
    if (file.has(0, "ttcf")) {
        return flawInFontTables(file, file.bigEndian(12, 4));
    }
    if (file.bigEndian(0, 4) == 0x00010000 || file.bigEndian(0, 4) == 0x00020000 ||
        file.has(0, "OTTO") || file.has(0, "true")) {
        return flawInFontTables(file, 0);
    }
    if (file.has(0, "wOFF") || file.has(0, "wOF2")) {
        return file.bigEndian(8, 4) == file.size()
                   ? std::nullopt
                   : std::optional(AssetFlaw{"It is damaged or cut short."});
    }
    // FreeType also opens these older kinds: Type 1, BDF, PCF (also in gzip) and Windows bitmaps.
    for (const char* mark : {"\x80\x01", "%!PS-Adobe", "%!FontType", "STARTFONT",
                             "\x01\x66\x63\x70", "\x1F\x8B", "MZ"}) {
        if (file.has(0, mark)) {
            return std::nullopt;
        }
    }
    return AssetFlaw{"It is not a TrueType or OpenType font."};
}

} // namespace playbench::editor
