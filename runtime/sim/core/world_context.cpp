#include "runtime/sim/core/world_context.h"

#include "runtime/sim/core/actor_snapshots.h"
#include "runtime/sim/core/defended_walls.h"
#include "runtime/sim/core/stats.h"

#include <algorithm>

namespace playbench::sim {

using script::Question;
using script::Subject;
using script::Variable;

ActorRef WorldContext::actorFor(Subject subject) const {
    const bool wantsOther = subject == Subject::Other ||
                            (subject == Subject::OtherOrSelf && arguments_.otherActor().exists());
    return wantsOther ? arguments_.otherActor() : arguments_.selfActor();
}

Row WorldContext::rowFor(Subject subject) const {
    return actorFor(subject).row;
}

const ActorSnapshot* WorldContext::snapshotFor(Subject subject) const {
    const ActorRef actor = actorFor(subject);
    return actor.snapshot >= 0 && (actor.row == nobody || arguments_.isFrozen)
               ? &world_.snapshots.all[actor.snapshot]
               : nullptr;
}

double WorldContext::variable(Variable variable, Subject subject) const {
    const Row row = rowFor(subject);
    const Player* player = playerOf(world_, row);
    const ActorSnapshot* snapshot = snapshotFor(subject);
    const auto ofPlayer = [&](int ActorSnapshot::* then, int Player::* now) {
        if (snapshot != nullptr) {
            return snapshot->*then;
        }
        return player != nullptr ? player->*now : 0;
    };
    switch (variable) {
    case Variable::Wave:
        return world_.wave.number;
    case Variable::Level:
        return arguments_.level;
    case Variable::Amount:
        return arguments_.amount;
    case Variable::Time:
        return secondsFor(world_.tick);
    case Variable::Enemies:
        return world_.livingEnemies;
    case Variable::Base:
        return arguments_.base;
    case Variable::Rerolls:
        return arguments_.rerolls;
    case Variable::FloorNumber:
        return world_.level.floor;
    case Variable::Won:
        return world_.outcome == Outcome::Victory ? 1 : 0;
    case Variable::Lost:
        return world_.outcome == Outcome::Defeat ? 1 : 0;
    case Variable::WallHealth:
        return weakestWall(world_) != nobody ? world_.actors.health[weakestWall(world_)] : 0;
    case Variable::Bank:
        return player != nullptr ? player->profile.bank : 0;
    case Variable::Gear:
        return player != nullptr ? gearValue(world_, row) : 0;
    case Variable::Runs:
        return player != nullptr ? player->profile.runs : 0;
    case Variable::Health:
        if (snapshot != nullptr) {
            return snapshot->health;
        }
        return row != nobody ? world_.actors.health[row] : 0;
    case Variable::PlayerLevel:
        return arguments_.playerLevel > 0 && row == arguments_.self
                   ? arguments_.playerLevel
                   : ofPlayer(&ActorSnapshot::playerLevel, &Player::level);
    case Variable::Gold:
        return ofPlayer(&ActorSnapshot::gold, &Player::gold);
    case Variable::Kills:
        return ofPlayer(&ActorSnapshot::kills, &Player::kills);
    }
    return 0;
}

double WorldContext::stat(const script::Mention& stat, Subject subject) const {
    return statOf(world_, actorFor(subject), Ref<content::StatDef>{stat.slot});
}

bool WorldContext::ask(Question question, const script::Mention& about, Subject subject) const {
    const ActorSnapshot* snapshot = snapshotFor(subject);
    const ActorRef actor = snapshot != nullptr ? actorFor(subject) : ActorRef{rowFor(subject)};
    const auto holds = [&](SourceKind kind) {
        const Source source{kind, about.slot};
        if (snapshot != nullptr &&
            std::ranges::count(grantsOf(world_, *snapshot), source, &Grant::source) != 0) {
            return true;
        }
        // A snapshot has only the powers that were in effect, and not what merely lay in the bag.
        const Kit* kit = actor.row != nobody ? findKit(world_, actor.row) : nullptr;
        return kit != nullptr && std::ranges::any_of(kit->holdings, [&](const Holding& held) {
                   return held.source == source &&
                          (snapshot == nullptr || workingLevel(world_, held) == 0);
               });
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
        return actor.exists() && identityOf(world_, actor).enemy.slot == about.slot;
    case Question::Elite:
        return actor.exists() && identityOf(world_, actor).elite.slot == about.slot;
    case Question::Item:
        return arguments_.item.slot == about.slot;
    case Question::Tag:
        return hasTag(world_, actor, about.id);
    }
    return false;
}

} // namespace playbench::sim
