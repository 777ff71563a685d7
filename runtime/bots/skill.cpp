#include "runtime/bots/skill.h"

#include "runtime/base/wording.h"
#include "runtime/content/definition_traits.h"
#include "runtime/script/vocabulary.h"
#include "runtime/sim/api/source.h"

#include <charconv>

namespace playbench::bots {

namespace {

bool namesSomething(const content::Content& all, const std::string& name) {
    const std::size_t slash = name.find('/');
    if (!name.starts_with("tag:")) {
        return slash != std::string::npos &&
               sim::findSource(all, name.substr(0, slash), name.substr(slash + 1)).slot >= 0;
    }
    const auto anyHasIt = [&](const auto& records) {
        return std::ranges::any_of(records, [&](auto record) {
            return std::ranges::count(all[record].tags, name.substr(4)) != 0;
        });
    };
    return anyHasIt(all.all<content::WeaponDef>()) || anyHasIt(all.all<content::UpgradeDef>()) ||
           anyHasIt(all.all<content::ItemDef>()) || anyHasIt(all.all<content::SkillDef>());
}

} // namespace

const std::vector<Skill>& skills() {
    static const std::vector<Skill> list = {
        {nameOfChoice(content::Bot::Average), 10, true, 3, Choosing::ToRecipes},
        {nameOfChoice(content::Bot::Novice), 20},
        {nameOfChoice(content::Bot::Expert), 4, true, 2, Choosing::TheBest},
        {.name = nameOfChoice(content::Bot::Random),
         .reactionTicks = 12,
         .choosing = Choosing::Blindly},
        {nameOfChoice(content::Bot::Idle)}};
    return list;
}

Result<Skill> findSkill(std::string_view name) {
    const int index = script::findDeclaration(skills(), name);
    if (index < 0) {
        return Error{"There is no bot " + inQuotes(name) + "." +
                         suggestOrList(name, script::namesOf(skills())),
                     Fault::Usage};
    }
    return skills()[index];
}

Result<Preferences> readPreferences(const content::Content& all,
                                    const std::vector<std::string>& words) {
    Preferences preferences;
    for (const std::string& word : words) {
        const std::string name = word.substr(0, word.find('='));
        const char* end = word.data() + word.size();
        double factor = -1;
        if (name == word ||
            std::from_chars(word.data() + name.size() + 1, end, factor).ptr != end ||
            !(factor >= 0) || factor > 1000) {
            return Error{"The preference " + inQuotes(word) +
                             " needs a factor from 0 to 1000, as in upgrades/might=3.",
                         Fault::Usage};
        }
        if (!namesSomething(all, name)) {
            return Error{"The preference " + inQuotes(name) +
                             " names no weapon, upgrade, item, skill or tag of the project. Write "
                             "upgrades/might=3 or tag:fire=0.",
                         Fault::Usage};
        }
        preferences[name] = factor;
    }
    return preferences;
}

} // namespace playbench::bots
