#include "runtime/sim/rules/items/offers.h"

#include "runtime/base/local_memory.h"
#include "runtime/sim/core/granted_weapons.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/core/world_context.h"

#include <algorithm>

namespace playbench::sim {
namespace {

std::vector<Option> rollUpgrades(World& world, Row body) {
    const content::LevelUpsDef& rules = world.rules().levelUps;
    const auto& listed = world.content->poolOf(rules.upgrades);
    LocalMemory memory;
    std::pmr::vector<Ref<content::UpgradeDef>> pool(listed.begin(), listed.end(), &memory);
    std::erase_if(pool, [&](auto upgrade) {
        const Source source{SourceKind::Upgrade, upgrade.slot};
        const WorldContext context(world, {body, nobody, 0, levelOf(world, body, source)});
        return !canGain(world, body, source) || !meetsPrerequisites(world, body, source) ||
               !world[upgrade].condition(context) || wastesItsWeapon(world, body, source);
    });
    std::vector<Option> options = world.scratch.spareOptions.take();
    while (std::ssize(options) < rules.choices) {
        const int picked =
            world.random.offers.weighted(pool, [&](auto upgrade) { return world[upgrade].weight; });
        if (picked < 0) {
            break;
        }
        const Source source{SourceKind::Upgrade, pool[picked].slot};
        options.push_back({source, levelOf(world, body, source) + 1});
        pool.erase(pool.begin() + picked);
    }
    return options;
}

} // namespace

void offerCharacters(World& world, int player) {
    Offer offer{OfferKind::Character, player};
    for (const auto character : world.content->poolOf(world.rules().characters)) {
        offer.options.push_back({{SourceKind::Character, character.slot}});
    }
    world.offers.push_back(std::move(offer));
}

void offerLevelUps(World& world) {
    for (int index = 0; index < std::ssize(world.players); ++index) {
        Player& player = world.players[index];
        int& owed = player.owedPicks > 0 ? player.owedPicks : player.owedChoices;
        if (owed == 0 || openOffer(world, index) != nullptr) {
            continue;
        }
        const Row body = livingBody(world, player);
        const bool plays = body != nobody && world.outcome == Outcome::Playing;
        std::vector<Option> options = plays ? rollUpgrades(world, body) : std::vector<Option>();
        if (options.empty()) {
            world.scratch.spareOptions.takeBack(options);
            player.owedPicks = 0;
            player.owedChoices = 0;
        } else {
            world.offers.push_back({player.owedPicks > 0 ? OfferKind::Pick : OfferKind::LevelUp,
                                    index, std::move(options)});
            --owed;
        }
    }
}

void offerTreasure(World& world, Row body, const content::LootTableDef& table, int choices) {
    Offer offer{OfferKind::Treasure, world.actors.identity[body].player,
                world.scratch.spareOptions.take()};
    const auto isWanted = [&](const content::EntryDef& entry) {
        const Source source{SourceKind::Item, entry.item.slot};
        return entry.weight > 0 && levelOf(world, body, source) < maxLevelOf(world, source);
    };
    const bool wantsSome = std::ranges::any_of(table.entries, isWanted);
    const auto weightOf = [&](const content::EntryDef& entry) {
        const Source source{SourceKind::Item, entry.item.slot};
        return (isWanted(entry) || !wantsSome) &&
                       std::ranges::count(offer.options, source, &Option::source) == 0
                   ? entry.weight
                   : 0;
    };
    while (std::ssize(offer.options) < choices) {
        const int picked = world.random.drops.weighted(table.entries, weightOf);
        if (picked < 0) {
            break;
        }
        const content::EntryDef& entry = table.entries[picked];
        const int spread = entry.maxCount - entry.minCount;
        offer.options.push_back(
            {.source = {SourceKind::Item, entry.item.slot},
             .count = entry.minCount + (spread > 0 ? world.random.drops.below(spread + 1) : 0)});
    }
    if (offer.options.empty()) {
        world.scratch.spareOptions.takeBack(offer.options);
    } else {
        world.offers.push_back(std::move(offer));
    }
}

} // namespace playbench::sim
