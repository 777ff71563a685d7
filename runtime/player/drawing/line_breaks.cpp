#include "runtime/player/drawing/line_breaks.h"

namespace playbench::player {

namespace {

/// Kana, ideographs and their punctuation are written without spaces. Hangul is written with them.
bool isWide(std::string_view character) {
    return (character >= "\u2E80" && character < "\uAC00") ||
           (character >= "\uF900" && character < "\U0001F000") || character >= "\U00020000";
}

bool mayBreakBetween(std::string_view before, std::string_view after) {
    constexpr std::string_view closing =
        "、。，．：；！？）」』】〉》・ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ…,.!?)";
    constexpr std::string_view opening = "（「『【〈《(";
    return after == " " ||
           ((isWide(before) || isWide(after)) && closing.find(after) == std::string_view::npos &&
            opening.find(before) == std::string_view::npos);
}

/// Where the first line ends. A word that is too long for any line is left whole.
std::size_t endOfLine(std::string_view text, const std::function<bool(std::string_view)>& fits) {
    std::size_t end = 0;
    std::string_view before;
    for (std::size_t at = 0;; at += before.size()) {
        const std::string_view next = firstCharacters(text.substr(at), 1);
        const bool mustEnd = next.empty() || next == "\n";
        if (mustEnd || (at > 0 && mayBreakBetween(before, next))) {
            if (end > 0 && !fits(text.substr(0, at))) {
                return end;
            }
            end = at;
        }
        if (mustEnd) {
            return end;
        }
        before = next;
    }
}

} // namespace

std::vector<std::string_view> breakLines(std::string_view text,
                                         const std::function<bool(std::string_view)>& fits) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, endOfLine(text, fits)));
        text.remove_prefix(lines.back().size());
        text.remove_prefix(text.starts_with(' ') || text.starts_with('\n') ? 1 : 0);
    }
    return lines;
}

std::string_view firstCharacters(std::string_view text, std::size_t count) {
    std::size_t size = 0;
    while (size < text.size() &&
           ((static_cast<unsigned char>(text[size]) & 0xC0U) == 0x80U || count-- > 0)) {
        ++size;
    }
    return text.substr(0, size);
}

} // namespace playbench::player
