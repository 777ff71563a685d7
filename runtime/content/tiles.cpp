#include "runtime/content/tiles.h"

#include "runtime/base/limits.h"
#include "runtime/base/wording.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

namespace playbench::content {

namespace {

struct FlipLetter {
    char letter = 0;
    std::uint32_t flip = 0;
};

constexpr std::array<FlipLetter, 3> flipLetters = {
    {{'h', Tile::flipX}, {'v', Tile::flipY}, {'d', Tile::flipDiagonal}}};

bool isGap(char character) {
    return character == ' ' || character == ',' || character == '\t';
}

/// -1 if there is no digit. A number that is too large stays too large.
int takeNumber(const char*& next, const char* end) {
    int number = -1;
    for (; next != end && *next >= '0' && *next <= '9'; ++next) {
        number = std::min(std::max(number, 0) * 10 + (*next - '0'), Tile::mostInASet);
    }
    return number;
}

std::optional<Tile> takeTile(const char*& next, const char* end) {
    if (*next == '.') {
        ++next;
        return Tile();
    }
    int set = 0;
    int index = takeNumber(next, end);
    if (next != end && *next == ':') {
        set = index;
        index = takeNumber(++next, end);
    }
    std::uint32_t flips = 0;
    while (next != end && !isGap(*next)) {
        const auto* flip = std::ranges::find(flipLetters, *next++, &FlipLetter::letter);
        if (flip == flipLetters.end()) {
            return std::nullopt;
        }
        flips |= flip->flip;
    }
    const bool fits = set >= 0 && set < Tile::mostSets && index >= 0 && index < Tile::mostInASet;
    return fits ? std::optional(Tile::of(set, index, flips)) : std::nullopt;
}

Error tooWide() {
    return {"The row is past the limit of 4,096 tiles."};
}

Result<TileRow> parseTiles(std::string_view text) {
    TileRow row;
    row.reserve(std::min<std::size_t>(text.size() / 2 + 1, limits::levelSide));
    const char* const end = text.data() + text.size();
    for (const char* next = text.data(); next != end;) {
        if (isGap(*next)) {
            ++next;
            continue;
        }
        const char* const start = next;
        const auto tile = takeTile(next, end);
        if (!tile || (next != end && !isGap(*next))) {
            return Error{inQuotes({start, std::find_if(start, end, isGap)}) + " at x " +
                         std::to_string(row.size()) +
                         " is no tile. Write '.' for none, or one such as 12, 1:12 or 12h."};
        }
        if (row.size() == limits::levelSide) {
            return tooWide();
        }
        row.push_back(*tile);
    }
    return row;
}

Result<TileRow> parseWalls(std::string_view text) {
    if (const std::size_t other = text.find_first_not_of("#. "); other != std::string_view::npos) {
        return Error{"The character at x " + std::to_string(other) +
                     " must be '#' for a wall or '.' for none."};
    }
    if (text.size() > limits::levelSide) {
        return tooWide();
    }
    TileRow row(text.size());
    std::ranges::transform(text, row.begin(),
                           [](char one) { return one == '#' ? wallTile : Tile(); });
    return row;
}

void appendNumber(std::string& text, int number) {
    std::array<char, 12> digits{};
    text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
}

void appendTile(std::string& text, Tile tile) {
    if (tile.set() != 0) {
        appendNumber(text, tile.set());
        text += ':';
    }
    appendNumber(text, tile.index());
    for (const auto& [letter, flip] : flipLetters) {
        text.append((tile.flips() & flip) != 0 ? 1 : 0, letter);
    }
}

} // namespace

Result<TileRow> parseRow(std::string_view text, Notation notation) {
    return notation == Notation::Tiles ? parseTiles(text) : parseWalls(text);
}

std::string rowText(const TileRow& row, int width, Notation notation) {
    std::string text;
    for (int x = 0; x < width; ++x) {
        const Tile tile = x < std::ssize(row) ? row[x] : Tile();
        if (notation == Notation::Tiles && x > 0) {
            text += ' ';
        }
        if (tile && notation == Notation::Tiles) {
            appendTile(text, tile);
        } else {
            text += tile ? '#' : '.';
        }
    }
    return text;
}

} // namespace playbench::content
