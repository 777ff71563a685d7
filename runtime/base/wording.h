#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// The pieces that messages are built from.
namespace playbench {

/// Up to 15 significant digits, whatever the locale: 0.1 + 0.2 reads "0.3".
std::string formatNumber(double value);

/// To three or four significant digits: "0.33", "12.5", "1234".
std::string brief(double value);

/// A share of 0.125 reads "12.5%".
std::string percent(double share);

/// `text` in single quotes, on one line, and cut short if it is long.
std::string inQuotes(std::string_view text);

/// "a", "a or b", "a, b or c".
std::string listOf(const std::vector<std::string>& items, std::string_view conjunction = "or");

/// "1 enemy", "2 enemies". The plural defaults to the singular and an "s".
std::string countOf(std::size_t count, std::string_view singular, std::string_view plural = {});

/// The candidate that `word` is most likely a slip for, if any is close enough.
std::optional<std::string> closestWord(std::string_view word,
                                       const std::vector<std::string>& candidates);

/// " Did you mean 'walker'?", or nothing.
std::string didYouMean(std::string_view word, const std::vector<std::string>& candidates);

/// As didYouMean, but lists a handful of candidates when none of them is close.
std::string suggestOrList(std::string_view word, const std::vector<std::string>& candidates);

/// Changes only A to Z, which is all that ids and field names hold.
std::string lowerCase(std::string_view text);

/// The number of code points in UTF-8 text.
std::size_t characterCount(std::string_view text);

} // namespace playbench
