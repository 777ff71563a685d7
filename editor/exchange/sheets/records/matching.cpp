#include "editor/exchange/sheets/records/matching.h"

#include "editor/exchange/sheets/grid.h"
#include "editor/exchange/sheets/records/id_column.h"
#include "editor/exchange/sheets/records/inference.h"
#include "editor/project/cells/cell_text.h"
#include "editor/project/cells/error_values.h"
#include "editor/schema/fields.h"
#include "runtime/base/wording.h"

#include <algorithm>
#include <set>

namespace playbench::editor {
namespace {

using Role = SheetLayout::Target::Role;
using Target = SheetLayout::Target;

/// What the mapping says a column holds, if it says.
std::optional<std::string> wishFor(const Sheet& sheet, std::size_t column, const Mapping& mapping) {
    const std::string name = sheet.nameOf(column);
    auto wish = mapping.columns.find(name);
    if (wish == mapping.columns.end()) {
        wish = std::ranges::find_if(mapping.columns, [&](const auto& entry) {
            return folded(entry.first) == folded(name);
        });
    }
    return wish != mapping.columns.end() ? std::optional(wish->second) : std::nullopt;
}

/// The keys that a column's field may get, from 1: "hp", "hp_2" and so on. That of a JSON table
/// stays as it is where it can.
std::string keyForColumn(const std::string& name, bool isJson, int number) {
    static const QRegularExpression word(R"(\A\w+\z)");
    std::string stem =
        isJson && word.match(QString::fromStdString(name)).hasMatch() ? name : keyFromTitle(name);
    stem = stem.empty() ? "column" : stem;
    return number == 1 ? stem : stem + "_" + std::to_string(number);
}

/// The first of those that no field has yet.
std::string freeKey(const std::string& name, bool isJson, std::set<std::string>& taken) {
    for (int number = 1;; ++number) {
        if (std::string key = keyForColumn(name, isJson, number);
            !isCommonField(key) && taken.insert(key).second) {
            return key;
        }
    }
}

Result<Matching> inferType(const Project& project, const std::string& type, const Sheet& sheet,
                           const Mapping& mapping, std::vector<Diagnostic>& diagnostics) {
    const auto habit = numberHabitOf(sheet, mapping);
    auto outline = habit ? outlineOfType(project, type) : habit.error();
    if (!outline) {
        return outline.error();
    }
    std::vector<Target> targets(sheet.headers.size());
    std::set<std::string> taken = {"id"};
    for (std::size_t column = 0; column < targets.size(); ++column) {
        const std::string name = wishFor(sheet, column, mapping).value_or(sheet.nameOf(column));
        if (name.empty() || (folded(sheet.headers[column]).empty() && sheet.isBlank(column))) {
            continue;
        }
        if (folded(name) == "id" &&
            std::ranges::count(targets, Role::RecordId, &Target::role) == 0) {
            targets[column] = {Role::RecordId};
            continue;
        }
        FieldOutline& field =
            outline->fields.emplace_back(inferField(sheet, column, *habit, diagnostics));
        field.key = freeKey(name, sheet.isJson(), taken);
        targets[column] = {Role::Field, childPointer("", field.key)};
        if (isCommonField(keyFromTitle(name))) {
            diagnostics.push_back(sheet.about(sheet.headerRow, column, Severity::Advice, "new-type",
                                              "Every type has a field of that name, so this one "
                                              "is " +
                                                  inQuotes(field.key) + "."));
        }
    }
    const auto schema = schemaRecordFor(project, *outline);
    if (!schema) {
        return schema.error();
    }
    const Patch patch = {(*schema)->key, nullptr, *schema};
    const Project typed = project.with({&patch, 1});
    return Matching{typed, patch, SheetLayout(typed, type), std::move(targets), {}, habit->style};
}

/// The field that `freeKey` made for a column whose own name it could not use. It is `plain` if the
/// type has none, or the sheet has a column for it.
Target formerlyInferred(const Matching& matching, const Sheet& sheet, const std::string& name,
                        const Target& plain) {
    const auto isTaken = [&](const Target& target) {
        return std::ranges::count(matching.targets, target) != 0;
    };
    const bool isNameless = folded(name).empty();
    if (!isNameless && (plain.role == Role::None ||
                        (!isTaken(plain) && !isCommonField(keyFromTitle(plain.pointer))))) {
        return plain;
    }
    for (int number = isNameless ? 1 : 2;; ++number) {
        const std::string key = keyForColumn(name, sheet.isJson(), number);
        Target target = matching.layout.targetOf(childPointer("", key));
        if (target.role == Role::None ||
            std::ranges::count(sheet.headers, folded(key), folded) != 0) {
            return plain;
        }
        if (!isTaken(target)) {
            return target;
        }
    }
}

Target targetFor(const Matching& matching, const Sheet& sheet, std::size_t column,
                 const Mapping& mapping, std::vector<Diagnostic>& diagnostics) {
    const SheetLayout& layout = matching.layout;
    const auto wish = wishFor(sheet, column, mapping);
    const std::string name = wish.value_or(sheet.nameOf(column));
    Target target = wish ? layout.targetOf(name)
                         : formerlyInferred(matching, sheet, name, layout.targetOf(name));
    if (target.role != Role::None || name.empty() ||
        (!wish && folded(sheet.headers[column]).empty() && sheet.isBlank(column))) {
        return target;
    }
    const std::string meant = layout.suggestionFor(name);
    if (wish) {
        diagnostics.push_back(
            sheet.about(sheet.headerRow, column, Severity::Error, "unknown-field",
                        "It is mapped to " + inQuotes(name) + ", and there is no such field." +
                            (meant.empty() ? "" : " Did you mean " + inQuotes(meant) + "?")));
    } else {
        diagnostics.push_back(sheet.about(
            sheet.headerRow, column, Severity::Warning, "unmapped-column",
            "No field has this name, so it is left out." +
                (meant.empty() ? "" : " Is it " + inQuotes(meant) + "? Then map it with --map.")));
    }
    return target;
}

/// Of a type whose rows are usually entries: whether the sheet has the list itself as a column, or
/// ids and nothing of an entry, as a wave table of rules has in JSON.
bool holdsWholeRecords(const Project& project, const std::string& type, const Sheet& sheet,
                       const Mapping& mapping) {
    const std::string& list = project.schemaOf(type).rows;
    if (list.empty() ||
        (std::ranges::count(sheet.headers, list) != 0 && !mapping.columns.contains(list))) {
        return true;
    }
    const SheetLayout entries(project, type);
    const SheetLayout records(project, type, true);
    bool hasIds = false;
    bool hasFields = sheet.headers.size() == 1;
    for (std::size_t column = 0; column < sheet.headers.size(); ++column) {
        const std::string name = wishFor(sheet, column, mapping).value_or(sheet.nameOf(column));
        const Role role = records.targetOf(name).role;
        if (role == Role::None && entries.targetOf(name).role != Role::None) {
            return false;
        }
        hasIds = hasIds || role == Role::RecordId;
        hasFields = hasFields || role == Role::Field;
    }
    return hasIds && hasFields;
}

/// In place of the warning that it is left out.
void sayThatColumnGivesIds(const Sheet& sheet, std::size_t column,
                           std::vector<Diagnostic>& diagnostics) {
    const Diagnostic note = sheet.about(
        sheet.headerRow, column,
        sheet.headers[column].empty() ? Severity::Advice : Severity::Warning, "unmapped-column",
        "No field has this name, and no column is 'id', so it gives the ids.");
    const std::string place = sheet.about(sheet.headerRow, column, note.severity, "", "").message;
    std::ranges::replace_if(
        diagnostics,
        [&](const Diagnostic& found) {
            return found.code == note.code && found.message.starts_with(place);
        },
        note);
}

/// A column of words after a blank one, with more columns after it.
std::optional<std::size_t> tableThatMayStandBeside(const Sheet& sheet) {
    const std::vector<std::string>& headers = sheet.headers;
    for (std::size_t column = 3; column + 1 < headers.size() && !sheet.rows.empty(); ++column) {
        const auto* text = sheet.rows.front().cells[column].get_ptr<const std::string*>();
        if (headers[column - 1].empty() && !headers[column].empty() &&
            !headers[column + 1].empty() && text != nullptr && !readingsOf(*text).withPoint &&
            sheet.isBlank(column - 1)) {
            return column;
        }
    }
    return std::nullopt;
}

/// Says where the table may lie otherwise than it was read.
void checkLayout(const Matching& matching, const Sheet& sheet, const Mapping& mapping,
                 std::vector<Diagnostic>& diagnostics) {
    if (const auto first = sheet.firstFilledColumn();
        first && !matching.layout.list().empty() && matching.targets[*first].role == Role::None &&
        !matching.columnOf(Role::Position) && !wishFor(sheet, *first, mapping)) {
        const std::string numbers = inQuotes(matching.layout.headerOf({Role::Position}));
        diagnostics.push_back(sheet.about(sheet.headerRow, *first, Severity::Warning,
                                          "unclear-layout",
                                          "No column is " + numbers +
                                              ", so the rows count from 1. "
                                              "If this one has their numbers, map it with --map."));
    }
    if (const auto side = matching.schema ? tableThatMayStandBeside(sheet) : std::nullopt) {
        diagnostics.push_back(
            sheet.about(sheet.headerRow, *side, Severity::Warning, "unclear-layout",
                        "It is read with the columns before the blank one. If a "
                        "second table starts here, import each with its --range."));
    }
    if (sheet.mayBeTransposed) {
        // No field stands in the way of a wrong reading when the type is made from the sheet.
        diagnostics.push_back(
            sheet.about(sheet.headerRow, matching.idColumn.value_or(0),
                        matching.schema ? Severity::Error : Severity::Warning, "unclear-layout",
                        "The sheet may be transposed, with its fields down this column. Say "
                        "whether its records are rows or columns with --records."));
    }
}

void checkColumns(const Matching& matching, const std::string& type, const Sheet& sheet,
                  const Mapping& mapping, std::vector<Diagnostic>& diagnostics) {
    const auto& targets = matching.targets;
    if (const auto ids = matching.idColumn; ids && targets[*ids].role == Role::None) {
        sayThatColumnGivesIds(sheet, *ids, diagnostics);
    }
    for (std::size_t column = 0; column < targets.size(); ++column) {
        if (!sheet.isJson() && targets[column].role != Role::None &&
            !wishFor(sheet, column, mapping) && isErrorValue(sheet.headers[column])) {
            diagnostics.push_back(
                sheet.about(sheet.headerRow, column, Severity::Error, "invalid-cell",
                            unusableCell(sheet.headers[column], CellKind::Error)));
        }
    }
    checkLayout(matching, sheet, mapping, diagnostics);
    if (!sheet.rows.empty() &&
        std::ranges::all_of(targets, [](const Target& one) { return one.role == Role::None; })) {
        diagnostics.push_back({"unmapped-column",
                               Severity::Error,
                               "No column is a field of " + inQuotes(type) +
                                   ". Map the columns with --map, or import it as a new type.",
                               {},
                               sheet.name});
    }
}

/// JSON may have "maxHealth" in one record and "max_health" in the next.
bool areSpellingsOfOneKey(const Sheet& sheet, const Target& target, std::size_t one,
                          std::size_t other) {
    return sheet.isJson() && target.role == Role::Field &&
           std::ranges::all_of(sheet.rows, [&](const Sheet::Row& row) {
               return row.cells[one].is_null() || row.cells[other].is_null();
           });
}

Result<Matching> matchKnownType(const Project& project, const std::string& type, const Sheet& sheet,
                                const Mapping& mapping, std::vector<Diagnostic>& diagnostics) {
    Matching matching = {
        project, std::nullopt,
        SheetLayout(project, type, holdsWholeRecords(project, type, sheet, mapping))};
    std::vector<std::size_t> numeric;
    for (std::size_t column = 0; column < sheet.headers.size(); ++column) {
        const Target target = targetFor(matching, sheet, column, mapping, diagnostics);
        const auto earlier = std::ranges::find(matching.targets, target);
        const std::size_t other = earlier - matching.targets.begin();
        if (target.role != Role::None && other != column &&
            !areSpellingsOfOneKey(sheet, target, other, column)) {
            diagnostics.push_back(
                sheet.about(sheet.headerRow, column, Severity::Error, "repeated-column",
                            (sheet.isJson() ? inQuotes(sheet.headers[other])
                                            : withCapital(sheet.nameOfColumn(other))) +
                                " holds " + inQuotes(matching.layout.headerOf(target)) +
                                " already. Remove or rename one of the two."));
        }
        if (target.node != nullptr && (target.node->types & schema::types::integer) != 0 &&
            !namesIds(sheet.headers[column])) {
            numeric.push_back(column);
        }
        matching.targets.push_back(target);
    }
    const auto style = numberStyleOf(sheet, numeric, mapping);
    if (!style) {
        return style.error();
    }
    matching.style = *style;
    return matching;
}

} // namespace

std::optional<std::size_t> Matching::columnOf(Role role, const std::string& pointer) const {
    const auto found = std::ranges::find_if(
        targets, [&](const Target& one) { return one.role == role && one.pointer == pointer; });
    return found != targets.end() ? std::optional<std::size_t>(found - targets.begin())
                                  : std::nullopt;
}

std::optional<std::size_t> Matching::nameColumn() const {
    const auto names = columnOf(Role::Field, "/name");
    return names ? names : columnOf(Role::Field, "/title");
}

void preferFieldsToKeys(const SheetLayout& layout, Sheet& sheet) {
    for (std::size_t column = 0; column < sheet.groups.size(); ++column) {
        const std::string& group = sheet.groups[column];
        const schema::Node* around = group.empty() ? nullptr : layout.targetOf(group).node;
        if (around == nullptr || around->propertyNames == nullptr ||
            around->propertyNames->ref.empty()) {
            continue;
        }
        const std::string own = sheet.headers[column].substr(group.size() + 1);
        if (layout.targetOf(own).role == Role::None ||
            std::ranges::count(sheet.headers, folded(own), folded) != 0) {
            continue;
        }
        const std::string whole = std::exchange(sheet.headers[column], own);
        if (layout.isKeyOf(*around, own)) {
            sheet.notes.push_back(
                sheet.about(sheet.headerRow, column, Severity::Warning, "unclear-layout",
                            "It is read as the field of that name. If it is one of " +
                                inQuotes(group) + ", call it " + inQuotes(whole) + "."));
        }
    }
}

Result<Matching> matchColumns(const Project& project, const std::string& type, const Sheet& sheet,
                              const Mapping& mapping, std::vector<Diagnostic>& diagnostics) {
    constexpr std::size_t mostColumns = 2000;
    if (sheet.headers.size() > mostColumns) {
        return Error{sheet.name + " has more than the limit of 2,000 columns."};
    }
    const bool isKnown = project.catalog().find(type) != nullptr;
    auto matching =
        (isKnown ? matchKnownType : inferType)(project, type, sheet, mapping, diagnostics);
    if (!matching) {
        return matching;
    }

    matching->isStyleGiven = !mapping.decimal.empty();
    matching->idColumn = matching->columnOf(Role::RecordId);
    if (!matching->idColumn && matching->layout.list().empty()) {
        matching->idColumn = columnInPlaceOfIds(*matching, sheet, type);
    }
    checkColumns(*matching, type, sheet, mapping, diagnostics);
    return matching;
}

} // namespace playbench::editor
