#include "editor/exchange/sheets/extract_rows.h"

#include "editor/project/cells/cell_text.h"
#include "editor/project/parallel.h"
#include "editor/project/resolve.h"
#include "editor/schema/fields.h"

#include <set>

namespace playbench::editor {
namespace {

using Role = SheetLayout::Target::Role;

struct SourceRow {
    RecordPtr record;
    /// The entry, from 0, if it is one.
    std::optional<std::size_t> index;
    /// Null for a record that has no entries of its own.
    const Json* value = nullptr;
};

std::vector<SourceRow> rowsOf(const std::vector<RecordPtr>& records, const SheetLayout& layout) {
    std::vector<SourceRow> rows;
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
void addFields(std::vector<ExtractedRows::Field>& fields, Role role, const schema::Node& group,
               const std::vector<const Json*>& values) {
    // A group stays whole if columns could not say what it holds, as when it is empty.
    const auto expands = [&](const std::string& pointer) {
        return isUsed(values, pointer) && std::ranges::all_of(values, [&](const Json* value) {
                   const Json* inner = value != nullptr ? findValue(*value, pointer) : nullptr;
                   return inner == nullptr ||
                          (inner->is_object() && !inner->empty() && keysFitHeaders(*inner));
               });
    };
    for (const Column& column : columnsHoldingAll(group, {expands, [&] { return values; }})) {
        const bool isPlain = role == Role::Field && parentPointer(column.pointer).empty() &&
                             column.pointer != "/id" &&
                             !schema::isCompound(schema::shapeOf(*column.node));
        if ((isPlain || isUsed(values, column.pointer)) &&
            (role == Role::Field || lastStep(column.pointer) != group.rows)) {
            fields.push_back({role, column});
        }
    }
}

ExtractedRows::Row valuesOf(const SheetLayout& layout, const SourceRow& row,
                            const std::vector<ExtractedRows::Field>& fields, const Json& resolved) {
    ExtractedRows::Row values = {row.record->key.id, row.index};
    values.cells.reserve(fields.size());
    for (const auto& [role, column] : fields) {
        const bool isInEntry = role == Role::Field && !layout.list().empty();
        const std::string pointer =
            (isInEntry ? childPointer(layout.list(), row.index.value_or(0)) : "") + column.pointer;
        const bool belongsHere = role == Role::Field || row.index.value_or(0) == 0;
        const Json* value = belongsHere ? findValue(*row.record->value, pointer) : nullptr;
        values.cells.push_back(
            {value, value != nullptr ? schema::nodeAt(layout.root(), resolved, pointer) : nullptr});
    }
    return values;
}

} // namespace

Result<std::vector<RecordPtr>> recordsToExtract(const Project& project,
                                                const std::vector<RecordKey>& subjects) {
    std::set<std::string> ids;
    for (const RecordKey& subject : subjects) {
        if (project.catalog().find(subject.type) == nullptr ||
            (!subject.id.empty() && !project.find(subject))) {
            return Error{describeMissing(project, subject), Fault::Usage};
        }
        ids.insert(subject.id);
    }
    std::vector<RecordPtr> records;
    for (const RecordPtr& record : project.records(subjects.front().type)) {
        if (ids.contains("") || ids.contains(record->key.id)) {
            if (!record->isEditable()) {
                return Error{record->key.file() + " must be repaired before it can be extracted."};
            }
            records.push_back(record);
        }
    }
    return records;
}

ExtractedRows extractRows(const Project& project, const SheetLayout& layout,
                          const std::vector<RecordPtr>& records) {
    const std::vector<SourceRow> rows = rowsOf(records, layout);
    ExtractedRows table = {{layout.headerOf({Role::RecordId})}};
    std::vector<const Json*> values(rows.size());
    std::ranges::transform(rows, values.begin(), &SourceRow::value);
    addFields(table.fields, Role::Field, layout.row(), values);
    std::map<RecordPtr, JsonPtr> resolved;
    values.clear();
    for (const RecordPtr& record : records) {
        values.push_back(record->value.get());
        // Only a record that inherits can lack the kind of its own variant.
        resolved[record] =
            record->value->contains("extends") ? resolve(project, record).value : record->value;
    }
    if (!layout.list().empty()) {
        table.headers.push_back(layout.headerOf({Role::Position}));
        addFields(table.fields, Role::RecordField, layout.root(), values);
    }
    for (const auto& [role, column] : table.fields) {
        table.headers.push_back(layout.headerOf({role, column.pointer}));
    }
    table.rows.resize(rows.size());
    forEachIndexInParallel(rows.size(), [&](std::size_t index) {
        table.rows[index] =
            valuesOf(layout, rows[index], table.fields, *resolved.at(rows[index].record));
    });
    return table;
}

} // namespace playbench::editor
