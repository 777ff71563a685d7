#pragma once

#include "editor/schema/node.h"
#include "runtime/script/parser.h"

namespace playbench::schema {

/// What a formula, condition, action or event field holds.
struct Script {
    /// The formula or condition, or the formulas inside the actions.
    std::vector<script::Expression> expressions;
    script::Actions actions;
    /// Every record, flag and tag that it names.
    std::vector<script::Mention> mentions;
};

/// Empty unless the field takes a script and the value is text.
std::optional<Result<Script, script::SyntaxError>> parseScript(const Node& node, const Json& value);

} // namespace playbench::schema
