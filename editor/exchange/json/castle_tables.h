#pragma once

#include "editor/exchange/json/castle_model.h"
#include "editor/exchange/progress.h"
#include "editor/exchange/sheets/sheet.h"

namespace playbench::editor {

/// By what it holds, so that a file that was renamed to .json is known too.
bool isCastleFile(const Json& file);

/// A table for each sheet. Enumerations and flags are given by name, colours as "#rrggbb", and a
/// value of a custom type as a variant whose `kind` is its case.
Result<std::vector<Table>> readCastleTables(const std::string& fileName, const Json& file,
                                            const CastleModel& model, const Progress& progress);

} // namespace playbench::editor
