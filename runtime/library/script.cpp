#include "playbench/script.h"

#include "runtime/base/wording.h"
#include "runtime/script/parser.h"

#include <cmath>

namespace playbench {
namespace {

/// Remembers the first fact that was wanted and not given.
class FactsContext final : public script::Context {
public:
    explicit FactsContext(const Facts& facts) : facts_(facts) {}

    Result<double> evaluate(const script::Expression& expression) const {
        const double value = expression.evaluate(*this);
        if (!missing_.empty()) {
            return Error{"The script reads " + inQuotes(missing_) + ", which is not given.",
                         Fault::Usage};
        }
        return std::isfinite(value) ? Result<double>(value)
                                    : Error{"The script has no finite value here."};
    }

    double variable(script::Variable variable, script::Subject subject) const override {
        return number(
            nameFor(subject, script::variables()[static_cast<std::size_t>(variable)].name));
    }

    double stat(const script::Mention& stat, script::Subject subject) const override {
        return number(nameFor(subject, stat.id));
    }

    bool ask(script::Question question, const script::Mention& about,
             script::Subject subject) const override {
        const script::Declaration& declared =
            script::questions()[static_cast<std::size_t>(question)];
        const bool saysSelf = subject == script::Subject::Self && declared.subject != subject;
        const std::string text =
            (saysSelf ? "self." : "") + nameFor(subject, declared.name) + ":" + about.id;
        missing_ = facts_.ask || !missing_.empty() ? missing_ : text;
        return facts_.ask && facts_.ask(text);
    }

private:
    static std::string nameFor(script::Subject subject, std::string_view name) {
        return (subject == script::Subject::Other ? "other." : "") + std::string(name);
    }

    double number(const std::string& name) const {
        const auto given = facts_.numbers.find(name);
        missing_ = given != facts_.numbers.end() || !missing_.empty() ? missing_ : name;
        return given != facts_.numbers.end() ? given->second : 0;
    }

    const Facts& facts_;
    mutable std::string missing_;
};

Error errorOf(const script::SyntaxError& error) {
    return {error.message + " (At byte " + std::to_string(error.offset + 1) + ".)"};
}

Result<Deed> deedOf(const script::Action& action, const FactsContext& context) {
    const script::Declaration& verb = script::verbs()[static_cast<std::size_t>(action.verb)];
    Deed deed{std::string(verb.name),
              std::array{"self", "other", "either"}.at(static_cast<std::size_t>(action.subject)),
              action.target.id + (action.target.part.empty() ? "" : "." + action.target.part),
              {}};
    for (std::size_t index = 0; index < verb.options.size() + (action.amount ? 1 : 0); ++index) {
        const bool isOption = index < verb.options.size();
        const auto number = context.evaluate(isOption ? action.options[index] : *action.amount);
        if (!number) {
            return number.error();
        }
        deed.numbers[std::string(isOption ? verb.options[index].name : "amount")] = *number;
    }
    return deed;
}

} // namespace

struct Formula::Code {
    static Result<Formula> formulaOf(Result<script::Expression, script::SyntaxError> parsed) {
        if (!parsed) {
            return errorOf(parsed.error());
        }
        Formula formula;
        formula.code_ = std::make_shared<const Code>(Code{std::move(*parsed)});
        return formula;
    }

    script::Expression expression;
};

Result<Formula> Formula::parse(std::string_view text) {
    return Code::formulaOf(script::parseFormula(text, script::Scope::everything()));
}

Result<Formula> Formula::parseCondition(std::string_view text) {
    return Code::formulaOf(script::parseCondition(text));
}

Result<double> Formula::evaluate(const Facts& facts) const {
    return FactsContext(facts).evaluate(code_->expression);
}

Result<std::vector<Deed>> deedsOf(std::string_view actions, const Facts& facts) {
    const auto parsed = script::parseActions(actions);
    if (!parsed) {
        return errorOf(parsed.error());
    }
    std::vector<Deed> deeds;
    for (const script::Action& action : *parsed) {
        auto deed = deedOf(action, FactsContext(facts));
        if (!deed) {
            return deed.error();
        }
        deeds.push_back(std::move(*deed));
    }
    return deeds;
}

} // namespace playbench
