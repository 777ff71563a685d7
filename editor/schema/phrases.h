#pragma once

#include "editor/schema/node.h"

/// Values and expectations, in a designer's words.
namespace playbench::schema {

/// One bit of `types`.
unsigned typeOf(const Json& value);

/// "'group_size'", "Entry 2 of 'bosses'" or "The record", to start a sentence.
std::string subjectOf(std::string_view pointer, const Json& root);

/// "15", "the text 'abc'", "a list".
std::string describeValue(const Json& value);

/// "a whole number", "a number or a formula".
std::string describeType(const Node& node);

/// Text as it is, and any other value as JSON.
std::string choiceText(const Json& choice);

/// These two end a sentence about the value.
std::string wrongType(const Node& node, const Json& value);
std::string wrongChoice(const std::vector<std::string>& choices, const Json& value);

/// The choices that `value` could be a slip for: all, or its neighbours in a long list.
std::vector<std::string> choicesNear(const Node& node, const Json& value);

bool isInRange(const Node& node, double number);

/// The range that `number` misses: "from 0 to 1", "more than 0".
std::string describeMissedRange(const Node& node, double number);

/// The whole range; empty if there is no bound worth a mention.
std::string describeRange(const Node& node);

/// "Wave 3 › Enemy weights › walker"
std::string describePlace(const Node& root, const Json& value, std::string_view pointer);

} // namespace playbench::schema
