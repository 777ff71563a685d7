#pragma once

#include "editor/schema/node.h"

namespace playbench::schema {

/// One mistake in a value.
struct Violation {
    std::string code;
    std::string pointer;
    std::string message;
    /// Whether the fault is in the key at `pointer`, not in its value.
    bool inKey = false;
};

/// Stops at the first mistake, and builds no message.
bool accepts(const Node& node, const Json& value);

/// Empty exactly when `accepts` holds. Each mistake gives one violation.
std::vector<Violation> validate(const Node& node, const Json& value);

} // namespace playbench::schema
