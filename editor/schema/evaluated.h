#pragma once

#include "editor/schema/node.h"

#include <functional>

namespace playbench::schema {

using Fits = std::function<bool(const Node&, const Json&)>;

/// For each member or entry of `value` in turn, whether `node` or a schema that it applies to the
/// same value has a rule for it. The others are left to `unevaluatedProperties` and
/// `unevaluatedItems`.
std::vector<bool> evaluatedIn(const Node& node, const Json& value, const Fits& fits);

} // namespace playbench::schema
