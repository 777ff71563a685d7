#include "editor/checks/checks.h"
#include "editor/checks/design/cycles.h"
#include "editor/checks/pools.h"
#include "runtime/base/wording.h"
#include "runtime/script/parser.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {
namespace {

/// A record whose triggers a trigger of another is sure to set off.
struct Consequence {
    RecordKey record;
    std::string pointer;
};

/// The record that the action sets going again; empty if there is none.
RecordKey setOffBy(const script::Action& action, const std::string& event, const RecordKey& owner) {
    using enum script::Verb;
    const bool gains = action.verb == GiveItem || action.verb == GiveUpgrade ||
                       action.verb == GiveWeapon || action.verb == ApplyStatus;
    if ((action.verb == Spawn && owner.type == "enemies") || (gains && event == "gain")) {
        return {action.target.type, action.target.id};
    }
    return action.verb == Damage && event == "hurt" && action.subject == script::Subject::Self
               ? owner
               : RecordKey();
}

/// A chance or a condition may end a loop, so only triggers without them count.
std::vector<Consequence> consequencesOf(const RecordKey& key, const Json* value) {
    std::vector<Consequence> consequences;
    const Json& triggers = listAt(value, "/triggers");
    for (std::size_t index = 0; index < triggers.size(); ++index) {
        const Json* trigger = &triggers[index];
        const auto actions = script::parseActions(textAt(trigger, "/action"));
        if (!actions || numberAt(trigger, "/chance", 1) < 1 ||
            !script::isBlank(textAt(trigger, "/condition"))) {
            continue;
        }
        for (const script::Action& action : *actions) {
            if (RecordKey next = setOffBy(action, textAt(trigger, "/on"), key); !next.id.empty()) {
                consequences.push_back(
                    {std::move(next), childPointer("/triggers", index) + "/action"});
            }
        }
    }
    return consequences;
}

} // namespace

void checkScriptLoops(Inspection& record) {
    const std::vector<Consequence> own = consequencesOf(record.key(), &record.value());
    if (own.empty()) {
        return;
    }
    const std::vector<RecordKey> cycle = cycleToReport(record.key(), [&](const RecordKey& key) {
        std::vector<RecordKey> next;
        std::ranges::transform(consequencesOf(key, record.valueOf(key)), std::back_inserter(next),
                               &Consequence::record);
        return next;
    });
    if (cycle.empty()) {
        return;
    }
    std::string chain;
    for (const RecordKey& key : cycle) {
        chain += inQuotes(key.id) + " → ";
    }
    record.warning("script-loop",
                   std::ranges::find(own, cycle[1 % cycle.size()], &Consequence::record)->pointer,
                   "This trigger leads back to itself, and only a limit would end that: " + chain +
                       inQuotes(record.key().id) + ". Give it a condition or a chance.");
}

} // namespace playbench::editor
