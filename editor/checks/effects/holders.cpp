#include "editor/checks/effects/holders.h"

#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {

std::string describeHolders(const std::vector<Holder>& holders) {
    constexpr std::array words = {"a player", "an enemy", "a defender"};
    std::vector<std::string> names;
    for (const Holder holder : std::set(holders.begin(), holders.end())) {
        names.emplace_back(words.at(static_cast<std::size_t>(holder)));
    }
    return listOf(names);
}

bool servesOnly(Inspection& record, const std::string& pointer) {
    return !record.holds(about(Topic::Extended, record.key())) &&
           originOf(record.resolved(), pointer).record->key == record.key();
}

std::string whyItNeverWorks(const Inspection& record) {
    const std::string& type = record.key().type;
    if (type == "upgrades") {
        return "no player can have both this upgrade and its defender";
    }
    if (type != "items") {
        return "it is fired, but nobody carries it";
    }
    return isEquipment(record.value())
               ? "no player can put it on. That takes a bag, a camp or 'pickups.equips'"
               : "a consumable works only by its 'heal', its 'action' and its 'gain' triggers";
}

} // namespace playbench::editor
