#include "editor/checks/modes/tag_supply.h"

#include "editor/checks/checks.h"
#include "editor/checks/pools.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {

namespace {

/// A name that it shares with those that it excludes; its own if there are none.
std::string exclusiveGroupOf(Inspection& record, const RecordKey& key) {
    const auto& users = record.usersOf(key);
    const auto isStart = [](const RecordKey& user) {
        return user.type == "modes" || user.type == "characters" || user.type == "skills";
    };
    const std::string type = textAt(record.valueOf(key), "/item_type");
    if (key.type == "characters" || (key.type == "weapons" && std::ranges::all_of(users, isStart) &&
                                     std::ranges::count(users, "modes", &RecordKey::type) != 0)) {
        return key.type;
    }
    return type.empty() || type == "passive" || type == "key_item" ? key.name() : type;
}

} // namespace

std::map<std::string, TagSupply> tagSupplies(Inspection& record) {
    std::map<std::string, TagSupply> supplies;
    std::set<std::pair<std::string, std::string>> counted;
    for (const char* type : {"characters", "weapons", "items", "upgrades", "skills", "modes"}) {
        for (const RecordKey& key : record.keysOf(type)) {
            const Json& tags = listAt(record.valueOf(key), "/tags");
            if (tags.empty() || !isInPlay(record, key) ||
                textAt(record.valueOf(key), "/item_type") == "consumable") {
                continue;
            }
            for (const Json& entry : tags) {
                const std::string tag = textAt(&entry, "");
                supplies[tag].carriers.push_back(key);
                supplies[tag].most +=
                    counted.emplace(tag, exclusiveGroupOf(record, key)).second ? 1 : 0;
            }
        }
    }
    return supplies;
}

void checkSynergy(Inspection& record) {
    if (record.key().type != "synergies" || record.hasErrorWithin("")) {
        return;
    }
    const Json& needs = listAt(&record.value(), "/needs");
    if (needs.empty()) {
        return record.warning("synergy-unreachable", "/needs",
                              "This synergy needs no tag, so it never holds.");
    }
    std::map<std::string, TagSupply> supplies = tagSupplies(record);
    std::vector<std::string> tags;
    tags.reserve(supplies.size());
    for (const auto& supply : supplies) {
        tags.push_back(supply.first);
    }
    for (std::size_t index = 0; index < needs.size(); ++index) {
        const std::string tag = textAt(&needs[index], "/tag");
        const double count = numberAt(&needs[index], "/count");
        if (const int most = supplies[tag].most; most < count) {
            record.warning("synergy-unreachable", childPointer("/needs", index),
                           "This synergy needs " + formatNumber(count) + " with the tag " +
                               inQuotes(tag) + ", and a player can get " +
                               (most == 0 ? "none." + didYouMean(tag, tags)
                                          : "only " + std::to_string(most) + "."));
        }
    }
}

} // namespace playbench::editor
