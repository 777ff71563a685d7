#include "runtime/base/ticks.h"
#include "runtime/player/screens/screens.h"
#include "runtime/sim/api/questions/run.h"

#include <cmath>

namespace playbench::player {

namespace {

void addProgress(const sim::Frame& frame, std::vector<Fact>& facts) {
    const content::PhrasesDef& words = phrasesOf(frame);
    if (const int floors = static_cast<int>(frame.rules().floors.size()); floors > 0) {
        facts.push_back({words.floor, say(words.countOf, frame.level.floor, floors)});
    } else if (frame.wave.isOn) {
        const auto [number, count] = shownWave(frame);
        facts.push_back(
            {words.wave, count == 0 ? std::to_string(number) : say(words.countOf, number, count)});
    }
    facts.push_back({words.time, clockText(frame.tick / ticksPerSecond)});
}

void addPlayer(const sim::Simulation& simulation, const sim::PlayerView& player,
               std::vector<Fact>& facts) {
    const sim::Frame& frame = simulation.frame();
    const content::PhrasesDef& words = phrasesOf(frame);
    facts.push_back({words.kills, std::to_string(player.kills)});
    if (const sim::Row wall = sim::weakestWall(simulation); wall != sim::nobody) {
        facts.push_back({words.wall, formatNumber(std::ceil(frame.bodies.health[wall]))});
    }
    if (std::ranges::count(frame.rules().hud, content::Hud::Level) != 0 || player.level > 1) {
        facts.push_back({words.level, std::to_string(player.level)});
    }
    if (player.settlement.isFinal) {
        facts.push_back({words.bank, std::to_string(player.bank)});
        facts.push_back({words.gold, std::to_string(player.settlement.gold)});
        if (!frame.rules().profile.keepsGear) {
            facts.push_back({words.gear, std::to_string(player.settlement.gear)});
        }
        facts.push_back({words.settlement, std::to_string(player.settlement.bank), palette::gold});
    }
}

} // namespace

Menu resultsMenu(const sim::Simulation& simulation) {
    const sim::Frame& frame = simulation.frame();
    const content::PhrasesDef& words = phrasesOf(frame);
    const sim::PlayerView& first = frame.players.front();
    Menu menu = {
        .title = frame.outcome == sim::Outcome::Victory ? Line{words.victory, palette::gold}
                                                        : Line{words.defeat, palette::bad},
        .subtitle = {first.character && frame.players.size() == 1 ? frame[first.character].name
                                                                  : "",
                     palette::muted},
        .buttons = {
            button(Intent::Retry, frame.rules().profile.enabled ? words.toCamp : words.retry),
            button(Intent::Quit, words.quit)}};
    if (std::ranges::count(frame.rules().hud, content::Hud::Seed) != 0) {
        menu.subtitle.text += "   ·   " + say(words.seed, std::to_string(frame.seed));
    }
    if (frame.rules().profile.enabled) {
        menu.hints = {words.settlementRule};
    }
    addProgress(frame, menu.facts);
    if (frame.players.size() == 1) {
        addPlayer(simulation, first, menu.facts);
        return menu;
    }
    for (int index = 0; index < std::ssize(frame.players); ++index) {
        const sim::PlayerView& player = frame.players[index];
        const std::string who = std::to_string(index + 1) + ": ";
        menu.facts.push_back({who + words.kills, std::to_string(player.kills), playerColor(index)});
        const bool isSettled = player.settlement.isFinal;
        menu.facts.push_back({who + (isSettled ? words.settlement : words.gold),
                              std::to_string(isSettled ? player.settlement.bank : player.gold),
                              playerColor(index)});
    }
    return menu;
}

} // namespace playbench::player
