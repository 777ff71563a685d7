#include "runtime/script/script.h"

#include <algorithm>
#include <cassert>

namespace playbench::script {
namespace {

double truth(bool value) {
    return value ? 1 : 0;
}

double combine(Operation operation, double left, double right) {
    switch (operation) {
    case Operation::Add:
        return left + right;
    case Operation::Subtract:
        return left - right;
    case Operation::Multiply:
        return left * right;
    case Operation::Divide:
        return left / right;
    case Operation::Less:
        return truth(left < right);
    case Operation::LessOrEqual:
        return truth(left <= right);
    case Operation::Greater:
        return truth(left > right);
    case Operation::GreaterOrEqual:
        return truth(left >= right);
    case Operation::Equal:
        return truth(left == right);
    case Operation::NotEqual:
        return truth(left != right);
    case Operation::And:
        return truth(left != 0 && right != 0);
    default:
        assert(operation == Operation::Or);
        return truth(left != 0 || right != 0);
    }
}

} // namespace

Bindings& Bindings::set(Variable variable, double value) {
    variables_.at(static_cast<std::size_t>(variable)) = value;
    return *this;
}

Bindings& Bindings::setStat(const std::string& id, double value) {
    stats_[id] = value;
    return *this;
}

double Bindings::variable(Variable variable, Subject /*subject*/) const {
    return variables_.at(static_cast<std::size_t>(variable));
}

double Bindings::stat(const Mention& stat, Subject /*subject*/) const {
    const auto found = stats_.find(stat.id);
    return found == stats_.end() ? 0 : found->second;
}

bool Bindings::ask(Question /*question*/, const Mention& /*about*/, Subject /*subject*/) const {
    return false;
}

Expression Expression::constant(double value) {
    return {{{.number = value}}, {}};
}

double Expression::evaluate(const Context& context) const {
    // Not cleared: formulas run for every hit, and each place is written before it is read.
    std::array<double, stackSize> stack;
    stack[0] = 0;
    std::size_t size = 0;
    for (const Instruction& step : code) {
        switch (step.operation) {
        case Operation::Number:
            stack[size++] = step.number;
            break;
        case Operation::Variable:
            stack[size++] = context.variable(static_cast<Variable>(step.word), step.subject);
            break;
        case Operation::Stat:
            stack[size++] = context.stat(mentions[step.operand], step.subject);
            break;
        case Operation::Ask:
            stack[size++] = truth(context.ask(static_cast<Question>(step.word),
                                              mentions[step.operand], step.subject));
            break;
        case Operation::Call:
            size -= step.operand - 1;
            stack[size - 1] =
                functions()[step.word].apply(std::span(stack).subspan(size - 1, step.operand));
            break;
        case Operation::Negate:
            stack[size - 1] = -stack[size - 1];
            break;
        case Operation::Not:
            stack[size - 1] = truth(stack[size - 1] == 0);
            break;
        default:
            --size;
            stack[size - 1] = combine(step.operation, stack[size - 1], stack[size]);
        }
    }
    return stack[0];
}

bool Expression::reads(Variable variable) const {
    return std::ranges::any_of(code, [&](const Instruction& step) {
        return step.operation == Operation::Variable && step.word == static_cast<int>(variable);
    });
}

const Expression& Action::option(std::string_view name) const {
    return options.at(findDeclaration(verbs()[static_cast<std::size_t>(verb)].options, name));
}

} // namespace playbench::script
