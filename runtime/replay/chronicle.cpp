#include "runtime/replay/chronicle.h"

#include "runtime/base/wording.h"
#include "runtime/forecast/derived.h"
#include "runtime/replay/inspection.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/rules/items/offers.h"
#include "runtime/sim/rules/levels/structures.h"

#include <algorithm>

namespace playbench::replay {

namespace {

using Kind = Chronicle::Kind;
using sim::EventKind;

constexpr int sampleTicks = ticksPerSecond / 2;

std::string actorOf(const sim::World& world, const sim::Event& event) {
    if (event.enemy) {
        return world[event.enemy].name;
    }
    const sim::Row row = sim::rowOf(world, event.actor);
    return row != sim::nobody ? nameOf(world, row) : "A defender";
}

std::pair<Kind, std::string> wordsFor(const sim::World& world, const sim::Event& event) {
    const auto amount = [&] { return forecast::brief(event.amount); };
    switch (event.kind) {
    case EventKind::Hit:
        return {Kind::Hurt, event.enemy ? ""
                                        : actorOf(world, event) + " takes " + amount() + " from " +
                                              culpritOf(world, event)};
    case EventKind::Death:
        return {!event.enemy && sim::rowOf(world, event.actor) != sim::nobody ? Kind::Death
                                                                              : Kind::Detail,
                actorOf(world, event) + " dies"};
    case EventKind::Spawn:
        return {Kind::Detail, actorOf(world, event) + " spawns"};
    case EventKind::Heal:
        return {Kind::Detail, actorOf(world, event) + " heals " + amount()};
    case EventKind::LevelUp:
        return {Kind::LevelUp, actorOf(world, event) + " reaches level " + amount()};
    case EventKind::CombatStart:
        return {Kind::Wave, "Wave " + std::to_string(world.wave.number) + " begins"};
    case EventKind::WaveEnd:
        return {Kind::Detail, "A wave ends, and pays " + amount() + " gold"};
    case EventKind::Arrive:
        return {Kind::Wave, "Arrival in " + world.place().name};
    case EventKind::QuestStart:
        return {Kind::Quest, "Quest starts: " + world[event.quest].title};
    case EventKind::QuestComplete:
        return {Kind::Quest, "Quest complete: " + world[event.quest].title};
    case EventKind::Evolve:
        return {Kind::LevelUp, "A weapon evolves into " + world[event.weapon].name};
    case EventKind::ItemGain:
        return {Kind::Detail,
                actorOf(world, event) + " gets " + amount() + " × " + world[event.item].name};
    case EventKind::ItemDrop:
        return {Kind::Detail, "No room for " + world[event.item].name};
    case EventKind::Synergy:
        return {Kind::LevelUp, "Synergy: " + world[event.synergy].name};
    case EventKind::Unlock:
        return {Kind::Detail, "Unlocked: " + world[event.weapon].name};
    case EventKind::GateOpen:
        return {Kind::Detail, "A gate opens"};
    case EventKind::LimitReached:
        return {Kind::Detail, "A limit is reached, and something is left out"};
    default:
        return {};
    }
}

std::string describeCheat(const sim::Cheat& cheat) {
    using enum sim::Cheat::Kind;
    switch (cheat.kind) {
    case Act:
        break;
    case Invulnerable:
        return cheat.number != 0 ? "invulnerable" : "no longer invulnerable";
    case KillAll:
        return "kill all";
    case GoToWave:
        return "go to wave " + std::to_string(cheat.number);
    case GoToFloor:
        return "go to floor " + std::to_string(cheat.number);
    case GoToLevel:
        return "go to level " + cheat.text;
    case SetQuest:
        return "quest " + cheat.text + " is " +
               (cheat.number == 0   ? "not started"
                : cheat.number == 1 ? "active"
                                    : "complete");
    }
    return cheat.text;
}

std::string describeChoice(const sim::World& world, const sim::Choose& command) {
    constexpr std::array<const char*, 8> deeds = {"takes", "rerolls", "leaves",    "answers",
                                                  "uses",  "equips",  "takes off", "sells"};
    const sim::Offer* offer = sim::openOffer(world, command.player);
    if (offer == nullptr || command.option < 0 || command.option >= std::ssize(offer->options)) {
        return {};
    }
    const sim::Option& option = offer->options[command.option];
    std::string text = "Player " + std::to_string(command.player + 1);
    if (offer->dialogue) {
        const content::LineDef& line = world[offer->dialogue].lines[offer->line];
        return text + " reads " + inQuotes(line.text) +
               (option.choice < 0 ? ""
                                  : " and answers " + inQuotes(line.choices[option.choice].text));
    }
    text += std::string(" ") + deeds.at(static_cast<std::size_t>(option.kind));
    text += option.source.slot >= 0 ? " " + nameOf(*world.content, option.source) : "";
    return text + (option.price > 0 ? " for " + std::to_string(option.price) + " gold" : "");
}

} // namespace

std::string culpritOf(const sim::World& world, const sim::Event& hit) {
    if (hit.hazard) {
        return world[hit.hazard].name;
    }
    const std::string enemy = hit.attacker ? world[hit.attacker].name : "";
    if (hit.source.slot < 0 || hit.source.kind == sim::SourceKind::Enemy) {
        return enemy.empty() ? "A script" : enemy;
    }
    return nameOf(*world.content, hit.source) + (enemy.empty() ? "" : " of " + enemy);
}

void Chronicle::observe(const sim::World& world, int commands) {
    // A horde's comings and goings would otherwise fill the memory.
    constexpr std::size_t mostLines = 300'000;
    for (const sim::Event& event : world.events) {
        if (event.kind == EventKind::Hit) {
            noteHit(world, event);
        }
        if (event.enemy && (event.kind == EventKind::Hit || lines_.size() >= mostLines)) {
            continue;
        }
        if (auto [kind, text] = wordsFor(world, event); !text.empty()) {
            lines_.push_back({world.tick, commands, kind, std::move(text)});
        }
    }
    if (world.tick % sampleTicks == 0 && (samples_.empty() || samples_.back().tick < world.tick)) {
        samples_.push_back(sampleOf(world));
    }
}

Chronicle::Sample Chronicle::sampleOf(const sim::World& world) {
    const sim::Row row = world.rules().player.hasBody
                             ? sim::rowOf(world, world.players.front().body)
                             : sim::weakestWall(world);
    return {world.tick,
            row != sim::nobody ? world.actors.health[row] / world.actors.maxHealth[row] : 1,
            world.livingEnemies};
}

void Chronicle::observeCommand(const sim::World& world, int commands,
                               const std::string& description) {
    if (!description.empty()) {
        lines_.push_back({world.tick, commands, Kind::Detail, description});
    }
    observe(world, commands);
}

void Chronicle::forgetAfter(int tick, int commands) {
    std::erase_if(lines_,
                  [&](const Line& line) { return line.tick > tick || line.commands > commands; });
    std::erase_if(samples_, [&](const Sample& sample) { return sample.tick > tick; });
    std::erase_if(dealt_, [&](const Dealt& dealt) { return dealt.tick > tick; });
}

std::vector<Chronicle::Total> Chronicle::damageUntil(int tick) const {
    std::vector<Total> totals = totals_;
    for (const Dealt& dealt : dealt_) {
        totals[dealt.total].damage += dealt.tick <= tick ? dealt.damage : 0;
        totals[dealt.total].hits += dealt.tick <= tick ? dealt.hits : 0;
    }
    std::erase_if(totals, [](const Total& total) { return total.hits == 0; });
    std::ranges::stable_sort(totals, std::greater(), &Total::damage);
    return totals;
}

std::vector<Chronicle::Line> Chronicle::recapAt(int tick) const {
    constexpr int recapTicks = 10 * ticksPerSecond;
    std::vector<Line> recap;
    for (auto line = lines_.rbegin();
         line != lines_.rend() && (recap.empty() || line->tick >= recap.front().tick - recapTicks);
         ++line) {
        if (line->tick <= tick && line->kind == (recap.empty() ? Kind::Death : Kind::Hurt)) {
            recap.push_back(*line);
        }
    }
    std::ranges::reverse(recap);
    return recap;
}

void Chronicle::noteHit(const sim::World& world, const sim::Event& event) {
    const auto [entry, isNew] =
        totalBySource_.try_emplace({!event.enemy, static_cast<int>(event.source.kind),
                                    event.source.slot, event.attacker.slot, event.hazard.slot},
                                   totals_.size());
    if (isNew) {
        totals_.push_back({culpritOf(world, event), !event.enemy});
    }
    auto open = dealt_.rbegin();
    const auto isRecent = [&] {
        return open != dealt_.rend() && open->tick / sampleTicks == world.tick / sampleTicks;
    };
    while (isRecent() && open->total != entry->second) {
        ++open;
    }
    Dealt& dealt = isRecent() ? *open : dealt_.emplace_back(Dealt{world.tick, entry->second});
    dealt.damage += event.amount;
    ++dealt.hits;
}

std::string describe(const sim::World& world, const sim::Command& command) {
    if (const auto* choice = std::get_if<sim::Choose>(&command)) {
        return describeChoice(world, *choice);
    }
    if (const auto* cheat = std::get_if<sim::Cheat>(&command)) {
        return "Cheat: " + describeCheat(*cheat);
    }
    const auto* edit = std::get_if<sim::EditContent>(&command);
    if (edit == nullptr || edit->changes.empty()) {
        return {};
    }
    return "Live edit: " + edit->changes.front().type + "/" + edit->changes.front().id +
           (edit->changes.size() > 1 ? " and " + std::to_string(edit->changes.size() - 1) + " more"
                                     : "");
}

} // namespace playbench::replay
