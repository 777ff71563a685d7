#include "editor/exchange/sheets/records/record_import.h"

#include "editor/exchange/sheets/records/entry_places.h"
#include "editor/exchange/sheets/records/inference.h"
#include "editor/exchange/sheets/records/json_cells.h"
#include "editor/exchange/sheets/records/kept_fields.h"
#include "editor/project/cells/cell_text.h"
#include "editor/project/editing/draft.h"
#include "editor/project/editing/starting_value.h"
#include "editor/project/resolve.h"
#include "editor/project/text/record_text.h"
#include "editor/schema/fields.h"
#include "editor/schema/scripts.h"
#include "editor/schema/validator.h"
#include "runtime/base/wording.h"

#include <algorithm>
#include <set>

namespace playbench::editor {
namespace {

std::vector<schema::Violation> mistakesIn(const Project& project, const RecordPtr& record) {
    if (!record) {
        return {};
    }
    const schema::Node& root = project.schemaOf(record->key.type);
    const Resolved resolved = resolve(project, record);
    std::vector<schema::Violation> mistakes = schema::validate(root, *resolved.value);
    for (const Diagnostic& fault : resolved.faults) {
        mistakes.push_back({fault.code, fault.pointer, fault.message});
    }
    schema::forEachField(root, *resolved.value, [&](const schema::Field& field) {
        if (const auto script = schema::parseScript(field.node, field.value); script && !*script) {
            mistakes.push_back({"invalid-cell", field.pointer, script->error().message});
        }
    });
    return mistakes;
}

/// Where the rows go in the record's list. If entries have to move, `record` gets them moved.
std::vector<EntryPlace> arrangeEntries(const Matching& matching, const Sheet& sheet,
                                       const RecordRows& rows, RecordPtr& record,
                                       std::vector<Diagnostic>& diagnostics) {
    Draft draft(matching.project, record);
    const Json* present = draft.valueAt(matching.layout.list());
    const bool isList = present != nullptr && present->is_array();
    Json entries = isList ? *present : Json::array();
    std::vector<EntryPlace> places = placeEntries(matching, sheet, rows.rows, entries, diagnostics);
    if (isList && entries != *present) {
        draft.set(matching.layout.list(), std::move(entries));
        record = draft.finish().after;
    }
    return places;
}

} // namespace

class RecordImporter::RowWriter {
public:
    RowWriter(const RecordImporter& importer, const RecordPtr& record, ImportedRecord& result)
        : matching_(importer.matching_), sheet_(importer.sheet_), cells_(importer.cells_),
          mapping_(importer.mapping_), order_(importer.order_), result_(result),
          original_(*record->value), draft_(matching_.project, record) {}

    Draft& draft() { return draft_; }

    void writeRecord(const Sheet::Row& row) { write(row, ""); }

    void writeEntry(const EntryPlace& place) {
        const Sheet::Row& row = sheet_.rows[place.row];
        if (!place.index) {
            write(row, std::nullopt);
            return;
        }
        const std::string& list = matching_.layout.list();
        const std::string pointer = childPointer(list, *place.index);
        const std::size_t numbers = matching_.columnOf(Role::Position).value_or(0);
        result_.sources[pointer] = {row.number, numbers};
        result_.filled.push_back(pointer);
        if (Json& entries = *draft_.own(list);
            entries.is_array() && *place.index == entries.size()) {
            entries.push_back(Json::object());
        }
        const JsonPtr before = place.isGuessed ? sharedCopyOf(draft_.valueAt(pointer)) : nullptr;
        isRenumbered_ = place.isRenumbered;
        write(row, pointer);
        if (before && *before != *draft_.valueAt(pointer)) {
            fail(row, numbers,
                 "The row has no number, so it may be a change to number " +
                     std::to_string(*place.index + 1) + " or a new one. Give it its number.");
        }
    }

private:
    using Role = SheetLayout::Target::Role;
    using Target = SheetLayout::Target;

    /// `around` is the pointer of what the row stands for; empty if it stands for nothing.
    void write(const Sheet::Row& row, const std::optional<std::string>& around) {
        for (const std::size_t column : order_) {
            const Target& target = matching_.targets[column];
            if (target.role == Role::Field && around) {
                writeCell(row, column, *around + target.pointer);
            } else if (target.role == Role::RecordField && !row.cells[column].is_null()) {
                writeCell(row, column, target.pointer);
            }
        }
    }

    void fail(const Sheet::Row& row, std::size_t column, const std::string& message) {
        result_.diagnostics.push_back(
            sheet_.about(row.number, column, Severity::Error, "invalid-cell", message));
    }

