#include "editor/exchange/sheets/records/inference.h"

#include "editor/exchange/sheets/reading/lines.h"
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

bool hasComma(const std::string& text) {
    return text.find(',') != std::string::npos;
}

/// Whether it is a number with the decimal mark of `Point` or `Comma`, and none with the other.
bool needsMark(const std::string& text, NumberStyle mark) {
    const auto [withPoint, withComma] = readingsOf(text);
    return mark == NumberStyle::Point ? withPoint && !withComma : withComma && !withPoint;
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
        if (const std::string& text = typedTextIn(row, column); hasComma(text)) {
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

/// Decides whether a column of a worksheet holds numbers, and warns where that is a close call.
class NumberColumn {
public:
    NumberColumn(const Sheet& sheet, std::size_t column, const NumberHabit& habit,
                 std::vector<Diagnostic>& warnings)
        : sheet_(sheet), column_(column), habit_(habit), warnings_(warnings) {}

    bool holdsNumbers() {
        return filledInColumn(sheet_, column_) != 0 &&
               (!namesIds(sheet_.headers[column_]) || firstRowWith(hasComma) == nullptr) &&
               !hasStrayCells() && !hasCommasAmongPoints() && !hasCellMeantAsText() &&
               !isTakenForIds() && !isStoredAsText() && !isTakenForPairs();
    }

private:
    /// Null if no cell's typed text passes the test.
    template <class Test>
    const Sheet::Row* firstRowWith(Test test) const {
        const auto row = std::ranges::find_if(
            sheet_.rows, [&](const Sheet::Row& one) { return test(typedTextIn(one, column_)); });
        return row != sheet_.rows.end() ? &*row : nullptr;
    }

    /// Returns whether there is a row to warn of.
    bool warnOfText(const Sheet::Row* row, const std::string& why, const char* advice = "") {
        if (row != nullptr) {
            warnings_.push_back(
                sheet_.about(row->number, column_, Severity::Warning, "text-column", why + advice));
        }
        return row != nullptr;
    }

    bool hasStrayCells() {
        const auto isStray = [&](const Sheet::Row& row) {
            return !whyNoNumber(sheet_, row, column_, habit_.style).empty();
        };
        const std::size_t strays = std::ranges::count_if(sheet_.rows, isStray);
        if (strays == 0) {
            return false;
        }
        const bool areAllInDoubt = std::ranges::all_of(sheet_.rows, [&](const Sheet::Row& row) {
            return !isStray(row) || readNumber(typedTextIn(row, column_), habit_.style).isInDoubt;
        });
        if (areAllInDoubt || strays * 2 <= filledInColumn(sheet_, column_)) {
            const Sheet::Row& first = *std::ranges::find_if(sheet_.rows, isStray);
            warnOfText(&first, whyNoNumber(sheet_, first, column_, habit_.style));
        }
        return true;
    }

    bool hasCommasAmongPoints() {
        const auto firstThatNeeds = [&](NumberStyle mark) {
            return firstRowWith([&](const std::string& text) { return needsMark(text, mark); });
        };
        return habit_.style == NumberStyle::Either &&
               firstThatNeeds(NumberStyle::Point) == nullptr &&
               warnOfText(firstThatNeeds(NumberStyle::Comma),
                          "Other columns have decimal points, so it may be a list, and the whole "
                          "column is text.",
                          decimalAdvice);
    }

    /// Among a workbook's numbers, "1.10" or "1,2" was made text on purpose.
    bool hasCellMeantAsText() {
        const auto isMeantAsText = [&](const std::string& text) {
            return !text.empty() && !text.ends_with('%') &&
                   formatNumber(readNumber(text, habit_.style).value.value_or(0)) != text;
        };
        return sheet_.isWorkbook && !habit_.isGiven &&
               warnOfText(firstRowWith(isMeantAsText),
                          "The workbook stores it as text, so the whole column is text.");
    }

    bool isTakenForIds() {
        return !habit_.isGiven && mayHoldListsOfIds(sheet_, column_) &&
               warnOfText(firstRowWith(hasComma),
                          "It may be a list of ids or one number, so the whole column is text.",
                          decimalAdvice);
    }

    bool isStoredAsText() {
        const auto isNumber = [&](const Sheet::Row& row) { return isTypedNumber(row, column_); };
        return sheet_.isWorkbook && std::ranges::none_of(sheet_.rows, isNumber) &&
               warnOfText(
                   firstRowWith([](const std::string& text) { return !text.empty(); }),
                   "The workbook stores these numbers as text, so the whole column is text.");
    }

    /// Two things speak for pairs: a last 0, which a number would lose, and a sheet that does not
    /// show decimal commas. With both the column is text, and with one it has doubtful numbers.
    bool isTakenForPairs() {
        const auto isNoPair = [](const std::string& text) {
            return hasComma(text) && !couldBePair(text);
        };
        const bool readsCommas =
            habit_.style == NumberStyle::Comma || habit_.style == NumberStyle::Either;
        if (habit_.isGiven || !readsCommas || firstRowWith(isNoPair) != nullptr) {
            return false;
        }
        const Sheet::Row* row = firstRowWith(
            [](const std::string& text) { return hasComma(text) && text.ends_with('0'); });
        if (!habit_.showsDecimalCommas && row != nullptr) {
            return warnOfText(row,
                              inQuotes(typedTextIn(*row, column_)) +
                                  " may be a pair of numbers or have a decimal comma, so the whole "
                                  "column is text.",
                              decimalAdvice);
        }
        row = habit_.showsDecimalCommas ? row : firstRowWith(hasComma);
        if (row != nullptr) {
            warnings_.push_back(sheet_.about(row->number, column_, Severity::Warning,
                                             "unclear-cell",
                                             inQuotes(typedTextIn(*row, column_)) +
                                                 " may be a pair of numbers. The column is read as "
                                                 "numbers with decimal commas." +
                                                 decimalAdvice));
        }
        return false;
    }

    const Sheet& sheet_;
    std::size_t column_;
    const NumberHabit& habit_;
    std::vector<Diagnostic>& warnings_;
};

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

bool couldBePair(const std::string& text) {
    static const QRegularExpression pair(R"(\A(0|-?[1-9]\d*),(0|[1-9]\d*)\z)");
    return hasComma(text) && cellIs(pair, text);
}

Result<NumberHabit> numberHabitOf(const Sheet& sheet, const Mapping& mapping) {
    const std::vector<std::size_t> columns = numericColumnsOf(sheet);
    const auto style = numberStyleOf(sheet, columns, mapping);
    if (!style) {
        return style.error();
    }
    const auto showsDecimalComma = [&](const Sheet::Row& row) {
        return std::ranges::any_of(columns, [&](std::size_t column) {
            const std::string& text = typedTextIn(row, column);
            return hasComma(text) && needsMark(text, NumberStyle::Comma) && !couldBePair(text);
        });
    };
    return NumberHabit{*style, !mapping.decimal.empty(),
                       sheet.delimiter == ';' ||
                           std::ranges::any_of(sheet.rows, showsDecimalComma)};
}

bool namesIds(const std::string& header) {
    static const QRegularExpression word("(^|_)(ids?|list|refs|tags|indices|indexes)(_|\\d*$)");
    return word.match(QString::fromStdString(keyFromTitle(header))).hasMatch();
}

FieldOutline inferField(const Sheet& sheet, std::size_t column, const NumberHabit& habit,
                        std::vector<Diagnostic>& warnings) {
    FieldOutline field;
    if (sheet.isJson()) {
        inferFromJson(sheet, column, field);
    } else if (NumberColumn(sheet, column, habit, warnings).holdsNumbers()) {
        field.kind = FieldKind::Number;
        field.unit = percentColumnOf(sheet, column).holdsHundredths() ? "%" : "";
    } else {
        field.kind = kindOfTexts(sheet, column);
    }
    return field;
}

} // namespace playbench::editor
