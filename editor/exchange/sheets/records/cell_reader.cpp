#include "editor/exchange/sheets/records/cell_reader.h"

#include "editor/exchange/sheets/reading/lines.h"
#include "editor/exchange/sheets/records/inference.h"
#include "editor/project/cells/cell_text.h"
#include "editor/project/cells/error_values.h"
#include "editor/schema/branches.h"
#include "editor/schema/fields.h"
#include "runtime/base/wording.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace playbench::editor {
namespace {

/// A field whose maximum is higher does not count in percent.
constexpr double mostPercent = 100;

/// Spares most cells the patterns of dates and ranges.
bool hasSeparator(const std::string& text) {
    return text.find_first_of("-/.: ") != std::string::npos;
}

/// As spreadsheets write one: "1/2/2024", "2024-01-02", "01/02", "2-Jan", "02. Jan", "1:30:00".
bool looksLikeADate(const std::string& text) {
    static const QString month =
        R"((jan|feb|f[eé]v|m[aä]r|mrz|apr|avr|abr|ma[iy]|jun|jui|jul|aug|ao[uû]|ago|sep|o[ck]t|)"
        R"(nov|d[eé][cz]|dic|ene)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember|v|r|s|n|l)?\.?)";
    static const QRegularExpression date(
        QRegularExpression::anchoredPattern(
            R"((\d\d?([-/.]) ?\d\d?\2 ?(\d\d){1,2}|\d{4}([-/.])\d\d?\4\d\d?)([ T]\d\d?:.*)?|)"
            R"(0\d[-/]\d\d?|\d\d?[-/]0\d|(0?[1-9]|1[012])[-/](19|20)\d[1-9]|(19|20)\d\d[-/]0\d|)"
            R"(\d\d?(:\d\d){1,2}( ?[ap]m)?|\d\d?\.?[-/ ])" +
            month + R"(([-/ ]\d{2,4})?|)" + month + R"([-/ ]\d{1,4}(, \d{4})?)"),
        QRegularExpression::CaseInsensitiveOption);
    return hasSeparator(text) && cellIs(date, text);
}

/// "3-5", which nobody writes for minus two.
bool looksLikeARange(const std::string& text) {
    static const QRegularExpression range(R"(\A\d+(\.\d+)?-\d+(\.\d+)?\z)");
    return hasSeparator(text) && cellIs(range, text);
}

bool standsForNoValue(const std::string& text) {
    static const QRegularExpression placeholder(R"(\A([-–—]+|\?+|n/a|tbd)\z)",
                                                QRegularExpression::CaseInsensitiveOption);
    return cellIs(placeholder, text);
}

/// Whether a cell such as "5,10" becomes one fraction, though its field could hold both numbers.
bool joinsAPair(const PreparedCell& cell, const schema::Node& node) {
    namespace types = schema::types;
    if ((cell.style != NumberStyle::Comma && cell.style != NumberStyle::Either) ||
        !couldBePair(cell.text) || !readNumber(cell.text, cell.style).value) {
        return false;
    }
    const schema::Shape shape = schema::shapeOf(node);
    if (shape == schema::Shape::List) {
        return (schema::possibleTypes(*node.items) & types::fraction) != 0;
    }
    const unsigned allowed = schema::possibleTypes(node);
    return shape == schema::Shape::Other && (allowed & types::fraction) != 0 &&
           (allowed & (types::string | types::array)) != 0;
}

Error dateInPlaceOf(const std::string& text, const std::string& wanted) {
    return {inQuotes(text) + " is a date or a time, which a spreadsheet may have made of " +
            wanted + ". Type it again, with ' in front if it is meant as it stands."};
}

/// One date alone may be a spreadsheet's work, unless the header speaks of dates.
bool isColumnOfDates(const Sheet& sheet, std::size_t column) {
    static const QRegularExpression ofDates("date|day|time|when|created|updated|released",
                                            QRegularExpression::CaseInsensitiveOption);
    std::size_t dates = 0;
    for (const Sheet::Row& row : sheet.rows) {
        if (row.kindOf(column) == CellKind::Date || looksLikeADate(textOfCell(row.cells[column]))) {
            ++dates;
        } else if (!row.cells[column].is_null()) {
            return false;
        }
    }
    return dates > 1 || QString::fromStdString(sheet.headers[column]).contains(ofDates);
}

/// Whether both are units that are known here, and differ.
bool areOtherUnits(const std::string& one, const std::string& other) {
    static const std::array units = {
        wholeCell(R"(\W*(s|secs?|seconds?)\W*)"), wholeCell(R"(\W*(ms|milliseconds?)\W*)"),
        wholeCell(R"(\W*(min|minutes?)\W*)"),     wholeCell(R"(\W*(frames?|ticks?)\W*)"),
        wholeCell(R"(\W*(px|pixels?)\W*)"),       wholeCell(R"(\W*(tiles?|cells?)\W*)"),
        wholeCell(R"(\W*(m|met(er|re)s?)\W*)"),   wholeCell(R"(\W*(px|pixels)/s(ec)?\W*)"),
        wholeCell(R"(\W*m/s(ec)?\W*)"),           wholeCell(R"(\W*tiles/s(ec)?\W*)"),
        wholeCell(R"(\W*(°|deg|degrees)\W*)"),    wholeCell(R"(\W*(rad|radians)\W*)")};
    const auto named = [](const std::string& text) {
        return std::ranges::find_if(units, [&](const auto& unit) { return cellIs(unit, text); });
    };
    return named(one) != units.end() && named(other) != units.end() && named(one) != named(other);
}

bool isNumeric(CellKind kind) {
    return kind == CellKind::Number || kind == CellKind::Percentage;
}

void gatherKeys(const Json& value, std::set<std::string>& keys) {
    if (value.is_object()) {
        for (const auto& member : value.items()) {
            keys.insert(member.key());
            gatherKeys(member.value(), keys);
        }
    }
}

std::string hundredTimes(const std::string& text, NumberStyle style) {
    constexpr double hundred = 100;
    return formatNumber(readNumber(text, style).value.value_or(0) * hundred);
}

} // namespace

