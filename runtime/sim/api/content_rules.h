#pragma once

#include "runtime/content/definition_traits.h"
#include "runtime/sim/api/source.h"

#include <optional>
#include <string>
#include <vector>

/// Rules of play that depend on the content alone. Play uses these very functions, so a tool that
/// calls them cannot disagree with it.

namespace playbench::sim {

/// The XP that it takes to leave `level`.
double xpNeeded(const content::ModeDef& mode, int level);

inline bool isEquipment(const content::ItemDef& item) {
    return content::isEquipment(item.itemType);
}

/// The defender that an upgrade is for, if it is for one.
inline Ref<content::DefenderDef> beneficiaryOf(const content::Content& all, Source source) {
    return source.kind == SourceKind::Upgrade
               ? all[Ref<content::UpgradeDef>{source.slot}].defender.value_or(
                     Ref<content::DefenderDef>())
               : Ref<content::DefenderDef>();
}

/// Whether two kinds of equipment need the same slot. A two-handed item needs both hands.
bool displaces(content::ItemType one, content::ItemType other);

struct Ingredient {
    Source source;
    int level = 1;
};

Ingredient catalystOf(const content::EvolutionDef& recipe);

/// The chance, in one roll, of each of the table's entries.
std::vector<double> dropChances(const content::LootTableDef& table);

double averageGold(const content::EnemyDef& enemy);

/// The position that stands for the end of a dialogue.
constexpr int endOfDialogue = -1;

/// Where a dialogue goes after a line that was shown, by one of its choices or, with -1, by none.
/// That line may yet be skipped.
int lineAfter(const content::DialogueDef& dialogue, int line, int choice);

inline bool trades(const content::NpcDef& npc) {
    return npc.buys || !npc.wares.empty();
}

inline bool isInteractive(const content::NpcDef& npc) {
    return npc.dialogue || npc.quest || trades(npc);
}

/// The position of the line with that id, or endOfDialogue.
int findLine(const content::DialogueDef& dialogue, const std::string& id);

/// What scripts and saved games call an objective: its id, or else its position.
std::string objectiveName(const content::QuestDef& quest, std::size_t objective);

/// Of a placed enemy, from its entity's range and its record's.
inline double detectionRangeOf(std::optional<double> placed, double own) {
    constexpr double guardsRange = 300;
    return placed.value_or(own > 0 ? own : guardsRange);
}

} // namespace playbench::sim
