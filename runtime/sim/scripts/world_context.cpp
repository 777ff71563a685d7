#include "runtime/sim/scripts/world_context.h"

#include "runtime/sim/actors/holdings.h"
#include "runtime/sim/actors/stats.h"
#include "runtime/sim/defense/fixtures.h"
#include "runtime/sim/profiles/standing.h"
#include "runtime/sim/story/story.h"

namespace playbench::sim {

using script::Question;
using script::Subject;
using script::Variable;

Row WorldContext::rowFor(Subject subject) const {
    const bool wantsOther =
        subject == Subject::Other || (subject == Subject::OtherOrSelf && occasion_.other != nobody);
    return wantsOther ? occasion_.other : occasion_.self;
}

double WorldContext::variable(Variable variable, Subject subject) const {
    const Row row = rowFor(subject);
    const Player* player = playerOf(world_, row);
    switch (variable) {
    case Variable::Wave:
        return world_.wave.number;
    case Variable::Level:
        return occasion_.level;
    case Variable::Amount:
        return occasion_.amount;
    case Variable::Time:
        return secondsFor(world_.tick);
    case Variable::Enemies:
        return world_.livingEnemies;
    case Variable::Base:
        return occasion_.base;
    case Variable::Rerolls:
        return occasion_.rerolls;
    case Variable::FloorNumber:
        return world_.level.floor;
    case Variable::Won:
        return world_.outcome == Outcome::Victory ? 1 : 0;
    case Variable::Lost:
        return world_.outcome == Outcome::Defeat ? 1 : 0;
    case Variable::WallHealth:
        return weakestWall(world_) != nobody ? world_.actors.health[weakestWall(world_)] : 0;
    case Variable::Bank:
        return player != nullptr ? player->standing.bank : 0;
    case Variable::Gear:
        return player != nullptr ? gearValue(world_, row) : 0;
    case Variable::Runs:
        return player != nullptr ? player->standing.runs : 0;
    case Variable::Health:
        return row != nobody ? world_.actors.health[row] : 0;
    case Variable::PlayerLevel:
        return player != nullptr ? player->level : 0;
    case Variable::Gold:
        return player != nullptr ? player->gold : 0;
    case Variable::Kills:
        return player != nullptr ? player->kills : 0;
    }
    return 0;
}

double WorldContext::stat(const script::Mention& stat, Subject subject) const {
    const Row row = rowFor(subject);
    return row != nobody ? statOf(world_, row, Ref<content::StatDef>{stat.slot}) : 0;
}

bool WorldContext::ask(Question question, const script::Mention& about, Subject subject) const {
    const Row row = rowFor(subject);
    const auto holds = [&](SourceKind kind) {
        return row != nobody && levelOf(world_, row, {kind, about.slot}) > 0;
    };
    switch (question) {
    case Question::QuestComplete:
        return questStage(world_, {about.slot}) == QuestStage::Complete;
    case Question::QuestActive:
        return questStage(world_, {about.slot}) == QuestStage::Active;
    case Question::HasItem:
        return holds(SourceKind::Item);
    case Question::HasUpgrade:
        return holds(SourceKind::Upgrade);
    case Question::HasWeapon:
        return holds(SourceKind::Weapon);
    case Question::HasStatus:
        return holds(SourceKind::Status);
    case Question::HasDefender:
        return holds(SourceKind::Defender);
    case Question::HasSkill:
        return holds(SourceKind::Skill);
    case Question::Flag:
        return hasFlag(world_, about.id);
    case Question::Enemy:
        return row != nobody && world_.actors.identity[row].enemy.slot == about.slot;
    case Question::Elite:
        return row != nobody && world_.actors.identity[row].elite.slot == about.slot;
    case Question::Item:
        return occasion_.item.slot == about.slot;
    case Question::Tag:
        return row != nobody && hasTag(world_, row, about.id);
    }
    return false;
}

} // namespace playbench::sim
