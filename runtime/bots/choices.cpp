#include "runtime/bots/choices.h"

#include "runtime/base/local_memory.h"
#include "runtime/content/engine_stats.h"
#include "runtime/sim/api/content_rules.h"
#include "runtime/sim/api/source.h"

namespace playbench::bots {

namespace {

using sim::Source;
using sim::SourceKind;

/// The weapon that an item gives, or else the source itself.
Source giftOf(const Seat& seat, Source source) {
    const auto weapon = source.kind == SourceKind::Item
                            ? seat.frame[content::Ref<content::ItemDef>{source.slot}].weapon
                            : std::nullopt;
    return weapon ? Source{SourceKind::Weapon, weapon->slot} : source;
}

const std::vector<std::string>& tagsOf(const Seat& seat, Source source) {
    return *sim::visitSource(*seat.frame.content, source,
                             [](const auto& def) { return &def.tags; });
}

/// Whether the player has begun on a recipe that still lacks this.
bool advancesRecipe(const Seat& seat, Source source) {
    const auto lacks = [&](sim::Ingredient part) {
        return part.source == giftOf(seat, source) && seat.player.levelOf(part.source) < part.level;
    };
    return std::ranges::any_of(
        seat.frame.content->poolOf(seat.frame.rules().evolutions.recipes), [&](auto recipe) {
            const sim::Ingredient weapon = {{SourceKind::Weapon, seat.frame[recipe].weapon.slot},
                                            seat.frame[recipe].weaponLevel};
            const sim::Ingredient catalyst = sim::catalystOf(seat.frame[recipe]);
            return std::ranges::count(seat.player.spentRecipes, recipe) == 0 &&
                   (lacks(weapon) || lacks(catalyst) ||
                    (catalyst.source == source && seat.player.levelOf(source) < catalyst.level)) &&
                   seat.player.levelOf(weapon.source) + seat.player.levelOf(catalyst.source) > 0;
        });
}

/// Whether it has a tag that a synergy needs, of which the player has some part.
bool advancesSynergy(const Seat& seat, Source source) {
    const auto& tags = tagsOf(seat, source);
    return seat.frame.rules().synergies &&
           std::ranges::any_of(seat.frame.content->all<content::SynergyDef>(), [&](auto synergy) {
               const auto& needs = seat.frame[synergy].needs;
               return seat.player.levelOf({SourceKind::Synergy, synergy.slot}) == 0 &&
                      std::ranges::any_of(needs,
                                          [&](const content::NeedDef& need) {
                                              return std::ranges::count(tags, need.tag) != 0;
                                          }) &&
                      std::ranges::any_of(needs, [&](const content::NeedDef& need) {
                          return sim::hasTag(seat.simulation, seat.body, need.tag);
                      });
           });
}

bool decidesFights(const Seat& seat, content::Ref<content::StatDef> stat) {
    using enum content::EngineStat;
    const auto reads = [&](const content::Formula& formula) {
        return std::ranges::count(formula.expression.mentions, seat.frame.content->idOf(stat),
                                  &script::Mention::id) != 0;
    };
    return std::ranges::any_of(std::array{MaxHealth, AttackSpeed, ExtraProjectiles, Regeneration},
                               [&](content::EngineStat one) { return refOf(one) == stat; }) ||
           reads(seat.frame.rules().combat.damageDealt) ||
           reads(seat.frame.rules().combat.damageTaken);
}

/// A rough share by which the player gets stronger. More of a stat is taken to be better.
double gainFrom(const Seat& seat, Source source) {
    constexpr double mostForAStat = 0.25;
    const auto [modifiers, triggers] =
        sim::visitSource(*seat.frame.content, source,
                         [](const auto& def) { return std::pair(&def.modifiers, &def.triggers); });
    // What a defender makes of it cannot be read off the player's stats.

    if (sim::beneficiaryOf(*seat.frame.content, source)) {
        return 0.15;
    }
    double gain =
        giftOf(seat, source).kind == SourceKind::Weapon ? 0.3 : (triggers->empty() ? 0.01 : 0.2);
    for (const content::ModifierDef& modifier : *modifiers) {
        double share =
            modifier.value - (modifier.operation == content::Operation::Multiply ? 1 : 0);
        if (modifier.operation == content::Operation::Flat) {
            share /=
                std::max(1.0, std::fabs(sim::statOf(seat.simulation, seat.body, modifier.stat)));
        }
        gain += std::clamp(share, -mostForAStat, mostForAStat) *
                (decidesFights(seat, modifier.stat) ? 1 : 0.3);
    }
    return gain;
}

double wishFor(const Seat& seat, const sim::Option& option, const Skill& skill) {
    if (option.kind != sim::OptionKind::Take || !option.isAvailable) {
        return 0;
    }

    double wish = preferenceFor(seat, option.source, skill);
    if (seat.body == sim::nobody || skill.choosing == Choosing::Anything) {
        return wish;
    }
    wish *= advancesRecipe(seat, option.source) || advancesSynergy(seat, option.source) ? 3 : 1;
    return skill.choosing == Choosing::TheBest ? wish * std::max(0.0, gainFrom(seat, option.source))
                                               : wish;
}

int optionOfKind(const sim::Offer& offer, sim::OptionKind kind) {
    const auto option = std::ranges::find_if(
        offer.options, [&](const sim::Option& one) { return one.kind == kind && one.isAvailable; });
    return option != offer.options.end() ? static_cast<int>(option - offer.options.begin()) : -1;
}

} // namespace

double preferenceFor(const Seat& seat, Source source, const Skill& skill) {
    double product = 1;
    for (const auto& [name, factor] : skill.preferences) {
        const auto isMeant = [&, &wanted = name](Source one) {
            return wanted.starts_with("tag:")
                       ? std::ranges::count(tagsOf(seat, one), wanted.substr(4)) != 0
                       : wanted == std::string(sim::typeOf(one.kind)) + "/" +
                                       sim::idOf(*seat.frame.content, one);
        };
        product *= isMeant(source) || isMeant(giftOf(seat, source)) ? factor : 1;
    }
    return product;
}

int pickOption(const Seat& seat, const sim::Offer& offer, const Skill& skill,
               RandomStream& random) {
    LocalMemory memory;
    std::pmr::vector<double> wishes(offer.options.size(), &memory);
    std::ranges::transform(offer.options, wishes.begin(),
                           [&](const sim::Option& option) { return wishFor(seat, option, skill); });
    // Characters go by luck alone, so that every bot plays the same one on a seed.
    const bool takesTheBest =
        skill.choosing == Choosing::TheBest && offer.kind != sim::OfferKind::Character;
    const auto best = std::ranges::max_element(wishes);
    if (*best > 0) {
        return takesTheBest ? static_cast<int>(best - wishes.begin())
                            : random.weighted(wishes, std::identity());
    }
    // Free rerolls and free items could otherwise keep it shopping for ever.
    const int mostRerolls = takesTheBest ? 3 : (skill.choosing == Choosing::ToRecipes ? 1 : 0);
    const bool couldBuyMore = std::ranges::none_of(offer.options, [&](const sim::Option& option) {
        return option.kind == sim::OptionKind::Take && !option.isSold &&
               option.price > seat.player.gold;
    });
    const int reroll = couldBuyMore && offer.rerolls < mostRerolls
                           ? optionOfKind(offer, sim::OptionKind::Reroll)
                           : -1;
    const int leave = optionOfKind(offer, sim::OptionKind::Leave);
    return reroll >= 0 ? reroll : (leave >= 0 ? leave : optionOfKind(offer, sim::OptionKind::Take));
}

} // namespace playbench::bots
