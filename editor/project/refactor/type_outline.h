#pragma once

#include "editor/project/project.h"
#include "runtime/base/result.h"

/// A team's type as a designer describes it, and the JSON Schema that stands for it.
namespace playbench::editor {

enum class FieldKind : std::uint8_t {
    Text,
    LongText,
    Number,
    WholeNumber,
    Formula,
    YesNo,
    Choice,
    Reference,
    Color,
    Image,
    Sound,
    Condition,
    Action,
    /// Any JSON value, or a schema written by hand, which stays as it is.
    Other,
};

constexpr bool isTextKind(FieldKind kind) {
    return kind == FieldKind::Text || kind == FieldKind::LongText;
}

constexpr bool isNumberKind(FieldKind kind) {
    return kind == FieldKind::Number || kind == FieldKind::WholeNumber ||
           kind == FieldKind::Formula;
}

/// In the order of FieldKind.
std::vector<std::string> fieldKindNames();

struct FieldOutline {
    std::string key;
    /// Its key in the present schema; empty for a new field.
    std::string formerKey = {};
    std::string title = {};
    std::string description = {};
    FieldKind kind = FieldKind::Text;
    bool isList = false;
    bool isRequired = false;
    bool isLocalized = false;
    std::string unit = {};
    /// The type that a reference names.
    std::string target = {};
    std::vector<std::string> choices = {};
    std::optional<double> minimum = {};
    std::optional<double> maximum = {};
    /// The default, as one would type it into a cell; empty for none.
    std::string fallback = {};
};

struct TypeOutline {
    std::string type;
    std::string title = {};
    std::string singular = {};
    std::string description = {};
    /// Of a built-in type, only the team's own.
    std::vector<FieldOutline> fields = {};
};

/// For a type that does not exist yet, an outline without fields. Fails if its schema has a fault.
Result<TypeOutline> outlineOfType(const Project& project, const std::string& type);

/// The schema's file. Keywords of the present one that an outline cannot express are kept.
Result<RecordPtr> schemaRecordFor(const Project& project, const TypeOutline& outline);

/// Whether every record has such a field, whatever its type says.
bool isCommonField(std::string_view key);

/// "MaxHealth" and "Max health" give "max_health".
std::string keyFromTitle(std::string_view title);

} // namespace playbench::editor
