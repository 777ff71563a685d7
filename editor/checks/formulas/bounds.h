#pragma once

#include "runtime/script/script.h"

#include <limits>

namespace playbench::editor {

/// A range that holds a value. One that is not finite says nothing: the value may be no number.
struct Bounds {
    double low = -std::numeric_limits<double>::infinity();
    double high = std::numeric_limits<double>::infinity();

    bool isFinite() const;
};

/// Bounds on a formula over whole ranges of waves and levels at once, by interval arithmetic. They
/// may be wider than its values. `context` gives all else that it reads.
Bounds boundsOf(const script::Expression& expression, Bounds wave, Bounds level,
                const script::Context& context);

} // namespace playbench::editor
