#pragma once

#include "runtime/script/scanner.h"

#include <optional>

namespace playbench::script {

/// A name with the subject written before it, if any: `other.health`.
struct QualifiedName {
    std::string_view name = {};
    std::optional<Subject> subject = {};
    int offset = 0;
};

QualifiedName takeQualifiedName(Scanner& scanner);

/// Reads the record, word or objective after a colon.
Mention takeMention(Scanner& scanner, const Declaration& declaration);

/// Reads one expression and leaves the scanner at what follows it. Errors go to the scanner.
Expression takeExpression(Scanner& scanner, const Scope& scope, bool mustBeCondition);

} // namespace playbench::script
