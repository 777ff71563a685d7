#include "editor/schema/scripts.h"

#include <nlohmann/json.hpp>

namespace playbench::schema {
namespace {

using Parsed = Result<Script, script::SyntaxError>;

void add(Script& script, const script::Expression& expression) {
    script.expressions.push_back(expression);
    script.mentions.insert(script.mentions.end(), expression.mentions.begin(),
                           expression.mentions.end());
}

void add(Script& script, const script::Actions& actions) {
    script.actions = actions;
    for (const script::Action& action : actions) {
        script.mentions.push_back(action.target);
    }
    script::forEachExpression(actions, [&](const auto& expression) { add(script, expression); });
}

void add(Script& /*script*/, script::TriggerEvent /*event*/) {}

template <class Value>
Parsed gather(const Result<Value, script::SyntaxError>& parsed) {
    if (!parsed) {
        return parsed.error();
    }
    Script script;
    add(script, *parsed);
    return script;
}

} // namespace

std::optional<Parsed> parseScript(const Node& node, const Json& value) {
    if (!value.is_string()) {
        return std::nullopt;
    }
    const auto& text = value.get_ref<const std::string&>();
    if (node.formula) {
        return gather(script::parseFormula(text, {*node.formula}));
    }
    switch (node.script) {
    case ScriptKind::Condition:
        return gather(script::parseCondition(text));
    case ScriptKind::Action:
        return gather(script::parseActions(text));
    case ScriptKind::Event:
        return gather(script::parseTriggerEvent(text));
    case ScriptKind::None:
        break;
    }
    return std::nullopt;
}

} // namespace playbench::schema
