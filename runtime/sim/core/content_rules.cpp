#include "runtime/sim/api/content_rules.h"

#include "runtime/sim/core/triggers.h"

#include <algorithm>

namespace playbench::sim {
namespace {

Ingredient ingredientOf(const content::UpgradeCatalystDef& def) {
    return {{SourceKind::Upgrade, def.upgrade.slot}, def.level};
}

Ingredient ingredientOf(const content::ItemCatalystDef& def) {
    return {{SourceKind::Item, def.item.slot}, def.level};
}

Ingredient ingredientOf(const content::WeaponCatalystDef& def) {
    return {{SourceKind::Weapon, def.weapon.slot}, def.level};
}

} // namespace

double xpNeeded(const content::ModeDef& mode, int level) {
    return mode.levelUps.xpNeeded(script::Bindings().set(script::Variable::Level, level));
}

bool displaces(content::ItemType one, content::ItemType other) {
    const bool takesBothHands =
        one == content::ItemType::TwoHanded || other == content::ItemType::TwoHanded;
    return one == other || (takesBothHands && isHeldInHand(one) && isHeldInHand(other));
}

Ingredient catalystOf(const content::EvolutionDef& recipe) {
    return std::visit([](const auto& def) { return ingredientOf(def); }, recipe.catalyst);
}

std::vector<double> dropChances(const content::LootTableDef& table) {
    double total = 0;
    for (const content::EntryDef& entry : table.entries) {
        total += entry.weight;
    }
    std::vector<double> chances;
    chances.reserve(table.entries.size());
    for (const content::EntryDef& entry : table.entries) {
        chances.push_back(total > 0 ? table.dropChance * entry.weight / total : 0);
    }
    return chances;
}

double averageGold(const content::EnemyDef& enemy) {
    return enemy.goldChance * (enemy.goldMin + std::max(enemy.goldMin, enemy.goldMax)) / 2;
}

int findLine(const content::DialogueDef& dialogue, const std::string& id) {
    const auto line = std::ranges::find_if(
        dialogue.lines, [&](const content::LineDef& one) { return one.id == id; });
    return line == dialogue.lines.end() ? endOfDialogue
                                        : static_cast<int>(line - dialogue.lines.begin());
}

int lineAfter(const content::DialogueDef& dialogue, int line, int choice) {
    const content::LineDef& from = dialogue.lines[line];
    const auto& jump =
        choice >= 0 && from.choices[choice].next ? from.choices[choice].next : from.next;
    int next = line + 1;
    if (jump) {
        next = jump->position >= 0
                   ? jump->position
                   : (jump->id == "end" ? endOfDialogue : findLine(dialogue, jump->id));
    }
    return next < std::ssize(dialogue.lines) ? next : endOfDialogue;
}

std::string objectiveName(const content::QuestDef& quest, std::size_t objective) {
    return quest.objectives[objective].id.value_or(std::to_string(objective));
}

} // namespace playbench::sim
