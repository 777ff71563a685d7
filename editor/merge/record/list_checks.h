#pragma once

#include "editor/merge/record/entries.h"

/// What a merged list must keep, beyond its entries.
namespace playbench::editor {

bool areLists(const Versions& value);

/// Fails if the two sides' changes are each right, but would be wrong together.
Status checkPairing(const Versions& lists, const Pairing& pairing, const ListRules& rules);

/// Sorts by a numeric field, if both sides are sorted by it in the same direction.
void keepSorted(Json& merged, const Versions& lists, std::string_view field);

Json withoutRepeats(const Json& list);

} // namespace playbench::editor
