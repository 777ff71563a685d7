#include "editor/exchange/sheets/record_import.h"

#include "editor/exchange/sheets/inference.h"
#include "editor/project/cells/cell_text.h"
#include "editor/project/draft.h"
#include "editor/project/resolve.h"
#include "editor/project/starting_value.h"
#include "editor/project/text/record_text.h"
#include "editor/schema/fields.h"
#include "editor/schema/scripts.h"
#include "editor/schema/validator.h"
#include "runtime/base/wording.h"

#include <algorithm>
#include <set>

namespace playbench::editor {
namespace {

using Role = SheetLayout::Target::Role;
using Target = SheetLayout::Target;

class RowWriter {
public:
    RowWriter(const Matching& matching, const Sheet& sheet, const Mapping& mapping,
              const RecordPtr& record, ImportedRecord& result)
        : matching_(matching), sheet_(sheet), mapping_(mapping), result_(result),
          original_(*record->value), draft_(matching.project, record),
          order_(sheet.headers.size()) {
        // A variant's kind decides what its other fields are, and a whole group goes before its
        // parts.
        std::iota(order_.begin(), order_.end(), 0);
        std::ranges::stable_sort(order_, {}, [&](std::size_t column) {
            const std::string& pointer = matching.targets[column].pointer;
            return std::pair(std::ranges::count(pointer, '/'), !pointer.ends_with("/kind"));
        });
    }

    Draft& draft() { return draft_; }

    void write(const Sheet::Row& row) {
        const auto entry = matching_.layout.list().empty() ? "" : entryFor(row);
        for (const std::size_t column : order_) {
            const Target& target = matching_.targets[column];
            if (target.role == Role::Field && entry) {
                writeCell(row, column, *entry + target.pointer);
            } else if (target.role == Role::RecordField && !row.cells[column].is_null()) {
                writeCell(row, column, target.pointer);
            }
        }
    }

private:
    std::optional<std::size_t> columnOf(Role role, const std::string& pointer = {}) const {
        const auto& targets = matching_.targets;
        const auto found = std::ranges::find_if(
            targets, [&](const Target& one) { return one.role == role && one.pointer == pointer; });
        return found != targets.end() ? std::optional<std::size_t>(found - targets.begin())
                                      : std::nullopt;
    }

    void fail(const Sheet::Row& row, std::size_t column, const std::string& message) {
        result_.diagnostics.push_back(
            sheet_.about(row.number, column, Severity::Error, "invalid-cell", message));
    }

    /// By its number, else by its id, else by the order of the rows. Empty if the row is no entry.
    std::optional<std::size_t> indexFor(const Sheet::Row& row, const Json& entries) {
        const auto numbers = columnOf(Role::Position);
        if (numbers && !row.cells[*numbers].is_null()) {
            const Json& cell = row.cells[*numbers];
            const std::string text = cell.is_string() ? cell.get<std::string>() : cell.dump();
            const double number = readNumber(text, matching_.style).value.value_or(0);
            if (number >= 1 && number <= static_cast<double>(entries.size() + 1) &&
                number == std::floor(number)) {
                return static_cast<std::size_t>(number) - 1;
            }
            fail(row, *numbers,
                 inQuotes(text) + " must be a whole number from 1 to " +
                     std::to_string(entries.size() + 1) + ", so that there is no gap.");
            return std::nullopt;
        }
        const auto ids = columnOf(Role::Field, "/id");
        if (ids && !row.cells[*ids].is_null()) {
            const auto known = std::ranges::find(entries, row.cells[*ids], [](const Json& entry) {
                return Json(textOf(entry, "id"));
            });
            if (known != entries.end()) {
                return known - entries.begin();
            }
        }
        return numbers ? entries.size() : std::min(next_, entries.size());
    }

