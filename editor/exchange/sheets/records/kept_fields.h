#pragma once

#include "editor/schema/node.h"

#include <functional>
#include <set>

namespace playbench::editor {

/// A cell that holds a group or a list says nothing about the fields that it leaves out, so those
/// stay. The keys of a map and the entries of a list are the cell's alone.
struct FieldKeeper {
    /// Where no schema tells a group from a map, a key that other rows have counts as taken out.
    const std::set<std::string>& keysInColumn;
    /// Whether the field at a pointer goes all the same.
    std::function<bool(const std::string&)> clears;

    /// Gives `value` the fields that `old`, at `pointer`, has beyond it, and counts them. `node` is
    /// null where there is no schema.
    std::size_t keep(const schema::Node* node, const Json& old, Json& value,
                     const std::string& pointer) const;
};

} // namespace playbench::editor