std::string textOfCell(const Json& cell) {
    return cell.is_string() ? cell.get<std::string>() : cell.is_null() ? "" : cell.dump();
}

CellReader::CellReader(const Matching& matching, const Sheet& sheet)
    : matching_(matching), sheet_(sheet) {
    columns_.reserve(sheet.headers.size());
    for (std::size_t index = 0; index < sheet.headers.size(); ++index) {
        const SheetLayout::Target& target = matching.targets[index];
        Column& column = columns_.emplace_back(Column{percentColumnOf(sheet, index), target.node});
        if (sheet.isJson()) {
            for (const Sheet::Row& row : sheet.rows) {
                gatherKeys(row.cells[index], column.keys);
            }
            continue;
        }
        column.quantity =
            target.node != nullptr ? quantityOf(*target.node, target.pointer) : Quantity::Unknown;
        column.namesIds = namesIds(sheet.headers[index]);
        column.isOfDates = isColumnOfDates(sheet, index);
        if (target.node != nullptr && index < sheet.units.size() &&
            areOtherUnits(sheet.units[index], target.node->unit)) {
            doubts_.push_back(sheet.about(sheet.headerRow, index, Severity::Error, "invalid-cell",
                                          "Its unit is " + inQuotes(sheet.units[index]) +
                                              ", and the field is in " + target.node->unit +
                                              ". Convert its numbers, and correct the unit."));
        }
        if (const std::string doubt = doubtAboutPercent(column); !doubt.empty()) {
            doubts_.push_back(
                sheet.about(sheet.headerRow, index, Severity::Warning, "unclear-cell", doubt));
        }
    }
}

std::string CellReader::doubtAboutPercent(const Column& column) {
    const PercentColumn& percent = column.percent;
    if (column.quantity == Quantity::Share && percent.isInUnits && !percent.isInHeader &&
        percent.hasPlainNumbers && !percent.holdsHundredths()) {
        return "Its unit is %, but no number is above 1, so 1 is read as 100%. Otherwise write % "
               "after each number.";
    }
    return column.node != nullptr && column.quantity == Quantity::Unknown &&
                   percent.holdsHundredths() && column.node->maximum.value_or(0) <= mostPercent &&
                   schema::shapeOf(*column.node) == schema::Shape::Number
               ? "Its numbers are taken as they stand, so 15 stays 15. To say that this is right, "
                 "give the field the unit %. For 0.15, write 15%."
               : "";
}

Quantity CellReader::quantityIn(std::size_t column, const schema::Node& node) const {
    return columns_[column].node == &node ? columns_[column].quantity
                                          : quantityOf(node, matching_.targets[column].pointer);
}

