#include "runtime/bots/choices.h"

#include "runtime/base/local_memory.h"
#include "runtime/sim/api/source.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/rules/items/evolutions.h"

namespace playbench::bots {

namespace {

using sim::Source;
using sim::SourceKind;

/// The weapon that an item gives, or else the source itself.
Source giftOf(const sim::World& world, Source source) {
    const auto weapon = source.kind == SourceKind::Item
                            ? world[content::Ref<content::ItemDef>{source.slot}].weapon
                            : std::nullopt;
    return weapon ? Source{SourceKind::Weapon, weapon->slot} : source;
}

/// Whether the player has begun on a recipe that still lacks this.
bool advancesRecipe(const sim::World& world, const sim::Player& player, Source source) {
    const sim::Row body = sim::rowOf(world, player.body);
    const auto lacks = [&](sim::Ingredient part) {
        return part.source == giftOf(world, source) &&
               sim::levelOf(world, body, part.source) < part.level;
    };
    return std::ranges::any_of(
        world.content->poolOf(world.rules().evolutions.recipes), [&](auto recipe) {
            const sim::Ingredient weapon = {{SourceKind::Weapon, world[recipe].weapon.slot},
                                            world[recipe].weaponLevel};
            const sim::Ingredient catalyst = sim::catalystOf(world[recipe]);
            return std::ranges::count(player.spentRecipes, recipe) == 0 &&
                   (lacks(weapon) || lacks(catalyst) ||
                    (catalyst.source == source &&
                     sim::levelOf(world, body, source) < catalyst.level)) &&
                   sim::levelOf(world, body, weapon.source) +
                           sim::levelOf(world, body, catalyst.source) >
                       0;
        });
}

/// Whether it has a tag that a synergy needs, of which the player has some part.
bool advancesSynergy(const sim::World& world, sim::Row body, Source source) {
    const auto& tags = *sim::powerOf(world, source, 1, 0).tags;
    return world.rules().synergies &&
           std::ranges::any_of(world.content->all<content::SynergyDef>(), [&](auto synergy) {
               const auto& needs = world[synergy].needs;
               return sim::levelOf(world, body, {SourceKind::Synergy, synergy.slot}) == 0 &&
                      std::ranges::any_of(needs,
                                          [&](const content::NeedDef& need) {
                                              return std::ranges::count(tags, need.tag) != 0;
                                          }) &&
                      std::ranges::any_of(needs, [&](const content::NeedDef& need) {
                          return sim::hasTag(world, body, need.tag);
                      });
           });
}

bool decidesFights(const sim::World& world, content::Ref<content::StatDef> stat) {
    using enum content::EngineStat;
    const auto reads = [&](const content::Formula& formula) {
        return std::ranges::count(formula.expression.mentions, world.content->idOf(stat),
                                  &script::Mention::id) != 0;
    };
    return std::ranges::any_of(std::array{MaxHealth, AttackSpeed, ExtraProjectiles, Regeneration},
                               [&](content::EngineStat one) { return refOf(one) == stat; }) ||
           reads(world.rules().combat.damageDealt) || reads(world.rules().combat.damageTaken);
}

/// A rough share by which the player gets stronger. More of a stat is taken to be better.
double gainFrom(const sim::World& world, sim::Row body, Source source) {
    constexpr double mostForAStat = 0.25;
    const sim::Power power = sim::powerOf(world, source, 1, 0);
    // What a defender makes of it cannot be read off the player's stats.

    if (sim::beneficiaryOf(world, source)) {
        return 0.15;
    }
    double gain = giftOf(world, source).kind == SourceKind::Weapon
                      ? 0.3
                      : (power.triggers->empty() ? 0.01 : 0.2);
    for (const content::ModifierDef& modifier : *power.modifiers) {
        double share =
            modifier.value - (modifier.operation == content::Operation::Multiply ? 1 : 0);
        if (modifier.operation == content::Operation::Flat) {
            share /= std::max(1.0, std::fabs(sim::statOf(world, body, modifier.stat)));
        }
        gain += std::clamp(share, -mostForAStat, mostForAStat) *
                (decidesFights(world, modifier.stat) ? 1 : 0.3);
    }
    return gain;
}

double wishFor(const sim::World& world, const sim::Offer& offer, const sim::Option& option,
               const Skill& skill) {
    if (option.kind != sim::OptionKind::Take || !option.isAvailable) {
        return 0;
    }
    const sim::Player& player = world.players[offer.player];
    const sim::Row body = sim::rowOf(world, player.body);
    double wish = preferenceFor(world, option.source, skill);
    if (body == sim::nobody || skill.choosing == Choosing::Anything) {
        return wish;
    }
    wish *=
        advancesRecipe(world, player, option.source) || advancesSynergy(world, body, option.source)
            ? 3
            : 1;
    return skill.choosing == Choosing::TheBest
               ? wish * std::max(0.0, gainFrom(world, body, option.source))
               : wish;
}

int optionOfKind(const sim::Offer& offer, sim::OptionKind kind) {
    const auto option = std::ranges::find_if(
        offer.options, [&](const sim::Option& one) { return one.kind == kind && one.isAvailable; });
    return option != offer.options.end() ? static_cast<int>(option - offer.options.begin()) : -1;
}

} // namespace

double preferenceFor(const sim::World& world, Source source, const Skill& skill) {
    double product = 1;
    for (const auto& [name, factor] : skill.preferences) {
        const auto isMeant = [&, &wanted = name](Source one) {
            return wanted.starts_with("tag:")
                       ? std::ranges::count(*sim::powerOf(world, one, 1, 0).tags,
                                            wanted.substr(4)) != 0
                       : wanted == std::string(sim::typeOf(one.kind)) + "/" +
                                       sim::idOf(*world.content, one);
        };
        product *= isMeant(source) || isMeant(giftOf(world, source)) ? factor : 1;
    }
    return product;
}

int pickOption(const sim::World& world, const sim::Offer& offer, const Skill& skill,
               RandomStream& random) {
    LocalMemory memory;
    std::pmr::vector<double> wishes(offer.options.size(), &memory);
    std::ranges::transform(offer.options, wishes.begin(), [&](const sim::Option& option) {
        return wishFor(world, offer, option, skill);
    });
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
               option.price > world.players[offer.player].gold;
    });
    const int reroll = couldBuyMore && offer.rerolls < mostRerolls
                           ? optionOfKind(offer, sim::OptionKind::Reroll)
                           : -1;
    const int leave = optionOfKind(offer, sim::OptionKind::Leave);
    return reroll >= 0 ? reroll : (leave >= 0 ? leave : optionOfKind(offer, sim::OptionKind::Take));
}

} // namespace playbench::bots
