#include "editor/project/record.h"

#include "runtime/content/content.h"

#include <QStringDecoder>

#include <nlohmann/json.hpp>

namespace playbench::editor {

RecordKey RecordKey::project() {
    return {std::string(content::projectRecordName), std::string(content::projectRecordName)};
}

RecordKey RecordKey::schemaFor(std::string_view type) {
    return {std::string(schemaFolder), std::string(type) + ".schema"};
}

RecordKey RecordKey::parse(std::string_view name) {
    if (name == content::projectRecordName) {
        return project();
    }
    const std::size_t slash = name.find('/');
    return {std::string(name.substr(0, slash)),
            slash == std::string_view::npos ? "" : std::string(name.substr(slash + 1))};
}

std::string RecordKey::name() const {
    return *this == project() ? type : type + "/" + id;
}

std::string RecordKey::file() const {
    return name() + ".json";
}

std::string_view nameOf(Severity severity) {
    switch (severity) {
    case Severity::Error:
        return "error";
    case Severity::Warning:
        return "warning";
    case Severity::Advice:
        break;
    }
    return "advice";
}

std::string describe(const Diagnostic& diagnostic) {
    return diagnostic.file + ":" + std::to_string(diagnostic.position.line) + ":" +
           std::to_string(diagnostic.position.column) + ": " +
           std::string(nameOf(diagnostic.severity)) + ": " + diagnostic.message + " [" +
           diagnostic.code + "]";
}

bool Record::isEditable() const {
    // A schema's keys are in an order of their own, which `value` does not keep.
    return value && value->is_object() && faults.empty() && !key.isSchema();
}

UnicodeText decodeUnicode(const std::string& bytes) {
    QStringDecoder decoder(
        QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8),
        QStringConverter::Flag::Stateless);
    const QString text = decoder(bytes);
    return {text.toStdString(), !decoder.hasError()};
}

std::optional<std::string> fileTextOf(const Record& record) {
    if (!record.bytes) {
        return std::nullopt;
    }
    UnicodeText decoded = decodeUnicode(*record.bytes);
    return decoded.isValid ? std::optional(std::move(decoded.text)) : std::nullopt;
}

std::string briefly(const JsonPtr& value) {
    constexpr qsizetype longest = 200;
    const QString text = value ? QString::fromStdString(value->dump()) : "nothing";
    return (text.size() > longest ? text.left(longest) + "…" : text).toStdString();
}

} // namespace playbench::editor