    std::optional<std::string> entryFor(const Sheet::Row& row) {
        const std::string& list = matching_.layout.list();
        const auto saysSomething = [&](std::size_t column) {
            const Role role = matching_.targets[column].role;
            return (role == Role::Field || role == Role::Position) && !row.cells[column].is_null();
        };
        const Json* present = draft_.valueAt(list);
        const Json none = Json::array();
        const auto index =
            std::ranges::any_of(order_, saysSomething)
                ? indexFor(row, present != nullptr && present->is_array() ? *present : none)
                : std::nullopt;
        if (!index) {
            return std::nullopt;
        }
        std::string pointer = childPointer(list, *index);
        if (const auto [source, isNew] = result_.sources.try_emplace(
                pointer, row.number, columnOf(Role::Position).value_or(0));
            !isNew) {
            fail(row, source->second.second,
                 "Row " + std::to_string(source->second.first) + " is number " +
                     std::to_string(*index + 1) + " already.");
            return std::nullopt;
        }
        if (Json& entries = *draft_.own(list); entries.is_array() && *index == entries.size()) {
            entries.push_back(Json::object());
        }
        next_ = *index + 1;
        result_.filled.push_back(pointer);
        return pointer;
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
        if (blankRemoves(row, column, pointer) || (clears && old != nullptr)) {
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
        const Json& cell = row.cells[column];
        const Json* old = findValue(original_, pointer);
        const schema::Node* node = draft_.nodeAt(pointer);
        if (cell.is_null()) {
            writeBlank(row, column, pointer);
            return;
        }
        result_.filled.push_back(pointer);
        // What comes back as it was extracted stays, even if it is wrong.
        if (old != nullptr &&
            (sheet_.isJson() ? cell == *old : cell == cellText(node, *old) && readsAlike(cell))) {
            return;
        }
        result_.sources[pointer] = {row.number, column};
        const bool takesItAsItIs = node != nullptr &&
                                   (schema::accepts(*node, cell) || cell.is_structured()) &&
                                   !pointer.ends_with("/kind");
        if (sheet_.isJson() && takesItAsItIs) {
            draft_.set(pointer, cell);
            return;
        }
        const Status set =
            setCell(draft_, pointer, cell.is_string() ? cell.get<std::string>() : cell.dump(),
                    matching_.style);
        if (!set) {
            fail(row, column,
                 set.error().message + (set.error().fault == Fault::Usage ? decimalAdvice : ""));
        }
    }

    /// "1.125" is another number where the decimal mark is a comma.
    bool readsAlike(const Json& cell) const {
        const NumberReadings readings = matching_.style == NumberStyle::Comma
                                            ? readingsOf(cell.get<std::string>())
                                            : NumberReadings();
        return !readings.withComma || readings.withComma == readings.withPoint;
    }

    const Matching& matching_;
    const Sheet& sheet_;
    const Mapping& mapping_;
    ImportedRecord& result_;
    const Json& original_;
    Draft draft_;
    std::vector<std::size_t> order_;
    std::size_t next_ = 0;
};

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

} // namespace

ImportedRecord importRecord(const Matching& matching, const Sheet& sheet, const Mapping& mapping,
                            const RecordKey& key, const std::vector<std::size_t>& rows) {
    const RecordPtr old = matching.project.find(key);
    ImportedRecord result = {{key, old, old}};
    const int firstRow = sheet.rows[rows.front()].number;
    result.sources[""] = {firstRow, matching.idColumn.value_or(0)};
    if (old && !old->isEditable()) {
        result.diagnostics.push_back(
            sheet.about(firstRow, matching.idColumn.value_or(0), Severity::Error, "broken-record",
                        key.file() + " must be repaired before it can be updated."));
        return result;
    }
    const RecordPtr start = old ? old : makeRecord(key, matching.layout.root(), Json::object());
    RowWriter writer(matching, sheet, mapping, start, result);
    for (const std::size_t row : rows) {
        writer.write(sheet.rows[row]);
    }
    if (Json& value = writer.draft().value();
        !old && mapping.fillRequired && !value.contains("extends")) {
        Json filled = startingValue(matching.project, matching.layout.root());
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
    const auto mistakes = patch.before != patch.after && imported.diagnostics.empty()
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
