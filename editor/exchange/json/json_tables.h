#pragma once

#include "editor/exchange/sheets/sheet.h"

namespace playbench::editor {

/// A list of objects, bare or in an object.
Result<Sheet> readJsonTable(const std::string& name, const std::string& text,
                            const Mapping& mapping);

} // namespace playbench::editor
