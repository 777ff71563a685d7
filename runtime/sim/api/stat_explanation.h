#pragma once

#include "runtime/sim/api/source.h"

#include <vector>

namespace playbench::sim {

struct StatContribution {
    Source source;
    content::Operation operation = content::Operation::Flat;
    /// With the source's level counted in.
    double value = 0;
};

struct StatExplanation {
    double base = 0;
    std::vector<StatContribution> contributions;
    double value = 0;
};

} // namespace playbench::sim
