#include "editor/project/editing/number_edits.h"

#include "editor/project/resolve.h"
#include "editor/schema/fields.h"
#include "runtime/base/wording.h"

#include <QRegularExpression>

#include <nlohmann/json.hpp>

#include <cmath>

namespace playbench::editor {
namespace {

double tidied(double value) {
    return std::round(value * 10000) / 10000;
}

std::string termOf(double value) {
    return value == 0 ? "" : (value < 0 ? " - " : " + ") + formatNumber(std::fabs(value));
}

double numberIn(const Json& object, const std::string& key) {
    const Json* value = findChild(object, key);
    return value != nullptr && value->is_number() ? value->get<double>() : 0;
}

Json between(const schema::Node& node, double from, double to, double share) {
    const double steps = node.types == schema::types::integer ? 1 : 1000;
    return numberJson(std::round((from + (to - from) * share) * steps) / steps);
}

/// A key that one end lacks counts as 0 there.
Json mapBetween(const schema::Node& node, const Json& from, const Json& to, double share) {
    Json map = Json::object();
    for (const Json* end : {&from, &to}) {
        for (const auto& entry : end->items()) {
            map[entry.key()] =
                between(node, numberIn(from, entry.key()), numberIn(to, entry.key()), share);
        }
    }
    return map;
}

void fillBetween(const schema::Node& node, Json& entry, const Json& from, const Json& to,
                 double share) {
    for (const auto& [key, field] : node.properties) {
        const Json* start = findChild(from, key);
        const Json* end = findChild(to, key);
        if (start == nullptr || end == nullptr || !entry.is_object()) {
            continue;
        }
        Json value;
        if (start->is_number() && end->is_number()) {
            value = between(*field, start->get<double>(), end->get<double>(), share);
        } else if (schema::shapeOf(*field) == schema::Shape::Map && start->is_object() &&
                   end->is_object()) {
            value = mapBetween(*field->additionalProperties, *start, *end, share);
        }
        const bool staysDefault =
            !entry.contains(key) && field->fallback && *field->fallback == value;
        if (!value.is_null() && !staysDefault) {
            entry[key] = std::move(value);
        }
    }
}

} // namespace

Json shifted(const Json& value, double delta) {
    if (!value.is_string()) {
        return numberJson(tidied((value.is_number() ? value.get<double>() : 0) + delta));
    }
    static const QRegularExpression leading(R"(^\s*(-?\d+(?:\.\d+)?)(\s*[+-].*)$)");
    static const QRegularExpression trailing(
        R"(^(.*[\w)])(?<!\d[eE])\s*([+-])\s*(\d+(?:\.\d+)?)\s*$)");
    static const QRegularExpression looserThanPlus(R"([<>=]|\b(and|or|not)\b)");
    const QString text = QString::fromStdString(value.get<std::string>());
    static const QRegularExpression bracketed(R"(\((?:[^()]++|(?R))*\))");
    if (delta == 0) {
        return value;
    }
    if (QString(text).remove(bracketed).contains(looserThanPlus)) {
        return "(" + text.toStdString() + ")" + termOf(tidied(delta));
    }
    if (const auto match = trailing.match(text); match.hasMatch()) {
        const double constant = (match.captured(2) + match.captured(3)).toDouble();
        return match.captured(1).toStdString() + termOf(tidied(constant + delta));
    }
    if (const auto match = leading.match(text); match.hasMatch()) {
        return formatNumber(tidied(match.captured(1).toDouble() + delta)) +
               match.captured(2).toStdString();
    }
    return text.toStdString() + termOf(tidied(delta));
}

Edit interpolateEntries(const Project& project, const RecordKey& key, const std::string& pointer,
                        std::size_t first, std::size_t last) {
    const RecordPtr record = project.find(key);
    const JsonPtr resolved = record ? resolve(project, record).value : nullptr;
    const Json* ends = resolved ? findValue(*resolved, pointer) : nullptr;
    const schema::Node* node =
        ends != nullptr && ends->is_array() && first + 1 < last && last < ends->size()
            ? schema::nodeAt(project.schemaOf(key.type), *resolved, childPointer(pointer, first))
            : nullptr;
    if (node == nullptr) {
        return Error{"Select a range of at least three entries to interpolate."};
    }
    const Json* own = findValue(*record->value, pointer);
    Json list = own != nullptr ? *own : *ends;
    for (std::size_t index = first + 1; index < last; ++index) {
        fillBetween(*node, list[index], (*ends)[first], (*ends)[last],
                    static_cast<double>(index - first) / static_cast<double>(last - first));
    }
    Edit edit = setField(project, key, pointer, std::move(list));
    if (edit) {
        edit->label = "interpolate " + std::to_string(first + 1) + " to " +
                      std::to_string(last + 1) + " of " + key.id;
        edit->pointer = childPointer(pointer, last);
    }
    return edit;
}

} // namespace playbench::editor
