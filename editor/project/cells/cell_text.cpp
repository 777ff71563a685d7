#include "editor/project/cells/cell_text.h"

#include "editor/project/cells/error_values.h"
#include "editor/project/editing/draft.h"
#include "editor/project/resolve.h"
#include "editor/schema/branches.h"
#include "editor/schema/fields.h"
#include "editor/schema/validator.h"
#include "runtime/base/wording.h"

#include <QRegularExpression>

#include <algorithm>
#include <climits>
#include <cmath>

namespace playbench::editor {
namespace {

using schema::Node;
using schema::Shape;

/// Before a cell's text, tells spreadsheets and readCell that the rest is not to be worked out.
constexpr char guard = '\'';

bool startsAFormula(std::string_view text) {
    return std::ranges::any_of(std::array{"=", "+", "-", "@", "＝", "＋", "－", "＠"},
                               [&](const char* sign) { return text.starts_with(sign); });
}

/// Whether a formula's sign comes first, or after nothing but guards.
bool hidesAFormula(std::string_view text) {
    return startsAFormula(text.substr(std::min(text.find_first_not_of(guard), text.size())));
}

/// Whether a spreadsheet would take it for a number, date, time or truth value, and save it in
/// other characters, as it does "007", "1/2", "2E5" and "MARCH1".
bool looksLikeAValue(std::string_view text) {
    static const QRegularExpression unchanged(R"(\A(0|[1-9][0-9]{0,10})\z)");
    static const QRegularExpression value(
        R"(\A(true|false|(?=.*\d)([\d\s.,:/%()\p{Sc}-]|(?<=[\d.])e\+?(?=[\d-])|(?<=\d)t(?=\d)|[ap]m\z|)"
        R"(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|)"
        R"(sep(t(ember)?)?|oct(ober)?|nov(ember)?|dec(ember)?)++)\z)",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption);
    constexpr std::size_t longestValue = 400;
    constexpr std::size_t longestTruth = 5;
    const bool mayHaveDigits = std::ranges::any_of(
        text, [](unsigned char byte) { return (byte >= '0' && byte <= '9') || byte > SCHAR_MAX; });
    if (text.size() > (mayHaveDigits ? longestValue : longestTruth)) {
        return false;
    }
    const QString wide = QString::fromUtf8(QByteArrayView(text));
    return value.match(wide).hasMatch() && !unchanged.match(wide).hasMatch();
}

JsonPtr jsonIn(std::string_view text) {
    const ParsedJson parsed = parseJson(text);
    return parsed.duplicateKeys.empty() ? parsed.value : nullptr;
}

std::vector<std::string> partsOf(const std::string& text, bool holdsFractions, NumberStyle style) {
    const QString wide = QString::fromStdString(text);
    const bool commaMayBeDecimal =
        holdsFractions && (style == NumberStyle::Comma || style == NumberStyle::Either);
    QString separator = commaMayBeDecimal ? ", " : ",";
    for (const char* stronger : {";", "|", "\n"}) {
        separator = wide.contains(stronger) ? stronger : separator;
    }
    std::vector<std::string> parts;
    for (const QString& part : wide.split(separator)) {
        if (!part.trimmed().isEmpty()) {
            parts.push_back(part.trimmed().toStdString());
        }
    }
    return parts;
}

Result<Json> readNumeric(const Node& node, const std::string& text, NumberStyle style) {
    const NumberCell number = readNumber(text, style);
    if (number.isInDoubt) {
        return Error{inQuotes(text) + " may have a decimal mark or group thousands.", Fault::Usage};
    }
    if (number.value && node.formula && text.starts_with('(')) {
        return Error{inQuotes(text) +
                     " may be a formula or a negative number. Write it without brackets."};
    }
    if (number.value) { // A double would lose digits of a long whole number.
        const JsonPtr exact = std::fabs(*number.value) >= 0x1p53 ? jsonIn(text) : nullptr;
        return exact ? *exact : numberJson(*number.value);
    }
    return node.formula ? Result<Json>(Json(text)) : Error{inQuotes(text) + " is not a number."};
}

Result<Json> readChoice(const Json& choices, const std::string& text, NumberStyle style) {
    if (const auto exact = std::ranges::find(choices, Json(text)); exact != choices.end()) {
        return *exact;
    }
    const auto number = readNumber(text, style).value;
    std::vector<std::string> names;
    for (const Json& choice : choices) {
        names.push_back(choice.is_string() ? choice.get<std::string>() : choice.dump());
        if (choice.is_number() ? number == choice.get<double>()
                               : !folded(text).empty() && folded(names.back()) == folded(text)) {
            return choice;
        }
    }
    return Error{inQuotes(text) + " is not one of the choices." + suggestOrList(text, names)};
}

Result<Json> readEntries(const Node& node, const std::string& text, NumberStyle style) {
    const bool isList = schema::shapeOf(node) == Shape::List;
    const Node* entryNode = isList ? node.items : node.additionalProperties;
    Json entries = isList ? Json::array() : Json::object();
    const bool holdsFractions = (entryNode->types & schema::types::fraction) != 0;
    for (const std::string& part : partsOf(text, holdsFractions, style)) {
        const std::size_t colon = isList ? 0 : part.find_first_of(":=");
        if (colon == std::string::npos) {
            return Error{inQuotes(part) + " is not a name and a value, such as 'walker: 3'."};
        }
        Result<Json> entry =
            readCell(entryNode, isList ? part : trimmed(part.substr(colon + 1)), style);
        if (!entry) {
            return entry;
        }
        (isList ? entries.emplace_back() : entries[trimmed(part.substr(0, colon))]) =
            std::move(*entry);
    }
    return entries;
}

Result<Json> readGroup(const Node& node, const std::string& text, NumberStyle style) {
    const Shape shape = schema::shapeOf(node);
    const bool looksLikeJson = text.starts_with('[') || text.starts_with('{');
    if (const JsonPtr value = looksLikeJson ? jsonIn(text) : nullptr) {
        return *value;
    }
    if (looksLikeJson || shape == Shape::Object) {
        return Error{inQuotes(text) + " is not valid JSON for a " +
                     (shape == Shape::List ? "list." : "group of fields.")};
    }
    if (shape != Shape::Variant) {
        return readEntries(node, text, style);
    }
    const Result<Json> kind = readChoice(schema::keysOf(node.variants), text, style);
    return kind ? Result<Json>(Json{{"kind", *kind}}) : kind;
}

/// For a field that takes several types.
Result<Json> readAnything(const Node& node, const std::string& text, NumberStyle style) {
    namespace types = schema::types;
    if (const Node* form = schema::soleForm(node); form != nullptr && text != "null") {
        return readCell(form, text, style);
    }
    const unsigned allowed = schema::possibleTypes(node);
    const auto takes = [&](unsigned type) { return (allowed & type) != 0; };
    const bool takesNumbers = takes(types::integer | types::fraction);
    if (const NumberCell number = readNumber(text, style); number.value && takesNumbers) {
        return readNumeric(node, text, style);
    }
    const std::string lower = lowerCase(text);
    const JsonPtr value = jsonIn(lower == "true" || lower == "false" ? lower : text);
    const bool isText = !value || (value->is_number() && !takesNumbers) ||
                        (value->is_boolean() && !takes(types::boolean)) ||
                        (value->is_null() && !takes(types::null)) ||
                        (value->is_structured() && !takes(types::array | types::object));
    return isText ? Json(text) : *value;
}

/// Reads the text by the first of the schemas that it fits, or else by the first.
Result<Json> readByAny(const std::vector<const Node*>& schemas, const std::string& text,
                       NumberStyle style) {
    for (const Node* node : schemas) {
        if (Result<Json> value = readCell(node, text, style);
            value && schema::accepts(*node, *value)) {
            return value;
        }
    }
    return readCell(schemas.front(), text, style);
}

/// The schemas that branches give the field, with `present` first if it is one of them.
std::vector<const Node*> schemasOfCell(const Draft& draft, const Node* around,
                                       const std::string& pointer, const Node* present) {
    static const Json empty = Json::object();
    if (around == nullptr) {
        return {};
    }
    const Json* group = draft.valueAt(parentPointer(pointer));
    std::vector<const Node*> schemas =
        schema::schemasInBranches(*around, group != nullptr ? *group : empty, lastStep(pointer));
    std::ranges::stable_partition(schemas, [&](const Node* node) { return node == present; });
    return schemas;
}

std::string plainText(const Node* node, const Json& value) {
    if (value.is_string()) {
        return value.get<std::string>();
    }
    const Shape shape = node != nullptr ? schema::shapeOf(*node) : Shape::Other;
    if (shape == Shape::Variant && value.size() == 1) {
        return textOf(value, "kind");
    }
    if ((shape != Shape::List && shape != Shape::Map) || !value.is_structured() || value.empty() ||
        std::ranges::any_of(value, &Json::is_structured)) {
        return value.dump();
    }
    std::string text;
    for (const auto& entry : value.items()) {
        text += (text.empty() ? "" : ", ") + (value.is_object() ? entry.key() + ": " : "") +
                plainText(nullptr, entry.value());
    }
    return text;
}

} // namespace

std::string cellText(const Node* node, const Json& value) {
    if (value.is_number() || value.is_boolean()) {
        return value.dump();
    }
    const auto comesBack = [&](const std::string& text) {
        // Files turn a lone CR into a line end, and cannot hold a zero byte. In TSV, lines with
        // tabs look like rows.
        const bool looksLikeRows =
            text.find('\n') != std::string::npos && text.find('\t') != std::string::npos;
        const bool survivesAFile = !text.empty() && !looksLikeRows && text == trimmed(text) &&
                                   text.find_first_of(std::string("\r\0", 2)) == std::string::npos;
        const auto read = survivesAFile ? readCell(node, text, NumberStyle::PointOnly) : Error();
        return read && *read == value;
    };
    const std::string plain = plainText(node, value);
    const bool needsGuard = startsAFormula(plain) || looksLikeAValue(plain) || isErrorValue(plain);
    for (const std::string& text : {needsGuard ? guard + plain : plain, value.dump()}) {
        if (comesBack(text) && (text == plain || text.front() == guard || value.is_structured())) {
            return text;
        }
    }
    return guard + value.dump();
}

Result<Json> readCell(const Node* node, const std::string& text, NumberStyle style) {
    static const Node anything;
    if (text.starts_with(guard)) {
        const std::string rest = text.substr(1);
        if (const JsonPtr exact = jsonIn(rest);
            exact && !exact->is_number() && !exact->is_boolean()) {
            return *exact;
        }
        if (looksLikeAValue(rest) && !startsAFormula(rest) &&
            (node == nullptr || (schema::shapeOf(*node) == Shape::Other &&
                                 (schema::possibleTypes(*node) & schema::types::string) != 0))) {
            return Json(rest);
        }
        if (startsAFormula(rest) || looksLikeAValue(rest) || rest.starts_with('#') ||
            rest.starts_with("//") || isErrorValue(rest)) {
            return readCell(node, rest, style);
        }
    }
    const Node& field = node != nullptr ? *node : anything;
    switch (const Shape shape = schema::shapeOf(field)) {
    case Shape::Boolean:
        if (const auto truth = text == "1" || text == "0" ? text == "1" : readTruth(text)) {
            return Json(*truth);
        }
        return Error{inQuotes(text) + " is neither true nor false."};
    case Shape::Number:
    case Shape::Formula:
        return readNumeric(field, text, style);
    case Shape::Choice:
        return readChoice(*field.choices, text, style);
    case Shape::Other:
        return readAnything(field, text, style);
    default:
        return schema::isCompound(shape) ? readGroup(field, text, style) : Json(text);
    }
}

std::string idCellText(const std::string& id) {
    return looksLikeAValue(id) ? guard + id : id;
}

std::string proseCellText(const std::string& text) {
    return hidesAFormula(text) ? guard + text : text;
}

std::string readProseCell(const std::string& cell) {
    return cell.starts_with(guard) && hidesAFormula(cell) ? cell.substr(1) : cell;
}

Status setCell(Draft& draft, const std::string& pointer, const std::string& text,
               NumberStyle style) {
    const Node* around = draft.nodeAt(parentPointer(pointer));
    const bool inVariant = around != nullptr && !around->variants.empty();
    const Node* node = draft.nodeAt(pointer);
    const bool isKind = inVariant && lastStep(pointer) == "kind";
    const std::vector<const Node*> ofBranches = schemasOfCell(draft, around, pointer, node);
    if (node == nullptr && !isKind && ofBranches.empty()) {
        return Error{"This kind of record has no " + inQuotes(pathOfPointer(pointer)) + "."};
    }
    Result<Json> value = isKind ? readChoice(schema::keysOf(around->variants), text, style)
                         : ofBranches.empty() ? readCell(node, text, style)
                                              : readByAny(ofBranches, text, style);
    if (!value) {
        return value.error();
    }
    // A bare kind keeps the fields that it shares with the former one.
    const bool switches = !isKind && node != nullptr && !node->variants.empty() &&
                          !text.starts_with('{') && value->size() == 1 && value->contains("kind");
    if (!(switches ? draft.set(pointer + "/kind", (*value)["kind"])
                   : draft.set(pointer, std::move(*value)))) {
        return Error{"There is no place for " + inQuotes(pathOfPointer(pointer)) +
                     " in this record."};
    }
    return Done{};
}

std::optional<bool> readTruth(std::string_view text) {
    // What spreadsheets write in several languages, and what people type.
    static const QStringList yes = {"true", "yes",       "y",    "wahr",
                                    "vrai", "verdadero", "vero", "waar"};
    static const QStringList no = {"false", "no", "n", "falsch", "faux", "falso", "onwaar"};
    const QString word = QString::fromUtf8(QByteArrayView(text)).toLower();
    return yes.contains(word) || no.contains(word) ? std::optional(yes.contains(word))
                                                   : std::nullopt;
}

std::string trimmed(std::string_view text) {
    // Sheets call this for every cell, and few have anything to take off.
    const auto isVisible = [](unsigned char byte) { return byte > ' ' && byte < SCHAR_MAX; };
    if (text.empty() || (isVisible(text.front()) && isVisible(text.back()))) {
        return std::string(text);
    }
    return QString::fromUtf8(QByteArrayView(text)).trimmed().toStdString();
}

std::string folded(std::string_view name) {
    return QString::fromUtf8(QByteArrayView(name))
        .normalized(QString::NormalizationForm_KC)
        .toLower()
        .removeIf([](QChar character) { return !character.isLetterOrNumber(); })
        .toStdString();
}

} // namespace playbench::editor
