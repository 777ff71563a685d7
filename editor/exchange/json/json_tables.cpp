#include "editor/exchange/json/json_tables.h"

#include "editor/project/cells/cell_text.h"
#include "runtime/base/wording.h"

#include <algorithm>
#include <set>

namespace playbench::editor {
namespace {

/// A value of the file, and where it lies.
struct JsonPart {
    const Json* value;
    const KeyOrder* order;
    std::vector<std::string> path = {};

    JsonPart member(const std::string& key) const {
        JsonPart inner = {&value->at(key), &order->of(key), path};
        inner.path.push_back(key);
        return inner;
    }

    /// "data.enemies"
    std::string name() const {
        std::string joined;
        for (const std::string& step : path) {
            joined.append(joined.empty() ? "" : ".").append(step);
        }
        return joined;
    }
};

/// Such as "$schema", "_comment" and "//", which say something about the file.
bool isRemark(const std::string& key, const Json& value) {
    return value.is_null() ||
           (!value.is_object() && (key.find_first_of("$_/#") == 0 || folded(key) == "version" ||
                                   folded(key) == "comment"));
}

/// An entry such as {"_comment": "Bosses"}, since JSON has no comments of its own.
bool isOnlyComment(const Json& entry) {
    static const std::set<std::string> keys = {"_comment", "__comment", "__comment__",
                                               "$comment", "//",        "#"};
    return entry.is_object() && entry.size() == 1 && keys.contains(entry.begin().key());
}

bool isListOfObjects(const Json& value) {
    return value.is_array() && std::ranges::any_of(value, &Json::is_object) &&
           std::ranges::all_of(value,
                               [](const Json& one) { return one.is_object() || one.is_null(); });
}

bool isObjectOfObjects(const Json& value) {
    const auto isRecordOrRemark = [](const auto& member) {
        return member.second.is_object() || isRemark(member.first, member.second);
    };
    return value.is_object() && std::ranges::any_of(value, &Json::is_object) &&
           std::ranges::all_of(value.get_ref<const Json::object_t&>(), isRecordOrRemark);
}

/// Records share the names of their fields, but tables do not share their ids.
bool isSurelyKeyedById(const Json& value) {
    if (!isObjectOfObjects(value)) {
        return false;
    }
    std::map<std::string_view, std::size_t> uses;
    std::size_t records = 0;
    std::size_t mostUses = 0;
    for (const Json& record : value) {
        if (record.is_object()) {
            ++records;
            for (const auto& field : record.get_ref<const Json::object_t&>()) {
                mostUses = std::max(mostUses, ++uses[field.first]);
            }
        }
    }
    return mostUses >= 2 && mostUses * 3 >= records;
}

bool isSurelyATable(const Json& value) {
    return isListOfObjects(value) || isSurelyKeyedById(value);
}

/// Such as {"rows": [...]}, where the rows have ids.
bool onlyWrapsRecords(const Json& value) {
    const auto isListOfRecords = [](const Json& list) {
        return isListOfObjects(list) && std::ranges::all_of(list, [](const Json& one) {
                   return one.is_null() || one.contains("id");
               });
    };
    return value.is_object() && !value.empty() && std::ranges::all_of(value, isListOfRecords);
}

bool isOneRecord(const Json& value) {
    const Json* id = value.is_object() ? findChild(value, "id") : nullptr;
    return id != nullptr && (id->is_string() || id->is_number()) &&
           std::ranges::none_of(value, isSurelyATable);
}

void findJsonTables(const JsonPart& part, std::vector<JsonPart>& tables) {
    constexpr std::size_t deepest = 2;
    const Json& value = *part.value;
    if (isSurelyATable(value)) {
        tables.push_back(part);
        return;
    }
    if (isObjectOfObjects(value) && std::ranges::none_of(value, isSurelyATable) &&
        std::ranges::none_of(value, onlyWrapsRecords)) {
        tables.push_back(part);
    }
    if (!value.is_object() || part.path.size() == deepest) {
        return;
    }
    // Beside a plain table, a group such as "settings" is not taken for a second one.
    const bool hasPlainTable = std::ranges::any_of(value, isListOfObjects);
    for (const std::string& key : part.order->keys) {
        if (!hasPlainTable || isSurelyATable(value.at(key))) {
            findJsonTables(part.member(key), tables);
        }
    }
}

/// What lies beside the tables, and is none itself.
void noteTheRest(const std::string& fileName, const JsonPart& part,
                 const std::vector<JsonPart>& tables, std::vector<Diagnostic>& notes) {
    constexpr std::size_t mostNotes = 100;
    const auto leadsTo = [&](const JsonPart& table) {
        return table.path.size() >= part.path.size() &&
               std::equal(part.path.begin(), part.path.end(), table.path.begin());
    };
    if (notes.size() == mostNotes || std::ranges::count(tables, part.path, &JsonPart::path) != 0) {
        return;
    }
    if (std::ranges::none_of(tables, leadsTo)) {
        notes.push_back(
            leftOutOf(fileName, inQuotes(part.name()) + " is no table, so it is left out."));
        return;
    }
    for (const std::string& key : part.order->keys) {
        noteTheRest(fileName, part.member(key), tables, notes);
    }
}

Result<Table> tableOfList(const std::string& fileName, const std::string& name,
                          const JsonPart& part, std::vector<Diagnostic> notes) {
    std::vector<std::pair<int, Json>> objects;
    std::set<std::string> commentKeys;
    int number = 0;
    for (const Json& entry : *part.value) {
        ++number;
        if (isOnlyComment(entry)) {
            commentKeys.insert(entry.begin().key());
        } else if (entry.is_object()) {
            objects.emplace_back(number, entry);
        }
    }
    std::vector<std::string> headers = part.order->keys;
    std::erase_if(headers, [&](const std::string& key) {
        return commentKeys.contains(key) && std::ranges::none_of(objects, [&](const auto& object) {
                   return object.second.contains(key);
               });
    });
    return tableOfObjects(fileName, name, std::move(headers), std::move(objects), std::move(notes));
}

/// PHP and Lua write a list as an object whose keys are positions. Its entries have the real ids.
bool isKeyedByPosition(const Json& table) {
    return std::ranges::all_of(table.get_ref<const Json::object_t&>(), [](const auto& member) {
        return !member.second.is_object() ||
               (stepIndex(member.first) && member.second.contains("id"));
    });
}

/// Puts the key into the record as its id. An id that the record has, and that is another, becomes
/// the field "/id".
Json withKeyAsId(Json record, const std::string& key) {
    std::vector<std::string> idKeys;
    for (const auto& field : record.items()) {
        if (lowerCase(field.key()) == "id") {
            idKeys.push_back(field.key());
        }
    }
    for (const std::string& idKey : idKeys) {
        const Json own = record[idKey];
        record.erase(idKey);
        if ((own.is_string() ? own.get<std::string>() : own.dump()) != key) {
            record["/" + idKey] = own;
        }
    }
    record["id"] = key;
    return record;
}

Result<Table> tableOfKeyed(const std::string& fileName, const std::string& name,
                           const JsonPart& part, std::vector<Diagnostic> notes) {
    const bool keysAreIds = !isKeyedByPosition(*part.value);
    std::vector<std::string> headers = {"id"};
    std::set<std::string> seen = {"id"};
    std::vector<std::pair<int, Json>> objects;
    int number = 0;
    for (const std::string& key : part.order->keys) {
        const Json& entry = part.value->at(key);
        ++number;
        if (!entry.is_object()) {
            notes.push_back(
                leftOutOf(fileName, inQuotes(key) + " is no record, so it is left out."));
            continue;
        }
        const Json& record =
            objects.emplace_back(number, keysAreIds ? withKeyAsId(entry, key) : entry).second;
        for (const std::string& field : part.order->of(key).keys) {
            for (const std::string& header : {field, "/" + field}) {
                if (record.contains(header) && seen.insert(header).second) {
                    headers.push_back(header);
                }
            }
        }
    }
    return tableOfObjects(fileName, name, std::move(headers), std::move(objects), std::move(notes));
}

/// Why a file has no table.
std::string describeShape(const Json& value) {
    const auto stray = std::ranges::find_if(
        value, [](const Json& entry) { return !entry.is_object() && !entry.is_null(); });
    const std::string rule = "A table is a list of records in [ ], or has each record under its id "
                             "in { }. A record is a group of fields in { }.";
    if (!value.is_structured() || stray == value.end()) {
        return "It holds no table. " + rule;
    }
    const std::string place =
        value.is_array() ? "entry " + std::to_string(std::distance(value.begin(), stray) + 1)
                         : inQuotes(stray.key());
    return "It holds no table, because " + place + " is no record. " + rule;
}

} // namespace

Diagnostic leftOutOf(const std::string& fileName, const std::string& message) {
    return {"left-out", Severity::Warning, message, {}, fileName};
}

Result<Table> tableOfObjects(const std::string& fileName, const std::string& name,
                             std::vector<std::string> headers,
                             std::vector<std::pair<int, Json>> objects,
                             std::vector<Diagnostic> notes) {
    if (objects.size() > limits::records || objects.size() * headers.size() > mostSheetCells) {
        return Error{"It has more than the limit of 200,000 rows or 20 million cells."};
    }
    auto sheet = std::make_shared<Sheet>(Sheet{.name = fileName, .headers = std::move(headers)});
    sheet->headerRow = 0;
    sheet->notes = std::move(notes);
    for (auto& [number, object] : objects) {
        Sheet::Row& row = sheet->rows.emplace_back(Sheet::Row{number, {}});
        row.cells.reserve(sheet->headers.size());
        for (const std::string& key : sheet->headers) {
            const auto field = object.find(key);
            row.cells.push_back(field != object.end() ? std::move(*field) : Json());
        }
    }
    return Table{fileName, name, nullptr, std::move(sheet)};
}

Result<std::vector<Table>> readJsonTables(const std::string& fileName, const JsonText& text) {
    constexpr std::size_t mostTables = 1000;
    const JsonPart whole = {text.value.get(), &text.order};
    if (isOneRecord(*whole.value)) {
        auto table = tableOfObjects(fileName, "", whole.order->keys, {{1, *whole.value}}, {});
        return table ? Result<std::vector<Table>>(std::vector{std::move(*table)}) : table.error();
    }
    std::vector<JsonPart> parts;
    findJsonTables(whole, parts);
    if (whole.value->is_array() && std::ranges::all_of(*whole.value, &Json::is_null)) {
        parts.push_back(whole);
    }
    if (parts.empty() || parts.size() > mostTables) {
        return Error{parts.empty() ? describeShape(*whole.value)
                                   : "It has more than the limit of 1,000 tables."};
    }
    std::vector<JsonPart> inner = parts;
    std::erase_if(inner, [](const JsonPart& part) { return part.path.empty(); });
    std::vector<Diagnostic> rest;
    if (!inner.empty()) {
        noteTheRest(fileName, whole, inner, rest);
    }
    std::vector<Table> tables;
    for (const JsonPart& part : parts) {
        const std::string name = part.path.empty() && parts.size() > 1 ? fileName : part.name();
        auto table = (part.value->is_array() ? tableOfList : tableOfKeyed)(
            fileName, name, part, part.path.empty() ? std::vector<Diagnostic>() : rest);
        if (!table) {
            return table.error();
        }
        tables.push_back(std::move(*table));
    }
    return tables;
}

} // namespace playbench::editor
