#include "editor/exchange/sheets/inference.h"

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

FieldKind kindOfTexts(const Sheet& sheet, std::size_t column, NumberStyle style,
                      std::vector<Diagnostic>& warnings) {
    const std::size_t filled = filledInColumn(sheet, column);
    const auto count = [&](auto test) {
        return countIn(sheet, column,
                       [&](const Json& cell) { return test(cell.get_ref<const std::string&>()); });
    };
    // Where either mark could be decimal, a doubt is left for the import to refuse.
    const auto isNumber = [&](const std::string& text) {
        return couldBeNumber(text) &&
               (style == NumberStyle::Either || readNumber(text, style).value);
    };
    const std::size_t numbers = count(isNumber);
    if (filled != 0 && numbers == filled) {
        return FieldKind::Number;
    }
    if (filled != 0 && count([](const std::string& text) {
                           return text.size() > 1 && readTruth(text);
                       }) == filled) {
        return FieldKind::YesNo;
    }
    const auto isInDoubt = [&](const std::string& text) {
        return readNumber(text, style).isInDoubt;
    };
    const bool onlyDoubts = numbers + count(isInDoubt) >= filled;
    for (const Sheet::Row& row : onlyDoubts || numbers * 2 >= filled
                                     ? std::span(sheet.rows)
                                     : std::span<const Sheet::Row>()) {
        if (const std::string text =
                row.cells[column].is_null() ? "" : row.cells[column].get<std::string>();
            !text.empty() && !isNumber(text)) {
            warnings.push_back(sheet.about(
                row.number, column, Severity::Warning, "text-column",
                inQuotes(text) + " is not read as a number, so the whole column is text." +
                    (isInDoubt(text) ? decimalAdvice : "")));
            break;
        }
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
            const Json& cell = row.cells[column];
            const NumberReadings readings =
                cell.is_null() ? NumberReadings() : readingsOf(cell.get_ref<const std::string&>());
            needsPoint = needsPoint || (readings.withPoint && !readings.withComma);
            groupsWithCommas =
                groupsWithCommas ||
                (readings.withPoint && hasBothMarks(cell.get_ref<const std::string&>()));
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
        if (countIn(sheet, column, [](const Json& cell) {
                return !couldBeNumber(cell.get<std::string>());
            }) == 0) {
            columns.push_back(column);
        }
    }
    return columns;
}

FieldOutline inferField(const Sheet& sheet, std::size_t column, NumberStyle style,
                        std::vector<Diagnostic>& warnings) {
    FieldOutline field;
    if (sheet.isJson()) {
        inferFromJson(sheet, column, field);
    } else {
        field.kind = kindOfTexts(sheet, column, style, warnings);
    }
    return field;
}

} // namespace playbench::editor
