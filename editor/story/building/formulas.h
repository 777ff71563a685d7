#pragma once

#include "runtime/base/maths.h"
#include "runtime/script/script.h"

#include <algorithm>

namespace playbench::editor::story {

/// Whether it reads nothing of the run.
inline bool isConstant(const script::Expression& formula) {
    return std::ranges::none_of(formula.code, [](const script::Instruction& step) {
        return step.operation >= script::Operation::Variable &&
               step.operation <= script::Operation::Ask;
    });
}

/// How many values an instruction takes from the stack.
inline int operandsOf(const script::Instruction& step) {
    if (step.operation == script::Operation::Call) {
        return step.operand;
    }
    if (step.operation >= script::Operation::Add) {
        return 2;
    }
    return step.operation == script::Operation::Negate ? 1 : 0;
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
