#include "runtime/sim/api/questions.h"
#include "runtime/sim/combat/weapons/weapons.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/core/stats.h"
#include "runtime/sim/rules/items/head_start.h"
#include "runtime/sim/rules/levels/entities.h"
#include "runtime/sim/rules/levels/floors.h"
#include "runtime/sim/rules/story/conversation.h"
#include "runtime/sim/rules/story/quests.h"
#include "runtime/sim/rules/waves/waves.h"
#include "runtime/sim/space/placement.h"
#include "runtime/sim/space/search.h"
#include "runtime/sim/space/targets.h"
#include "runtime/sim/tick/world_access.h"

#include <algorithm>

namespace playbench::sim {
namespace {

WorldContext worldContextOf(const Simulation& simulation, const RunContext::Arguments& given) {
    return {
        worldOf(simulation),
        {.self = given.self, .level = given.level, .base = given.base, .rerolls = given.rerolls}};
}

} // namespace

Row rowOf(const Simulation& simulation, Handle handle) {
    return rowOf(worldOf(simulation), handle);
}

Row nearestEnemy(const Simulation& simulation, Vec2 from, float range) {
    return nearestOpponent(worldOf(simulation), Team::Players, from, range);
}

bool seesEnemy(const Simulation& simulation, int player, float range) {
    const World& world = worldOf(simulation);
    const Row body = livingBody(world, world.players[player]);
    return body != nobody &&
           nearestOpponent(world, Team::Players, world.actors.position(body), range) != nobody;
}

bool isTarget(const Simulation& simulation, Row row) {
    return isTarget(worldOf(simulation), row);
}

Row nearestTarget(const Simulation& simulation, Vec2 from) {
    return nearestTarget(worldOf(simulation), from);
}

Vec2 nearestPointOf(const Simulation& simulation, Row row, Vec2 from) {
    return nearestPointOf(worldOf(simulation), row, from);
}

const PlacedEntity* wallOf(const Simulation& simulation, Row row) {
    return wallOf(worldOf(simulation), row);
}

Row weakestWall(const Simulation& simulation) {
    return weakestWall(worldOf(simulation));
}

bool staysUntilKilled(const Simulation& simulation, Row row) {
    return worldOf(simulation).actors.identity[row].staysUntilKilled();
}

int activeEnemyCount(const Simulation& simulation) {
    return activeEnemyCount(worldOf(simulation));
}

double statOf(const Simulation& simulation, Row row, Ref<content::StatDef> stat) {
    return statOf(worldOf(simulation), row, stat);
}

StatExplanation explainStat(const Simulation& simulation, Row row, Ref<content::StatDef> stat) {
    return explainStat(worldOf(simulation), row, stat);
}

bool hasTag(const Simulation& simulation, Row row, const std::string& tag) {
    return hasTag(worldOf(simulation), row, tag);
}

bool canGain(const Simulation& simulation, Row row, Source source) {
    return canGain(worldOf(simulation), row, source);
}

bool attacksByHand(const Simulation& simulation, Row row) {
    return attacksByHand(worldOf(simulation), row);
}

bool canAct(const Simulation& simulation, int player) {
    return static_cast<bool>(checkCanAct(worldOf(simulation), player));
}

const PlacedEntity* npcInReach(const Simulation& simulation, Row body) {
    return npcInReach(worldOf(simulation), body);
}

bool isSpent(const Simulation& simulation, const PlacedEntity& placed) {
    return isSpent(worldOf(simulation), placed);
}

bool isWayDownOpen(const Simulation& simulation) {
    return isWayDownOpen(worldOf(simulation));
}

Vec2 insideLevel(const Simulation& simulation, Vec2 position, float margin) {
    return insideLevel(worldOf(simulation), position, margin);
}

int progressOf(const Simulation& simulation, Ref<content::QuestDef> quest, std::size_t objective) {
    const World& world = worldOf(simulation);
    const auto state = std::ranges::find(world.quests, quest, &QuestState::quest);
    return state != world.quests.end() ? progressOf(world, *state, objective) : 0;
}

HeadStart headStartOf(const Simulation& simulation, int player) {
    return headStartOf(worldOf(simulation), player);
}

RunTotals totalsOf(const Simulation& simulation) {
    const World& world = worldOf(simulation);
    const Player& first = world.players.front();
    return {world.wave.number,  waveReached(world), world.level.floor, world.livingEnemies,
            world.wave.skipped, first.level,        first.gold};
}

double RunContext::variable(script::Variable variable, script::Subject subject) const {
    return worldContextOf(simulation_, arguments_).variable(variable, subject);
}

double RunContext::stat(const script::Mention& stat, script::Subject subject) const {
    return worldContextOf(simulation_, arguments_).stat(stat, subject);
}

bool RunContext::ask(script::Question question, const script::Mention& about,
                     script::Subject subject) const {
    return worldContextOf(simulation_, arguments_).ask(question, about, subject);
}

} // namespace playbench::sim
