#include "editor/checks/checks.h"
#include "editor/checks/pools.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

/// Where a mode lists the records of a type. An empty list takes them all.
std::string_view poolPointerOf(const std::string& type) {
    static const std::map<std::string, std::string_view> pointers = {
        {"characters", "/characters"},
        {"elites", "/waves/elites"},
        {"hazards", "/waves/hazards"},
        {"upgrades", "/level_ups/upgrades"},
        {"evolutions", "/evolutions/recipes"}};
    const auto found = pointers.find(type);
    return found != pointers.end() ? found->second : "";
}

} // namespace

bool isInPlay(Inspection& record, const RecordKey& key) {
    const auto& users = record.usersOf(key);
    if (key.type == "modes" || key.type == "generators" || key.type == "languages" ||
        key.type == "scenarios" || key == RecordKey::project() ||
        std::ranges::any_of(
            users,
            [&](const RecordKey& user) { return user != key && user.type != "scenarios"; }) ||
        isBuiltIn(key)) {
        return true;
    }
    if (const char* setting = key.type == "synergies" ? "/synergies" : "/profile/enabled";
        key.type == "synergies" || key.type == "skills") {
        return std::ranges::any_of(record.keysOf("modes"), [&](const RecordKey& mode) {
            return isSetAt(record.valueOf(mode), setting) &&
                   (key.type == "synergies" ||
                    poolHolds(record.valueOf(mode), "/profile/skills", key.id));
        });
    }
    if (key.type == "items") {
        return std::ranges::any_of(record.keysOf("shops"),
                                   [&](const RecordKey& shop) { return sells(record, shop, key); });
    }
    const std::string_view pool = poolPointerOf(key.type);
    return !pool.empty() && std::ranges::any_of(record.keysOf("modes"), [&](const RecordKey& mode) {
        return poolHolds(record.valueOf(mode), pool, key.id);
    });
}

void checkUnused(Inspection& record) {
    // Only the team knows what its game does with its own types.
    if (record.catalog().isBuiltIn(record.key().type) && !record.hasErrorWithin("") &&
        !isInPlay(record, record.key()) &&
        !(record.key().type == "levels" && generatorThatPicks(record))) {
        record.report(
            {.code = unusedCode,
             .severity = Severity::Advice,
             .message = "Nothing uses the " + record.singular(record.key().type) + " " +
                        inQuotes(record.key().id) + ".",
             .fix = Fix{"Delete " + record.key().id, Fix::Kind::DeleteRecord, record.key()}});
    }
}

} // namespace playbench::editor
