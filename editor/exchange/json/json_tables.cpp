#include "editor/exchange/json/json_tables.h"

#include "editor/project/text/record_text.h"
#include "runtime/base/wording.h"

#include <algorithm>
#include <set>

namespace playbench::editor {
namespace {

bool isTable(const Json& value) {
    return value.is_array() && std::ranges::all_of(value, &Json::is_object);
}

/// The key of the list to read, in a file that wraps it in an object.
Result<std::string> chooseTable(const Json& wrapper, const std::string& stem,
                                const Mapping& mapping) {
    std::vector<std::string> tables;
    for (const auto& member : wrapper.items()) {
        if (wrapper.is_object() && isTable(member.value()) && !member.value().empty()) {
            tables.push_back(member.key());
        }
    }
    if (tables.empty()) {
        return Error{"It holds no list of objects."};
    }
    for (const std::string& wish :
         mapping.table.empty() ? std::vector{mapping.type, stem} : std::vector{mapping.table}) {
        if (std::ranges::count(tables, wish) != 0) {
            return wish;
        }
    }
    if (tables.size() > 1 || !mapping.table.empty()) {
        return Error{"Choose one of its lists with --table: " + listOf(tables) + "."};
    }
    return tables.front();
}

/// In the order in which the file first has them.
std::vector<std::string> keysIn(const std::string& text, const std::optional<std::string>& table) {
    std::vector<std::string> keys;
    std::set<std::string> seen;
    bool isInTable = !table;
    // The callback keeps no value, because an ordered object is slow to build.
    std::ignore = Json::parse(text, [&](int depth, Json::parse_event_t event, const Json& key) {
        if (event == Json::parse_event_t::key && table && depth == 1) {
            isInTable = key == *table;
        } else if (event == Json::parse_event_t::key && isInTable && depth == (table ? 3 : 2) &&
                   seen.insert(key).second) {
            keys.push_back(key);
        }
        return event != Json::parse_event_t::value && event != Json::parse_event_t::object_end;
    });
    return keys;
}

} // namespace

Result<Sheet> readJsonTable(const std::string& name, const std::string& text,
                            const Mapping& mapping) {
    const RecordPtr file = readRecord({}, text);
    if (!file->faults.empty()) {
        const Diagnostic& fault = file->faults.front();
        return Error{"Line " + std::to_string(fault.position.line) + ", column " +
                     std::to_string(fault.position.column) + ": " + fault.message};
    }
    Sheet sheet = {name, {}, 0};
    const Json* rows = file->value.get();
    std::optional<std::string> table;
    if (!isTable(*rows)) {
        const auto chosen = chooseTable(*rows, std::filesystem::path(name).stem(), mapping);
        if (!chosen) {
            return chosen.error();
        }
        for (const auto& member : rows->items()) {
            if (member.key() != *chosen) {
                sheet.notes.push_back({"left-out",
                                       Severity::Warning,
                                       inQuotes(member.key()) + " is not part of the list " +
                                           inQuotes(*chosen) + ", so it is left out.",
                                       {},
                                       name});
            }
        }
        table = *chosen;
        rows = findChild(*rows, *chosen);
    }
    sheet.headers = keysIn(text, table);
    if (rows->size() > limits::records || rows->size() * sheet.headers.size() > mostSheetCells) {
        return Error{"It has more than the limit of 200,000 rows or 20 million cells."};
    }
    for (const Json& entry : *rows) {
        Sheet::Row& row =
            sheet.rows.emplace_back(Sheet::Row{static_cast<int>(sheet.rows.size()) + 1, {}});
        for (const std::string& key : sheet.headers) {
            row.cells.push_back(entry.value(key, Json()));
        }
    }
    return sheet;
}

} // namespace playbench::editor