bool CellReader::shows(const Sheet::Row& row, std::size_t column, const schema::Node* node,
                       const Json& value) const {
    const Json& cell = row.cells[column];
    if (sheet_.isJson()) {
        return cell == value;
    }
    const auto& text = cell.get_ref<const std::string&>();
    const CellKind kind = row.kindOf(column);
    if (kind == CellKind::Error || kind == CellKind::Uncalculated) {
        return false;
    }
    if (value.is_number()) {
        const Quantity quantity = node != nullptr ? quantityIn(column, *node) : Quantity::Unknown;
        if (kind == CellKind::Percentage
                ? quantity == Quantity::Percent
                : quantity == Quantity::Share && columns_[column].percent.holdsHundredths()) {
            return false;
        }
        // A workbook keeps 15 digits.
        if (isNumeric(kind)) {
            const auto number = readNumber(text, NumberStyle::Point).value;
            return number && formatNumber(*number) == formatNumber(value.get<double>());
        }
    }
    if (sheet_.isWorkbook &&
        (kind == CellKind::Boolean ? value == Json(text == "TRUE") : cell == value)) {
        return true;
    }
    // "1.125" is another number where the decimal mark is a comma.
    const NumberReadings readings =
        matching_.style == NumberStyle::Comma ? readingsOf(text) : NumberReadings();
    return (!readings.withComma || readings.withComma == readings.withPoint) &&
           text == cellText(node, value);
}

std::string CellReader::faultOfId(const Sheet::Row& row, std::size_t column) const {
    static const QRegularExpression rounded(R"(\A\d[.,]\d+E\+\d+\z)",
                                            QRegularExpression::CaseInsensitiveOption);
    const std::string text = sheet_.isJson() ? "" : textOfCell(row.cells[column]);
    const CellKind kind = row.kindOf(column);
    if (std::string fault = unusableCell(text, kind); !fault.empty()) {
        return fault;
    }
    if (text.find('+') != std::string::npos &&
        rounded.match(QString::fromStdString(text)).hasMatch()) {
        return inQuotes(text) +
               " is a long number that a spreadsheet has rounded. Type it again, with ' in front.";
    }
    const bool isDate =
        kind == CellKind::Date || (!sheet_.isWorkbook && looksLikeADate(text) &&
                                   text.find_first_not_of("0123456789-") != std::string::npos);
    return isDate && !columns_[column].isOfDates ? dateInPlaceOf(text, "an id").message : "";
}

Result<PreparedCell> CellReader::prepare(const Sheet::Row& row, std::size_t column,
                                         const schema::Node* node) const {
    const CellKind kind = row.kindOf(column);
    PreparedCell cell = {row.cells[column].get<std::string>(),
                         isNumeric(kind) ? NumberStyle::Point : matching_.style};
    if (const std::string fault = unusableCell(cell.text, kind); !fault.empty()) {
        if (!sheet_.isWorkbook || kind != CellKind::Text) {
            return Error{fault};
        }
        if (isErrorValue(cell.text)) {
            cell.doubt = inQuotes(cell.text) +
                         " looks like an error value, but the workbook stores it as text.";
        }
    }
    if (node == nullptr) {
        return cell;
    }
    const schema::Shape shape = schema::shapeOf(*node);
    return shape == schema::Shape::Number || shape == schema::Shape::Formula
               ? prepareNumber(std::move(cell), kind, column, *node)
               : prepareOther(std::move(cell), kind, column, *node);
}

