#pragma once

#include "editor/schema/node.h"

#include <set>

namespace playbench::editor {

/// A cell that holds a group or a list says nothing about the fields that it leaves out. This gives
/// `value` those that `old` has, and counts them. The keys of a map and the entries of a list are
/// the cell's alone. `node` is null where there is no schema, and there a key that is among
/// `keysInColumn` counts as taken out.
std::size_t keepUnmentioned(const schema::Node* node, const Json& old, Json& value,
                            const std::set<std::string>& keysInColumn);

} // namespace playbench::editor
