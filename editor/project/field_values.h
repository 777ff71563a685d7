#pragma once

#include "runtime/content/json.h"

/// Reading fields of records that may be broken.
namespace playbench::editor {

/// `otherwise` unless there is a number at `pointer`.
double numberAt(const Json* value, std::string_view pointer, double otherwise = 0);
bool isSetAt(const Json* value, std::string_view pointer);
std::string textAt(const Json* value, std::string_view pointer);
/// Empty unless there is a list at `pointer`.
const Json& listAt(const Json* value, std::string_view pointer);
/// Empty unless there is an object at `pointer`.
const Json& membersAt(const Json* value, std::string_view pointer);

/// Whether the owner's list at `pointer` has the id or is empty, which means everything.
bool poolHolds(const Json* owner, std::string_view pointer, const std::string& id);

} // namespace playbench::editor