    /// A map's columns are one field, so a blank among filled ones is a key that the map lacks. And
    /// an entry's id would otherwise stay behind when its row has moved.
    bool blankRemoves(const Sheet::Row& row, std::size_t column, const std::string& pointer) const {
        const std::string own = matching_.targets[column].pointer;
        const schema::Node* around = draft_.nodeAt(parentPointer(pointer));
        if (around == nullptr || schema::shapeOf(*around) != schema::Shape::Map) {
            return own == "/id" && own != pointer;
        }
        return std::ranges::any_of(order_, [&](std::size_t other) {
            return !row.cells[other].is_null() &&
                   parentPointer(matching_.targets[other].pointer) == parentPointer(own);
        });
    }

    void writeBlank(const Sheet::Row& row, std::size_t column, const std::string& pointer) {
        const Json* old = findValue(original_, pointer);
        // Most cells of a wide sheet are blank and have nothing to remove. Only the key of a map
        // and the id of an entry can go without being the record's own, and both are nested.
        if (old == nullptr && pointer.rfind('/') == 0) {
            return;
        }
        const bool clears = mapping_.clears(result_.patch.key.name(), pointer);
        // JSON leaves out what it does not mention, and a null there may be a value.
        if (sheet_.isJson() && !clears) {
            return;
        }
        const auto isFilled = [&](std::size_t other) {
            const Target& target = matching_.targets[other];
            return !row.cells[other].is_null() && target.role == Role::Field &&
                   (pointerIsWithin(target.pointer, matching_.targets[column].pointer) ||
                    pointerIsWithin(matching_.targets[column].pointer, target.pointer));
        };
        if (draft_.valueAt(pointer) == nullptr || std::ranges::any_of(order_, isFilled)) {
            return;
        }
        const bool removes = blankRemoves(row, column, pointer) || (clears && old != nullptr);
        if (!removes && isRenumbered_ && !std::exchange(hasNamedRenumbering_, true)) {
            result_.diagnostics.push_back(sheet_.about(
                row.number, column, Severity::Warning, "unclear-layout",
                "The rows around this one were renumbered, so their blank cells remove values. "
                "Fields without a column keep their numbers."));
        }
        if (removes || isRenumbered_) {
            const schema::Node* around = draft_.nodeAt(parentPointer(pointer));
            const bool isKind =
                around != nullptr && !around->variants.empty() && lastStep(pointer) == "kind";
            draft_.remove(isKind ? parentPointer(pointer) : pointer);
            result_.sources[pointer] = {row.number, column};
        } else if (old != nullptr) {
            ++result_.blanksKept;
        }
    }

    void writeCell(const Sheet::Row& row, std::size_t column, const std::string& pointer) {
        if (row.cells[column].is_null()) {
            writeBlank(row, column, pointer);
            return;
        }
        result_.filled.push_back(pointer);
        const Json* old = findValue(original_, pointer);
        const schema::Node* node = draft_.nodeAt(pointer);
        if (old != nullptr && cells_.shows(row, column, node, *old)) {
            noteFieldsIn(*old, pointer);
            return;
        }
        result_.sources[pointer] = {row.number, column};
        const Status set = sheet_.isJson() ? setValue(row.cells[column], node, pointer)
                                           : setText(row, column, node, pointer);
        if (!set) {
            fail(row, column,
                 set.error().message + (set.error().fault == Fault::Usage ? decimalAdvice : ""));
            return;
        }
        const Json* written = findValue(draft_.value(), pointer);
        if (written == nullptr || !written->is_structured()) {
            return;
        }
        noteFieldsIn(*written, pointer);
        if (old != nullptr) {
            const auto clears = [&](const std::string& place) {
                return mapping_.clears(result_.patch.key.name(), place);
            };
            result_.fieldsKept += FieldKeeper{cells_.keysIn(column), clears}.keep(
                node, *old, *draft_.own(pointer), pointer);
        }
    }

    /// The fields inside a cell count as filled too, so that a linked file can take one out again.
    void noteFieldsIn(const Json& value, const std::string& pointer) {
        if (!value.is_structured()) {
            return;
        }
        for (const auto& member : value.items()) {
            const std::string inner = childPointer(pointer, member.key());
            if (value.is_object()) {
                result_.filled.push_back(inner);
            }
            noteFieldsIn(member.value(), inner);
        }
    }

    Status setValue(const Json& cell, const schema::Node* node, const std::string& pointer) {
        if (node != nullptr && (schema::accepts(*node, cell) || cell.is_structured()) &&
            !pointer.ends_with("/kind")) {
            draft_.set(pointer, tidiedJsonCell(*node, cell));
            return Done{};
        }
        return setCell(draft_, pointer, textOfCell(cell), matching_.style);
    }

