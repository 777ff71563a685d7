#pragma once

#include "runtime/content/content.h"

namespace playbench::content {

/// A text's key is its record and the way to it, where a list entry goes by its id if it has one:
/// "quests/hunt/objectives/kill_slimes/description".
std::string stringKey(const ResolvedRecord& record, const std::string& pointer);

/// With the texts that `strings` has by key, and with `font` as the project's unless it is empty.
std::vector<ResolvedRecord> translated(std::vector<ResolvedRecord> records, const Json& strings,
                                       const std::string& font);

} // namespace playbench::content
