#include "runtime/sim/scripts/world_context.h"

#include "runtime/sim/actors/makers.h"
#include "runtime/sim/actors/stats.h"
#include "runtime/sim/defense/fixtures.h"
#include "runtime/sim/profiles/standing.h"
#include "runtime/sim/story/story.h"

#include <algorithm>

namespace playbench::sim {

using script::Question;
using script::Subject;
using script::Variable;

Party WorldContext::partyFor(Subject subject) const {
    const bool wantsOther = subject == Subject::Other ||
                            (subject == Subject::OtherOrSelf && occasion_.otherParty().exists());
    return wantsOther ? occasion_.otherParty() : occasion_.selfParty();
}

Row WorldContext::rowFor(Subject subject) const {
    return partyFor(subject).row;
}

const Maker* WorldContext::standInFor(Subject subject) const {
    const Party party = partyFor(subject);
    return party.maker >= 0 && (party.row == nobody || occasion_.isFrozen)
               ? &world_.makers.all[party.maker]
               : nullptr;
}

double WorldContext::variable(Variable variable, Subject subject) const {
    const Row row = rowFor(subject);
    const Player* player = playerOf(world_, row);
    const Maker* maker = standInFor(subject);
    const auto ofPlayer = [&](int Maker::* then, int Player::* now) {
        if (maker != nullptr) {
            return maker->*then;
        }
        return player != nullptr ? player->*now : 0;
    };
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
        if (maker != nullptr) {
            return maker->health;
        }
        return row != nobody ? world_.actors.health[row] : 0;
    case Variable::PlayerLevel:
        return occasion_.playerLevel > 0 && row == occasion_.self
                   ? occasion_.playerLevel
                   : ofPlayer(&Maker::playerLevel, &Player::level);
    case Variable::Gold:
        return ofPlayer(&Maker::gold, &Player::gold);
    case Variable::Kills:
        return ofPlayer(&Maker::kills, &Player::kills);
    }
    return 0;
}

double WorldContext::stat(const script::Mention& stat, Subject subject) const {
    return statOf(world_, partyFor(subject), Ref<content::StatDef>{stat.slot});
}

bool WorldContext::ask(Question question, const script::Mention& about, Subject subject) const {
    const Maker* maker = standInFor(subject);
    const Party party = maker != nullptr ? partyFor(subject) : Party{rowFor(subject)};
    const auto holds = [&](SourceKind kind) {
        const Source source{kind, about.slot};
        if (maker != nullptr &&
            std::ranges::count(grantsOf(world_, *maker), source, &Grant::source) != 0) {
            return true;
        }
        // A maker knows only what worked for it, and not what merely lay in its bag.
        const Kit* kit = party.row != nobody ? findKit(world_, party.row) : nullptr;
        return kit != nullptr && std::ranges::any_of(kit->holdings, [&](const Holding& held) {
                   return held.source == source &&
                          (maker == nullptr || workingLevel(world_, held) == 0);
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
        return party.exists() && identityOf(world_, party).enemy.slot == about.slot;
    case Question::Elite:
        return party.exists() && identityOf(world_, party).elite.slot == about.slot;
    case Question::Item:
        return occasion_.item.slot == about.slot;
    case Question::Tag:
        return hasTag(world_, party, about.id);
    }
    return false;
}

} // namespace playbench::sim
