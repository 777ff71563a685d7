#include "runtime/sim/tick/cheats.h"

#include "runtime/base/limits.h"
#include "runtime/base/wording.h"
#include "runtime/content/typed_scripts.h"
#include "runtime/sim/api/wave_table.h"
#include "runtime/sim/combat/damage.h"
#include "runtime/sim/rules/levels/travel.h"
#include "runtime/sim/rules/story/quests.h"
#include "runtime/sim/rules/waves/waves.h"
#include "runtime/sim/tick/actions/perform.h"

namespace playbench::sim {

namespace {

Status actOut(World& world, Row body, const std::string& text) {
    const auto actions = text.find('\n') == std::string::npos
                             ? content::compileActions(*world.content, text)
                             : Error{"Write a cheat on one line."};
    if (!actions) {
        return actions.error();
    }
    perform(world, *actions, {body});
    return Done{};
}

void killAll(World& world, Row body) {
    for (Row row = 0; row < world.actors.size(); ++row) {
        if (world.actors.identity[row].enemy && world.actors.isAlive(row)) {
            // Whatever the mode's formulas make of the hit.
            world.actors.health[row] = 0;
            strike(world, row, {Cause::Script, body, 1, world.actors.position(body)});
        }
    }
}

Status goToWave(World& world, int number) {
    const int last = isEndless(world.rules()) ? limits::waves : waveCount(world);
    if (!world.rules().waveTable || number < 1 || number > last) {
        return Error{"There is no wave " + std::to_string(number) + "."};
    }
    skipToWave(world, number);
    return Done{};
}

Status goToFloor(World& world, int number) {
    if (number < 1 || number > std::ssize(world.rules().floors)) {
        return Error{"There is no floor " + std::to_string(number) + "."};
    }
    world.level.transition = {.facing = {1, 0}, .endsAt = world.tick, .isToNextFloor = true};
    world.level.floor = number - 1;
    travel(world);
    return Done{};
}

Status goToLevel(World& world, const std::string& id) {
    const auto level = world.content->find<content::LevelDef>(id);
    if (!level) {
        return Error{"There is no level " + inQuotes(id) + "."};
    }
    world.level.transition = {.to = level, .facing = {1, 0}, .endsAt = world.tick};
    travel(world);
    return Done{};
}

Status setQuest(World& world, const std::string& id, int stage) {
    const auto quest = world.content->find<content::QuestDef>(id);
    constexpr std::array stages = {QuestStage::NotStarted, QuestStage::Active,
                                   QuestStage::Complete};
    if (!quest || stage < 0 || stage >= std::ssize(stages)) {
        return Error{"The quest " + inQuotes(id) + " cannot be set to that."};
    }
    setQuestStage(world, quest, stages.at(stage));
    return Done{};
}

} // namespace

Status cheat(World& world, const Cheat& command) {
    const Row body = command.player >= 0 && command.player < std::ssize(world.players)
                         ? livingBody(world, world.players[command.player])
                         : nobody;
    if (body == nobody || !hasBegun(world) || world.outcome != Outcome::Playing) {
        return Error{"A cheat needs a living player in a run that is under way."};
    }
    switch (command.kind) {
    case Cheat::Kind::Act:
        return actOut(world, body, command.text);
    case Cheat::Kind::Invulnerable:
        world.playersAreInvulnerable = command.number != 0;
        break;
    case Cheat::Kind::KillAll:
        killAll(world, body);
        break;
    case Cheat::Kind::GoToWave:
        return goToWave(world, command.number);
    case Cheat::Kind::GoToFloor:
        return goToFloor(world, command.number);
    case Cheat::Kind::GoToLevel:
        return goToLevel(world, command.text);
    case Cheat::Kind::SetQuest:
        return setQuest(world, command.text, command.number);
    }
    return Done{};
}

} // namespace playbench::sim
