#include "runtime/base/wording.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace playbench {
namespace {

bool continuesCharacter(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

/// Whether `slips` or fewer turn one text into the other. Insertions, deletions, replacements and
/// swaps of neighbours each count as one. For a given number, the time is linear in the length.
bool isWithin(std::size_t slips, std::string_view left, std::string_view right) {
    const auto shared = std::ranges::mismatch(left, right).in1 - left.begin();
    left.remove_prefix(shared);
    right.remove_prefix(shared);
    const auto [shorter, longer] = std::minmax({left.size(), right.size()});
    if (longer <= slips || longer - shorter > slips || slips == 0) {
        return longer <= slips;
    }
    const bool isSwap = shorter > 1 && left[0] == right[1] && left[1] == right[0];
    return isWithin(slips - 1, left.substr(1), right.substr(1)) ||
           isWithin(slips - 1, left.substr(1), right) ||
           isWithin(slips - 1, left, right.substr(1)) ||
           (isSwap && isWithin(slips - 1, left.substr(2), right.substr(2)));
}

/// The only candidate that has `word` as a part, as "max_health" has "health".
std::optional<std::string> onlyLongerForm(const std::string& word,
                                          const std::vector<std::string>& candidates) {
    const auto holdsWord = [&](const std::string& candidate) {
        return lowerCase(candidate).find(word) != std::string::npos;
    };
    if (word.size() < 4 || std::ranges::count_if(candidates, holdsWord) != 1) {
        return std::nullopt;
    }
    return *std::ranges::find_if(candidates, holdsWord);
}

} // namespace

std::string formatNumber(double value) {
    std::array<char, 32> digits{};
    // Adding zero turns -0 into 0.
    const auto written =
        std::to_chars(digits.begin(), digits.end(), value + 0.0, std::chars_format::general, 15);
    return {digits.begin(), written.ptr};
}

std::string brief(double value) {
    const double size = std::fabs(value);
    const double steps = size >= 100 ? 1 : (size >= 10 ? 10 : 100);
    return formatNumber(std::round(value * steps) / steps);
}

std::string percent(double share) {
    return formatNumber(std::round(share * 1000) / 10) + "%";
}

std::string inQuotes(std::string_view text) {
    std::size_t length = std::min<std::size_t>(text.size(), 60);
    while (length > 0 && length < text.size() && continuesCharacter(text[length])) {
        --length;
    }
    std::string shown(text.substr(0, length));
    std::ranges::replace_if(shown, [](unsigned char byte) { return byte < ' '; }, ' ');
    return "'" + shown + (length < text.size() ? "...'" : "'");
}

std::string listOf(const std::vector<std::string>& items, std::string_view conjunction) {
    std::string text;
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (index > 0) {
            text += index + 1 == items.size() ? " " + std::string(conjunction) + " " : ", ";
        }
        text += items[index];
    }
    return text;
}

std::string countOf(std::size_t count, std::string_view singular, std::string_view plural) {
    const std::string many = plural.empty() ? std::string(singular) + "s" : std::string(plural);
    return std::to_string(count) + " " + (count == 1 ? std::string(singular) : many);
}

std::optional<std::string> closestWord(std::string_view word,
                                       const std::vector<std::string>& candidates) {
    const std::string wanted = lowerCase(word);
    std::size_t fewest = std::clamp<std::size_t>(wanted.size() / 3, 1, 4) + 1;
    std::optional<std::string> closest;
    for (const std::string& candidate : candidates) {
        const std::size_t shorter = std::min(candidate.size(), wanted.size());
        if (std::max(candidate.size(), wanted.size()) - shorter >= fewest) {
            continue;
        }
        const std::string lower = lowerCase(candidate);
        for (; fewest > 0 && isWithin(fewest - 1, wanted, lower); --fewest) {
            closest = candidate;
        }
    }
    return closest ? closest : onlyLongerForm(wanted, candidates);
}

std::string didYouMean(std::string_view word, const std::vector<std::string>& candidates) {
    const auto closest = closestWord(word, candidates);
    return closest ? " Did you mean " + inQuotes(*closest) + "?" : "";
}

std::string suggestOrList(std::string_view word, const std::vector<std::string>& candidates) {
    std::string suggestion = didYouMean(word, candidates);
    if (!suggestion.empty() || candidates.empty() || candidates.size() > 12) {
        return suggestion;
    }
    std::vector<std::string> quoted(candidates.size());
    std::ranges::transform(candidates, quoted.begin(), inQuotes);
    return " Expected " + listOf(quoted) + ".";
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& character : lower) {
        if (character >= 'A' && character <= 'Z') {
            character = static_cast<char>(character - 'A' + 'a');
        }
    }
    return lower;
}

std::size_t characterCount(std::string_view text) {
    return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, continuesCharacter));
}

} // namespace playbench
