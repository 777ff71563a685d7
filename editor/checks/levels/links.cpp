#include "editor/checks/checks.h"
#include "editor/checks/levels/level_checks.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {

namespace {

/// From the JSON, because reading all the tiles of every neighbour would be slow.
std::vector<std::string> arrivalsIn(const Json& level) {
    static const Json none = Json::array();
    const auto listOf = [](const Json& object, std::string_view key) -> const Json& {
        const Json* list = findChild(object, key);
        return list != nullptr && list->is_array() ? *list : none;
    };
    std::vector<std::string> names;
    for (const Json& layer : listOf(level, "layers")) {
        for (const Json& entity : listOf(layer, "entities")) {
            const Json* kind = findValue(entity, "/role/kind");
            if (kind != nullptr && (*kind == "spawn_point" || *kind == "player_start") &&
                !textOf(entity, "name").empty()) {
                names.push_back(textOf(entity, "name"));
            }
        }
    }
    return names;
}

} // namespace

void checkExits(const InspectedLevel& subject) {
    std::map<std::string, std::vector<std::string>> arrivals;
    subject.forEachEntity([&](const Entity& entity, const std::string& pointer) {
        const std::string spawn = entity.kind == "exit" ? entity.roleText("spawn") : "";
        const std::string id = entity.roleText("level");
        const Json* target = spawn.empty() ? nullptr : subject.record.valueOf({"levels", id});
        if (target == nullptr) {
            return;
        }
        const std::vector<std::string>& names =
            arrivals.contains(id) ? arrivals[id] : arrivals[id] = arrivalsIn(*target);
        if (std::ranges::count(names, spawn) == 0) {
            const std::string field = pointer + "/role/spawn";
            const auto meant = closestWord(spawn, names);
            subject.record.report(
                {.code = "unknown-spawn-point",
                 .message = "The level " + inQuotes(id) + " has no spawn point " + inQuotes(spawn) +
                            "." + (names.empty() ? "" : suggestOrList(spawn, names)),
                 .pointer = field,
                 .fix = meant ? std::optional(Fix{"Change to " + *meant, Fix::Kind::Set,
                                                  subject.level.key, field, Json(*meant).dump()})
                              : std::nullopt});
        }
    });
}

void checkRoomDoors(const InspectedLevel& subject) {
    bool hasDoor = false;
    subject.forEachEntity([&](const Entity& entity, const std::string& /*pointer*/) {
        hasDoor = hasDoor || entity.kind == "room_door";
    });
    if (const auto generator = hasDoor ? std::nullopt : generatorThatPicks(subject.record)) {
        subject.record.warning(
            "room-without-door", "/tags",
            "The generator " + inQuotes(*generator) +
                " cannot use this level as a room, because it has no room door.");
    }
}

std::optional<std::string> generatorThatPicks(Inspection& level) {
    const Json* tags = findChild(level.value(), "tags");
    for (const RecordKey& key : tags != nullptr && !tags->empty() ? level.keysOf("generators")
                                                                  : std::vector<RecordKey>()) {
        const Json* generator = level.valueOf(key);
        const Json* wanted =
            generator != nullptr ? findValue(*generator, "/method/room_tags") : nullptr;
        if (wanted != nullptr && std::find_first_of(tags->begin(), tags->end(), wanted->begin(),
                                                    wanted->end()) != tags->end()) {
            return key.id;
        }
    }
    return std::nullopt;
}

} // namespace playbench::editor
