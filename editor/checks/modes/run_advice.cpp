#include "editor/checks/checks.h"
#include "editor/checks/pools.h"
#include "runtime/base/maths.h"
#include "runtime/base/wording.h"
#include "runtime/content/engine_stats.h"
#include "runtime/forecast/derived.h"
#include "runtime/script/parser.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {

namespace {

/// A player's stat before any run, with no skill or with all that the mode sells at their highest
/// levels.
double statWith(Inspection& mode, const std::string& stat, bool hasSkills) {
    const int engine = script::findDeclaration(content::engineStats, stat);
    const Json* def = mode.valueOf({"stats", stat});
    double flat = numberAt(def, "/base", engine >= 0 ? content::engineStats.at(engine).base : 0);
    double percent = 0;
    double factor = 1;
    for (const RecordKey& skill : hasSkills ? mode.keysOf("skills") : std::vector<RecordKey>()) {
        const double levels = poolHolds(&mode.value(), "/profile/skills", skill.id)
                                  ? numberAt(mode.valueOf(skill), "/max_level")
                                  : 0;
        for (const Json& modifier : listAt(mode.valueOf(skill), "/modifiers")) {
            const std::string operation =
                textAt(&modifier, "/stat") == stat ? textAt(&modifier, "/operation") : "";
            const double value = numberAt(&modifier, "/value");
            flat += operation == "flat" ? value * levels : 0;
            percent += operation == "percent" ? value * levels : 0;
            factor *= operation == "multiply" ? power(value, levels) : 1;
        }
    }
    return std::min(flat * (1 + percent) * factor, numberAt(def, "/max", 1e12));
}

/// A second's worth of hits of 10, through the mode's formula, with critical hits averaged in.
double damageWith(Inspection& mode, bool hasSkills) {
    const auto stat = [&](const std::string& id) { return statWith(mode, id, hasSkills); };
    double hit = 1;
    if (const auto formula = script::parseFormula(textAt(&mode.value(), "/combat/damage_dealt"),
                                                  script::Scope::everything())) {
        script::Bindings bindings;
        bindings.set(script::Variable::Amount, 10).set(script::Variable::Wave, 1);
        for (const script::Mention& mention : formula->mentions) {
            bindings.setStat(mention.id, stat(mention.id));
        }
        hit = formula->evaluate(bindings);
    }
    return hit * stat("attack_speed") *
           (1 + std::clamp(stat("crit_chance"), 0.0, 1.0) * (stat("crit_multiplier") - 1));
}

bool answersLuck(Inspection& mode) {
    const Json* own = &mode.value();
    const Json& listed = listAt(own, "/characters");
    return !textAt(own, "/shop").empty() ||
           std::ranges::any_of(listAt(own, "/floors"),
                               [](const Json& floor) { return floor.contains("shop"); }) ||
           listAt(own, "/loadout/weapons").size() + listAt(own, "/loadout/locked_weapons").size() >
               1 ||
           (listed.empty() ? mode.keysOf("characters").size() : listed.size()) > 1;
}

} // namespace

void checkRunAdvice(Inspection& record) {
    if (record.key().type != "modes" || record.hasErrorWithin("")) {
        return;
    }
    const Json* project = record.valueOf(RecordKey::project());
    const auto advise = [&](const char* code, const char* pointer, const std::string& message) {
        record.report(
            {.code = code, .severity = Severity::Advice, .message = message, .pointer = pointer});
    };
    if (project != nullptr && isSetAt(&record.value(), "/profile/enabled")) {
        const double most = numberAt(project, "/advice/most_permanent_damage");
        if (const double gain = damageWith(record, true) / damageWith(record, false) - 1;
            gain > most + 1e-9) {
            advise("permanent-damage", "/profile",
                   "All skills together add " + forecast::percent(gain) + " damage. Past " +
                       forecast::percent(most) +
                       ", runs are won by grinding and not by playing better.");
        }
    }
    if (listAt(&record.value(), "/floors").empty()) {
        return;
    }
    for (const auto& [count, one, many] :
         {std::tuple{roomsOf(record).size(), "room", "rooms"},
          std::tuple{record.keysOf("enemies").size(), "enemy", "enemies"},
          std::tuple{record.keysOf("items").size(), "item", "items"}}) {
        if (const double fewest = numberAt(project, "/advice/fewest_" + std::string(many));
            static_cast<double>(count) < fewest) {
            advise("little-variety", "/floors",
                   "With " + countOf(count, one, many) +
                       ", runs will soon feel alike. The project's design advice asks for " +
                       formatNumber(fewest) + ".");
        }
    }
    if (!answersLuck(record)) {
        advise("no-answer-to-luck", "/floors",
               "Players cannot answer bad luck: this mode has no shop, no reroll and no starting "
               "choice.");
    }
}

} // namespace playbench::editor
