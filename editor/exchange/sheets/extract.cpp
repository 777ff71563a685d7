#include "editor/exchange/sheets/extract.h"

#include "editor/exchange/sheets/layout.h"
#include "editor/exchange/translations/strings_extract.h"
#include "editor/project/cells/cell_text.h"
#include "editor/project/cells/columns.h"
#include "editor/project/draft.h"
#include "editor/project/parallel.h"
#include "editor/project/resolve.h"
#include "editor/project/text/record_text.h"
#include "editor/schema/fields.h"
#include "runtime/base/wording.h"

#include <filesystem>

namespace playbench::editor {
namespace {

using Role = SheetLayout::Target::Role;
using Target = SheetLayout::Target;

struct Row {
    RecordPtr record;
    /// The entry, from 0, if it is one.
    std::optional<std::size_t> index;
    /// Null for a record that has no entries of its own.
    const Json* value = nullptr;
};

Result<std::vector<RecordPtr>> recordsOf(const Project& project, const RecordKey& subject) {
    if (project.catalog().find(subject.type) == nullptr ||
        (!subject.id.empty() && !project.find(subject))) {
        return Error{describeMissing(project, subject), Fault::Usage};
    }
    std::vector<RecordPtr> records;
    for (const RecordPtr& record : project.records(subject.type)) {
        if (subject.id.empty() || record->key == subject) {
            if (!record->isEditable()) {
                return Error{record->key.file() + " must be repaired before it can be extracted."};
            }
            records.push_back(record);
        }
    }
    return records;
}

std::vector<Row> rowsOf(const std::vector<RecordPtr>& records, const SheetLayout& layout) {
    std::vector<Row> rows;
    for (const RecordPtr& record : records) {
        const Json* list = findValue(*record->value, layout.list());
        if (list == nullptr || !list->is_array() || list->empty()) {
            rows.push_back({record, std::nullopt, layout.list().empty() ? list : nullptr});
            continue;
        }
        for (std::size_t index = 0; index < list->size(); ++index) {
            rows.push_back({record, index, &(*list)[index]});
        }
    }
    return rows;
}

bool isUsed(const std::vector<const Json*>& values, const std::string& pointer) {
    return std::ranges::any_of(values, [&](const Json* value) {
        return value != nullptr && findValue(*value, pointer) != nullptr;
    });
}

bool keysFitHeaders(const Json& object) {
    return std::ranges::all_of(object.get_ref<const Json::object_t&>(), [](const auto& member) {
        return !member.first.empty() && member.first == trimmed(member.first) &&
               member.first.find_first_of(std::string("\r\0", 2)) == std::string::npos;
    });
}

/// Every plain field of the row, so that it can be filled in, and the nested ones that are in use.
void addFields(std::vector<Target>& targets, Role role, const schema::Node& group,
               const std::vector<const Json*>& values) {
    // A group stays whole if columns could not say what it holds, as when it is empty.
    const auto expands = [&](const std::string& pointer) {
        return isUsed(values, pointer) && std::ranges::all_of(values, [&](const Json* value) {
                   const Json* inner = value != nullptr ? findValue(*value, pointer) : nullptr;
                   return inner == nullptr ||
                          (inner->is_object() && !inner->empty() && keysFitHeaders(*inner));
               });
    };
    for (const Column& column : columnsOf(group, {expands, [&] { return values; }})) {
        const bool isPlain = role == Role::Field && parentPointer(column.pointer).empty() &&
                             column.pointer != "/id" &&
                             !schema::isCompound(schema::shapeOf(*column.node));
        if ((isPlain || isUsed(values, column.pointer)) &&
            (role == Role::Field || lastStep(column.pointer) != group.rows)) {
            targets.push_back({role, column.pointer});
        }
    }
}

std::vector<std::string> cellsOf(const Project& project, const SheetLayout& layout, const Row& row,
                                 const std::vector<Target>& targets, const Json& resolved) {
    std::vector<std::string> cells;
    for (const Target& target : targets) {
        if (target.role == Role::RecordId || target.role == Role::Position) {
            cells.push_back(target.role == Role::RecordId ? idCellText(row.record->key.id)
                            : row.index                   ? std::to_string(*row.index + 1)
                                                          : "");
            continue;
        }
        const bool isInEntry = target.role == Role::Field && !layout.list().empty();
        const std::string pointer =
            (isInEntry ? childPointer(layout.list(), row.index.value_or(0)) : "") + target.pointer;
        const bool belongsHere = target.role == Role::Field || row.index.value_or(0) == 0;
        const Json* value = belongsHere ? findValue(*row.record->value, pointer) : nullptr;
        cells.push_back(value != nullptr
                            ? cellText(schema::nodeAt(project.schemaOf(row.record->key.type),
                                                      resolved, pointer),
                                       *value)
                            : "");
    }
    return cells;
}

std::string jsonText(const Project& project, const std::vector<RecordPtr>& records) {
    auto list = nlohmann::ordered_json::array();
    for (const RecordPtr& record : records) {
        nlohmann::ordered_json& entry =
            list.emplace_back(nlohmann::ordered_json{{"id", record->key.id}});
        const auto fields = nlohmann::ordered_json::parse(
            canonicalText(project.schemaOf(record->key.type), *record->value));
        for (const auto& field : fields.items()) {
            entry[field.key() == "id" ? "/id" : field.key()] = field.value();
        }
    }
    return list.dump(2) + "\n";
}

} // namespace

Result<Grid> extractGrid(const Project& project, const RecordKey& subject) {
    if (subject.type == stringsName) {
        return stringsGrid(project, subject.id);
    }
    const auto records = recordsOf(project, subject);
    if (!records) {
        return records.error();
    }
    const SheetLayout layout(project, subject.type);
    const std::vector<Row> rows = rowsOf(*records, layout);
    std::vector<const Json*> values(rows.size());
    std::vector<Target> targets = {{Role::RecordId}};
    if (!layout.list().empty()) {
        targets.push_back({Role::Position});
    }
    std::ranges::transform(rows, values.begin(), &Row::value);
    addFields(targets, Role::Field, layout.row(), values);
    std::map<RecordPtr, JsonPtr> resolved;
    values.clear();
    for (const RecordPtr& record : *records) {
        values.push_back(record->value.get());
        // Only a record that inherits can lack the kind of its own variant.
        resolved[record] =
            record->value->contains("extends") ? resolve(project, record).value : record->value;
    }
    if (!layout.list().empty()) {
        addFields(targets, Role::RecordField, layout.root(), values);
    }
    Grid grid(rows.size() + 1);
    for (const Target& target : targets) {
        grid.front().push_back(layout.headerOf(target));
    }
    forEachIndexInParallel(rows.size(), [&](std::size_t index) {
        grid[index + 1] =
            cellsOf(project, layout, rows[index], targets, *resolved.at(rows[index].record));
    });
    return grid;
}

Result<std::string> extractFile(const Project& project, const RecordKey& subject,
                                const std::string& name) {
    if (subject.type == stringsName) {
        return extractStrings(project, subject.id, name);
    }
    const std::string extension = lowerCase(std::filesystem::path(name).extension().string());
    if (extension == ".json") {
        const auto records = recordsOf(project, subject);
        return records ? Result<std::string>(jsonText(project, *records)) : records.error();
    }
    if (extension != ".csv" && extension != ".tsv") {
        return Error{"The name " + inQuotes(name) +
                         " must end in .csv, .tsv or .json, or in .tmj for a level.",
                     Fault::Usage};
    }
    const auto grid = extractGrid(project, subject);
    if (!grid) {
        return grid.error();
    }
    const std::string text = gridText(*grid, extension == ".csv" ? ',' : '\t');
    // Without the mark, Excel reads UTF-8 in the system's own encoding.
    const bool isAscii = characterCount(text) == text.size();
    return (isAscii ? "" : "\xEF\xBB\xBF") + text;
}

} // namespace playbench::editor
