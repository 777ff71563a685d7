#pragma once

#include "tests/editor/exchange/file_import.h"
#include "tests/support/suite.h"
#include "tests/support/workbooks.h"

namespace playbench::tests {

/// A project with nothing but a rat.
inline Project gameOfOneRat() {
    return withFile(Project(), "enemies/rat", R"({"name": "Rat", "max_health": 10})");
}

inline FileImport csvInto(const std::string& type, const std::string& text,
                          const Project& project = gameOfOneRat()) {
    return {project, "a.csv", text, {.type = type}};
}

inline FileImport workbookInto(const std::string& type, const std::string& rows,
                               const std::vector<std::string>& merged = {}) {
    return {gameOfOneRat(), "a.xlsx", xlsxOf({{"Tab", rows, merged}}), {.type = type}};
}

/// A type's records by id or, if the import was refused, why.
inline Json recordsAfter(const FileImport& done, const std::string& type) {
    if (done.plan.type.empty() || done.plan.errorCount() != 0) {
        return done.messages;
    }
    Json records = Json::object();
    for (const editor::RecordPtr& record : done.project.records(type)) {
        records[record->key.id] = *record->value;
    }
    return records;
}

inline Json ratAndBat() {
    return Json::parse(R"({"rat": {"name": "Rat", "max_health": 20},
                           "bat": {"name": "Bat", "max_health": 5}})");
}

} // namespace playbench::tests
