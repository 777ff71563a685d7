#include "runtime/replay/trace.h"

#include "runtime/base/hash.h"
#include "runtime/sim/api/questions/run.h"

#include <numeric>

namespace playbench::replay {
namespace {

/// Hashes the values of one thing, in order. The hashes of the things in a list are added up, so
/// that their order does not count.
class Fingerprint {
public:
    explicit Fingerprint(const content::Content& all) : all_(all) {}

    std::uint64_t operator()(const auto&... values) const {
        std::uint64_t hash = 0;
        ((hash = mixBits(hash + 1 + of(values))), ...);
        return hash;
    }

private:
    static std::uint64_t of(std::uint64_t hash) { return hash; }
    static std::uint64_t of(bool value) { return value ? 1 : 0; }
    static std::uint64_t of(int value) { return static_cast<std::uint64_t>(value); }
    static std::uint64_t of(std::string_view text) { return hashBytes(text); }
    static std::uint64_t of(Vec2 place) {
        return mixBits(of(double{place.x})) + of(double{place.y});
    }

    /// In hundredths.
    static std::uint64_t of(double amount) {
        constexpr double largest = 1e15;
        const double bounded = std::isnan(amount) ? 0 : std::clamp(amount, -largest, largest);
        return static_cast<std::uint64_t>(
            static_cast<std::int64_t>(std::floor(bounded * 100 + 0.5)));
    }

    template <class Def>
    std::uint64_t of(content::Ref<Def> record) const {
        return record ? hashBytes(all_.idOf(record)) : 0;
    }

    std::uint64_t of(sim::Source source) const {
        return source.slot < 0
                   ? 0
                   : sim::visitSource(
                         all_, source,
                         [&]<class Def>(const Def&) { return of(content::Ref<Def>{source.slot}); });
    }

    const content::Content& all_;
};

/// Empty for a kind that traces leave out. A new kind must be left out, or recordings that were
/// made without it would diverge.
std::string_view tracedName(sim::EventKind kind) {
    using enum sim::EventKind;
    static constexpr auto names = std::to_array<std::pair<sim::EventKind, std::string_view>>(
        {{Hit, "hit"},
         {Fire, "fire"},
         {Spawn, "spawn"},
         {Death, "death"},
         {Pickup, "pickup"},
         {Heal, "heal"},
         {Vanish, "vanish"},
         {Burst, "burst"},
         {Dash, "dash"},
         {LevelUp, "level_up"},
         {Choice, "choice"},
         {Purchase, "purchase"},
         {Evolve, "evolve"},
         {CombatStart, "combat_start"},
         {WaveEnd, "wave_end"},
         {Swing, "swing"},
         {Arrive, "arrive"},
         {GateOpen, "gate_open"},
         {QuestStart, "quest_start"},
         {QuestComplete, "quest_complete"},
         {ItemGain, "item_gain"},
         {ItemDrop, "item_drop"},
         {Zap, "zap"},
         {Synergy, "synergy"},
         {Unlock, "unlock"},
         {LimitReached, "limit_reached"}});
    const auto* found = std::ranges::find(names, kind, &decltype(names)::value_type::first);
    return found != names.end() ? found->second : "";
}

std::uint64_t progressPart(const sim::Simulation& simulation, const Fingerprint& print) {
    const sim::Frame& frame = simulation.frame();
    std::uint64_t sum = print(frame.tick, frame.outcome == sim::Outcome::Victory,
                              frame.outcome == sim::Outcome::Defeat, frame.wave.number,
                              frame.level.floor, frame.level.record);
    for (const std::string& flag : frame.flags) {
        sum += print(std::string_view(flag));
    }
    for (const auto& [quest, isComplete] : frame.quests) {
        sum += print(quest, isComplete);
        for (std::size_t objective = 0; objective < frame[quest].objectives.size(); ++objective) {
            sum += print(quest, objective, sim::progressOf(simulation, quest, objective));
        }
    }
    return sum;
}

std::uint64_t playersPart(const sim::Frame& frame, const Fingerprint& print) {
    std::uint64_t sum = 0;
    for (int index = 0; index < std::ssize(frame.players); ++index) {
        const sim::PlayerView& player = frame.players[index];
        sum += print(index, player.character, player.level, player.xp, player.gold, player.kills,
                     player.bank);
        for (const sim::HoldingView& held : player.holdings) {
            sum += print(index, held.source, held.level, held.isWorn);
        }
    }
    return sum;
}

std::uint64_t bodiesPart(const sim::Bodies& bodies, const Fingerprint& print) {
    std::uint64_t sum = 0;
    for (sim::Row row = 0; row < bodies.count; ++row) {
        sum += print(bodies.player[row], bodies.enemy[row], bodies.elite[row], bodies.defender[row],
                     bodies.position(row), bodies.health[row], bodies.maxHealth[row]);
    }
    return sum;
}

std::uint64_t fingerprintOf(const sim::Offer& offer, const Fingerprint& print) {
    std::uint64_t options = 0;
    for (const sim::Option& option : offer.options) {
        options = print(options, option.source, option.level, option.price, option.isAvailable,
                        option.choice);
    }
    return print(offer.player, offer.dialogue, offer.line, options);
}

std::uint64_t sumOver(const auto& things, auto hashOf) {
    return std::transform_reduce(things.begin(), things.end(), std::uint64_t{0}, std::plus(),
                                 hashOf);
}

} // namespace

void Trace::add(const content::Content& all, std::span<const sim::Event> events) {
    const Fingerprint print(all);
    for (const sim::Event& event : events) {
        if (const std::string_view name = tracedName(event.kind); !name.empty()) {
            events_ +=
                print(event.tick, name, event.position, event.amount, event.player, event.enemy,
                      event.weapon, event.critical, event.quest, event.item, event.synergy,
                      event.source, event.attacker, event.hazard, event.recipe);
        }
    }
}

Trace::Parts Trace::parts(const sim::Simulation& simulation) const {
    const sim::Frame& frame = simulation.frame();
    const Fingerprint print(*frame.content);
    return {
        events_,
        progressPart(simulation, print),
        playersPart(frame, print),
        bodiesPart(frame.bodies, print),
        sumOver(frame.shots,
                [&](const sim::ShotView& shot) {
                    return print(shot.weapon, shot.position, shot.velocity);
                }),
        sumOver(frame.hazards,
                [&](const sim::HazardView& hazard) { return print(hazard.type, hazard.position); }),
        sumOver(frame.pickups,
                [&](const sim::PickupView& pickup) {
                    return print(pickup.item, pickup.position, pickup.amount);
                }),
        sumOver(frame.offers,
                [&](const sim::Offer& offer) { return fingerprintOf(offer, print); })};
}

} // namespace playbench::replay
