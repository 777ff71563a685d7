#include "editor/checks/checks.h"
#include "editor/checks/survey/facts.h"
#include "editor/checks/survey/name_index.h"
#include "editor/project/field_values.h"
#include "runtime/base/wording.h"
#include "runtime/content/engine_stats.h"
#include "runtime/script/parser.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace playbench::editor {

namespace {

/// What the mode's skills add up to at their highest levels, as in Topic::SkillBonus.
using BonusOf = std::function<double(Atom)>;

BonusOf bonusesIn(Inspection& mode) {
    const Json& listed = listAt(&mode.value(), "/profile/skills");
    if (listed.empty()) {
        return [&mode](Atom bonus) { return mode.totalIn(bonus, outsideBit); };
    }
    std::map<Atom, double> sums;
    for (const Json& id : listed) {
        if (const Json* skill = mode.valueOf({"skills", textAt(&id, "")})) {
            for (const auto& [bonus, amount] : bonusesOf(*skill)) {
                sums[bonus] += amount;
            }
        }
    }
    return [sums](Atom bonus) { return sums.contains(bonus) ? sums.at(bonus) : 0; };
}

/// A player's stat before any run.
double statWith(Inspection& mode, const std::string& stat, const BonusOf& bonusOf) {
    const int engine = script::findDeclaration(content::engineStats, stat);
    const Json* def = mode.valueOf({"stats", stat});
    const double base =
        numberAt(def, "/base", engine >= 0 ? content::engineStats.at(engine).base : 0);
    const auto bonus = [&](std::string_view operation) {
        return bonusOf(about(Topic::SkillBonus, stat, operation));
    };
    return std::min((base + bonus("flat")) * (1 + bonus("percent")) * std::exp(bonus("multiply")),
                    numberAt(def, "/max", 1e12));
}

/// The rooms that the mode's generators can pick, counted no further than `enough`.
std::size_t roomCountOf(Inspection& mode, double enough) {
    std::set<std::string> tags;
    std::set<std::string> rooms;
    for (const Json& floor : listAt(&mode.value(), "/floors")) {
        const Json* generator = mode.valueOf({"generators", textAt(&floor, "/generator")});
        for (const Json& tag : listAt(generator, "/method/room_tags")) {
            tags.insert(textAt(&tag, ""));
        }
    }
    for (const std::string& tag : tags) {
        for (const std::string& room : mode.namesIn(about(Topic::Rooms, tag)).all()) {
            if (static_cast<double>(rooms.size()) >= enough) {
                return rooms.size();
            }
            rooms.insert(room);
        }
    }
    return rooms.size();
}

/// A second's worth of hits of 10, through the mode's formula, with critical hits averaged in.
double damageWith(Inspection& mode, const BonusOf& bonusOf) {
    const auto stat = [&](const std::string& id) { return statWith(mode, id, bonusOf); };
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
           (listed.empty() ? mode.recordCount("characters") : listed.size()) > 1;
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
        if (const double gain = damageWith(record, bonusesIn(record)) /
                                    damageWith(record, [](Atom) { return 0.0; }) -
                                1;
            gain > most + 1e-9) {
            advise("permanent-damage", "/profile",
                   "All skills together add " + percent(gain) + " damage. Past " + percent(most) +
                       ", runs are won by grinding and not by playing better.");
        }
    }
    if (listAt(&record.value(), "/floors").empty()) {
        return;
    }
    for (const auto& [count, one, many] :
         {std::tuple{roomCountOf(record, numberAt(project, "/advice/fewest_rooms")), "room",
                     "rooms"},
          std::tuple{record.recordCount("enemies"), "enemy", "enemies"},
          std::tuple{record.recordCount("items"), "item", "items"}}) {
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
