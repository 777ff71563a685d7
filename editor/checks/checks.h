#pragma once

#include "editor/checks/inspection.h"

#include <array>

/// A new check is a file beside this one, and a line in the list.
namespace playbench::editor {

void checkSchema(Inspection& record);
void checkIds(Inspection& record);
void checkScripts(Inspection& record);
void checkReferences(Inspection& record);
void checkFormulaValues(Inspection& record);
void checkPairedBounds(Inspection& record);
void checkCharacterPool(Inspection& record);

/// In the order in which they run.
inline constexpr std::array checks = {
    checkSchema,        checkIds,          checkScripts,       checkReferences,
    checkFormulaValues, checkPairedBounds, checkCharacterPool,
};

} // namespace playbench::editor
