#pragma once

#include "editor/schema/node.h"

#include <functional>
#include <stdexcept>

/// Reads the keywords of one schema object. The compiler follows the references between them.
namespace playbench::schema {

/// Keeps the order of `properties`, which is the order of forms and files.
using Source = nlohmann::ordered_json;

/// Gives the node of a nested schema. The node may not be filled in yet.
using Subschema = std::function<const Node*(const Source&)>;

/// Unwinds the compiler, which turns it into an Error.
class InvalidSchema : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Throws if the text is no JSON, or is past a limit.
Source parseSource(const std::string& text);

/// Overwrites those that `source` has, so that annotations beside a `$ref` win.
void readAnnotations(const Source& source, Annotations& out);

void readConstraints(const Source& source, Node& out, const Subschema& subschema);

} // namespace playbench::schema
