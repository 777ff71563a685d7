#pragma once

#include "editor/project/editing/edits.h"

/// Edits that do arithmetic, for dragging and for filling in a range.
namespace playbench::editor {

/// A number or formula that comes to `delta` more. A formula keeps its form: "15 + 8 * wave" and
/// 5 give "20 + 8 * wave".
Json shifted(const Json& value, double delta);

/// Gives the entries between `first` and `last` of the list at `pointer` even steps from the one
/// to the other, in every number field and every map of numbers.
Edit interpolateEntries(const Project& project, const RecordKey& key, const std::string& pointer,
                        std::size_t first, std::size_t last);

} // namespace playbench::editor
