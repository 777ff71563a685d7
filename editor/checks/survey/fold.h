#pragma once

#include "runtime/script/script.h"

namespace playbench::editor {

/// Works an expression out in values other than numbers. `apply` gets each instruction with the
/// values of its operands, and returns the instruction's own.
template <class Value, class Apply>
Value fold(const script::Expression& expression, Apply apply) {
    std::vector<Value> stack;
    for (const script::Instruction& step : expression.code) {
        const auto operands = static_cast<std::size_t>(script::operandCount(step));
        const Value result = apply(step, std::span<const Value>(stack).last(operands));
        stack.resize(stack.size() - operands);
        stack.push_back(result);
    }
    return stack.empty() ? Value() : stack.back();
}

} // namespace playbench::editor
