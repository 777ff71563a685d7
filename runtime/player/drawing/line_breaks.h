#pragma once

#include <functional>
#include <string_view>
#include <vector>

namespace playbench::player {

/// Splits UTF-8 text into the longest lines that fit. They are views into it.
std::vector<std::string_view> breakLines(std::string_view text,
                                         const std::function<bool(std::string_view)>& fits);

/// The first `count` characters.
std::string_view firstCharacters(std::string_view text, std::size_t count);

} // namespace playbench::player
