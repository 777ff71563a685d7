#include "editor/exchange/sheets/records/row_contents.h"

#include "editor/exchange/sheets/records/cell_reader.h"
#include "editor/project/cells/cell_text.h"
#include "runtime/base/wording.h"

namespace playbench::editor {
namespace {

/// The same for "1,50" and "1.5", and for "TRUE" and "true".
std::string plainForm(const std::string& text, NumberStyle style) {
    const auto number = readNumber(text, style).value;
    return (number ? formatNumber(*number) : lowerCase(text.substr(text.starts_with('\'') ? 1 : 0)))
        .append(1, '\0');
}

} // namespace

RowContents::RowContents(const Matching& matching, const Sheet& sheet)
    : matching_(matching), isJson_(sheet.isJson()) {
    for (std::size_t column = 0; column < matching.targets.size(); ++column) {
        if (matching.targets[column].role == SheetLayout::Target::Role::Field) {
            columns_.push_back(column);
        }
    }
}

RowContents::RowContents(const Matching& matching, const Sheet& sheet,
                         std::vector<std::size_t> columns)
    : matching_(matching), isJson_(sheet.isJson()), columns_(std::move(columns)) {}

std::string RowContents::ofRow(const Sheet::Row& row) const {
    std::string text;
    for (const std::size_t column : columns_) {
        text += plainForm(textOfCell(row.cells[column]), row.kindOf(column) == CellKind::Text
                                                             ? matching_.style
                                                             : NumberStyle::PointOnly);
    }
    return text;
}

std::string RowContents::ofValue(const Json& value) const {
    std::string text;
    for (const std::size_t column : columns_) {
        const SheetLayout::Target& target = matching_.targets[column];
        const Json* field = findValue(value, target.pointer);
        text += plainForm(field == nullptr ? ""
                          : isJson_        ? textOfCell(*field)
                                           : cellText(target.node, *field),
                          NumberStyle::PointOnly);
    }
    return text;
}

} // namespace playbench::editor
