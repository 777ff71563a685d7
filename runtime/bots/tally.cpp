#include "runtime/bots/tally.h"

#include "runtime/replay/chronicle.h"
#include "runtime/sim/api/snapshot.h"
#include "runtime/sim/api/source.h"
#include "runtime/sim/rules/waves/waves.h"

namespace playbench::bots {

void Tally::noteCommand(const sim::World& world, const sim::Command& command) {
    const auto* choice = std::get_if<sim::Choose>(&command);
    const auto offer = std::ranges::find(world.offers, 0, &sim::Offer::player);
    if (choice == nullptr || choice->player != 0 || offer->kind == sim::OfferKind::Character ||
        offer->kind == sim::OfferKind::Inventory) {
        return;
    }
    const auto count = [&](std::map<std::string, int>& counts, const sim::Option& option) {
        if (option.kind == sim::OptionKind::Take) {
            ++counts[std::string(sim::typeOf(option.source.kind)) + "/" +
                     sim::idOf(*world.content, option.source)];
        }
    };
    for (const sim::Option& option :
         hasSeenOffer_ ? std::span<const sim::Option>() : offer->options) {
        count(result_.offered, option);
    }
    const sim::Option& chosen = offer->options.at(choice->option);
    count(result_.picked, chosen);
    // A shop, a camp or a trade stays open with the same wares.
    hasSeenOffer_ = offer->kind >= sim::OfferKind::Shop && !offer->dialogue &&
                    chosen.kind != sim::OptionKind::Leave && chosen.kind != sim::OptionKind::Reroll;
}

void Tally::noteEvents(const sim::World& world) {
    for (const sim::Event& event : world.events) {
        if (event.kind == sim::EventKind::Hit && event.enemy) {
            const auto dealer = std::ranges::find_if(dealers_, [&](const Dealer& one) {
                return one.hit.source == event.source && one.hit.hazard == event.hazard;
            });
            (dealer != dealers_.end() ? *dealer : dealers_.emplace_back(Dealer{event})).damage +=
                event.amount;
        } else if (event.kind == sim::EventKind::Hit) {
            result_.damageTaken += event.amount;
            lastHit_ = event;
        } else if (event.kind == sim::EventKind::Death && !event.enemy && lastHit_ &&
                   sim::rowOf(world, event.actor) != sim::nobody) {
            result_.killer = replay::culpritOf(world, *lastHit_);
        } else if (event.kind == sim::EventKind::LimitReached && result_.limitTick < 0) {
            result_.limitTick = world.tick;
        }
    }
    const int gold = world.players.front().gold;
    result_.gold += std::max(0, gold - std::exchange(heldGold_, gold));
    result_.enemyTicks +=
        world.tick > std::exchange(result_.ticks, world.tick) ? world.livingEnemies : 0;
    noteWave(world);
}

void Tally::noteWave(const sim::World& world) {
    const auto waves = static_cast<std::size_t>(sim::waveReached(world));
    for (std::vector<double>* curve :
         {&result_.goldByWave, &result_.levelByWave, &result_.skippedByWave}) {
        curve->resize(std::max(curve->size(), waves));
    }
    result_.goldByWave[waves - 1] = result_.gold;
    result_.levelByWave[waves - 1] = world.players.front().level;
    result_.skippedByWave[waves - 1] += static_cast<double>(
        world.wave.skipped - std::exchange(result_.skippedSpawns, world.wave.skipped));
}

RunResult Tally::finish(const sim::Simulation& simulation) {
    const sim::World& world = simulation.world();
    const sim::Player& first = world.players.front();
    result_.seed = world.seed;
    result_.outcome = world.outcome;
    result_.character = first.character ? world.content->idOf(first.character) : "";
    result_.wave = sim::waveReached(world);
    result_.floor = world.level.floor;
    result_.level = first.level;
    result_.kills = first.kills;
    result_.stateHash = replay::stateHash(simulation);
    if (world.outcome != sim::Outcome::Defeat) {
        result_.killer.clear();
    }
    for (const Dealer& dealer : dealers_) {
        result_.damage[replay::culpritOf(world, dealer.hit)] += dealer.damage;
    }
    return std::move(result_);
}

} // namespace playbench::bots
