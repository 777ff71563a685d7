#pragma once

#include "editor/ui/base/document/document.h"

/// Between values and the text that forms and tables show and take.
namespace playbench::editor::ui {

/// What a person would type to get `value`. `node` is null for a field that the schema lacks.
QString textForEditing(const schema::Node* node, const Json& value);

/// Text that does not suit the field is kept as text, for the checks to report.
Json valueFromText(const schema::Node* node, const QString& text);

/// One line for any value: "walker 7, runner 3".
QString summaryOf(const schema::Node* node, const Json& value);

/// "Interval (s)"
QString captionOf(const schema::Node& node, std::string_view key);

/// "Wave 3 › Enemy weights"
QString pathOf(const Document& document, const Location& field);

/// "wave_tables/main › Wave 3 › Enemy weights"
QString placeOf(const Document& document, const Location& field);

/// What a field owes to `extends` and `multiply`.
struct Inheritance {
    /// The record whose value it takes; empty if it has its own, or the default.
    QString source;
    /// "Overrides walker: 10", "Multiplied by 3" or nothing.
    QString note;
};
Inheritance inheritanceOf(const Document& document, const Location& field);

/// The description, range, unit, default and the names that a script may use.
QString helpFor(const schema::Node& node);

/// What a formula comes to early and late; empty for a plain number.
QString previewOf(const Document& document, const Location& field);

/// The diagnostics at a field or, if `deep`, anywhere inside it.
struct FieldProblems {
    QString messages;
    std::optional<Severity> worst;
};
FieldProblems problemsAt(const Document& document, const Location& field, bool deep);

} // namespace playbench::editor::ui
