#include "runtime/player/screens/screens.h"
#include "runtime/sim/rules/levels/structures.h"
#include "runtime/sim/rules/waves/waves.h"

#include <cmath>

namespace playbench::player {

namespace {

void addProgress(const sim::World& world, std::vector<Fact>& facts) {
    const content::PhrasesDef& words = phrasesOf(world);
    if (const int floors = static_cast<int>(world.rules().floors.size()); floors > 0) {
        facts.push_back({words.floor, say(words.countOf, world.level.floor, floors)});
    } else if (sim::hasWaves(world)) {
        const auto [number, count] = shownWave(world);
        facts.push_back(
            {words.wave, count == 0 ? std::to_string(number) : say(words.countOf, number, count)});
    }
    facts.push_back({words.time, clockText(world.tick / ticksPerSecond)});
}

void addPlayer(const sim::World& world, const sim::Player& player, std::vector<Fact>& facts) {
    const content::PhrasesDef& words = phrasesOf(world);
    facts.push_back({words.kills, std::to_string(player.kills)});
    if (const sim::Row wall = sim::weakestWall(world); wall != sim::nobody) {
        facts.push_back({words.wall, formatNumber(std::ceil(world.actors.health[wall]))});
    }
    if (std::ranges::count(world.rules().hud, content::Hud::Level) != 0 || player.level > 1) {
        facts.push_back({words.level, std::to_string(player.level)});
    }
    if (player.settlement.isFinal) {
        facts.push_back({words.bank, std::to_string(player.profile.bank)});
        facts.push_back({words.gold, std::to_string(player.settlement.gold)});
        if (!world.rules().profile.keepsGear) {
            facts.push_back({words.gear, std::to_string(player.settlement.gear)});
        }
        facts.push_back({words.settlement, std::to_string(player.settlement.bank), palette::gold});
    }
}

} // namespace

Menu resultsMenu(const sim::World& world) {
    const content::PhrasesDef& words = phrasesOf(world);
    const sim::Player& first = world.players.front();
    Menu menu = {
        .title = world.outcome == sim::Outcome::Victory ? Line{words.victory, palette::gold}
                                                        : Line{words.defeat, palette::bad},
        .subtitle = {first.character && world.players.size() == 1 ? world[first.character].name
                                                                  : "",
                     palette::muted},
        .buttons = {
            button(Intent::Retry, world.rules().profile.enabled ? words.toCamp : words.retry),
            button(Intent::Quit, words.quit)}};
    if (std::ranges::count(world.rules().hud, content::Hud::Seed) != 0) {
        menu.subtitle.text += "   ·   " + say(words.seed, std::to_string(world.seed));
    }
    if (world.rules().profile.enabled) {
        menu.hints = {words.settlementRule};
    }
    addProgress(world, menu.facts);
    if (world.players.size() == 1) {
        addPlayer(world, first, menu.facts);
        return menu;
    }
    for (int index = 0; index < std::ssize(world.players); ++index) {
        const sim::Player& player = world.players[index];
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
