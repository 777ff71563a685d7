#include "runtime/script/parser.h"

#include "runtime/base/wording.h"
#include "runtime/script/expression_parser.h"

#include <algorithm>

namespace playbench::script {
namespace {

template <class Value>
Result<Value, SyntaxError> finish(Scanner& scanner, Value value, std::string_view expected) {
    if (!scanner.atEnd()) {
        scanner.failExpecting(expected);
    }
    if (const auto& error = scanner.error()) {
        return *error;
    }
    return value;
}

void takeArgument(Scanner& scanner, const Declaration& declaration, Action& action) {
    const Argument argument = declaration.argument;
    if (argument == Argument::None) {
        return;
    }
    if (!scanner.take(":")) {
        if (argument != Argument::OptionalFormula) {
            scanner.failExpecting(usageOf(declaration));
        }
    } else if (argument == Argument::Formula || argument == Argument::OptionalFormula) {
        action.amount = takeExpression(scanner, Scope::everything(), false);
    } else {
        action.target = takeMention(scanner, declaration);
    }
}

void takeOptions(Scanner& scanner, const Declaration& declaration, Action& action) {
    for (const OptionDeclaration& option : declaration.options) {
        action.options.push_back(Expression::constant(option.fallback));
    }
    if (!scanner.take("(")) {
        return;
    }
    std::vector<bool> given(action.options.size());
    for (bool more = true; more; more = scanner.take(",")) {
        const int start = scanner.offset();
        const std::string_view name = scanner.takeName();
        if (name.empty() || !scanner.take("=")) {
            scanner.failExpecting("an option with its value, as in " + usageOf(declaration));
            return;
        }
        const int index = findDeclaration(declaration.options, name);
        if (index < 0) {
            scanner.fail(inQuotes(declaration.name) + " has no option " + inQuotes(name) + "." +
                             suggestOrList(name, namesOf(declaration.options)),
                         start);
            return;
        }
        if (given[index]) {
            scanner.fail("The option " + inQuotes(name) + " is given twice.", start);
        }
        given[index] = true;
        action.options[index] = takeExpression(scanner, Scope::everything(), false);
    }
    if (!scanner.take(")")) {
        scanner.failExpecting("',' or a closing ')'");
    }
}

Action takeAction(Scanner& scanner) {
    const QualifiedName word = takeQualifiedName(scanner);
    const int index = findDeclaration(verbs(), word.name);
    if (word.name.empty()) {
        scanner.failExpecting("an action, such as heal:5");
        return {};
    }
    if (index < 0) {
        scanner.fail("There is no action " + inQuotes(word.name) + "." +
                         didYouMean(word.name, namesOf(verbs())),
                     word.offset);
        return {};
    }
    const Declaration& declaration = verbs()[index];
    Action action;
    action.verb = static_cast<Verb>(index);
    action.subject = word.subject.value_or(declaration.subject);
    takeArgument(scanner, declaration, action);
    takeOptions(scanner, declaration, action);
    return action;
}

} // namespace

const Scope& Scope::everything() {
    static const Scope scope = [] {
        Scope all{namesOf(variables())};
        std::erase_if(all.names,
                      [](const std::string& name) { return name == "base" || name == "rerolls"; });
        all.names.insert(all.names.end(), {"self", "other"});
        return all;
    }();
    return scope;
}

bool Scope::has(std::string_view name) const {
    return std::ranges::find(names, name) != names.end();
}

std::vector<std::string> Scope::variableNames() const {
    std::vector<std::string> usable;
    for (std::size_t index = 0; index < variables().size(); ++index) {
        const std::string_view name = variables()[index].name;
        if (has(belongsToActor(static_cast<Variable>(index)) ? "self" : name)) {
            usable.emplace_back(name);
        }
    }
    return usable;
}

Result<Expression, SyntaxError> parseFormula(std::string_view text, const Scope& scope) {
    Scanner scanner(text);
    return finish(scanner, takeExpression(scanner, scope, false), "an operator such as '+' or '*'");
}

bool isBlank(std::string_view text) {
    return Scanner(text).atEnd();
}

Result<Expression, SyntaxError> parseCondition(std::string_view text) {
    Scanner scanner(text);
    Expression condition = scanner.atEnd() ? Expression::constant(1)
                                           : takeExpression(scanner, Scope::everything(), true);
    return finish(scanner, std::move(condition), "'and' or 'or'");
}

Result<Actions, SyntaxError> parseActions(std::string_view text) {
    Scanner scanner(text);
    Actions actions;
    for (bool more = true; more && !scanner.atEnd(); more = scanner.take(";")) {
        actions.push_back(takeAction(scanner));
    }
    return finish(scanner, std::move(actions), "';' between actions");
}

Result<TriggerEvent, SyntaxError> parseTriggerEvent(std::string_view text) {
    const int index = findDeclaration(triggerEvents(), text);
    if (index < 0) {
        return SyntaxError{"There is no event " + inQuotes(text) + "." +
                           suggestOrList(text, namesOf(triggerEvents()))};
    }
    return static_cast<TriggerEvent>(index);
}

} // namespace playbench::script
