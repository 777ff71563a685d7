#include "runtime/sim/rules/items/evolutions.h"

#include "runtime/sim/combat/weapons/weapons.h"
#include "runtime/sim/core/granted_weapons.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/core/stats.h"

#include <algorithm>

namespace playbench::sim {
namespace {

void offerEvolution(World& world, int player, Ref<content::EvolutionDef> recipe) {
    std::vector<Option> options = world.scratch.spareOptions.take();
    options = {{.source = {SourceKind::Weapon, world[recipe].result.slot}},
               {.kind = OptionKind::Leave}};
    world.players[player].spentRecipes.push_back(recipe);
    // In front of an open shop, which is still there afterwards.
    world.offers.insert(world.offers.begin(), {.kind = OfferKind::Evolution,
                                               .player = player,
                                               .options = std::move(options),
                                               .recipe = recipe});
}

} // namespace

Ref<content::EvolutionDef> readyRecipe(const World& world, int player) {
    const Row body = livingBody(world, world.players[player]);
    for (const auto recipe : world.content->poolOf(world.rules().evolutions.recipes)) {
        const content::EvolutionDef& def = world[recipe];
        const Ingredient catalyst = catalystOf(def);
        if (body != nobody && std::ranges::count(world.players[player].spentRecipes, recipe) == 0 &&
            levelOf(world, body, {SourceKind::Weapon, def.weapon.slot}) >= def.weaponLevel &&
            levelOf(world, body, catalyst.source) >= catalyst.level) {
            return recipe;
        }
    }
    return {};
}

void evolve(World& world, int player, Ref<content::EvolutionDef> recipe) {
    const content::EvolutionDef& def = world[recipe];
    const Row body = rowOf(world, world.players[player].body);
    const Source weapon{SourceKind::Weapon, def.weapon.slot};
    const int level = std::max(1, levelOf(world, body, weapon));
    Holding* old = findHolding(world, body, weapon);
    const int readyAt = old != nullptr ? old->until : 0;
    std::vector<RecentHit> recentHits;
    if (old != nullptr) {
        recentHits.swap(old->recentHits);
    }
    for (const Source used : {weapon, catalystOf(def).source}) {
        if (used.kind == SourceKind::Weapon) {
            removeLevels(world, body, used, levelOf(world, body, used));
            forgetSuspended(world, body, used);
        }
    }
    const Source result{SourceKind::Weapon, def.result.slot};
    gain(world, body, result, level);
    if (Holding* evolved = findHolding(world, body, result)) {
        const int longest = cooldownTicks(world, Wielded(world, body, *evolved));
        evolved->until = std::max(evolved->until, std::min(readyAt, world.tick + longest));
        evolved->recentHits.swap(recentHits);
    }
    grantWithheld(world, body);
    refreshStats(world, body, HealthChange::KeepAmount);
    if (auto& spent = world.players[player].spentRecipes; std::ranges::count(spent, recipe) == 0) {
        spent.push_back(recipe);
    }
    Event& event = emitEvent(world, EventKind::Evolve, body);
    event.weapon = def.result;
    event.recipe = recipe;
}

void deliverEvolutions(World& world) {
    const content::Delivery delivery = world.rules().evolutions.delivery;
    if (!std::exchange(world.scratch.holdingsChanged, false) || world.outcome != Outcome::Playing ||
        delivery == content::Delivery::Chest) {
        return;
    }
    for (int player = 0; player < std::ssize(world.players); ++player) {
        const Offer* open = openOffer(world, player);
        const auto recipe = readyRecipe(world, player);
        if (recipe && delivery == content::Delivery::AtOnce) {
            evolve(world, player, recipe);
        } else if (recipe && (open == nullptr || open->kind != OfferKind::Evolution)) {
            offerEvolution(world, player, recipe);
        }
    }
}

} // namespace playbench::sim
