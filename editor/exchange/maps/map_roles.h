#pragma once

#include "editor/project/project.h"

#include <functional>

namespace playbench::editor {

/// The id of the record that a map means by a word. Empty if the project has none.
using RecordLookup = std::function<std::string(const RecordKey&)>;

/// Gives the entity the role that its class names, from its properties, or else a marker's.
/// A failure says why a class that names a role became a marker. `enumWords` has, for
/// each property that is an enum stored as a number, its word, or null if that is unknown.
Status giveRoleOfClass(Json& entity, const std::string& category, const Json& enumWords,
                       const Project& project, const RecordLookup& lookUp);

/// The kind of role that a class names, in any case and spacing. Empty if none.
std::string roleOfClass(const Project& project, const std::string& category);

} // namespace playbench::editor
