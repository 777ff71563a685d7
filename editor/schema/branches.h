#pragma once

#include "editor/schema/node.h"

/// What a schema says through `allOf`, `anyOf`, `oneOf`, `then`, `else` and `dependentSchemas`, for
/// sheets and tables, which need it before there is a whole value to pick a branch.
namespace playbench::schema {

/// A group's own fields, and those of all its kinds. A key may come several times.
std::vector<Property> declaredFields(const Node& group);

/// Those, and then the fields of its other parts and branches.
std::vector<Property> possibleFields(const Node& group);

/// The schemas that parts and branches give a field which the group does not declare. Those of
/// branches that the other fields of `value` rule out are left out, unless they are all there is.
std::vector<const Node*> schemasInBranches(const Node& group, const Json& value,
                                           const std::string& key);

/// The schema that `patternProperties` or `additionalProperties` gives a key; null if neither does.
const Node* otherField(const Node& group, const std::string& key);

/// The types that are left once its parts, branches and `const` count too.
unsigned possibleTypes(const Node& node);

/// The one schema that says what its values other than null are, as in `anyOf: [X, null]`; null if
/// there is no such part.
const Node* soleForm(const Node& node);

} // namespace playbench::schema
