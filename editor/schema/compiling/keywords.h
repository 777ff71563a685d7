#pragma once

#include "editor/schema/compiling/drafts.h"
#include "editor/schema/node.h"

#include <functional>

/// Reads the keywords of one schema object. The compiler follows the references between them.
namespace playbench::schema {

/// Gives the node of a nested schema. The node may not be filled in yet.
using Subschema = std::function<const Node*(const Source&)>;

/// Throws if the text is no JSON, or is past a limit.
Source parseSource(const std::string& text);

/// Overwrites those that `source` has, so that annotations beside a `$ref` win.
void readAnnotations(const Source& source, Annotations& out);

/// Reads every rule but the references.
void readConstraints(const Source& source, Draft draft, Node& out, const Subschema& subschema);

} // namespace playbench::schema
