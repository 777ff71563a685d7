#pragma once

#include "runtime/content/json.h"

namespace playbench::editor {

/// For each entry of `after`, which entry of `before` it is; empty for a new one. Entries go by
/// their `id`. Those without go by position or, where some were added or removed, by likeness.
std::vector<std::optional<std::size_t>> alignEntries(const Json& before, const Json& after);

} // namespace playbench::editor
