#include "runtime/base/limits.h"
#include "runtime/sim/core/actor_snapshots.h"
#include "runtime/sim/rules/saving/saved_state.h"

#include <array>

// The simulation follows the positions in its state without checking them, so those from a file
// are checked here. Each check relies on the ones before it.

namespace playbench::sim {
namespace {

bool isIn(int position, const auto& list) {
    return position >= 0 && position < std::ssize(list);
}

bool isInOrNone(int position, const auto& list) {
    return position == -1 || isIn(position, list);
}

template <class Value>
bool handlesAreInRange(const Value& value, const Handles& handles) {
    if constexpr (std::is_same_v<Value, Handle>) {
        return isInOrNone(value.index, handles.slots);
    } else if constexpr (isVector<Value>) {
        return std::ranges::all_of(
            value, [&](const auto& entry) { return handlesAreInRange(entry, handles); });
    } else if constexpr (!isLeaf<Value>) {
        bool areInRange = true;
        Value::walk(value, [&](const char*, const auto&... field) {
            areInRange = (handlesAreInRange(field, handles) && ...);
        });
        return areInRange;
    } else {
        return true;
    }
}

bool actorsAreSound(const State& state) {
    bool areEven = true;
    Columns::walk(state.actors, [&](const char*, const auto&... column) {
        areEven = ((column.size() == state.actors.x.size()) && ...);
    });
    return areEven && std::ranges::all_of(state.actors.identity, [&](const Identity& who) {
               const std::array roles = {who.player >= 0, bool(who.enemy), bool(who.defender),
                                         who.isWall};
               return std::ranges::count(roles, true) == 1 &&
                      isInOrNone(who.player, state.players) &&
                      isInOrNone(who.owner, state.players) && isInOrNone(who.kit, state.kits) &&
                      (!who.defender || (who.owner >= 0 && who.kit >= 0)) &&
                      (who.enemy ? who.phases >= 0 : who.phases == 0) && who.lanePoint >= 0;
           });
}

bool handlesAreSound(const State& state) {
    const auto& [slots, unused] = state.handles;
    if (!handlesAreInRange(state, state.handles)) {
        return false;
    }
    for (Row row = 0; row < state.actors.size(); ++row) {
        if (rowOf(state, handleOf(state, row)) != row) {
            return false;
        }
    }
    const std::set<int> free(unused.begin(), unused.end());
    return free.size() == unused.size() &&
           std::ssize(slots) == state.actors.size() + std::ssize(free) &&
           std::ranges::all_of(free, [&](int index) {
               return isIn(index, state.handles.slots) && state.handles.slots[index].row == nobody;
           });
}

bool kitsAreSound(const State& state) {
    const auto hasKit = [](const Identity& who) { return who.kit >= 0; };
    return std::ranges::count_if(state.actors.identity, hasKit) == std::ssize(state.kits) &&
           std::ranges::all_of(state.kits, [&](const Kit& kit) {
               const Row row = rowOf(state, kit.owner);
               return row != nobody && findKit(state, row) == &kit && kit.nextMove >= 0 &&
                      std::ranges::all_of(kit.holdings, [](const Holding& held) {
                          return held.source.slot >= 0 &&
                                 (!held.isWorn || held.source.kind == SourceKind::Item);
                      });
           });
}

bool playersAreSound(const State& state) {
    const auto isBody = [](const Identity& who) { return who.player >= 0; };
    bool areSound =
        !state.players.empty() && std::ssize(state.players) <= limits::players &&
        std::ranges::count_if(state.actors.identity, isBody) == std::ssize(state.players);
    for (int number = 0; areSound && number < std::ssize(state.players); ++number) {
        const Player& player = state.players[number];
        const Row body = rowOf(state, player.body);
        areSound =
            body != nobody && state.actors.identity[body].player == number &&
            findKit(state, body) != nullptr && player.isReady && player.level >= 1 &&
            player.level <= limits::playerLevel && player.owedChoices >= 0 &&
            player.owedPicks >= 0 &&
            std::ranges::all_of(player.profile.unlocked, &Ref<content::WeaponDef>::operator bool) &&
            std::ranges::all_of(player.profile.kept,
                                [](const ProfileEntry& kept) { return kept.source.slot >= 0; });
    }
    return areSound;
}

bool isSoundPickup(const State& state, const Pickup& pickup) {
    return isInOrNone(pickup.drawnTo, state.players) &&
           (pickup.kind != PickupKind::Item || pickup.item);
}

} // namespace

std::optional<std::string_view> firstUnsoundPart(const State& state) {
    using Check = std::pair<std::string_view, bool (*)(const State&)>;
    for (const auto& [part, isSound] :
         {Check{"actors", actorsAreSound}, Check{"handles", handlesAreSound},
          Check{"kits", kitsAreSound}, Check{"players", playersAreSound},
          Check{"snapshots", snapshotsAreSound}}) {
        if (!isSound(state)) {
            return part;
        }
    }
    std::optional<std::string_view> unsound;
    const auto check = [&](std::string_view part, const auto& list, const auto& isSound) {
        if (!unsound && !std::ranges::all_of(list, isSound)) {
            unsound = part;
        }
    };
    check("structures", state.structures, [&](Handle one) { return rowOf(state, one) != nobody; });
    check("offers", state.offers,
          [&](const Offer& one) { return isIn(one.player, state.players); });
    check("projectiles", state.projectiles, [](const Projectile& one) { return bool(one.weapon); });
    check("swings", state.swings, [](const Swing& one) { return bool(one.weapon); });
    check("hazards", state.hazards, [](const Hazard& one) { return bool(one.type); });
    check("quests", state.quests, [](const QuestState& one) { return bool(one.quest); });
    check("pickups", state.pickups, [&](const Pickup& one) { return isSoundPickup(state, one); });
    check("level", state.level.left,
          [&](const LeftPickup& one) { return isSoundPickup(state, one.pickup); });
    check("level", state.level.leftEnemies, [](const LeftEnemy& one) { return bool(one.enemy); });
    return unsound;
}

} // namespace playbench::sim
