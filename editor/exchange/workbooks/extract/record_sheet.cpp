#include "editor/exchange/workbooks/extract/record_sheet.h"

#include "editor/exchange/sheets/extract_rows.h"
#include "editor/exchange/workbooks/extract/column_help.h"
#include "editor/project/cells/cell_text.h"
#include "editor/project/parallel.h"
#include "editor/project/references.h"
#include "editor/schema/fields.h"
#include "runtime/base/wording.h"

#include <cmath>

namespace playbench::editor {
namespace {

using schema::Shape;

/// The type's own name, as far as Excel allows that.
std::string sheetNameOf(const std::string& type) {
    constexpr std::size_t longest = 31;
    // Excel keeps this name for a sheet of its own.
    return lowerCase(type) == "history" ? type + "_" : type.substr(0, longest);
}

/// A number that a spreadsheet would round to its 15 digits is written as text.
StoredCell numberToWrite(const Json& value, Shape shape) {
    const double number = value.get<double>();
    const QString rounded = QString::number(number, 'g', 15);
    const bool isExact =
        rounded.toDouble() == number && (value.is_number_float() || std::fabs(number) < 1e15);
    // In a field that takes anything, a text would come back as one.
    const auto cell = isExact || shape == Shape::Other ? numberCell(rounded) : std::nullopt;
    return cell.value_or(StoredCell{CellKind::Text, value.dump()});
}

/// CSV needs a guard before whatever a spreadsheet would rewrite. A text cell needs it only where
/// import would otherwise read something else: an error value, a date, or another type.
std::string textToWrite(const schema::Node* node, Shape shape, const Json& value) {
    static const QRegularExpression date(R"(\A\d+[-/.]\d+[-/.]\d)");
    std::string text = cellText(node, value);
    // LibreOffice drops a tab from a cell that also has several lines or spaces in a row.
    if (!fitsInXml(text) || text.find('\t') != std::string::npos) {
        return (value.is_string() ? "'" : "") + value.dump(-1, ' ', true);
    }
    // Number cells have no decimal mark, so nothing may tell what a list such as 1.125 means.
    if (const auto read =
            value.is_structured() ? readCell(node, text, NumberStyle::Either) : Result<Json>(value);
        !read && read.error().fault == Fault::Usage) {
        return value.dump();
    }
    const std::string bare = text.substr(1);
    if (!text.starts_with('\'') || bare.empty() || bare != trimmed(bare) || bare.starts_with('#') ||
        (shape == Shape::Formula && date.match(QString::fromStdString(bare)).hasMatch())) {
        return text;
    }
    const Result<Json> read = readCell(node, bare, NumberStyle::PointOnly);
    return read && *read == value ? bare : text;
}

StoredCell cellToWrite(const schema::Node* node, const Json& value) {
    const Shape shape = node != nullptr ? schema::shapeOf(*node) : Shape::Other;
    const bool takesAnything = shape == Shape::Other || shape == Shape::Choice;
    if (value.is_boolean() && (takesAnything || shape == Shape::Boolean)) {
        return truthCell(value.get<bool>());
    }
    if (value.is_number() && (takesAnything || shape == Shape::Number || shape == Shape::Formula)) {
        return numberToWrite(value, shape);
    }
    return {CellKind::Text, textToWrite(node, shape, value)};
}

std::vector<StoredCell> idCells(const Project& project, const std::string& type) {
    std::vector<StoredCell> ids;
    for (const std::string& id : builtInIds(type)) {
        if (!project.find({type, id})) {
            ids.push_back({CellKind::Text, id});
        }
    }
    for (const RecordPtr& record : project.records(type)) {
        ids.push_back({CellKind::Text, record->key.id});
    }
    return ids;
}

std::optional<DraftSheet::DropDown> dropDownFor(const Project& project, const Column& column,
                                                DropDownLists& lists) {
    const bool isList = schema::shapeOf(*column.node) == Shape::List;
    const schema::Node& node = isList ? *column.node->items : *column.node;
    const Shape shape = schema::shapeOf(node);
    if (shape == Shape::Reference) {
        return lists.add(node.ref, idCells(project, node.ref), false);
    }
    if (shape == Shape::Boolean && !isList) {
        return lists.add("truth", {truthCell(true), truthCell(false)}, false);
    }
    std::vector<StoredCell> choices;
    for (const Json& choice : column.isKind            ? Json(schema::keysOf(node.variants))
                              : shape == Shape::Choice ? *node.choices
                                                       : Json::array()) {
        choices.push_back(column.isKind ? StoredCell{CellKind::Text, choice.get<std::string>()}
                                        : cellToWrite(&node, choice));
    }
    // A nested field may have other choices in another kind of its group.
    const bool isComplete = column.isKind || (!isList && parentPointer(column.pointer).empty());
    return lists.add(column.title, std::move(choices), isComplete);
}

bool holdsText(const Column& column) {
    const schema::Node& node = *column.node;
    switch (schema::shapeOf(node)) {
    case Shape::Boolean:
    case Shape::Number:
    case Shape::Formula:
        return false;
    case Shape::Choice:
        return std::ranges::all_of(*node.choices, &Json::is_string);
    case Shape::Other:
        return (node.types & (schema::types::integer | schema::types::boolean)) == 0;
    default:
        return true;
    }
}

std::vector<StoredCell> rowToWrite(const ExtractedRows::Row& row, bool hasPosition) {
    std::vector<StoredCell> cells = {{CellKind::Text, row.id}};
    if (hasPosition) {
        cells.push_back(row.index ? StoredCell{CellKind::Number, std::to_string(*row.index + 1)}
                                  : StoredCell());
    }
    for (const auto& [value, node] : row.cells) {
        cells.push_back(value != nullptr ? cellToWrite(node, *value) : StoredCell());
    }
    return cells;
}

} // namespace

std::optional<DraftSheet::DropDown>
DropDownLists::add(const std::string& title, std::vector<StoredCell> entries, bool warns) {
    const std::size_t count = entries.size();
    if (count == 0) {
        return std::nullopt;
    }
    const auto same =
        std::ranges::find_if(lists_, [&](const auto& list) { return list.second == entries; });
    const auto column = static_cast<std::size_t>(same - lists_.begin());
    if (same == lists_.end()) {
        lists_.emplace_back(title, std::move(entries));
    }
    return DraftSheet::DropDown{column, count, warns};
}

DraftSheet DropDownLists::sheet() const {
    DraftSheet sheet = {.name = listsSheetName, .isHidden = true};
    for (const auto& [title, entries] : lists_) {
        sheet.rows.resize(std::max(sheet.rows.size(), entries.size()),
                          std::vector<StoredCell>(lists_.size()));
        for (std::size_t row = 0; row < entries.size(); ++row) {
            sheet.rows[row][sheet.columns.size()] = entries[row];
        }
        sheet.columns.push_back({title});
    }
    return sheet;
}

DraftSheet recordSheet(const Project& project, const std::string& type,
                       const std::vector<RecordPtr>& records, DropDownLists& lists) {
    const SheetLayout layout(project, type);
    const ExtractedRows table = extractRows(project, layout, records);
    const bool hasPosition = !layout.list().empty();
    DraftSheet sheet = {sheetNameOf(type)};
    sheet.columns.push_back(
        {table.headers.front(),
         "The id of the " + project.catalog().singular(type) +
             ". A new id makes a new one.\nA blank cell is inherited or has its default."});
    if (hasPosition) {
        sheet.columns.push_back(
            {table.headers[1], "Its number, from 1. The next number adds one.", false});
        sheet.frozenColumns = 2;
    }
    for (const auto& [role, column] : table.fields) {
        sheet.columns.push_back({table.headers[sheet.columns.size()], columnHelp(project, column),
                                 holdsText(column), dropDownFor(project, column, lists)});
    }
    sheet.rows.resize(table.rows.size());
    forEachIndexInParallel(table.rows.size(), [&](std::size_t index) {
        sheet.rows[index] = rowToWrite(table.rows[index], hasPosition);
    });
    return sheet;
}

} // namespace playbench::editor
