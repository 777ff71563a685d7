#pragma once

#include "editor/schema/node.h"

namespace playbench::editor {

/// Reads the groups in a JSON value as a table is read: a key finds its field whatever its case and
/// punctuation, and a null is a blank unless its field takes null.
Json tidiedJsonCell(const schema::Node& node, const Json& value);

} // namespace playbench::editor
