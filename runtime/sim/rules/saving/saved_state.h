#pragma once

#include "runtime/sim/core/state/world.h"

#include <set>

/// The whole of a run, apart from the content that it was played with. Everything here goes by
/// PLAYBENCH_STATE, so a new field of the state is saved with no further work. Such a field must
/// name content by a Ref or a Source: a bare slot means something else once the content changes.
namespace playbench::sim {

/// The weapon of an item that a player holds, and how many of its levels the item has given.
struct GrantedWeapon {
    int player = 0;
    Ref<content::ItemDef> item;
    Ref<content::WeaponDef> weapon;
    int levels = 0;
    PLAYBENCH_STATE(player, item, weapon, levels)
};

struct WholeRun {
    State world;
    /// These two tell what has changed in the content since.
    std::uint64_t contentVersion = 0;
    std::vector<GrantedWeapon> grants;
    PLAYBENCH_STATE(world, contentVersion, grants)
};

struct SavedState {
    /// The slot of each Ref and Source in it is a position in `ids`.
    WholeRun run;
    std::vector<std::string> ids;
};

template <class Value>
inline constexpr bool isRef = false;
template <class Def>
inline constexpr bool isRef<Ref<Def>> = true;

template <class Value>
inline constexpr bool isVector = false;
template <class Entry>
inline constexpr bool isVector<std::vector<Entry>> = true;

template <class Value>
constexpr bool isLeaf =
    std::is_arithmetic_v<Value> || std::is_enum_v<Value> || std::is_same_v<Value, std::string>;

SavedState savedStateOf(const World& world);

/// The run with the slots of this content. What the content lacks is added to `missing`, as
/// "items/old_key", and whatever named it leaves its list. Only players, actors, kits, snapshots
/// and grants stay, with an empty Ref.
WholeRun linkedRun(const content::Content& all, const SavedState& saved,
                   std::set<std::string>& missing);

/// The part that keeps this from being a run under way, such as "kits" that contradict the actors,
/// or "players" who have yet to begin.
std::optional<std::string_view> firstUnsoundPart(const State& state);

} // namespace playbench::sim
