#include "editor/checks/severities.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

/// Null unless the record's own file has the field.
const Json* authored(const RecordPtr& record, std::string_view field) {
    return record && record->value ? findChild(*record->value, field) : nullptr;
}

bool holdsText(const Json* list, const std::string& text) {
    return list != nullptr && list->is_structured() &&
           std::count(list->begin(), list->end(), Json(text)) != 0;
}

} // namespace

std::optional<Severity> severityIn(const Project& project, const std::string& code,
                                   Severity usual) {
    const Json* wishes = authored(project.find(RecordKey::project()), "checks");
    const std::string wish =
        wishes != nullptr && usual != Severity::Error ? textOf(*wishes, code) : "";
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Advice}) {
        if (wish == nameOf(severity)) {
            return severity;
        }
    }
    return wish == "off" ? std::nullopt : std::optional(usual);
}

void applySeverities(const Project& project, std::vector<Diagnostic>& diagnostics) {
    std::erase_if(diagnostics, [&](const Diagnostic& one) {
        return one.severity != Severity::Error &&
               (!severityIn(project, one.code, one.severity) ||
                holdsText(authored(project.find(one.record), "silence"), one.code));
    });
    for (Diagnostic& one : diagnostics) {
        one.severity = *severityIn(project, one.code, one.severity);
    }
}

bool changesSeverities(const Patch& patch) {
    const char* field = patch.key == RecordKey::project() ? "checks" : "silence";
    const Json* before = authored(patch.before, field);
    const Json* after = authored(patch.after, field);
    return before == nullptr || after == nullptr ? before != after : *before != *after;
}

bool raisesToError(const Project& project) {
    return holdsText(authored(project.find(RecordKey::project()), "checks"), "error");
}

bool isAdjustable(const std::string& code) {
    const schema::Node* checks =
        schema::findProperty(schema::Catalog::builtIn()->find("project")->properties, "checks");
    return holdsText(checks->propertyNames->choices.get(), code);
}

Edit silence(const Project& project, const RecordKey& key, const std::string& code) {
    const Json* present = authored(project.find(key), "silence");
    Json codes = present != nullptr && present->is_array() ? *present : Json::array();
    codes.push_back(code);
    return setField(project, key, "/silence", std::move(codes));
}

} // namespace playbench::editor
