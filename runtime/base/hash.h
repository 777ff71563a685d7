#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace playbench {

/// Spreads every bit of `value` over the result (the SplitMix64 finaliser).
constexpr std::uint64_t mixBits(std::uint64_t value) {
    value = (value ^ (value >> 30U)) * 0xBF58476D1CE4E5B9ULL;
    value = (value ^ (value >> 27U)) * 0x94D049BB133111EBULL;
    return value ^ (value >> 31U);
}

/// The same on every platform, unlike std::hash. It detects accidents, not tampering.
std::uint64_t hashBytes(std::string_view bytes, std::uint64_t seed = 0);

/// Sixteen lower-case hexadecimal digits.
std::string hashText(std::uint64_t hash);

} // namespace playbench
