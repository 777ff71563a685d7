#include "runtime/content/loader.h"

#include "runtime/base/wording.h"
#include "runtime/script/parser.h"

#include <algorithm>
#include <charconv>
#include <sstream>

namespace playbench::content {
namespace {

/// Parses a text field with `parse`, and stores the result in `out`.
template <class Value, class Parse>
void readScript(Loader& loader, const Json& json, Value& out, Parse parse) {
    if (!loader.expect(json.is_string(), "text")) {
        return;
    }
    auto parsed = parse(json.get_ref<const std::string&>());
    if (parsed) {
        out = std::move(*parsed);
    } else {
        loader.fail(parsed.error().message);
    }
}

void readRows(Loader& loader, const Json& json, TileRows& out, Notation notation) {
    if (!loader.expect(json.is_array() && json.size() <= limits::levelSide, "up to 4,096 rows")) {
        return;
    }
    for (const Json& row : json) {
        loader.within(std::to_string(out.rows.size()), [&] {
            readScript(loader, row, out.rows.emplace_back(),
                       [&](std::string_view text) { return parseRow(text, notation); });
        });
    }
}

script::Scope scopeOf(const Rule& rule) {
    script::Scope scope;
    std::istringstream names{std::string(rule.scope)};
    for (std::string name; names >> name;) {
        scope.names.push_back(name);
    }
    return scope;
}

} // namespace

void Loader::fail(const std::string& cause) {
    if (!failure_) {
        failure_ = ": " + cause;
    }
}

bool Loader::expect(bool holds, std::string_view what) {
    if (!holds) {
        fail("Expected " + std::string(what) + ".");
    }
    return holds;
}

int Loader::choice(const Json& json, std::initializer_list<std::string_view> choices) {
    const std::string text = json.is_string() ? json.get<std::string>() : "";
    const auto* found = std::ranges::find(choices, text);
    if (found == choices.end()) {
        expect(false, listOf(std::vector<std::string>(choices.begin(), choices.end())));
        return 0;
    }
    return static_cast<int>(found - choices.begin());
}

int Loader::kind(const Json& json, std::initializer_list<std::string_view> kinds, bool isOpen) {
    if (isOpen && std::ranges::count(kinds, textOf(json, "kind")) == 0) {
        return 0;
    }
    int index = 0;
    within("kind", [&] { index = choice(textOf(json, "kind"), kinds); });
    return index;
}

int Loader::slotOf(int typeIndex, const std::string& id) {
    const int slot = content_.findSlot(typeIndex, id);
    if (slot < 0 && !failure()) {
        std::vector<std::string> known = content_.idsOf(typeIndex);
        if (typeIndex == StatDef::typeIndex) {
            // A formula's unknown word is taken for a stat.
            std::ranges::copy(script::namesOf(script::variables()), std::back_inserter(known));
        }
        fail("There is no " + inQuotes(id) + " in " + std::string(recordTypes()[typeIndex].name) +
             "." + didYouMean(id, known));
    }
    return slot;
}

void Loader::link(script::Mention& mention) {
    if (!mention.type.empty()) {
        const int typeIndex = script::findDeclaration(recordTypes(), mention.type);
        assert(typeIndex >= 0);
        mention.slot = slotOf(typeIndex, mention.id);
    }
}

void Loader::link(script::Expression& expression) {
    for (script::Mention& mention : expression.mentions) {
        link(mention);
    }
}

void read(Loader& loader, const Json& json, bool& out, const Rule& /*rule*/) {
    out = loader.expect(json.is_boolean(), "true or false") && json.get<bool>();
}

void read(Loader& loader, const Json& json, int& out, const Rule& rule) {
    double number = 0;
    read(loader, json, number, rule);
    if (loader.expect(number == std::floor(number) && std::fabs(number) < 2e9, "a whole number")) {
        out = static_cast<int>(number);
    }
}

void read(Loader& loader, const Json& json, double& out, const Rule& rule) {
    if (loader.expect(json.is_number(), "a number")) {
        out = json.get<double>();
        if (out < rule.lowest || out > rule.highest) {
            loader.fail(formatNumber(out) + " is out of this field's range.");
        }
    }
}

void read(Loader& loader, const Json& json, std::string& out, const Rule& /*rule*/) {
    if (loader.expect(json.is_string(), "text")) {
        out = json.get<std::string>();
    }
}

void read(Loader& loader, const Json& json, Color& out, const Rule& rule) {
    std::string text;
    read(loader, json, text, rule);
    unsigned bits = 0;
    const bool valid = text.size() == 7 && text.front() == '#' &&
                       std::from_chars(&text[1], &text[7], bits, 16).ptr == &text[7];
    loader.expect(valid, "a color such as #ff8800");
    out = {static_cast<std::uint8_t>(bits >> 16U), static_cast<std::uint8_t>(bits >> 8U),
           static_cast<std::uint8_t>(bits)};
}

void read(Loader& loader, const Json& json, TileRows& out, const Rule& /*rule*/) {
    readRows(loader, json, out, Notation::Tiles);
}

void read(Loader& loader, const Json& json, WallRows& out, const Rule& /*rule*/) {
    readRows(loader, json, out, Notation::Walls);
}

void read(Loader& loader, const Json& json, Formula& out, const Rule& rule) {
    out.lowest = rule.lowest;
    out.highest = rule.highest;
    if (json.is_number()) {
        double number = 0;
        read(loader, json, number, rule);
        out.expression = script::Expression::constant(number);
        return;
    }
    readScript(loader, json, out.expression,
               [&](std::string_view text) { return script::parseFormula(text, scopeOf(rule)); });
    loader.link(out.expression);
}

void read(Loader& loader, const Json& json, Condition& out, const Rule& /*rule*/) {
    readScript(loader, json, out.expression, [&](std::string_view text) {
        out.isEmpty = script::isBlank(text);
        return script::parseCondition(text);
    });
    loader.link(out.expression);
}

void read(Loader& loader, const Json& json, script::Actions& out, const Rule& /*rule*/) {
    readScript(loader, json, out, script::parseActions);
    for (script::Action& action : out) {
        loader.link(action.target);
    }
    script::forEachExpression(out, [&](script::Expression& formula) { loader.link(formula); });
}

void read(Loader& loader, const Json& json, script::TriggerEvent& out, const Rule& /*rule*/) {
    readScript(loader, json, out, script::parseTriggerEvent);
}

void read(Loader& loader, const Json& json, Jump& out, const Rule& rule) {
    json.is_string() ? read(loader, json, out.id, rule) : read(loader, json, out.position, rule);
}

} // namespace playbench::content
