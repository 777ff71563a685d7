#pragma once

#include <string_view>

namespace playbench {

constexpr bool isIdCharacter(char character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           (character >= '0' && character <= '9') || character == '_' || character == '-';
}

/// Whether `text` matches `[A-Za-z0-9_][A-Za-z0-9_-]*` and is short enough for a file name.
bool isValidId(std::string_view text);

/// The rule for ids, as a sentence for messages.
constexpr std::string_view idRule =
    "An id has up to 200 letters (A to Z), digits, '_' or '-', and does not start with '-'.";

} // namespace playbench
