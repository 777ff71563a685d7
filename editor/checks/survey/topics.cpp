#include "editor/checks/survey/topics.h"

#include "runtime/base/hash.h"

#include <nlohmann/json.hpp>

#include <bit>

namespace playbench::editor {
namespace {

/// Whom a record of the type is part of.
std::optional<Holder> ownerOf(std::string_view type) {
    if (type == "enemies" || type == "elites") {
        return Holder::Enemy;
    }
    if (type == "defenders") {
        return Holder::Defender;
    }
    if (type == "modes" || type == "levels" || type == "characters" || type == "skills" ||
        type == "synergies") {
        return Holder::Player;
    }
    return std::nullopt;
}

} // namespace

std::vector<int> bitsOf(Modes modes) {
    std::vector<int> bits;
    for (; modes != 0; modes &= modes - 1) {
        bits.push_back(std::countr_zero(modes));
    }
    return bits;
}

Atom about(Topic topic, Atom first, Atom second) {
    return mixBits(mixBits(mixBits(static_cast<Atom>(topic) + 1) + first) + second);
}

Atom about(Topic topic, std::string_view first, std::string_view second) {
    const std::hash<std::string_view> hash;
    return about(topic, hash(first), hash(second));
}

Atom about(Topic topic, const RecordKey& key) {
    return about(topic, key.type, key.id);
}

Atom about(Topic topic, const RecordKey& key, Holder holder) {
    return about(topic, about(topic, key), static_cast<Atom>(holder));
}

bool isCarried(std::string_view type) {
    return type == "weapons" || type == "items" || type == "upgrades" || type == "status_effects";
}

bool grantsPower(std::string_view type) {
    return isCarried(type) || ownerOf(type);
}

bool isEquipment(const Json& item) {
    const std::string type = textOf(item, "item_type");
    return type != "passive" && type != "key_item" && type != "consumable";
}

Atom worksFor(const RecordKey& key, const Json& value, Holder holder) {
    if (!isCarried(key.type)) {
        return ownerOf(key.type) == holder ? appears(key) : never;
    }
    if (key.type == "upgrades" && value.contains("defender")) {
        return holder == Holder::Defender ? about(Topic::Works, key, holder) : never;
    }
    if (key.type == "items" && isEquipment(value)) {
        return holder == Holder::Player ? about(Topic::Works, key, holder) : never;
    }
    return key.type == "items" && textOf(value, "item_type") == "consumable"
               ? never
               : about(Topic::Has, key, holder);
}

} // namespace playbench::editor
