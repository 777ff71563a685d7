#pragma once

#include "runtime/script/vocabulary.h"

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace playbench::script {

/// A record, flag or tag that a script names.
struct Mention {
    /// The content type; empty for a flag or a tag.
    std::string type;
    std::string id = {};
    /// The objective in `progress:<quest>.<objective>`.
    std::string part = {};
    /// Where the id starts in the script, in bytes.
    int offset = 0;
    /// The record's slot in the loaded content; set by the loader.
    int slot = -1;
};

/// What a script can read. The simulation answers from the world, tools from plain numbers.
class Context {
public:
    virtual ~Context() = default;
    virtual double variable(Variable variable, Subject subject) const = 0;
    virtual double stat(const Mention& stat, Subject subject) const = 0;
    virtual bool ask(Question question, const Mention& about, Subject subject) const = 0;
};

/// A context outside any run: what has no value here is zero, and every question is answered no.
class Bindings final : public Context {
public:
    Bindings& set(Variable variable, double value);
    Bindings& setStat(const std::string& id, double value);

    double variable(Variable variable, Subject subject) const override;
    double stat(const Mention& stat, Subject subject) const override;
    bool ask(Question question, const Mention& about, Subject subject) const override;

private:
    std::array<double, static_cast<std::size_t>(Variable::Kills) + 1> variables_{};
    std::map<std::string, double> stats_;
};

enum class Operation : std::uint8_t {
    Number,
    Variable,
    Stat,
    Ask,
    Call,
    Negate,
    Not,
    Add,
    Subtract,
    Multiply,
    Divide,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    And,
    Or,
};

/// Whether its value comes from the Context.
constexpr bool readsContext(Operation operation) {
    return operation == Operation::Variable || operation == Operation::Stat ||
           operation == Operation::Ask;
}

constexpr bool testsLess(Operation operation) {
    return operation == Operation::Less || operation == Operation::LessOrEqual;
}

constexpr bool testsGreater(Operation operation) {
    return operation == Operation::Greater || operation == Operation::GreaterOrEqual;
}

constexpr bool joinsConditions(Operation operation) {
    return operation == Operation::And || operation == Operation::Or;
}

/// One step of a stack machine.
struct Instruction {
    Operation operation = Operation::Number;
    Subject subject = Subject::Self;
    /// Which variable, question or function.
    int word = 0;
    /// The position in `mentions`, or a call's number of arguments.
    int operand = 0;
    double number = 0;
};

/// How many values the instruction takes from the stack.
constexpr int operandCount(const Instruction& step) {
    switch (step.operation) {
    case Operation::Number:
    case Operation::Variable:
    case Operation::Stat:
    case Operation::Ask:
        return 0;
    case Operation::Call:
        return step.operand;
    case Operation::Negate:
    case Operation::Not:
        return 1;
    case Operation::Add:
    case Operation::Subtract:
    case Operation::Multiply:
    case Operation::Divide:
    case Operation::Less:
    case Operation::LessOrEqual:
    case Operation::Greater:
    case Operation::GreaterOrEqual:
    case Operation::Equal:
    case Operation::NotEqual:
    case Operation::And:
    case Operation::Or:
        break;
    }
    return 2;
}

/// The parser refuses an expression that would need more values at once.
constexpr int stackSize = 256;

/// A compiled formula or condition. A condition gives 1 or 0.
struct Expression {
    std::vector<Instruction> code;
    std::vector<Mention> mentions;

    static Expression constant(double value);

    /// May be infinite or not a number, as after a division by zero.
    double evaluate(const Context& context) const;
    bool reads(Variable variable) const;
};

struct Action {
    Verb verb = Verb::Heal;
    Subject subject = Subject::Self;
    /// Set for the verbs that take a record or a word.
    Mention target;
    /// Set for the verbs that take a formula, unless it is optional and left out.
    std::optional<Expression> amount;
    /// One for each declared option, in that order.
    std::vector<Expression> options;

    const Expression& option(std::string_view name) const;
};

using Actions = std::vector<Action>;

/// Calls `visit` with the amount and the options of every action.
template <class SomeActions, class Visit>
void forEachExpression(SomeActions& actions, Visit visit) {
    for (auto& action : actions) {
        if (action.amount) {
            visit(*action.amount);
        }
        for (auto& option : action.options) {
            visit(option);
        }
    }
}

} // namespace playbench::script
