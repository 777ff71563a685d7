#include "runtime/script/expression_parser.h"

#include "runtime/base/limits.h"
#include "runtime/base/wording.h"

#include <array>
#include <utility>

namespace playbench::script {
namespace {

enum class ValueType : std::uint8_t { Number, Truth };

constexpr std::array<std::pair<std::string_view, Operation>, 6> comparisons = {{
    {"<=", Operation::LessOrEqual},
    {">=", Operation::GreaterOrEqual},
    {"==", Operation::Equal},
    {"!=", Operation::NotEqual},
    {"<", Operation::Less},
    {">", Operation::Greater},
}};

/// Recursive descent, loosest binding first: or, and, not, comparison, sum, product, sign.
class ExpressionParser {
public:
    ExpressionParser(Scanner& scanner, const Scope& scope) : scanner_(scanner), scope_(scope) {}

    Expression parse(bool mustBeCondition) {
        const int start = scanner_.offset();
        const ValueType type = either();
        if (mustBeCondition) {
            requireTruth(type, start);
        }
        return std::move(expression_);
    }

private:
    using Rule = ValueType (ExpressionParser::*)();

    ValueType either() { return joined("or", Operation::Or, &ExpressionParser::both); }
    ValueType both() { return joined("and", Operation::And, &ExpressionParser::negation); }

    ValueType joined(std::string_view keyword, Operation operation, Rule part) {
        const int start = scanner_.offset();
        const ValueType type = (this->*part)();
        while (scanner_.takeKeyword(keyword)) {
            requireTruth(type, start);
            const int next = scanner_.offset();
            requireTruth((this->*part)(), next);
            emit({.operation = operation}, 2);
        }
        return type;
    }

    ValueType negation() {
        if (!scanner_.takeKeyword("not")) {
            return comparison();
        }
        const int start = scanner_.offset();
        requireTruth(nested(&ExpressionParser::negation), start);
        emit({.operation = Operation::Not}, 1);
        return ValueType::Truth;
    }

    ValueType comparison() {
        const ValueType type = sum();
        for (const auto& [symbol, operation] : comparisons) {
            if (scanner_.take(symbol)) {
                sum();
                emit({.operation = operation}, 2);
                if (scanner_.sees("<") || scanner_.sees(">")) {
                    scanner_.fail("Comparisons cannot be chained. Join two with 'and'.",
                                  scanner_.offset());
                }
                return ValueType::Truth;
            }
        }
        return type;
    }

    ValueType sum() {
        return chain({"+", Operation::Add}, {"-", Operation::Subtract}, &ExpressionParser::product);
    }

    ValueType product() {
        return chain({"*", Operation::Multiply}, {"/", Operation::Divide}, &ExpressionParser::sign);
    }

    using Operator = std::pair<std::string_view, Operation>;

    ValueType chain(Operator first, Operator second, Rule part) {
        ValueType type = (this->*part)();
        while (scanner_.sees(first.first) || scanner_.sees(second.first)) {
            const Operator& found = scanner_.sees(first.first) ? first : second;
            scanner_.take(found.first);
            (this->*part)();
            emit({.operation = found.second}, 2);
            type = ValueType::Number;
        }
        return type;
    }

    ValueType sign() {
        if (!scanner_.take("-")) {
            scanner_.take("+");
            return value();
        }
        nested(&ExpressionParser::sign);
        emit({.operation = Operation::Negate}, 1);
        return ValueType::Number;
    }

    ValueType value() {
        if (scanner_.seesNumber()) {
            emit({.number = scanner_.takeNumber()}, 0);
            return ValueType::Number;
        }
        if (scanner_.take("(")) {
            const ValueType type = nested(&ExpressionParser::either);
            if (!scanner_.take(")")) {
                scanner_.failExpecting("a closing ')'");
            }
            return type;
        }
        const QualifiedName word = takeQualifiedName(scanner_);
        if (word.name.empty()) {
            scanner_.failExpecting("a number, a name or '('");
            return ValueType::Number;
        }
        if (scanner_.take(":")) {
            return question(word);
        }
        if (word.name == "true" || word.name == "false") {
            emit({.number = word.name == "true" ? 1.0 : 0.0}, 0);
            return ValueType::Truth;
        }
        const bool isCall = !word.subject && !scanner_.seesOptions() && scanner_.take("(");
        return isCall ? call(word) : named(word);
    }

    ValueType question(const QualifiedName& word) {
        const int index = findDeclaration(questions(), word.name);
        if (index < 0) {
            failUnknown("condition", word, namesOf(questions()));
            return ValueType::Truth;
        }
        requireActor(word);
        const Declaration& declaration = questions()[index];
        const int mention = addMention(takeMention(scanner_, declaration));
        emit({Operation::Ask, word.subject.value_or(declaration.subject), index, mention}, 0);
        return ValueType::Truth;
    }

