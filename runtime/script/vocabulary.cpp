#include "runtime/script/vocabulary.h"

#include "runtime/base/maths.h"
#include "runtime/base/wording.h"

#include <algorithm>

namespace playbench::script {
namespace {

using Values = std::span<const double>;
using enum Argument;

constexpr int manyArguments = 16;
constexpr Subject either = Subject::OtherOrSelf;

} // namespace

const std::vector<Declaration>& variables() {
    static const std::vector<Declaration> list = {
        {"wave", "The wave, from 1."},
        {"level", "The level, count or stacks of what the script belongs to."},
        {"amount", "The damage, gold, health or level that the event is about."},
        {"time", "Seconds of play since the run began."},
        {"enemies", "How many enemies are alive."},
        {"base", "In a shop's price: the item's own price."},
        {"rerolls", "In a shop's reroll cost: the rerolls so far in this visit."},
        {"floor_number", "The floor that has been reached, from 1; 0 before the first."},
        {"won", "1 once the run is won, and otherwise 0."},
        {"lost", "1 once the run is lost, and otherwise 0."},
        {"wall_health", "The health of the weakest wall to defend."},
        {"health", "Present health."},
        {"player_level", "The player's level, from 1."},
        {"gold", "The player's gold."},
        {"bank", "The gold in the player's bank."},
        {"gear", "The prices of all the player's equipment, added up."},
        {"runs", "The runs that the player's profile has finished."},
        {"kills", "The player's kills."},
    };
    return list;
}

const std::vector<Declaration>& questions() {
    static const std::vector<Declaration> list = {
        {"quest_complete", "The quest is complete.", Record, "quests"},
        {"quest_active", "The quest is started and not complete.", Record, "quests"},
        {"has_item", "Holds the item.", Record, "items"},
        {"has_upgrade", "Has the upgrade, at any level.", Record, "upgrades"},
        {"has_weapon", "Carries the weapon.", Record, "weapons"},
        {"has_status", "Is under the status effect.", Record, "status_effects", either},
        {"flag", "The flag is set.", Word},
        {"enemy", "Is an enemy of this type.", Record, "enemies", either},
        {"elite", "Is an elite of this kind.", Record, "elites", either},
        {"tag", "Has the tag, or carries something that has it.", Word, {}, either},
        {"item", "The pickup is this item.", Record, "items"},
        {"has_defender", "Has the defender.", Record, "defenders"},
        {"has_skill", "Has the skill, at any level.", Record, "skills"},
    };
    return list;
}

const std::vector<Declaration>& verbs() {
    constexpr Subject self = Subject::Self;
    static const std::vector<Declaration> list = {
        {"heal", "Restores this much health, or all of it.", OptionalFormula},
        {"damage", "Deals this much damage.", Formula, {}, either},
        {"blast", "Damages the opponents within a radius.", Formula, {}, either, {{"radius", 80}}},
        {"give_gold", "Adds gold.", Formula},
        {"take_gold", "Removes gold, down to none.", Formula},
        {"give_xp", "Adds experience.", Formula},
        {"give_item", "Adds an item.", Record, "items", self, {{"count", 1}}},
        {"take_item", "Removes an item.", Record, "items", self, {{"count", 1}}},
        {"give_upgrade", "Adds a level of an upgrade.", Record, "upgrades"},
        {"give_weapon", "Adds a weapon, or a level of it.", Record, "weapons"},
        {"apply_status",
         "Adds a stack of a status effect; with a `radius`, to all opponents within it.",
         Record,
         "status_effects",
         either,
         {{"radius", 0}}},
        {"clear_status", "Ends a status effect.", Record, "status_effects"},
        {"set_flag", "Sets a flag for the rest of the run.", Word},
        {"clear_flag", "Clears a flag.", Word},
        {"start_quest", "Starts a quest whose prerequisites are complete.", Record, "quests"},
        {"progress", "Advances an active quest.", Objective, "quests", self, {{"count", 1}}},
        {"spawn",
         "Spawns from `count` to `up_to` enemies nearby; `scale` and `health` are factors.",
         Record,
         "enemies",
         self,
         {{"count", 1}, {"up_to", 0}, {"scale", 1}, {"health", 1}}},
        {"place_hazard", "Leaves a hazard that spares its maker's side.", Record, "hazards",
         either},
        {"vanish", "Removes an enemy without a death or a reward."},
        {"stun",
         "Stops all moving and attacking for this many seconds; with a `radius`, of all opponents "
         "within it.",
         Formula,
         {},
         either,
         {{"radius", 0}}},
        {"trade", "In a dialogue: opens the NPC's wares when the conversation ends."},
        {"add_defender", "Gives a player a defender.", Record, "defenders"},
        {"unlock", "Adds a locked weapon to the player's loadouts, for good.", Record, "weapons"},
        {"fire", "Fires a weapon once, whether or not it is carried.", Record, "weapons"},
        {"set_damage", "In a `deal` trigger: replaces the damage that is about to be dealt.",
         Formula},
        {"repair", "Restores this much health to each wall to defend, or all of it.",
         OptionalFormula},
        // Up to here the lines are in the order of Verb. A new action goes below, and its
        // ActionHandler into runtime/sim/tick/actions.
    };
    return list;
}

const std::vector<Declaration>& triggerEvents() {
    static const std::vector<Declaration> list = {
        {"gain",
         "The trigger's owner is gained, gains a level or stack, or is a level that is entered."},
        {"interval", "Another `every` seconds have passed."},
        {"hit", "`self` dealt `amount` damage to `other` by weapon or contact."},
        {"hurt", "`self` took `amount` damage from `other`."},
        {"kill", "`self` killed `other`."},
        {"death", "`self` was killed by `other`."},
        {"dash", "`self` began a dash."},
        {"pickup", "`self` took a pickup worth `amount`, or that many of an item."},
        {"level_up", "`self` reached level `amount`. It runs for each level of a jump."},
        {"wave_start", "A wave's combat began."},
        {"wave_end", "A wave ended."},
        {"deal", "`self` is about to deal `amount` damage to `other` by weapon or contact."},
        {"arrive", "`self` went on to another level or floor."},
    };
    return list;
}

const std::vector<FunctionDeclaration>& functions() {
    static const std::vector<FunctionDeclaration> list = {
        {"min", "min(a, b, ...)", 2, manyArguments, [](Values in) { return std::ranges::min(in); }},
        {"max", "max(a, b, ...)", 2, manyArguments, [](Values in) { return std::ranges::max(in); }},
        {"clamp", "clamp(value, low, high)", 3, 3,
         [](Values in) { return std::min(std::max(in[0], in[1]), in[2]); }},
        {"floor", "floor(value)", 1, 1, [](Values in) { return forgivingFloor(in[0]); }},
        {"ceil", "ceil(value)", 1, 1, [](Values in) { return 0 - forgivingFloor(-in[0]); }},
        {"round", "round(value)", 1, 1, [](Values in) { return std::round(in[0]); }},
        {"abs", "abs(value)", 1, 1, [](Values in) { return std::fabs(in[0]); }},
        {"sqrt", "sqrt(value)", 1, 1, [](Values in) { return std::sqrt(in[0]); }},
        {"pow", "pow(base, exponent)", 2, 2, [](Values in) { return power(in[0], in[1]); }},
        {"if", "if(condition, then, otherwise)", 3, 3,
         [](Values in) { return in[0] != 0 ? in[1] : in[2]; }},
    };
    return list;
}

std::string usageOf(const Declaration& declaration) {
    std::string usage(declaration.name);
    switch (declaration.argument) {
    case None:
        break;
    case Record:
        usage += ":<id>";
        break;
    case Word:
        usage += ":<name>";
        break;
    case Objective:
        usage += ":<quest>.<objective>";
        break;
    case Formula:
        usage += ":<formula>";
        break;
    case OptionalFormula:
        usage += "[:<formula>]";
        break;
    }
    std::string options;
    for (const OptionDeclaration& option : declaration.options) {
        options += options.empty() ? "(" : ", ";
        options += std::string(option.name) + "=" + formatNumber(option.fallback);
    }
    return options.empty() ? usage : usage + options + ")";
}

} // namespace playbench::script
