#include "runtime/replay/run_log.h"

#include "runtime/base/ticks.h"
#include "runtime/base/wording.h"
#include "runtime/replay/inspection.h"
#include "runtime/sim/api/questions/run.h"

#include <algorithm>

namespace playbench::replay {

namespace {

using Kind = RunLog::Kind;
using sim::EventKind;

constexpr int sampleTicks = ticksPerSecond / 2;

std::string actorOf(const sim::Simulation& simulation, const sim::Event& event) {
    if (event.enemy) {
        return (*simulation.content())[event.enemy].name;
    }
    const sim::Row row = sim::rowOf(simulation, event.actor);
    return row != sim::nobody ? nameOf(simulation, row) : "A defender";
}

std::pair<Kind, std::string> wordsFor(const sim::Simulation& simulation, const sim::Event& event) {
    const content::Content& all = *simulation.content();
    const auto amount = [&] { return brief(event.amount); };
    switch (event.kind) {
    case EventKind::Hit:
        return {Kind::Hurt, event.enemy ? ""
                                        : actorOf(simulation, event) + " takes " + amount() +
                                              " from " + damageSourceOf(all, event)};
    case EventKind::Death:
        return {!event.enemy && sim::rowOf(simulation, event.actor) != sim::nobody ? Kind::Death
                                                                                   : Kind::Detail,
                actorOf(simulation, event) + " dies"};
    case EventKind::Spawn:
        return {Kind::Detail, actorOf(simulation, event) + " spawns"};
    case EventKind::Heal:
        return {Kind::Detail, actorOf(simulation, event) + " heals " + amount()};
    case EventKind::LevelUp:
        return {Kind::LevelUp, actorOf(simulation, event) + " reaches level " + amount()};
    case EventKind::CombatStart:
        return {Kind::Wave, "Wave " + std::to_string(sim::totalsOf(simulation).wave) + " begins"};
    case EventKind::WaveEnd:
        return {Kind::Detail, "A wave ends, and pays " + amount() + " gold"};
    case EventKind::Arrive:
        return {Kind::Wave, "Arrival in " + simulation.frame().level.def->name};
    case EventKind::QuestStart:
        return {Kind::Quest, "Quest starts: " + all[event.quest].title};
    case EventKind::QuestComplete:
        return {Kind::Quest, "Quest complete: " + all[event.quest].title};
    case EventKind::Evolve:
        return {Kind::LevelUp, "A weapon evolves into " + all[event.weapon].name};
    case EventKind::ItemGain:
        return {Kind::Detail,
                actorOf(simulation, event) + " gets " + amount() + " × " + all[event.item].name};
    case EventKind::ItemDrop:
        return {Kind::Detail, "No room for " + all[event.item].name};
    case EventKind::Synergy:
        return {Kind::LevelUp, "Synergy: " + all[event.synergy].name};
    case EventKind::Unlock:
        return {Kind::Detail, "Unlocked: " + all[event.weapon].name};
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

const char* verbFor(sim::OptionKind kind) {
    using enum sim::OptionKind;
    switch (kind) {
    case Take:
        break;
    case Reroll:
        return "rerolls";
    case Leave:
        return "leaves";
    case Answer:
        return "answers";
    case Use:
        return "uses";
    case Equip:
        return "equips";
    case Unequip:
        return "takes off";
    case Sell:
        return "sells";
    }
    return "takes";
}

std::string describeChoice(const sim::Simulation& simulation, const sim::Choose& command) {
    const content::Content& all = *simulation.content();
    const sim::Offer* offer = simulation.offerOf(command.player);
    if (offer == nullptr || command.option < 0 || command.option >= std::ssize(offer->options)) {
        return {};
    }
    const sim::Option& option = offer->options[command.option];
    std::string text = "Player " + std::to_string(command.player + 1);
    if (offer->dialogue) {
        const content::LineDef& line = all[offer->dialogue].lines[offer->line];
        return text + " reads " + inQuotes(line.text) +
               (option.choice < 0 ? ""
                                  : " and answers " + inQuotes(line.choices[option.choice].text));
    }
    text += std::string(" ") + verbFor(option.kind);
    text += option.source.slot >= 0 ? " " + nameOf(all, option.source) : "";
    return text + (option.price > 0 ? " for " + std::to_string(option.price) + " gold" : "");
}

} // namespace

std::string damageSourceOf(const content::Content& all, const sim::Event& hit) {
    if (hit.hazard) {
        return all[hit.hazard].name;
    }
    const std::string enemy = hit.attacker ? all[hit.attacker].name : "";
    if (hit.source.slot < 0 || hit.source.kind == sim::SourceKind::Enemy) {
        return enemy.empty() ? "A script" : enemy;
    }
    return nameOf(all, hit.source) + (enemy.empty() ? "" : " of " + enemy);
}

void RunLog::observe(const sim::Simulation& simulation, std::span<const sim::Event> events,
                     int commands, const std::string& description) {
    // A horde's spawns and deaths would otherwise fill the memory.
    constexpr std::size_t mostLines = 300'000;
    const int tick = simulation.tick();
    if (!description.empty()) {
        lines_.push_back({tick, commands, Kind::Detail, description});
    }
    for (const sim::Event& event : events) {
        if (event.kind == EventKind::Hit) {
            countHit(simulation, event);
        }
        if (event.enemy && (event.kind == EventKind::Hit || lines_.size() >= mostLines)) {
            continue;
        }
        if (auto [kind, text] = wordsFor(simulation, event); !text.empty()) {
            lines_.push_back({tick, commands, kind, std::move(text)});
        }
    }
    if (tick % sampleTicks == 0 && (samples_.empty() || samples_.back().tick < tick)) {
        samples_.push_back(sampleOf(simulation));
    }
}

RunLog::Sample RunLog::sampleOf(const sim::Simulation& simulation) {
    const sim::Frame& frame = simulation.frame();
    const sim::Row row =
        frame.rules().player.hasBody ? frame.players.front().body : sim::weakestWall(simulation);
    return {frame.tick,
            row != sim::nobody ? frame.bodies.health[row] / frame.bodies.maxHealth[row] : 1,
            frame.livingEnemies};
}

void RunLog::eraseAfter(int tick, int commands) {
    std::erase_if(lines_,
                  [&](const Line& line) { return line.tick > tick || line.commands > commands; });
    std::erase_if(samples_, [&](const Sample& sample) { return sample.tick > tick; });
    std::erase_if(slices_, [&](const DamageSlice& slice) { return slice.tick > tick; });
}

std::vector<RunLog::Total> RunLog::damageUntil(int tick) const {
    std::vector<Total> totals = totals_;
    for (const DamageSlice& slice : slices_) {
        totals[slice.total].damage += slice.tick <= tick ? slice.damage : 0;
        totals[slice.total].hits += slice.tick <= tick ? slice.hits : 0;
    }
    std::erase_if(totals, [](const Total& total) { return total.hits == 0; });
    std::ranges::stable_sort(totals, std::greater(), &Total::damage);
    return totals;
}

std::vector<RunLog::Line> RunLog::recapAt(int tick) const {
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

void RunLog::countHit(const sim::Simulation& simulation, const sim::Event& event) {
    const auto [entry, isNew] =
        totalBySource_.try_emplace({!event.enemy, static_cast<int>(event.source.kind),
                                    event.source.slot, event.attacker.slot, event.hazard.slot},
                                   totals_.size());
    if (isNew) {
        totals_.push_back({damageSourceOf(*simulation.content(), event), !event.enemy});
    }
    auto open = slices_.rbegin();
    const auto isRecent = [&] {
        return open != slices_.rend() &&
               open->tick / sampleTicks == simulation.tick() / sampleTicks;
    };
    while (isRecent() && open->total != entry->second) {
        ++open;
    }
    DamageSlice& slice =
        isRecent() ? *open : slices_.emplace_back(DamageSlice{simulation.tick(), entry->second});
    slice.damage += event.amount;
    ++slice.hits;
}

std::string describe(const sim::Simulation& simulation, const sim::Command& command) {
    if (const auto* choice = std::get_if<sim::Choose>(&command)) {
        return describeChoice(simulation, *choice);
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