    ValueType call(const QualifiedName& word) {
        const int index = findDeclaration(functions(), word.name);
        if (index < 0) {
            failUnknown("function", word, namesOf(functions()));
            return ValueType::Number;
        }
        int count = 0;
        for (bool more = !scanner_.sees(")"); more; more = scanner_.take(",")) {
            nested(&ExpressionParser::either);
            ++count;
        }
        if (!scanner_.take(")")) {
            scanner_.failExpecting("',' or a closing ')'");
        }
        const FunctionDeclaration& function = functions()[index];
        if (count < function.fewestArguments || count > function.mostArguments) {
            scanner_.fail(inQuotes(word.name) + " was given " + countOf(count, "value") +
                              ". Write " + std::string(function.usage) + ".",
                          word.offset);
        }
        emit({.operation = Operation::Call, .word = index, .operand = count}, count);
        return ValueType::Number;
    }

    ValueType named(const QualifiedName& word) {
        const Subject subject = word.subject.value_or(Subject::Self);
        const int index = findDeclaration(variables(), word.name);
        const bool ofActor = index < 0 || belongsToActor(static_cast<Variable>(index));
        if (const int asked = findDeclaration(questions(), word.name); asked >= 0) {
            scanner_.fail("Write " + usageOf(questions()[asked]) + ".", word.offset);
        } else if (word.subject && ofActor) {
            requireActor(word);
        } else if (word.subject || !scope_.has(ofActor ? "self" : word.name)) {
            scanner_.fail(inQuotes(word.name) + " is not a name that can be used here." +
                              suggestOrList(word.name, scope_.variableNames()),
                          word.offset);
        }
        if (index >= 0) {
            emit({Operation::Variable, subject, index}, 0);
        } else {
            const int mention = addMention({"stats", std::string(word.name), {}, word.offset});
            emit({Operation::Stat, subject, 0, mention}, 0);
        }
        return ValueType::Number;
    }

    ValueType nested(Rule rule) {
        if (++depth_ > limits::nesting) {
            scanner_.fail("This script nests deeper than the limit of 64.", scanner_.offset());
            return ValueType::Number;
        }
        const ValueType type = (this->*rule)();
        --depth_;
        return type;
    }

    void requireTruth(ValueType type, int offset) {
        if (type != ValueType::Truth) {
            scanner_.fail("Expected a condition, such as 'health < 10' or 'flag:met_elder', but "
                          "found a number.",
                          offset);
        }
    }

    void requireActor(const QualifiedName& word) {
        const std::string_view actor = word.subject == Subject::Other ? "other" : "self";
        if (!scope_.has(actor)) {
            scanner_.fail(inQuotes(word.name) + " cannot be used here: this formula does not see " +
                              inQuotes(actor) + ".",
                          word.offset);
        }
    }

    void failUnknown(const std::string& kind, const QualifiedName& word,
                     const std::vector<std::string>& known) {
        scanner_.fail("There is no " + kind + " " + inQuotes(word.name) + "." +
                          suggestOrList(word.name, known),
                      word.offset);
    }

    int addMention(Mention mention) {
        expression_.mentions.push_back(std::move(mention));
        return static_cast<int>(expression_.mentions.size()) - 1;
    }

    /// Every instruction takes `consumed` values from the stack and leaves one.
    void emit(const Instruction& instruction, int consumed) {
        expression_.code.push_back(instruction);
        stackHeight_ += 1 - consumed;
        if (stackHeight_ > stackSize) {
            scanner_.fail("This script holds more than the limit of 256 values at once.",
                          scanner_.offset());
        }
    }

    Scanner& scanner_;
    const Scope& scope_;
    Expression expression_;
    int depth_ = 0;
    int stackHeight_ = 0;
};

} // namespace

QualifiedName takeQualifiedName(Scanner& scanner) {
    QualifiedName word{.offset = scanner.offset()};
    word.name = scanner.takeName();
    if ((word.name == "self" || word.name == "other") && scanner.take(".")) {
        word.subject = word.name == "self" ? Subject::Self : Subject::Other;
        word.offset = scanner.offset();
        word.name = scanner.takeName();
    }
    return word;
}

Mention takeMention(Scanner& scanner, const Declaration& declaration) {
    Mention mention{.type = std::string(declaration.recordType), .offset = scanner.offset()};
    mention.id = scanner.takeId();
    const bool needsPart = declaration.argument == Argument::Objective;
    if (needsPart && scanner.take(".")) {
        mention.part = scanner.takeId();
    }
    if (mention.id.empty() || (needsPart && mention.part.empty())) {
        scanner.failExpecting(usageOf(declaration));
    }
    return mention;
}

Expression takeExpression(Scanner& scanner, const Scope& scope, bool mustBeCondition) {
    return ExpressionParser(scanner, scope).parse(mustBeCondition);
}

} // namespace playbench::script
