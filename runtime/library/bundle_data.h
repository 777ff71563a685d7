#pragma once

#include "playbench/bundle.h"
#include "runtime/bundle/bundle.h"

namespace playbench {

struct Bundle::Data {
    Result<const Json*> find(std::string_view path) const;

    bundle::Bundle opened;
    /// The records by type and id.
    JsonPtr tree;
};

} // namespace playbench
