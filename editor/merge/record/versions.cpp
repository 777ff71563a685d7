#include "editor/merge/record/versions.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

constexpr std::string_view unknownMark = "$unknown";

} // namespace

Versions Versions::child(std::string_view step) const {
    const auto childOf = [&](const Json* value) {
        return value != nullptr ? findChild(*value, step) : nullptr;
    };
    return {isUnknown(base) ? &unknownValue() : childOf(base), childOf(ours), childOf(theirs)};
}

bool areEqual(const Json* left, const Json* right) {
    return left == nullptr || right == nullptr ? left == right : *left == *right;
}

bool onlyGainedIds(const Json& base, const Json& side) {
    if (base.is_array() && side.is_array()) {
        return std::ranges::equal(base, side, onlyGainedIds);
    }
    if (!base.is_object() || !side.is_object()) {
        return base == side;
    }
    const std::size_t gained = side.contains("id") && !base.contains("id") ? 1 : 0;
    return side.size() == base.size() + gained &&
           std::ranges::all_of(base.get_ref<const Json::object_t&>(), [&](const auto& member) {
               const Json* own = findChild(side, member.first);
               return own != nullptr && onlyGainedIds(member.second, *own);
           });
}

const Json& unknownValue() {
    static const Json unknown = Json::binary({});
    return unknown;
}

void markAsUnknown(Json& object) {
    object[unknownMark] = unknownValue();
}

bool isUnknown(const Json* value) {
    const Json* mark = value != nullptr ? findChild(*value, unknownMark) : nullptr;
    return value != nullptr && (mark != nullptr ? mark : value)->is_binary();
}

bool holdsUnknown(const Json& value) {
    return value.is_binary() || (value.is_structured() && std::ranges::any_of(value, holdsUnknown));
}

} // namespace playbench::editor
