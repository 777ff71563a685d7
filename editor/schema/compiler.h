#pragma once

#include "editor/schema/node.h"
#include "runtime/base/result.h"

#include <deque>
#include <map>
#include <memory>

namespace playbench::schema {

/// Schema files that were compiled together, and may refer to each other by name.
struct SchemaSet {
    std::map<std::string, const Node*> roots;
    /// Owns every node.
    std::shared_ptr<const std::deque<Node>> nodes;
};

/// Compiles JSON texts by file name. A `$ref` to anything else is an error: nothing is fetched.
/// A failure's message starts with the file's name and a colon.
Result<SchemaSet> compile(const std::map<std::string, std::string>& files);

} // namespace playbench::schema
