#include "editor/checks/formulas/bounds.h"

#include "editor/checks/survey/fold.h"

#include <algorithm>
#include <cmath>

namespace playbench::editor {
namespace {

using script::Operation;
using Operands = std::span<const Bounds>;

Bounds exactly(double value) {
    return {value, value};
}

Bounds spanning(std::initializer_list<double> values) {
    const bool areFinite =
        std::ranges::all_of(values, [](double one) { return std::isfinite(one); });
    return areFinite ? Bounds{std::min(values), std::max(values)} : Bounds();
}

/// For a function that only rises or only falls along each argument.
template <class Function>
Bounds atCorners(Bounds left, Bounds right, Function function) {
    return spanning({function(left.low, right.low), function(left.low, right.high),
                     function(left.high, right.low), function(left.high, right.high)});
}

Bounds truthOf(bool isSure, bool isPossible) {
    return {isSure ? 1.0 : 0.0, isPossible ? 1.0 : 0.0};
}

Bounds opposite(Bounds truth) {
    return {1 - truth.high, 1 - truth.low};
}

Bounds isLess(Bounds left, Bounds right) {
    return truthOf(left.high < right.low, left.low < right.high);
}

Bounds isUnequal(Bounds left, Bounds right) {
    const Bounds less = isLess(left, right);
    const Bounds greater = isLess(right, left);
    return {std::max(less.low, greater.low), std::max(less.high, greater.high)};
}

Bounds isTrue(Bounds value) {
    return value.isFinite() ? isUnequal(value, exactly(0)) : Bounds{0, 1};
}

Bounds compare(Operation operation, Bounds left, Bounds right) {
    if (!left.isFinite() || !right.isFinite()) {
        return {0, 1};
    }
    switch (operation) {
    case Operation::Less:
        return isLess(left, right);
    case Operation::LessOrEqual:
        return opposite(isLess(right, left));
    case Operation::Greater:
        return isLess(right, left);
    case Operation::GreaterOrEqual:
        return opposite(isLess(left, right));
    case Operation::Equal:
        return opposite(isUnequal(left, right));
    default:
        return isUnequal(left, right);
    }
}

Bounds combineBounds(Operation operation, Bounds left, Bounds right) {
    switch (operation) {
    case Operation::Add:
        return atCorners(left, right, std::plus());
    case Operation::Subtract:
        return atCorners(left, right, std::minus());
    case Operation::Multiply:
        return atCorners(left, right, std::multiplies());
    case Operation::Divide:
        return right.low > 0 || right.high < 0 ? atCorners(left, right, std::divides()) : Bounds();
    case Operation::And:
        return atCorners(isTrue(left), isTrue(right), std::ranges::min);
    case Operation::Or:
        return atCorners(isTrue(left), isTrue(right), std::ranges::max);
    default:
        return compare(operation, left, right);
    }
}

Bounds choose(Bounds truth, Bounds then, Bounds otherwise) {
    if (truth.low == truth.high) {
        return truth.low != 0 ? then : otherwise;
    }
    return spanning({then.low, then.high, otherwise.low, otherwise.high});
}

Bounds call(const script::FunctionDeclaration& function, Operands in) {
    const std::string_view name = function.name;
    if (name == "if") {
        return choose(isTrue(in[0]), in[1], in[2]);
    }
    if (!std::ranges::all_of(in, &Bounds::isFinite)) {
        return {};
    }
    if (name == "abs") {
        return {std::max({in[0].low, -in[0].high, 0.0}), std::max(-in[0].low, in[0].high)};
    }
    if (name == "pow") {
        const auto raise = [&](double base, double exponent) {
            return function.apply(std::array{base, exponent});
        };
        const bool isSteady = in[0].low > 0 || (in[0].low == 0 && in[1].low > 0) ||
                              (in[0].low == in[0].high && in[1].low == in[1].high);
        return isSteady ? atCorners(in[0], in[1], raise) : Bounds();
    }
    constexpr std::array<std::string_view, 7> rising = {"min",  "max",   "clamp", "floor",
                                                        "ceil", "round", "sqrt"};
    if (std::ranges::count(rising, name) == 0) {
        return {};
    }
    std::vector<double> lows;
    std::vector<double> highs;
    for (const Bounds one : in) {
        lows.push_back(one.low);
        highs.push_back(one.high);
    }
    return spanning({function.apply(lows), function.apply(highs)});
}

} // namespace

bool Bounds::isFinite() const {
    return std::isfinite(low) && std::isfinite(high);
}

Bounds boundsOf(const script::Expression& expression, Bounds wave, Bounds level,
                const script::Context& context) {
    return fold<Bounds>(expression, [&](const script::Instruction& step, Operands in) -> Bounds {
        switch (step.operation) {
        case Operation::Number:
            return exactly(step.number);
        case Operation::Variable: {
            const auto variable = static_cast<script::Variable>(step.word);
            if (variable == script::Variable::Wave || variable == script::Variable::Level) {
                return variable == script::Variable::Wave ? wave : level;
            }
            return exactly(context.variable(variable, step.subject));
        }
        case Operation::Stat:
            return exactly(context.stat(expression.mentions[step.operand], step.subject));
        case Operation::Ask:
            return exactly(context.ask(static_cast<script::Question>(step.word),
                                       expression.mentions[step.operand], step.subject)
                               ? 1
                               : 0);
        case Operation::Call:
            return call(script::functions()[step.word], in);
        case Operation::Negate:
            return {-in[0].high, -in[0].low};
        case Operation::Not:
            return opposite(isTrue(in[0]));
        default:
            return combineBounds(step.operation, in[0], in[1]);
        }
    });
}

} // namespace playbench::editor
