#include "runtime/sim/rules/saving/saved_state.h"

#include "runtime/sim/api/simulation.h"
#include "runtime/sim/core/granted_weapons.h"

namespace playbench::sim {
namespace {

/// Lists of these are known by position, or need more done than dropping an entry.
template <class Value>
constexpr bool outlivesItsRecord =
    std::is_same_v<Value, Player> || std::is_same_v<Value, Identity> ||
    std::is_same_v<Value, Kit> || std::is_same_v<Value, GrantedWeapon> ||
    std::is_same_v<Value, ActorSnapshot> || std::is_same_v<Value, Grant>;

template <class NewSlot>
int newSlotOf(Source source, const NewSlot& newSlot) {
    return visitRef(source, newSlot);
}

template <class Def, class NewSlot>
int newSlotOf(Ref<Def> record, const NewSlot& newSlot) {
    return newSlot(record);
}

/// Gives each Ref and Source its new slot, which is -1 for a record that has gone. Returns false
/// if the value names such a record itself, and not just in a list.
template <class Value, class NewSlot>
bool relink(Value& value, const NewSlot& newSlot) {
    if constexpr (isRef<Value> || std::is_same_v<Value, Source>) {
        if (value.slot >= 0) {
            value.slot = newSlotOf(value, newSlot);
            return value.slot >= 0;
        }
    } else if constexpr (isVector<Value>) {
        for (auto& entry : std::exchange(value, {})) {
            if (relink(entry, newSlot) || outlivesItsRecord<typename Value::value_type>) {
                value.push_back(std::move(entry));
            }
        }
    } else if constexpr (!isLeaf<Value>) {
        int broken = 0;
        Value::walk(value, [&](const char*, auto&... field) {
            ((broken += relink(field, newSlot) ? 0 : 1), ...);
        });
        return broken == 0;
    }
    return true;
}

std::vector<GrantedWeapon> grantsIn(const World& world) {
    std::vector<GrantedWeapon> grants;
    for (int player = 0; player < std::ssize(world.players); ++player) {
        for (const Holding& held :
             findKit(world, rowOf(world, world.players[player].body))->holdings) {
            if (const Ref<content::ItemDef> item{held.source.slot};
                held.source.kind == SourceKind::Item && world[item].weapon) {
                grants.push_back({player, item, *world[item].weapon,
                                  levelsGrantedBy(world[item], held) - held.withheld});
            }
        }
    }
    return grants;
}

} // namespace

SavedState savedStateOf(const World& world) {
    SavedState saved{{static_cast<const State&>(world), world.content->version(), grantsIn(world)},
                     {}};
    std::map<std::string_view, int> positions;
    relink(saved.run, [&](auto record) {
        const std::string& id = world.content->idOf(record);
        const auto [entry, isNew] = positions.emplace(id, static_cast<int>(saved.ids.size()));
        if (isNew) {
            saved.ids.push_back(id);
        }
        return entry->second;
    });
    for (Player& player : saved.run.world.players) {
        // Nobody is holding those buttons when the run goes on.
        player.input = {};
    }
    for (const Kit& kit : saved.run.world.kits) {
        kit.stats.value.clear();
        kit.quietUntil.value = 0;
    }
    return saved;
}

WholeRun linkedRun(const content::Content& all, const SavedState& saved,
                   std::set<std::string>& missing) {
    WholeRun run = saved.run;
    relink(run, [&]<class Def>(Ref<Def> named) {
        const std::string& id = saved.ids[named.slot];
        // The engine's own stats are there without a record.
        if (const auto record = all.find<Def>(id);
            record && (all.exists(record) || std::is_same_v<Def, content::StatDef>)) {
            return record.slot;
        }
        missing.insert(std::string(content::typeName(Def::typeIndex)) + "/" + id);
        return -1;
    });
    return run;
}

} // namespace playbench::sim