Result<PreparedCell> CellReader::prepareNumber(PreparedCell cell, CellKind kind, std::size_t column,
                                               const schema::Node& node) const {
    const std::string& text = cell.text;
    const auto number = readNumber(text, cell.style).value;
    if (!number) {
        if (standsForNoValue(text)) {
            return Error{inQuotes(text) + " is not a number. For no value, leave the cell blank."};
        }
        if (kind == CellKind::Date || looksLikeADate(text)) {
            return dateInPlaceOf(text, node.formula ? "a number or a formula" : "a number");
        }
        if (node.formula && !sheet_.isWorkbook && looksLikeARange(text)) {
            return Error{
                inQuotes(text) +
                " may be a range or a date. For a subtraction, put spaces around the '-'."};
        }
        return readTruth(text) && text.size() > 1
                   ? Result<PreparedCell>(Error{inQuotes(text) + " is not a number."})
                   : cell;
    }
    if (columns_[column].namesIds && text.find(',') != std::string::npos) {
        return Error{inQuotes(text) + " looks like a list of ids, and the field holds one number."};
    }
    const Quantity quantity = quantityIn(column, node);
    if (kind == CellKind::Percentage || text.ends_with('%') || text.ends_with("％")) {
        return preparePercentage(std::move(cell), kind, quantity, node);
    }

    const PercentColumn& percent = columns_[column].percent;
    if (quantity == Quantity::Share && percent.holdsHundredths()) {
        cell.text += "%";
    } else if (percent.isInHeader &&
               (quantity == Quantity::Share ||
                (quantity == Quantity::Unknown && node.maximum.value_or(0) > mostPercent))) {
        return Error{"Under a header with %, " + inQuotes(text) + " may be " + text +
                     "% or the number " + text +
                     ". Write % after each number, or take it out of the header."};
    } else if (quantity == Quantity::Amount && percent.isInHeader &&
               (!node.unit.empty() || node.maximum.value_or(0) > mostPercent)) {
        return Error{"The header says %, and the field is not a share."};
    } else if (percent.hasPercentages && quantity != Quantity::Percent &&
               quantity != Quantity::Amount && std::fabs(*number) > 1) {
        cell.doubt = "Other cells of the column are percentages, where 100% is 1, and " + text +
                     " is read as it stands. If it is one too, write % after it.";
    }
    return cell;
}

Result<PreparedCell> CellReader::preparePercentage(PreparedCell cell, CellKind kind,
                                                   Quantity quantity,
                                                   const schema::Node& node) const {
    const std::string percent = hundredTimes(cell.text, cell.style);
    const std::string shown = inQuotes(kind == CellKind::Percentage ? percent + "%" : cell.text);
    const double share = readNumber(cell.text, cell.style).value.value_or(0);
    if (quantity == Quantity::Amount) {
        return Error{shown + " is a percentage, and the field is " +
                     (node.unit.empty() ? "not a share" : "in " + node.unit) +
                     ". Write the number itself."};
    }
    if (quantity == Quantity::Percent) {
        return PreparedCell{percent, NumberStyle::Point};
    }
    if (quantity == Quantity::Unknown && !matching_.schema && std::fabs(share) > 1) {
        cell.doubt = shown + " is read as " + formatNumber(share) +
                     ". Nothing says that the field is a share.";
    }
    return cell;
}

Result<PreparedCell> CellReader::prepareOther(PreparedCell cell, CellKind kind, std::size_t column,
                                              const schema::Node& node) const {
    const schema::Shape shape = schema::shapeOf(node);
    const bool isText = shape == schema::Shape::Text;
    if (kind == CellKind::Date && !isText && shape != schema::Shape::Other) {
        return dateInPlaceOf(cell.text, "another value");
    }
    if (kind == CellKind::Date && !columns_[column].isOfDates) {
        cell.doubt = "It holds the date " + inQuotes(cell.text) +
                     ", which a spreadsheet may have made of a text.";
    } else if (kind == CellKind::Percentage && isText) {
        cell.text = hundredTimes(cell.text, cell.style) + "%";
    } else if (kind == CellKind::Number && shape == schema::Shape::List &&
               (node.items->types & schema::types::fraction) == 0 &&
               cell.text.find('.') != std::string::npos) {
        return Error{"It holds the number " + cell.text +
                     ", which a spreadsheet may have made of a list. Type it again, with a space "
                     "after each comma."};
    } else if (shape == schema::Shape::Other && kind == CellKind::Text &&
               (node.types & schema::types::string) != 0 &&
               (sheet_.isWorkbook ||
                (columns_[column].namesIds && cell.text.find(',') != std::string::npos)) &&
               (readNumber(cell.text, cell.style).value || lowerCase(cell.text) == "true" ||
                lowerCase(cell.text) == "false")) {
        cell.text = cellText(&node, Json(cell.text));
    } else if (!matching_.isStyleGiven && joinsAPair(cell, node)) {
        cell.doubt = inQuotes(cell.text) +
                     " is read as one number with a decimal comma. If it is a pair, put a space "
                     "after the comma." +
                     decimalAdvice;
    }
    return cell;
}

} // namespace playbench::editor
