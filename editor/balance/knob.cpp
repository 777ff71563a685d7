#include "editor/balance/knob.h"

#include "editor/project/cells/range_edits.h"
#include "editor/project/editing/draft.h"
#include "editor/schema/fields.h"
#include "runtime/base/wording.h"

#include <QRegularExpression>

namespace playbench::editor {

namespace {

Error misuse(const std::string& message) {
    return {message, Fault::Usage};
}

/// Adds the numbers and formulas that the remaining steps lead to.
void findFields(const Draft& draft, const Location& place, const QStringList& steps, Knob& knob) {
    const Json* value = draft.valueAt(place.pointer);
    const schema::Node* node = value != nullptr ? draft.nodeAt(place.pointer) : nullptr;
    if (node == nullptr) {
        return;
    }
    if (steps.empty()) {
        if (value->is_number() || schema::shapeOf(*node) == schema::Shape::Formula) {
            knob.fields.push_back(place);
            knob.isWhole = !knob.isFactor && node->types == schema::types::integer;
            knob.present =
                knob.isFactor ? 1 : (value->is_number() ? value->get<double>() : std::nan(""));
        }
    } else if (steps.front() != "*") {
        findFields(draft, {place.key, childPointer(place.pointer, steps.front().toStdString())},
                   steps.mid(1), knob);
    } else if (value->is_structured()) {
        for (const auto& entry : value->items()) {
            findFields(draft, {place.key, childPointer(place.pointer, entry.key())}, steps.mid(1),
                       knob);
        }
    }
}

} // namespace

double Knob::rounded(double setting) const {
    return std::clamp(isWhole ? std::round(setting) : QString::number(setting, 'g', 3).toDouble(),
                      low, high);
}

std::string Knob::text(double setting) const {
    return (isFactor ? "×" : "") + formatNumber(setting);
}

Result<Knob> readKnob(const Project& project, const std::string& text) {
    static const QRegularExpression form(
        R"(\A\s*([^=\s/]+)/([^=\s/]+)/([^=\s]+)\s*=\s*(-?\d*\.?\d+)[x×]?\s*\.\.\s*(-?\d*\.?\d+)\s*([x×]?)\s*\z)");
    const QRegularExpressionMatch parts = form.match(QString::fromStdString(text));
    if (!parts.hasMatch()) {
        return misuse(inQuotes(text) +
                      " is no field with bounds. Write enemies/walker/contact_damage=5..20, or "
                      "enemies/*/max_health=0.5..3x for a factor.");
    }
    const RecordKey key = {parts.captured(1).toStdString(), parts.captured(2).toStdString()};
    Knob knob{key.type + "/" + key.id + "/" + parts.captured(3).toStdString(),
              {},
              parts.captured(4).toDouble(),
              parts.captured(5).toDouble(),
              parts.capturedLength(6) > 0};
    if (key.id != "*" && !project.find(key)) {
        return misuse(describeMissing(project, key));
    }
    for (const RecordPtr& record : project.records(key.type)) {
        if ((key.id == "*" || record->key == key) && record->isEditable()) {
            findFields(Draft(project, record), {record->key},
                       parts.captured(3).replace('.', '/').split('/'), knob);
        }
    }
    if (knob.fields.empty()) {
        return misuse(inQuotes(knob.path) + " leads to no number or formula.");
    }
    if (!knob.isFactor && (knob.fields.size() > 1 || std::isnan(knob.present))) {
        return misuse(inQuotes(knob.path) +
                      (knob.fields.size() > 1 ? " is several fields" : " is a formula") +
                      ", so its bounds must be factors, such as 0.5..2x.");
    }
    if (!(knob.low < knob.high) || !std::isfinite(knob.high - knob.low)) {
        return misuse("The first bound of " + inQuotes(knob.path) + " must be below the second.");
    }
    return knob;
}

Edit turnKnobs(const Project& project, const std::vector<Knob>& knobs,
               const std::vector<double>& settings) {
    ChangeSet changes{"tune " + knobs.front().path, {}};
    for (std::size_t index = 0; index < knobs.size(); ++index) {
        const Knob& knob = knobs[index];
        if (settings[index] == knob.present) {
            continue;
        }
        const Project soFar = project.with(changes.patches);
        const Edit edit = knob.isFactor
                              ? calculate(soFar, knob.fields, {'*', settings[index]})
                              : setFields(soFar, knob.fields, numberJson(settings[index]));
        if (!edit) {
            return edit.error();
        }
        changes.append(edit->patches);
    }
    return changes;
}

} // namespace playbench::editor
