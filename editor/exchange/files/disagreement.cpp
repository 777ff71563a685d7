#include "editor/exchange/files/disagreement.h"

#include "editor/project/import_mark.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace playbench::editor {
namespace {

/// A record's fields or, of a language, its translations by key.
Json valuesByName(const RecordPtr& record) {
    if (!record || !record->isEditable()) {
        return Json::object();
    }
    Json values = *record->value;
    if (record->key.type == "languages" && values.contains("strings")) {
        values.erase("strings");
        values.erase(importField);
        for (const Json& entry : record->value->at("strings")) {
            values[textOf(entry, "key")] = entry;
        }
    }
    return values;
}

std::vector<std::string> namesChangedBy(const Patch& patch) {
    const Json before = valuesByName(patch.before);
    const Json after = valuesByName(patch.after);
    Json both = before;
    both.update(after);
    std::vector<std::string> names;
    for (const auto& member : both.items()) {
        if (before.value(member.key(), Json()) != after.value(member.key(), Json())) {
            names.push_back(member.key());
        }
    }
    return names;
}

} // namespace

std::string describeDisagreement(const ImportPlan& again, std::span<const ChosenTable> tables,
                                 std::span<const ImportPlan> parts) {
    const RecordKey key = {again.type, again.updated.front()};
    const auto restoring = std::ranges::find(again.changes.patches, key, &Patch::key);
    const auto names = restoring != again.changes.patches.end() ? namesChangedBy(*restoring)
                                                                : std::vector<std::string>();
    const auto overrules = [&](const Patch& patch) {
        return patch.key == key && !names.empty() &&
               std::ranges::count(namesChangedBy(patch), names.front()) != 0;
    };
    std::string later = "a later table";
    for (std::size_t index = 1; index < parts.size(); ++index) {
        if (std::ranges::any_of(parts[index].changes.patches, overrules)) {
            later = tables[index].description;
        }
    }
    return withCapital(later) + " gives " + key.name() + " other values than " +
           tables.front().description + " does" +
           (names.empty() ? "" : ", first for " + inQuotes(names.front())) +
           ". Make them agree, or leave one out.";
}

} // namespace playbench::editor
