#pragma once

#include "runtime/content/content.h"
#include "runtime/sim/core/state/kit.h"

#include <string>
#include <string_view>

namespace playbench::sim {

/// Builds, saved games and profiles name what is held by its type and id.

/// "weapons"; empty for a kind that nothing stores.
std::string_view typeOf(SourceKind kind);
std::string idOf(const content::Content& all, Source source);

/// Its slot is -1 if there is no such record, or a live edit has deleted it.
Source findSource(const content::Content& all, std::string_view type, std::string_view id);

} // namespace playbench::sim
