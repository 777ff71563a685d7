#pragma once

#include "runtime/base/result.h"
#include "runtime/script/script.h"

#include <string>
#include <string_view>
#include <vector>

namespace playbench::script {

/// The names that a script may read.
struct Scope {
    /// Variable names, plus "self" and "other" for an actor's stats, variables and questions.
    std::vector<std::string> names;

    /// What conditions and actions see.
    static const Scope& everything();

    bool has(std::string_view name) const;
    /// The variables that can be written without a subject.
    std::vector<std::string> variableNames() const;
};

struct SyntaxError {
    std::string message;
    /// In bytes from the start of the script.
    int offset = 0;
};

/// Where `scope` has an actor, any unknown name is taken for a stat and left as a mention.
Result<Expression, SyntaxError> parseFormula(std::string_view text, const Scope& scope);

/// Whether a script holds nothing but spaces.
bool isBlank(std::string_view text);

/// A blank condition holds.
Result<Expression, SyntaxError> parseCondition(std::string_view text);

Result<Actions, SyntaxError> parseActions(std::string_view text);

Result<TriggerEvent, SyntaxError> parseTriggerEvent(std::string_view text);

} // namespace playbench::script
