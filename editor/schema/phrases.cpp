#include "editor/schema/phrases.h"

#include "editor/schema/fields.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <span>

namespace playbench::schema {
namespace {

/// Bounds past this only keep the arithmetic finite, and tell a designer nothing.
constexpr double largestTellingBound = 5000;

std::string lowerBound(const Node& node) {
    if (node.exclusiveMinimum) {
        return "more than " + formatNumber(*node.exclusiveMinimum);
    }
    return node.minimum ? "at least " + formatNumber(*node.minimum) : "";
}

std::string upperBound(const Node& node) {
    if (node.exclusiveMaximum) {
        return "less than " + formatNumber(*node.exclusiveMaximum);
    }
    return node.maximum ? "at most " + formatNumber(*node.maximum) : "";
}

bool isTelling(std::optional<double> bound) {
    return bound && std::fabs(*bound) <= largestTellingBound;
}

bool isBelow(const Node& node, double number) {
    return (node.minimum && number < *node.minimum) ||
           (node.exclusiveMinimum && number <= *node.exclusiveMinimum);
}

bool isAbove(const Node& node, double number) {
    return (node.maximum && number > *node.maximum) ||
           (node.exclusiveMaximum && number >= *node.exclusiveMaximum);
}

std::vector<std::string> textsOf(std::span<const Json> choices) {
    std::vector<std::string> texts(choices.size());
    std::ranges::transform(choices, texts.begin(), choiceText);
    return texts;
}

} // namespace

unsigned typeOf(const Json& value) {
    if (value.is_number()) {
        const auto number = value.get<double>();
        return number == std::floor(number) ? types::integer : types::fraction;
    }
    if (value.is_structured()) {
        return value.is_array() ? types::array : types::object;
    }
    if (value.is_string()) {
        return types::string;
    }
    return value.is_boolean() ? types::boolean : types::null;
}

std::string subjectOf(std::string_view pointer, const Json& root) {
    const std::vector<std::string> steps = pointerSteps(pointer);
    if (steps.empty()) {
        return "The record";
    }
    const Json* parent = findValue(root, parentPointer(pointer));
    if (parent == nullptr || !parent->is_array()) {
        return inQuotes(steps.back());
    }
    const std::string entry = "Entry " + std::to_string(stepIndex(steps.back()).value_or(0) + 1);
    return steps.size() == 1 ? entry : entry + " of " + inQuotes(steps[steps.size() - 2]);
}

std::string describeValue(const Json& value) {
    if (value.is_string()) {
        const auto& text = value.get_ref<const std::string&>();
        return text.empty() ? "empty text" : "the text " + inQuotes(text);
    }
    if (value.is_structured()) {
        return value.is_array() ? "a list" : "a group of fields";
    }
    return value.is_number() ? formatNumber(value.get<double>()) : value.dump();
}

std::string describeType(const Node& node) {
    std::vector<std::string> kinds;
    const auto add = [&](unsigned bits, const char* phrase) {
        if ((node.types & bits) != 0) {
            kinds.emplace_back(phrase);
        }
    };
    add(types::integer, (node.types & types::fraction) != 0 ? "a number" : "a whole number");
    add(types::string, node.formula ? "a formula" : (node.ref.empty() ? "text" : "an id"));
    add(types::boolean, "true or false");
    add(types::array, "a list in [ ]");
    add(types::object, "a group of fields in { }");
    add(types::null, "null");
    return listOf(kinds);
}

std::string choiceText(const Json& choice) {
    return choice.is_string() ? choice.get<std::string>() : choice.dump();
}

std::string wrongType(const Node& node, const Json& value) {
    if (node.types == 0) {
        return "is not allowed here.";
    }
    const JsonPtr unquoted =
        value.is_string() ? parseJson(value.get<std::string>()).value : nullptr;
    const bool isQuoted = unquoted && (typeOf(*unquoted) & node.types) != 0;
    return "must be " + describeType(node) + ", but is " + describeValue(value) + "." +
           (isQuoted ? " Remove the quotes." : "");
}

std::string wrongChoice(const std::vector<std::string>& choices, const Json& value) {
    const std::string text = choiceText(value);
    return "cannot be " + inQuotes(text) + "." + suggestOrList(text, choices);
}

std::vector<std::string> choicesNear(const Node& node, const Json& value) {
    constexpr std::ptrdiff_t reach = 100;
    const auto& sorted = node.sortedChoices->get_ref<const Json::array_t&>();
    if (std::ssize(sorted) <= 2 * reach) {
        return textsOf(node.choices->get_ref<const Json::array_t&>());
    }
    const std::ptrdiff_t middle =
        std::clamp(std::ranges::lower_bound(sorted, value, std::less()) - sorted.begin(), reach,
                   std::ssize(sorted) - reach);
    return textsOf(std::span(sorted).subspan(middle - reach, 2 * reach));
}

bool isInRange(const Node& node, double number) {
    return !isBelow(node, number) && !isAbove(node, number);
}

std::string describeMissedRange(const Node& node, double number) {
    if (isTelling(node.minimum) && isTelling(node.maximum)) {
        return describeRange(node);
    }
    return isBelow(node, number) ? lowerBound(node) : upperBound(node);
}

std::string describeRange(const Node& node) {
    if (node.minimum && node.maximum && isTelling(node.minimum) && isTelling(node.maximum)) {
        return "from " + formatNumber(*node.minimum) + " to " + formatNumber(*node.maximum);
    }
    std::vector<std::string> bounds;
    if (isTelling(node.minimum) || isTelling(node.exclusiveMinimum)) {
        bounds.push_back(lowerBound(node));
    }
    if (isTelling(node.maximum) || isTelling(node.exclusiveMaximum)) {
        bounds.push_back(upperBound(node));
    }
    return listOf(bounds, "and");
}

std::string describePlace(const Node& root, const Json& value, std::string_view pointer) {
    std::vector<std::string> names;
    std::string walked;
    const Node* around = &root;
    for (const std::string& step : pointerSteps(pointer)) {
        walked = childPointer(walked, step);
        const Node* node = nodeAt(root, value, walked);
        const Shape shape = around != nullptr ? shapeOf(*around) : Shape::Other;
        if (const auto index = stepIndex(step); index && shape == Shape::List && !names.empty()) {
            // "Wave 3" needs no "Waves" before it.
            const Json* entry = node->inspected ? findValue(value, walked) : nullptr;
            const std::string name = entry != nullptr ? textOf(*entry, "name") : "";
            names.back() = (node->title.empty() ? names.back() : node->title) + " " +
                           (name.empty() ? std::to_string(*index + 1) : inQuotes(name));
        } else {
            names.push_back(node == nullptr || shape == Shape::Map ? step : titleOf(*node, step));
        }
        around = node;
    }
    std::string text;
    for (const std::string& name : names) {
        text += (text.empty() ? "" : " › ") + name;
    }
    return text;
}

} // namespace playbench::schema
