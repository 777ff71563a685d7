#pragma once

#include "runtime/base/maths.h"
#include "runtime/script/script.h"

#include <algorithm>

namespace playbench::editor::story {

/// Whether it reads nothing of the run.
inline bool isConstant(const script::Expression& formula) {
    return std::ranges::none_of(formula.code, [](const script::Instruction& step) {
        return script::readsContext(step.operation);
    });
}

/// A count or an amount of gold as play takes it. Empty if only play can work it out.
inline std::optional<int> wholeValueOf(const script::Expression& formula) {
    if (!isConstant(formula)) {
        return std::nullopt;
    }
    const double value = formula.evaluate(script::Bindings());
    return value > 0 ? wholePart(std::min(value, 1e9)) : 0;
}

} // namespace playbench::editor::story
