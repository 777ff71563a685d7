#pragma once

#include "editor/schema/compiling/drafts.h"

namespace playbench::schema {

/// Adds a team's fields and rules to a built-in type's schema, which takes on the id and the draft
/// of the team's file. Throws InvalidSchema if that would change a built-in field.
void extendBuiltIn(Source& builtIn, const Source& team);

} // namespace playbench::schema
