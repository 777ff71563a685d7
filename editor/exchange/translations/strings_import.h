#pragma once

#include "editor/exchange/sheets/import.h"

namespace playbench::editor {

/// Whether the mapping's type says so or, without one, the file is PO or a sheet in Godot's layout.
bool holdsStrings(const std::string& fileName, const std::string& bytes, const Mapping& mapping);

/// Updates and makes languages. It never changes a source text, and a blank leaves a translation
/// alone.
Result<ImportPlan> planStringsImport(const Project& project, const std::string& fileName,
                                     const std::string& bytes, const Mapping& mapping);

} // namespace playbench::editor
