#include "editor/exchange/sheets/records/record_ids.h"

#include "editor/exchange/sheets/records/row_identifier.h"
#include "editor/exchange/sheets/row_ids.h"
#include "runtime/base/wording.h"

namespace playbench::editor {
namespace {

/// The record of entries that name none: the subject, or one named like the tab or the file.
std::string idOfUnnamedEntries(const Project& project, const Sheet& sheet,
                               const RecordKey& subject) {
    if (!subject.id.empty()) {
        return subject.id;
    }
    if (std::string tab = idFromText(sheet.tab); !project.namesakes({subject.type, tab}).empty()) {
        return tab;
    }
    const std::string stem = idFromText(std::filesystem::path(sheet.name).stem().string());
    return stem.empty() ? "imported" : stem;
}

/// Entries without a record's id belong to that of the row above.
std::vector<RecordRows> recordsOfEntries(const Matching& matching, const Sheet& sheet,
                                         const RecordKey& subject) {
    std::vector<RecordRows> records;
    std::map<std::string, std::size_t> places;
    std::string id = idOfUnnamedEntries(matching.project, sheet, subject);
    for (std::size_t row = 0; row < sheet.rows.size(); ++row) {
        if (matching.idColumn && subject.id.empty()) {
            const std::string written = idInCell(sheet.rows[row].cells[*matching.idColumn]);
            id = written.empty() ? id : written;
        }
        const auto [place, isNew] = places.emplace(lowerCase(id), records.size());
        if (isNew) {
            const auto known = matching.project.namesakes({subject.type, id});
            records.push_back({known.empty() ? id : known.front()->key.id, {}});
        }
        records[place->second].rows.push_back(row);
    }
    return records;
}

} // namespace

std::vector<RecordRows> recordsOfRows(const Matching& matching, const Sheet& sheet,
                                      const CellReader& cells, const RecordKey& subject,
                                      std::vector<Diagnostic>& diagnostics) {
    const bool rowsAreEntries = !matching.layout.list().empty();
    if (!matching.idColumn) {
        return rowsAreEntries ? recordsOfEntries(matching, sheet, subject)
                              : std::vector<RecordRows>();
    }
    std::vector<bool> hasFault(sheet.rows.size());
    for (std::size_t index = 0; index < sheet.rows.size(); ++index) {
        const Sheet::Row& row = sheet.rows[index];
        const std::string fault = cells.faultOfId(row, *matching.idColumn);
        hasFault[index] =
            !fault.empty() &&
            !matching.project.find({subject.type, textOfCell(row.cells[*matching.idColumn])});
        if (hasFault[index]) {
            diagnostics.push_back(sheet.about(row.number, *matching.idColumn, Severity::Error,
                                              "invalid-cell", fault));
        }
    }
    std::vector<RecordRows> records =
        rowsAreEntries ? recordsOfEntries(matching, sheet, subject)
                       : identifyRows(matching, sheet, subject.type, diagnostics);
    std::erase_if(records, [&](const RecordRows& record) { return hasFault[record.rows.front()]; });
    return records;
}

} // namespace playbench::editor
