#pragma once

#include "editor/schema/patterns/syntax.h"

namespace playbench::schema::patterns {

/// A PCRE expression that finds a match in exactly the texts in which ECMA-262 does. Throws
/// InvalidPattern for the few uses of back-references that PCRE has no equal for.
std::string pcreOf(const Term& pattern);

} // namespace playbench::schema::patterns
