#include "runtime/content/images/aseprite_cursor.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::content::aseprite {

std::string_view Cursor::take(std::size_t count) {
    if (count > rest_.size()) {
        ranOut_ = true;
        rest_ = {};
        return {};
    }
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
}

std::uint64_t Cursor::number(std::size_t bytes) {
    std::uint64_t value = 0;
    unsigned shift = 0;
    for (const char one : take(bytes)) {
        value |= std::uint64_t{static_cast<std::uint8_t>(one)} << shift;
        shift += 8;
    }
    return value;
}

std::string Cursor::text() {
    std::string text(take(word()));
    if (std::ranges::all_of(text, [](unsigned char one) { return one < 0x80; })) {
        return text;
    }
    return nlohmann::json::parse(
               nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace))
        .get<std::string>();
}

Status PartCount::add(std::size_t parts) {
    count_ += parts;
    if (count_ > mostParts) {
        return Error{"The file has more than the limit of 1,000,000 chunks, tags, slice keys and "
                     "properties."};
    }
    return Done{};
}

} // namespace playbench::content::aseprite
