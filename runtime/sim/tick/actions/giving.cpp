#include "runtime/sim/combat/rewards/growth.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/rules/items/inventory.h"
#include "runtime/sim/rules/players/profiles.h"
#include "runtime/sim/tick/actions/action.h"

// The actions that give and take.

namespace playbench::sim {
namespace {

void give(const ActionCall& call, SourceKind kind) {
    if (call.world.actors.isAlive(call.subject)) {
        const Source source = call.source(kind);
        gain(call.world, call.subject,
             kind == SourceKind::Weapon ? presentFormOf(call.world, call.subject, {source.slot})
                                        : source);
    }
}

const ActionHandler giveGoldAction("give_gold", [](const ActionCall& call) {
    giveGold(call.world, call.subject, wholePart(call.amount()));
});

const ActionHandler takeGoldAction("take_gold", [](const ActionCall& call) {
    giveGold(call.world, call.subject, -wholePart(call.amount()));
});

const ActionHandler giveXpAction("give_xp", [](const ActionCall& call) {
    giveXp(call.world, call.subject, call.amount());
});

const ActionHandler giveItemAction("give_item", [](const ActionCall& call) {
    giveItem(call.world, call.subject, {call.action.target.slot}, call.whole("count"));
});

const ActionHandler takeItemAction("take_item", [](const ActionCall& call) {
    lose(call.world, call.subject, call.source(SourceKind::Item), call.whole("count"));
});

const ActionHandler giveUpgradeAction("give_upgrade", [](const ActionCall& call) {
    give(call, SourceKind::Upgrade);
});

const ActionHandler giveWeaponAction("give_weapon", [](const ActionCall& call) {
    give(call, SourceKind::Weapon);
});

const ActionHandler addDefenderAction("add_defender", [](const ActionCall& call) {
    if (playerOf(call.world, call.subject) != nullptr) {
        give(call, SourceKind::Defender);
    }
});

const ActionHandler unlockAction("unlock", [](const ActionCall& call) {
    unlock(call.world, call.subject, {call.action.target.slot});
});

} // namespace
} // namespace playbench::sim
