#include "editor/checks/checks.h"
#include "editor/checks/levels/level_checks.h"
#include "editor/checks/survey/name_index.h"
#include "editor/checks/survey/topics.h"
#include "editor/project/field_values.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {

namespace {

/// The id of a generator whose room tags the level has.
std::optional<std::string> generatorThatPicks(Inspection& level) {
    for (const Json& tag : listAt(&level.value(), "/tags")) {
        if (const auto& ids = level.namesIn(about(Topic::Pickers, textAt(&tag, ""))).all();
            !ids.empty()) {
            return ids.front();
        }
    }
    return std::nullopt;
}

} // namespace

void checkExits(const InspectedLevel& subject) {
    subject.forEachEntity([&](const Entity& entity, const std::string& pointer) {
        const std::string spawn = entity.kind == "exit" ? entity.roleText("spawn") : "";
        const std::string id = entity.roleText("level");
        if (spawn.empty()) {
            return;
        }
        const NameIndex& arrivals = subject.record.namesIn(about(Topic::Arrivals, "levels", id));
        if (!arrivals.contains(spawn) && subject.record.valueOf({"levels", id}) != nullptr) {
            const std::vector<std::string> names = arrivals.near(spawn);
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

} // namespace playbench::editor
