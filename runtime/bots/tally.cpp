#include "runtime/bots/tally.h"

#include "runtime/replay/run_log.h"
#include "runtime/sim/api/snapshot.h"
#include "runtime/sim/api/source.h"

namespace playbench::bots {

void Tally::noteChoice(const sim::Simulation& simulation, const sim::Choose& choice) {
    const sim::Offer* offer = simulation.offerOf(0);
    if (choice.player != 0 || offer->kind == sim::OfferKind::Character ||
        offer->kind == sim::OfferKind::Inventory) {
        return;
    }
    const auto count = [&](std::map<std::string, int>& counts, const sim::Option& option) {
        if (option.kind == sim::OptionKind::Take) {
            ++counts[std::string(sim::typeOf(option.source.kind)) + "/" +
                     sim::idOf(*simulation.content(), option.source)];
        }
    };
    for (const sim::Option& option :
         hasSeenOffer_ ? std::span<const sim::Option>() : offer->options) {
        count(result_.offered, option);
    }
    const sim::Option& chosen = offer->options.at(choice.option);
    count(result_.picked, chosen);
    // A shop, a camp or a trade stays open with the same wares.
    hasSeenOffer_ = sim::staysOpen(offer->kind) && chosen.kind != sim::OptionKind::Leave &&
                    chosen.kind != sim::OptionKind::Reroll;
}

void Tally::noteEvents(const sim::Simulation& simulation, std::span<const sim::Event> events) {
    for (const sim::Event& event : events) {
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
                   sim::rowOf(simulation, event.actor) != sim::nobody) {
            result_.killer = replay::damageSourceOf(*simulation.content(), *lastHit_);
        } else if (event.kind == sim::EventKind::LimitReached && result_.limitTick < 0) {
            result_.limitTick = event.tick;
        }
    }
    const sim::RunTotals totals = sim::totalsOf(simulation);
    const int tick = simulation.tick();
    result_.gold += std::max(0, totals.gold - std::exchange(heldGold_, totals.gold));
    result_.enemyTicks += tick > std::exchange(result_.ticks, tick) ? totals.livingEnemies : 0;
    noteWave(totals);
}

void Tally::noteWave(const sim::RunTotals& totals) {
    const auto waves = static_cast<std::size_t>(totals.waveReached);
    for (std::vector<double>* curve :
         {&result_.goldByWave, &result_.levelByWave, &result_.skippedByWave}) {
        curve->resize(std::max(curve->size(), waves));
    }
    result_.goldByWave[waves - 1] = result_.gold;
    result_.levelByWave[waves - 1] = totals.level;
    result_.skippedByWave[waves - 1] += static_cast<double>(
        totals.skippedSpawns - std::exchange(result_.skippedSpawns, totals.skippedSpawns));
}

RunResult Tally::finish(const sim::Simulation& simulation) {
    const sim::Frame& frame = simulation.frame();
    const sim::PlayerView& first = frame.players.front();
    result_.seed = frame.seed;
    result_.outcome = frame.outcome;
    result_.character = first.character ? frame.content->idOf(first.character) : "";
    result_.wave = frame.wave.reached;
    result_.floor = frame.level.floor;
    result_.level = first.level;
    result_.kills = first.kills;
    result_.stateHash = sim::stateHash(simulation);
    if (frame.outcome != sim::Outcome::Defeat) {
        result_.killer.clear();
    }
    for (const Dealer& dealer : dealers_) {
        result_.damage[replay::damageSourceOf(*simulation.content(), dealer.hit)] += dealer.damage;
    }
    return std::move(result_);
}

} // namespace playbench::bots
