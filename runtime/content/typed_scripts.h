#pragma once

#include "runtime/content/content.h"

#include <string>

namespace playbench::content {

/// Scripts that a person types during a run, bound to its content.

Result<script::Actions> compileActions(const Content& all, const std::string& text);
Result<Condition> compileCondition(const Content& all, const std::string& text);

} // namespace playbench::content
