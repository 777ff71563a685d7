#include "editor/checks/pools.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

const Json* valueAt(const Json* value, std::string_view pointer) {
    return value != nullptr ? findValue(*value, pointer) : nullptr;
}

bool hasText(const Json& list, const std::string& text) {
    return std::ranges::any_of(list, [&](const Json& entry) { return entry == text; });
}

} // namespace

double numberAt(const Json* value, std::string_view pointer, double otherwise) {
    const Json* found = valueAt(value, pointer);
    return found != nullptr && found->is_number() ? found->get<double>() : otherwise;
}

bool isSetAt(const Json* value, std::string_view pointer) {
    const Json* found = valueAt(value, pointer);
    return found != nullptr && found->is_boolean() && found->get<bool>();
}

std::string textAt(const Json* value, std::string_view pointer) {
    const Json* found = valueAt(value, pointer);
    return found != nullptr && found->is_string() ? found->get<std::string>() : "";
}

const Json& listAt(const Json* value, std::string_view pointer) {
    static const Json none = Json::array();
    const Json* found = valueAt(value, pointer);
    return found != nullptr && found->is_array() ? *found : none;
}

bool poolHolds(const Json* owner, std::string_view pointer, const std::string& id) {
    return owner != nullptr &&
           (listAt(owner, pointer).empty() || hasText(listAt(owner, pointer), id));
}

bool canRoll(const Json* shop, const std::string& tier) {
    if (!hasText(listAt(shop, "/tiers"), tier)) {
        return false;
    }
    if (textAt(shop, "/roll") == "thresholds" && textAt(shop, "/tiers/0") == tier) {
        return true;
    }
    const std::string odds = childPointer("/odds", tier);
    return std::ranges::any_of(listAt(shop, "/brackets"), [&](const Json& bracket) {
        return numberAt(&bracket, odds) > 0 || !textAt(&bracket, odds).empty();
    });
}

bool sells(Inspection& record, const RecordKey& shop, const RecordKey& item) {
    return poolHolds(record.valueOf(shop), "/items", item.id) &&
           canRoll(record.valueOf(shop), textAt(record.valueOf(item), "/tier"));
}

std::set<std::string> roomsOf(Inspection& mode) {
    std::set<std::string> rooms;
    for (const Json& floor : listAt(&mode.value(), "/floors")) {
        const Json& wanted =
            listAt(mode.valueOf({"generators", textAt(&floor, "/generator")}), "/method/room_tags");
        for (const RecordKey& level :
             wanted.empty() ? std::vector<RecordKey>() : mode.keysOf("levels")) {
            const Json& tags = listAt(mode.valueOf(level), "/tags");
            if (std::ranges::find_first_of(tags, wanted) != tags.end()) {
                rooms.insert(level.id);
            }
        }
    }
    return rooms;
}

} // namespace playbench::editor
