#include "runtime/base/hash.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace playbench {

static_assert(std::endian::native == std::endian::little, "hashes and snapshots are little-endian");

std::uint64_t hashBytes(std::string_view bytes, std::uint64_t seed) {
    std::uint64_t hash = mixBits(mixBits(seed) + bytes.size() + 1);
    while (!bytes.empty()) {
        std::uint64_t word = 0;
        const std::size_t count = std::min(bytes.size(), sizeof word);
        std::memcpy(&word, bytes.data(), count);
        hash = mixBits(hash ^ word);
        bytes.remove_prefix(count);
    }
    return hash;
}

std::string hashText(std::uint64_t hash) {
    std::string text(16, '0');
    for (char& digit : text) {
        digit = "0123456789abcdef"[hash >> 60U];
        hash <<= 4U;
    }
    return text;
}

} // namespace playbench
