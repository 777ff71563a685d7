#include "editor/exchange/sheets/records/inference.h"

#include "editor/exchange/sheets/records/percentages.h"
#include "editor/project/cells/cell_text.h"
#include "runtime/base/wording.h"

#include <algorithm>
#include <cmath>

namespace playbench::editor {
namespace {

/// "007" and a code of twenty digits are names, which a number would not give back.
bool couldBeNumber(const std::string& text) {
    const NumberReadings readings = readingsOf(text);
    const bool hasOnlyDigits = text.find_first_not_of("0123456789") == std::string::npos;
    constexpr std::size_t mostDigits = 15;
    const bool isCode =
        hasOnlyDigits && text.size() > 1 && (text.front() == '0' || text.size() > mostDigits);
    return (readings.withPoint || readings.withComma) && !isCode;
}

bool hasBothMarks(const std::string& text) {
    return text.find('.') != std::string::npos && text.find(',') != std::string::npos;
}

template <class Test>
std::size_t countIn(const Sheet& sheet, std::size_t column, Test test) {
    return std::ranges::count_if(sheet.rows, [&](const Sheet::Row& row) {
        return !row.cells[column].is_null() && test(row.cells[column]);
    });
}

std::size_t filledInColumn(const Sheet& sheet, std::size_t column) {
    return countIn(sheet, column, [](const Json& /*cell*/) { return true; });
}

FieldKind kindOfValues(const std::vector<const Json*>& values) {
    const auto all = [&](auto test) { return std::ranges::all_of(values, test); };
    if (all(&Json::is_string)) {
        return FieldKind::Text;
    }
    if (all(&Json::is_number)) {
        return FieldKind::Number;
    }
    return all(&Json::is_boolean) ? FieldKind::YesNo : FieldKind::Other;
}

void inferFromJson(const Sheet& sheet, std::size_t column, FieldOutline& field) {
    const bool holdsLists =
        countIn(sheet, column, std::mem_fn(&Json::is_array)) == filledInColumn(sheet, column);
    std::vector<const Json*> values;
    for (const Sheet::Row& row : sheet.rows) {
        const Json& cell = row.cells[column];
        field.isList = field.isList || (holdsLists && cell.is_array());
        for (const Json& value :
             holdsLists
                 ? std::span<const Json>(cell.is_array() ? cell.get_ref<const Json::array_t&>()
                                                         : std::span<const Json>())
                 : std::span<const Json>(&cell, cell.is_null() ? 0 : 1)) {
            values.push_back(&value);
        }
    }
    field.kind = kindOfValues(values);
}

bool isTypedNumber(const Sheet::Row& row, std::size_t column) {
    return row.kindOf(column) == CellKind::Number || row.kindOf(column) == CellKind::Percentage;
}

/// The text of a cell that someone typed, or that a workbook stores as text; else empty.
const std::string& typedTextIn(const Sheet::Row& row, std::size_t column) {
    static const std::string none;
    return row.cells[column].is_string() && row.kindOf(column) == CellKind::Text
               ? row.cells[column].get_ref<const std::string&>()
               : none;
}

/// Whether all its numbers with commas are runs of three digits that could each be an id, as in
/// "101,205". "1,205", "250,000" and "1,234.5" show that they are not.
bool mayHoldListsOfIds(const Sheet& sheet, std::size_t column) {
    static const QRegularExpression ids(R"(\A[1-9]\d\d(,[1-9]\d\d)+\z)");
    bool hasCommas = false;
    for (const Sheet::Row& row : sheet.rows) {
        if (const std::string& text = typedTextIn(row, column);
            text.find(',') != std::string::npos) {
            if (!ids.match(QString::fromStdString(text)).hasMatch()) {
                return false;
            }
            hasCommas = true;
        }
    }
    return hasCommas;
}

/// Why the cell keeps a column from being one of numbers; empty if it is blank or a number.
std::string whyNoNumber(const Sheet& sheet, const Sheet::Row& row, std::size_t column,
                        NumberStyle style) {
    const std::string& text = typedTextIn(row, column);
    // Where either mark could be decimal, a doubt is left for the import to refuse.
    if (row.cells[column].is_null() || isTypedNumber(row, column) ||
        (couldBeNumber(text) && (style == NumberStyle::Either || readNumber(text, style).value))) {
        return "";
    }
    const bool isInDoubt = !sheet.isWorkbook && readNumber(text, style).isInDoubt;
    return inQuotes(row.cells[column].get_ref<const std::string&>()) +
           " is not read as a number, so the whole column is text." +
           (isInDoubt ? decimalAdvice : "");
}

/// Adds a warning where it nearly is.
bool isColumnOfNumbers(const Sheet& sheet, std::size_t column, NumberStyle style, bool isStyleGiven,
                       std::vector<Diagnostic>& warnings) {
    const auto refuseAt = [&](auto test, const std::string& why) {
        const Sheet::Row& row = *std::ranges::find_if(sheet.rows, test);
        warnings.push_back(sheet.about(row.number, column, Severity::Warning, "text-column",
                                       why.empty() ? whyNoNumber(sheet, row, column, style) : why));
        return false;
    };
    const auto isStray = [&](const Sheet::Row& row) {
        return !whyNoNumber(sheet, row, column, style).empty();
    };
    const auto hasComma = [&](const Sheet::Row& row) {
        return typedTextIn(row, column).find(',') != std::string::npos;
    };
    const auto isFilled = [&](const Sheet::Row& row) { return !row.cells[column].is_null(); };
    const std::size_t filled = filledInColumn(sheet, column);
    if (filled == 0 ||
        (namesIds(sheet.headers[column]) && std::ranges::any_of(sheet.rows, hasComma))) {
        return false;
    }
    if (const std::size_t strays = std::ranges::count_if(sheet.rows, isStray); strays != 0) {
        const bool areAllInDoubt = std::ranges::all_of(sheet.rows, [&](const Sheet::Row& row) {
            return !isStray(row) || readNumber(typedTextIn(row, column), style).isInDoubt;
        });
        return (areAllInDoubt || strays * 2 <= filled) && refuseAt(isStray, "");
    }
    const auto needs = [&](bool point) {
        return [column, point](const Sheet::Row& row) {
            const NumberReadings readings = readingsOf(typedTextIn(row, column));
            return readings.withPoint.has_value() == point &&
                   readings.withComma.has_value() != point;
        };
    };
    if (style == NumberStyle::Either && std::ranges::any_of(sheet.rows, needs(false)) &&
        std::ranges::none_of(sheet.rows, needs(true))) {
        return refuseAt(needs(false), std::string("Other columns have decimal points, so it may be "
                                                  "a list, and the whole column is text.") +
                                          decimalAdvice);
    }
    // Among a workbook's numbers, "1.10" or "1,2" was made text on purpose.
    const auto isMeantAsText = [&](const Sheet::Row& row) {
        const std::string& text = typedTextIn(row, column);
        return !text.empty() && !text.ends_with('%') &&
               formatNumber(readNumber(text, style).value.value_or(0)) != text;
    };
    if (sheet.isWorkbook && !isStyleGiven && std::ranges::any_of(sheet.rows, isMeantAsText)) {
        return refuseAt(isMeantAsText,
                        "The workbook stores it as text, so the whole column is text.");
    }
    if (!isStyleGiven && mayHoldListsOfIds(sheet, column)) {
        return refuseAt(
            hasComma,
            std::string("It may be a list of ids or one number, so the whole column is text.") +
                decimalAdvice);
    }
    return !sheet.isWorkbook ||
           std::ranges::any_of(sheet.rows,
                               [&](const Sheet::Row& row) { return isTypedNumber(row, column); }) ||
           refuseAt(isFilled,
                    "The workbook stores these numbers as text, so the whole column is text.");
}

FieldKind kindOfTexts(const Sheet& sheet, std::size_t column) {
    const auto count = [&](auto test) {
        return countIn(sheet, column,
                       [&](const Json& cell) { return test(cell.get_ref<const std::string&>()); });
    };
    constexpr std::size_t longestTruth = 10;
    const std::size_t truths = count([](const std::string& text) {
        return text.size() > 1 && text.size() <= longestTruth && readTruth(text);
    });
    if (truths != 0 && truths == filledInColumn(sheet, column)) {
        return FieldKind::YesNo;
    }
    return count([](const std::string& text) { return text.find('\n') != std::string::npos; }) != 0
               ? FieldKind::LongText
               : FieldKind::Text;
}

} // namespace

Result<NumberStyle> numberStyleOf(const Sheet& sheet, const std::vector<std::size_t>& columns,
                                  const Mapping& mapping) {
    if (mapping.decimal == "point" || mapping.decimal == "." || mapping.decimal == "comma" ||
        mapping.decimal == ",") {
        return mapping.decimal == "point" || mapping.decimal == "." ? NumberStyle::Point
                                                                    : NumberStyle::Comma;
    }
    if (!mapping.decimal.empty()) {
        return Error{"--decimal must be point or comma, not " + inQuotes(mapping.decimal) + ".",
                     Fault::Usage};
    }
    if (sheet.isJson()) {
        return NumberStyle::PointOnly;
    }
    bool needsPoint = false;
    bool needsComma = false;
    bool groupsWithCommas = false;
    for (const Sheet::Row& row : sheet.rows) {
        for (const std::size_t column : columns) {
            const std::string& text = typedTextIn(row, column);
            const NumberReadings readings = readingsOf(text);
            needsPoint = needsPoint || (readings.withPoint && !readings.withComma);
            groupsWithCommas = groupsWithCommas || (readings.withPoint && hasBothMarks(text));
            needsComma = needsComma || (readings.withComma && !readings.withPoint);
        }
    }
    // Between commas, "96,97" may be a list, so only a number such as "1,234.5" proves anything.
    if (sheet.delimiter == ',') {
        return groupsWithCommas && !needsComma ? NumberStyle::Point : NumberStyle::PointOnly;
    }
    if (needsPoint != needsComma) {
        return needsPoint ? NumberStyle::Point : NumberStyle::Comma;
    }
    // Semicolons come from places where a point may group thousands.
    return needsComma || sheet.delimiter == ';' ? NumberStyle::Either : NumberStyle::PointOnly;
}

std::vector<std::size_t> numericColumnsOf(const Sheet& sheet) {
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < sheet.headers.size() && !sheet.isJson(); ++column) {
        const auto fits = [&](const Sheet::Row& row) {
            const std::string& text = typedTextIn(row, column);
            return text.empty() || couldBeNumber(text);
        };
        if (!namesIds(sheet.headers[column]) && std::ranges::all_of(sheet.rows, fits)) {
            columns.push_back(column);
        }
    }
    return columns;
}

bool namesIds(const std::string& header) {
    static const QRegularExpression word("(^|_)(ids?|list|refs|tags|indices|indexes)(_|\\d*$)");
    return word.match(QString::fromStdString(keyFromTitle(header))).hasMatch();
}

FieldOutline inferField(const Sheet& sheet, std::size_t column, NumberStyle style,
                        bool isStyleGiven, std::vector<Diagnostic>& warnings) {
    FieldOutline field;
    if (sheet.isJson()) {
        inferFromJson(sheet, column, field);
    } else if (isColumnOfNumbers(sheet, column, style, isStyleGiven, warnings)) {
        field.kind = FieldKind::Number;
        field.unit = percentColumnOf(sheet, column).holdsHundredths() ? "%" : "";
    } else {
        field.kind = kindOfTexts(sheet, column);
    }
    return field;
}

} // namespace playbench::editor
