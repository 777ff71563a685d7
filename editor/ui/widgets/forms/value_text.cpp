#include "editor/ui/widgets/forms/value_text.h"

#include "editor/project/evaluate.h"
#include "editor/project/refactor/type_outline.h"
#include "editor/schema/phrases.h"
#include "editor/schema/scripts.h"
#include "editor/ui/base/look/text.h"
#include "runtime/base/wording.h"

#include <QLocale>
#include <QStringList>

#include <nlohmann/json.hpp>

#include <cmath>

namespace playbench::editor::ui {
namespace {

using schema::Shape;

bool takesJson(const schema::Node* node) {
    return node == nullptr || schema::shapeOf(*node) >= Shape::Object;
}

QString summaryOfGroup(const schema::Node& node, const Json& value) {
    constexpr int mostParts = 12;
    QStringList parts;
    const Shape shape = schema::shapeOf(node);
    if (shape == Shape::List || shape == Shape::Map) {
        for (const auto& entry : value.items()) {
            const QString text =
                summaryOf(schema::childOf(node, value, entry.key()), entry.value());
            parts += shape == Shape::Map ? qt(entry.key()) + " " + text : text;
            if (parts.size() > mostParts) {
                break;
            }
        }
        return parts.join(", ");
    }
    for (const auto& [key, field] : node.properties) {
        const Json* member = findChild(value, key);
        if (member != nullptr && key != "id" && !field->color &&
            (!field->fallback || *field->fallback != *member || field->choices) &&
            !summaryOf(field, *member).isEmpty()) {
            const QString text = summaryOf(field, *member);
            const bool needsName = field->fallback && !field->choices && !member->is_structured();
            parts += needsName ? readable(key).toLower() + " " + text : text;
        }
    }
    return parts.join(" · ");
}

QStringList vocabularyOf(const schema::Node& node) {
    QStringList words;
    if (node.formula) {
        for (const std::string& name : *node.formula) {
            words += name == "self" || name == "other" ? qt(name) + ".<stat>" : qt(name);
        }
    } else if (node.script != schema::ScriptKind::None) {
        const bool isAction = node.script == schema::ScriptKind::Action;
        const auto& others = isAction ? script::verbs() : script::questions();
        for (const auto& word :
             node.script == schema::ScriptKind::Event ? script::triggerEvents() : others) {
            words += qt(script::usageOf(word));
        }
    }
    return words;
}

} // namespace

QString textForEditing(const schema::Node* node, const Json& value) {
    return qt(value.is_string() && !takesJson(node) ? value.get<std::string>() : value.dump());
}

Json valueFromText(const schema::Node* node, const QString& text) {
    if (takesJson(node)) {
        const ParsedJson parsed = parseJson(text.toStdString());
        return parsed.value && parsed.duplicateKeys.empty() ? *parsed.value
                                                            : Json(text.toStdString());
    }
    const Shape shape = schema::shapeOf(*node);
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    if ((shape == Shape::Number || shape == Shape::Formula) && isNumber && std::isfinite(number)) {
        return numberJson(number);
    }
    return (shape == Shape::Reference || shape == Shape::Color ? text.trimmed() : text)
        .toStdString();
}

QString summaryOf(const schema::Node* node, const Json& value) {
    constexpr int longest = 300;
    if (node == nullptr || !schema::fitsShape(*node, value) || !value.is_structured()) {
        const QString text = textForEditing(node, value).left(longest).simplified();
        return node != nullptr && node->choices && value.is_string() ? readable(text.toStdString())
                                                                     : text;
    }
    const std::string kind = textOf(value, "kind");
    return schema::shapeOf(*node) == Shape::Variant
               ? (readable(kind) + " " + qt(textOf(value, kind))).trimmed()
               : summaryOfGroup(*node, value).left(longest);
}

QString captionOf(const schema::Node& node, std::string_view key) {
    return qt(schema::titleOf(node, key) + (node.unit.empty() ? "" : " (" + node.unit + ")"));
}

QString pathOf(const Document& document, const Location& field) {
    const Json* record = document.resolved({field.key});
    return record != nullptr ? qt(schema::describePlace(document.project().schemaOf(field.key.type),
                                                        *record, field.pointer))
                             : "";
}

QString placeOf(const Document& document, const Location& field) {
    const QString path = pathOf(document, field);
    return qt(field.key.name()) + (path.isEmpty() ? "" : " › " + path);
}

Inheritance inheritanceOf(const Document& document, const Location& field) {
    const Resolved* record = document.analysis().resolved().find(field.key);
    const Json* value = document.resolved(field);
    if (value == nullptr || isCommonField(pointerSteps(field.pointer + "/").front())) {
        return {};
    }
    const schema::Node* node = document.nodeAt(field);
    const bool isOwn = document.authored(field) != nullptr;
    const Location base = {record->chain.size() > 1 ? record->chain[1]->key : RecordKey(),
                           field.pointer};
    const Json* inherited = document.resolved(base);
    const RecordPtr origin = originOf(*record, field.pointer).record;
    const auto suppliesIt = [&](const RecordPtr& one) {
        return findValue(*one->value, field.pointer) != nullptr;
    };
    const bool isSupplied = inherited != nullptr &&
                            std::any_of(record->chain.begin() + 1, record->chain.end(), suppliesIt);
    Inheritance inheritance;
    const Json* factor =
        document.authored({field.key, childPointer("/multiply", pathOfPointer(field.pointer))});
    if (!isOwn && isSupplied && (factor != nullptr || origin->key != field.key)) {
        inheritance.source = qt((factor != nullptr ? base.key : origin->key).id);
    }
    if (factor != nullptr) {
        inheritance.note = "Multiplied by " + qt(factor->dump()) +
                           (value->is_number() ? ": " + summaryOf(node, *value) : "");
    } else if (isOwn && isSupplied && !value->is_structured() && *inherited != *value) {
        inheritance.note = "Overrides " + qt(base.key.id) + ": " + summaryOf(node, *inherited);
    }
    return inheritance;
}

QString helpFor(const schema::Node& node) {
    QStringList lines = {qt(node.description)};
    if (const std::string range = schema::describeRange(node); !range.empty()) {
        lines += "Range: " + qt(range);
    }
    if (node.fallback && !node.fallback->is_structured() && *node.fallback != Json("")) {
        lines += "Default: " + summaryOf(&node, *node.fallback);
    }
    if (const QStringList words = vocabularyOf(node); !words.empty()) {
        lines += (node.formula ? "A number, or a formula of: " : "Words: ") + words.join(", ");
    }
    return lines.join("\n").trimmed();
}

QString previewOf(const Document& document, const Location& field) {
    const schema::Node* node = document.nodeAt(field);
    const Json* value = document.resolved(field);
    const auto script = node != nullptr && node->formula && value != nullptr
                            ? schema::parseScript(*node, *value)
                            : std::nullopt;
    if (!script || !*script) {
        return {};
    }
    const bool byLevel = (*script)->expressions.front().reads(script::Variable::Level);
    if (!byLevel && !(*script)->expressions.front().reads(script::Variable::Wave)) {
        return {};
    }
    QStringList results;
    for (const double point : std::array{1, byLevel ? 5 : 20}) {
        const auto result = evaluateField(document.analysis().resolved(), field.key, field.pointer,
                                          {{byLevel ? "level" : "wave", point}});
        if (!result) {
            return {};
        }
        results += qt(formatNumber(std::round(result->get<double>() * 100) / 100));
    }
    return QString(byLevel ? "%1 at level 1, %2 at 5" : "%1 at wave 1, %2 at 20")
        .arg(results[0], results[1]);
}

FieldProblems problemsAt(const Document& document, const Location& field, bool deep) {
    constexpr int mostMessages = 5;
    FieldProblems problems;
    QStringList messages;
    for (const Diagnostic& diagnostic : document.diagnosticsOf(field.key)) {
        if (deep ? pointerIsWithin(diagnostic.pointer, field.pointer)
                 : diagnostic.pointer == field.pointer) {
            problems.worst =
                std::min(diagnostic.severity, problems.worst.value_or(Severity::Advice));
            if (messages.size() < mostMessages) {
                messages += qt(diagnostic.message);
            }
        }
    }
    problems.messages = messages.join("\n");
    return problems;
}

} // namespace playbench::editor::ui
