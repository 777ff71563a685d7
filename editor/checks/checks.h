#pragma once

#include "editor/checks/inspection.h"

#include <array>

/// A new check is a file beside this one, and a line in the list.
namespace playbench::editor {

void checkSchema(Inspection& record);
void checkTeamSchema(Inspection& record);
void checkIds(Inspection& record);
void checkScripts(Inspection& record);
void checkReferences(Inspection& record);
void checkFormulaValues(Inspection& record);
void checkPairedBounds(Inspection& record);
void checkCharacterPool(Inspection& record);
void checkAssets(Inspection& record);
void checkEmptyWaves(Inspection& record);
void checkShopTiers(Inspection& record);
void checkRecipeCycles(Inspection& record);
void checkScriptLoops(Inspection& record);
void checkRecipeReach(Inspection& record);
void checkDifficulty(Inspection& record);
void checkLevel(Inspection& record);
void checkTileset(Inspection& record);
void checkDialogue(Inspection& record);
void checkPrerequisites(Inspection& record);
void checkTranslation(Inspection& record);
void checkSystems(Inspection& record);
void checkRunAdvice(Inspection& record);
void checkSynergy(Inspection& record);
void checkScenario(Inspection& record);
void checkFlagsAndTags(Inspection& record);
void checkScriptEffects(Inspection& record);
void checkStatEffects(Inspection& record);
void checkFieldEffects(Inspection& record);
void checkUnused(Inspection& record);

constexpr auto unusedCode = "unused";
constexpr auto neverAppearsCode = "never-appears";
constexpr auto noEffectCode = "no-effect";

/// In the order in which they run.
inline constexpr std::array checks = {
    checkSchema,        checkTeamSchema,   checkIds,           checkScripts,     checkReferences,
    checkFormulaValues, checkPairedBounds, checkCharacterPool, checkAssets,      checkEmptyWaves,
    checkShopTiers,     checkRecipeCycles, checkRecipeReach,   checkDifficulty,  checkLevel,
    checkTileset,       checkDialogue,     checkPrerequisites, checkTranslation, checkSystems,
    checkRunAdvice,     checkSynergy,      checkScenario,      checkScriptLoops, checkFlagsAndTags,
    checkScriptEffects, checkStatEffects,  checkFieldEffects,  checkUnused,
};

} // namespace playbench::editor
