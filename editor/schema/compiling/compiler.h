#pragma once

#include "editor/schema/node.h"
#include "runtime/base/result.h"

#include <deque>
#include <map>
#include <memory>

namespace playbench::schema {

/// Schema files that were compiled together, and may refer to each other by name or id.
struct SchemaSet {
    std::map<std::string, const Node*> roots;
    /// Owns every node.
    std::shared_ptr<const std::deque<Node>> nodes;
};

/// By file name, the first thing that is wrong with it.
using Faults = std::map<std::string, std::string>;

/// Compiles JSON texts by file name. A `$ref` to anything else is an error: nothing is fetched.
/// A failure's message starts with a file's name and a colon. `faults` gets those of all files that
/// fail at the same stage.
Result<SchemaSet> compile(const std::map<std::string, std::string>& files,
                          Faults* faults = nullptr);

} // namespace playbench::schema
