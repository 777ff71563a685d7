#include "runtime/sim/tick/start.h"

#include "runtime/base/limits.h"
#include "runtime/base/wording.h"
#include "runtime/sim/api/wave_table.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/rules/items/head_start.h"
#include "runtime/sim/rules/items/offers.h"
#include "runtime/sim/rules/levels/entities.h"
#include "runtime/sim/rules/levels/floors.h"
#include "runtime/sim/rules/players/camp.h"
#include "runtime/sim/rules/players/control.h"
#include "runtime/sim/rules/players/profiles.h"
#include "runtime/sim/rules/saving/saved_game.h"
#include "runtime/sim/rules/story/quests.h"
#include "runtime/sim/rules/waves/spawning.h"
#include "runtime/sim/rules/waves/waves.h"
#include "runtime/sim/space/placement.h"

#include <algorithm>

namespace playbench::sim {
namespace {

template <class Def>
Result<Ref<Def>> findAmong(const content::Content& all, const std::vector<Ref<Def>>& pool,
                           const std::string& id, const std::string& what) {
    std::vector<std::string> ids;
    for (const Ref<Def> record : pool) {
        if (all.idOf(record) == id) {
            return record;
        }
        ids.push_back(all.idOf(record));
    }
    return Error{"There is no " + what + " " + inQuotes(id) + " to play." + suggestOrList(id, ids),
                 Fault::Usage};
}

void disarm(World& world, Row body) {
    for (const auto weapon : world[playerOf(world, body)->character].weapons) {
        lose(world, body, {SourceKind::Weapon, weapon.slot}, 1);
    }
}

Status addEnemies(World& world, const std::vector<std::string>& ids) {
    constexpr float distance = 340;
    for (std::size_t index = 0; index < ids.size(); ++index) {
        const auto enemy =
            findAmong(*world.content, world.content->all<content::EnemyDef>(), ids[index], "enemy");
        if (!enemy) {
            return enemy.error();
        }
        const Vec2 side =
            directionOfTurns(0.5F + static_cast<float>(index) / static_cast<float>(ids.size()));
        spawnEnemy(world,
                   {*enemy, world.map.walls.slide(
                                world.level.start,
                                insideLevel(world, world.level.start + side * distance), 1)});
    }
    return Done{};
}

Status enterLevel(World& world, const RunSetup& setup) {
    if (!setup.level.empty()) {
        const auto level = findAmong(*world.content, world.content->all<content::LevelDef>(),
                                     setup.level, "level");
        if (!level) {
            return level.error();
        }
        world.level.record = *level;
        world.level.floor = setup.floor;
    } else if (setup.floor > 0 || !world.rules().level) {
        if (std::max(setup.floor, 1) > std::ssize(world.rules().floors)) {
            return Error{"The mode has no level and no floor " +
                         std::to_string(std::max(setup.floor, 1)) + " to play."};
        }
        enterFloor(world, std::max(setup.floor, 1));
    }
    world.wave.number = std::max(world.wave.number, setup.firstWave);
    updateMap(world);
    world.level.start = openSpot(world, setup.start.value_or(startOfLevel(world)));
    return Done{};
}

Status addPlayers(World& world, const RunSetup& setup) {
    const std::vector<std::string>& characters = setup.characters;
    if (characters.empty() || std::cmp_greater(characters.size(), limits::players)) {
        return Error{"A run has one to four players.", Fault::Usage};
    }
    if (const int most = world.rules().player.mostPlayers; std::ssize(characters) > most) {
        return Error{"The mode " + inQuotes(world.content->idOf(world.mode)) + " is for at most " +
                         countOf(most, "player") + ".",
                     Fault::Usage};
    }
    const auto& pool = world.content->poolOf(world.rules().characters);
    if (pool.empty()) {
        return Error{"The project has no character to play."};
    }
    world.players.resize(characters.size());
    for (int player = 0; player < std::ssize(characters); ++player) {
        if (world.rules().profile.enabled) {
            world.players[player].profile = linkProfile(
                *world.content, player < std::ssize(setup.profiles) ? setup.profiles[player]
                                                                    : newProfile(world.rules()));
        }
        if (characters[player].empty()) {
            offerCharacters(world, player);
            continue;
        }
        const auto character = findAmong(*world.content, pool, characters[player], "character");
        if (!character) {
            return character.error();
        }
        spawnPlayer(world, player, *character);
        if (setup.isPractice) {
            disarm(world, rowOf(world, world.players[player].body));
        } else if (Status given = giveHeadStart(world, player, setup.headStart); !given) {
            return given;
        }
    }
    return Done{};
}

} // namespace

Status startRun(World& world, const RunSetup& wanted) {
    const RunSetup setup = wanted.saved ? setupFrom(*world.content, wanted) : wanted;
    const content::Content& all = *world.content;
    const std::string& id = setup.mode.empty() ? all.idOf(all.project().defaultMode) : setup.mode;
    const auto mode = findAmong(all, all.all<content::ModeDef>(), id, "mode");
    if (!mode) {
        return mode.error();
    }
    world.mode = *mode;
    world.seed = setup.seed;
    world.random = streamsFor(setup.seed);
    if (setup.firstWave < 1 ||
        setup.firstWave > (isEndless(world.rules()) ? limits::waves : waveCount(world))) {
        return Error{"There is no wave " + std::to_string(setup.firstWave) + ": the mode has " +
                         countOf(waveCount(world), "wave") + ".",
                     Fault::Usage};
    }
    world.isTrial = setup.isTrial || setup.isPractice;
    world.playersAreInvulnerable = setup.isInvulnerable;
    if (Status entered = enterLevel(world, setup); !entered) {
        return entered;
    }
    if (Status added = addPlayers(world, setup); !added) {
        return added;
    }
    if (setup.saved) {
        restoreGame(world, *setup.saved);
    }
    if (!setup.readyQuest.empty()) {
        const auto quest = findAmong(all, all.all<content::QuestDef>(), setup.readyQuest, "quest");
        if (!quest) {
            return quest.error();
        }
        meetPrerequisites(world, *quest);
    }
    if (!setup.isPractice) {
        populateLevel(world);
        for (int player = 0; player < std::ssize(world.players); ++player) {
            if (setup.saved) {
                world.players[player].isReady = true;
                beginWhenAllAreReady(world);
            } else if (world.players[player].character) {
                offerCamp(world, player);
            }
        }
    }
    return addEnemies(world, setup.enemies);
}

} // namespace playbench::sim
