#pragma once

#include "editor/project/resolved_project.h"
#include "runtime/base/result.h"

namespace playbench::editor {

/// Variables and stats by name.
using NamedValues = std::map<std::string, double>;

/// A resolved field; for a formula, the number that it comes to. `wave` and `level` are 1 and a
/// stat has its base value unless `given` says otherwise. Any other variable must be given.
Result<Json> evaluateField(const ResolvedProject& project, const RecordKey& key,
                           const std::string& pointer, const NamedValues& given);

} // namespace playbench::editor
