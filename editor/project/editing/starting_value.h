#pragma once

#include "editor/project/project.h"

namespace playbench::editor {

/// What a new field, list entry or map entry starts as.
Json startingValue(const Project& project, const schema::Node& node);

/// What a new record of a type starts as. A level or generator gets the grid of the project's
/// tiles.
Json startingRecord(const Project& project, const std::string& type);

/// Gives `value` the required fields that it lacks.
void fillRequired(const Project& project, const schema::Node& node, Json& value);

/// For a list entry. Random, so that two branches can both add one.
std::string newEntryId();

} // namespace playbench::editor
