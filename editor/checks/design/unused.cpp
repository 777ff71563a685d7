#include "editor/checks/checks.h"
#include "editor/checks/survey/topics.h"
#include "editor/project/field_values.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {
namespace {

/// How a record of the type comes into play. Empty for the types that do not by themselves, and for
/// those that another check follows: quests, recipes and synergies.
std::string_view howItComes(const std::string& type) {
    static const std::map<std::string, std::string_view> ways = {
        {"characters", "No mode offers it."},
        {"defenders", "No character in play has it, and no script that runs adds it to a player."},
        {"dialogues", "No NPC in play has it."},
        {"elites", "No wave rolls it, and no level in play places it."},
        {"enemies", "No wave, level, floor or script in play brings it."},
        {"hazards", "No wave, level, weapon or script in play places it."},
        {"items", "Nothing in play sells, drops or gives it."},
        {"levels", "No mode, exit or generator in play leads to it."},
        {"loot_tables", "No enemy or chest in play has it."},
        {"npcs", "No level in play places it."},
        {"shops", "It opens between two waves or after a floor, and no mode has that happen."},
        {"skills", "No camp sells it together with its prerequisites."},
        {"status_effects", "No script that runs applies it."},
        {"upgrades", "No level-up can offer it, and no script that runs gives it."},
        {"weapons", "Nobody in play carries it, gets it or fires it."}};
    const auto found = ways.find(type);
    return found != ways.end() ? found->second : "";
}

std::string reasonForAbsence(const Inspection& record) {
    const std::string way(howItComes(record.key().type));
    return (way.empty() ? "" : " " + way) +
           (numberAt(&record.value(), "/weight", 1) <= 0 ? " Its weight is 0." : "");
}

void reportUnused(Inspection& record, const std::string& name) {
    const RecordKey& key = record.key();
    const auto& users = record.usersOf(key);
    if (users.size() == users.count(key)) {
        record.advice(unusedCode, "", "Nothing uses " + name + "." + reasonForAbsence(record),
                      Fix{"Delete " + key.id, Fix::Kind::DeleteRecord, key});
        return;
    }
    // Deleting it alone would leave their references dangling.
    const RecordKey& user = *users.begin() != key ? *users.begin() : *users.rbegin();
    record.advice(unusedCode, "",
                  "Only unused records name " + name + ", such as " + user.name() + ".");
}

} // namespace

void checkUnused(Inspection& record) {
    const RecordKey& key = record.key();
    if (record.hasErrorWithin("") || record.holds(appears(key))) {
        return;
    }
    const std::string name = "the " + record.singular(key.type) + " " + inQuotes(key.id);
    if (!record.holds(about(Topic::Needed, key))) {
        reportUnused(record, name);
    } else if (!howItComes(key.type).empty() && !record.holds(about(Topic::Extended, key))) {
        record.advice(neverAppearsCode, "",
                      "Players never come across " + name + "." + reasonForAbsence(record));
    }
}

} // namespace playbench::editor
