#include "runtime/replay/trace.h"

#include "runtime/base/hash.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/rules/story/quests.h"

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
    const auto found = std::ranges::find(names, kind, &decltype(names)::value_type::first);
    return found != names.end() ? found->second : "";
}

} // namespace

void Trace::observe(const sim::Simulation& simulation) {
    const sim::World& world = simulation.world();
    const Fingerprint print(*world.content);
    for (const sim::Event& event : world.events) {
        if (const std::string_view name = tracedName(event.kind); !name.empty()) {
            events_ +=
                print(world.tick, name, event.position, event.amount, event.player, event.enemy,
                      event.weapon, event.critical, event.quest, event.item, event.synergy,
                      event.source, event.attacker, event.hazard, event.recipe);
        }
    }
    if (std::exchange(tick_, world.tick) != world.tick && world.tick % ticksPerSecond == 0) {
        seconds_ = digest(simulation);
    }
}

Trace::Parts Trace::parts(const sim::Simulation& simulation) const {
    const sim::World& world = simulation.world();
    const Fingerprint print(*world.content);
    Parts parts{events_};
    auto& [events, progress, players, bodies, shots, hazards, pickups, offers] = parts;
    progress = print(world.tick, world.outcome == sim::Outcome::Victory,
                     world.outcome == sim::Outcome::Defeat, world.wave.number, world.level.floor,
                     world.here());
    for (const std::string& flag : world.flags) {
        progress += print(std::string_view(flag));
    }
    for (const sim::QuestState& state : world.quests) {
        progress += print(state.quest, state.complete);
        for (std::size_t objective = 0; objective < world[state.quest].objectives.size();
             ++objective) {
            progress += print(state.quest, objective, sim::progressOf(world, state, objective));
        }
    }
    for (int index = 0; index < std::ssize(world.players); ++index) {
        const sim::Player& player = world.players[index];
        players += print(index, player.character, player.level, player.xp, player.gold,
                         player.kills, player.profile.bank);
        if (const sim::Row body = sim::rowOf(world, player.body); body != sim::nobody) {
            for (const sim::Holding& held : sim::findKit(world, body)->holdings) {
                players += print(index, held.source, held.level, held.isWorn);
            }
        }
    }
    for (sim::Row row = 0; row < world.actors.size(); ++row) {
        const sim::Identity& who = world.actors.identity[row];
        bodies += print(who.player, who.enemy, who.elite, who.defender, world.actors.position(row),
                        world.actors.health[row], world.actors.maxHealth[row]);
    }
    for (const sim::Projectile& shot : world.projectiles) {
        shots += print(shot.weapon, shot.position, shot.velocity);
    }
    for (const sim::Hazard& hazard : world.hazards) {
        hazards += print(hazard.type, hazard.position);
    }
    for (const sim::Pickup& pickup : world.pickups) {
        pickups += print(pickup.item, pickup.position, pickup.amount);
    }
    for (const sim::Offer& offer : world.offers) {
        std::uint64_t options = 0;
        for (const sim::Option& option : offer.options) {
            options = print(options, option.source, option.level, option.price, option.isAvailable,
                            option.choice);
        }
        offers += print(offer.player, offer.dialogue, offer.line, options);
    }
    return parts;
}

std::uint64_t Trace::digest(const sim::Simulation& simulation) const {
    std::uint64_t digest = seconds_;
    for (const std::uint64_t part : parts(simulation)) {
        digest = mixBits(digest + part);
    }
    return digest;
}

} // namespace playbench::replay
