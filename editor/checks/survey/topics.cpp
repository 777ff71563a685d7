#include "editor/checks/survey/topics.h"

#include "runtime/base/hash.h"
#include "runtime/content/definition_traits.h"

#include <nlohmann/json.hpp>

#include <bit>

namespace playbench::editor {
namespace {

/// Whom a record of the type is part of.
std::optional<Holder> ownerOf(std::string_view type) {
    switch (content::holderOfType(type)) {
    case content::RecordHolder::Player:
        return Holder::Player;
    case content::RecordHolder::Enemy:
        return Holder::Enemy;
    case content::RecordHolder::Defender:
        return Holder::Defender;
    case content::RecordHolder::Carrier:
    case content::RecordHolder::Nobody:
        break;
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
    return content::holderOfType(type) == content::RecordHolder::Carrier;
}

bool grantsPower(std::string_view type) {
    return content::holderOfType(type) != content::RecordHolder::Nobody;
}

bool isEquipment(const Json& item) {
    // An unknown type has its error already, and counts as equipment.
    const auto type = content::choiceNamed<content::ItemType>(textOf(item, "item_type"));
    return !type || content::isEquipment(*type);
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