    Status setText(const Sheet::Row& row, std::size_t column, const schema::Node* node,
                   const std::string& pointer) {
        const auto cell = cells_.prepare(row, column, node);
        if (!cell) {
            return cell.error();
        }
        if (!cell->doubt.empty()) {
            result_.diagnostics.push_back(
                sheet_.about(row.number, column, Severity::Warning, "unclear-cell", cell->doubt));
        }
        return setCell(draft_, pointer, cell->text, cell->style);
    }

    const Matching& matching_;
    const Sheet& sheet_;
    const CellReader& cells_;
    const Mapping& mapping_;
    const std::vector<std::size_t>& order_;
    ImportedRecord& result_;
    const Json& original_;
    Draft draft_;
    /// Of the row that is being written.
    bool isRenumbered_ = false;
    bool hasNamedRenumbering_ = false;
};

RecordImporter::RecordImporter(const Matching& matching, const Sheet& sheet,
                               const CellReader& cells, const Mapping& mapping)
    : matching_(matching), sheet_(sheet), cells_(cells), mapping_(mapping) {
    for (std::size_t column = 0; column < matching.targets.size(); ++column) {
        if (!matching.targets[column].pointer.empty()) {
            order_.push_back(column);
        }
    }
    // A variant's kind decides what its other fields are, and a whole group goes before its parts.
    std::ranges::stable_sort(order_, {}, [&](std::size_t column) {
        const std::string& pointer = matching.targets[column].pointer;
        return std::pair(std::ranges::count(pointer, '/'), !pointer.ends_with("/kind"));
    });
}

ImportedRecord RecordImporter::import(const std::string& type, const RecordRows& record) const {
    const RecordKey key = {type, record.id};
    const Project& project = matching_.project;
    const RecordPtr old = project.find(key);
    ImportedRecord result = {{key, old, old}};
    const Sheet::Row& first = sheet_.rows[record.rows.front()];
    result.sources[""] = {first.number, matching_.idColumn.value_or(0)};
    if (old && !old->isEditable()) {
        result.diagnostics.push_back(sheet_.about(
            first.number, matching_.idColumn.value_or(0), Severity::Error, "broken-record",
            key.file() + " must be repaired before it can be updated."));
        return result;
    }
    const bool rowsAreEntries = !matching_.layout.list().empty();
    RecordPtr start = old ? old : makeRecord(key, matching_.layout.root(), Json::object());
    const auto places = rowsAreEntries
                            ? arrangeEntries(matching_, sheet_, record, start, result.diagnostics)
                            : std::vector<EntryPlace>();
    RowWriter writer(*this, start, result);
    for (const EntryPlace& place : places) {
        writer.writeEntry(place);
    }
    if (!rowsAreEntries) {
        writer.writeRecord(first);
    }
    if (Json& value = writer.draft().value();
        !old && mapping_.fillRequired && !value.contains("extends")) {
        Json filled = startingValue(project, matching_.layout.root());
        filled.update(value);
        value = std::move(filled);
    }
    if (!old || writer.draft().value() != *old->value) {
        result.patch.after = writer.draft().finish().after;
    }
    return result;
}

void checkImported(const Project& before, const Project& after, const Sheet& sheet,
                   ImportedRecord& imported) {
    const Patch& patch = imported.patch;
    const bool hasErrors =
        std::ranges::count(imported.diagnostics, Severity::Error, &Diagnostic::severity) != 0;
    const auto mistakes = patch.before != patch.after && !hasErrors
                              ? mistakesIn(after, patch.after)
                              : std::vector<schema::Violation>();
    std::set<std::pair<std::string, std::string>> known;
    for (const schema::Violation& old :
         mistakesIn(before, mistakes.empty() ? nullptr : patch.before)) {
        known.emplace(old.pointer, old.message);
    }
    for (const schema::Violation& mistake : mistakes) {
        if (known.contains({mistake.pointer, mistake.message})) {
            continue;
        }
        std::string pointer = mistake.pointer;
        while (!imported.sources.contains(pointer)) {
            pointer = parentPointer(pointer);
        }
        const auto [row, column] = imported.sources.at(pointer);
        const bool isIncomplete = !patch.before && mistake.pointer.empty();
        imported.diagnostics.push_back(sheet.about(
            row, column, Severity::Error, mistake.code,
            isIncomplete ? inQuotes(patch.key.id) + " would be a new record. " + mistake.message +
                               " Add the column, or use --fill-required."
                         : mistake.message));
    }
}

} // namespace playbench::editor
