#include "editor/exchange/sheets/reading/row_kinds.h"

#include "editor/project/cells/cell_text.h"
#include "editor/project/cells/error_values.h"
#include "runtime/base/id.h"
#include "runtime/base/wording.h"

#include <algorithm>
#include <cmath>

namespace playbench::editor {
namespace {

QRegularExpression wholeCell(const QString& pattern) {
    return QRegularExpression(QRegularExpression::anchoredPattern(pattern),
                              QRegularExpression::CaseInsensitiveOption |
                                  QRegularExpression::UseUnicodePropertiesOption);
}

bool cellIs(const QRegularExpression& pattern, const std::string& cell) {
    constexpr std::size_t longest = 80;
    return cell.size() <= longest && pattern.match(QString::fromStdString(cell)).hasMatch();
}

bool namesAType(const std::string& cell) {
    static const QRegularExpression type = wholeCell(
        R"((u?(int|long|short|byte)(8|16|32|64)?|integer|float(32|64)?|double|decimal|number|)"
        R"(string|str|text|bool|boolean|enum|ref|colou?r|json|formula|vector[234]|list|array|map))"
        R"((\[\]|\?|\s*[<(\[:].*)*)");
    return cellIs(type, cell);
}

/// "-", "(px)" or "[s]", which no record has for a name.
bool isAside(const std::string& cell) {
    static const QRegularExpression aside = wholeCell(R"([-–—]+|[(\[<（][^\d"{].*[)\]>）])");
    return cellIs(aside, cell);
}

bool isLowerCaseId(const std::string& text) {
    return isValidId(text) && lowerCase(text) == text;
}

enum class Summary : std::uint8_t {
    None,
    Total,
    /// "Undead total", but also "Total defence".
    NamedTotal,
    Average,
    Other,
};

Summary summaryNamedBy(const std::string& label) {
    static const QString total =
        R"((grand ?|sub-? ?)?(totals?|totale|totaal|totalt|sum|summe|summa|somme|suma|soma|)"
        R"(gesamt(summe|ergebnis)?|zwischensumme|razem|celkem|итого|всего|合計|合计|总计|總計|)"
        R"(小計|小计|합계|Σ))";
    static const std::array<std::pair<Summary, QRegularExpression>, 4> labels = {
        {{Summary::Total, wholeCell(R"(\W*)" + total + R"(\W*)")},
         {Summary::NamedTotal, wholeCell(R"((.*\s)?)" + total + R"((\W.*)?)")},
         {Summary::Average, wholeCell(R"(\W*(averages?|avg|mean|mittelwert|durchschnitt|moyenne|)"
                                      R"(promedio|среднее|平均)\W*)")},
         {Summary::Other, wholeCell(R"(\W*(median|min(imum)?|max(imum)?|count)\W*)")}}};
    const auto* const found =
        std::ranges::find_if(labels, [&](const auto& one) { return cellIs(one.second, label); });
    return found != labels.end() ? found->first : Summary::None;
}

/// The label of a line that has nothing else but numbers; empty if it has only those.
std::optional<std::string> labelOfNumbers(const Cells& cells) {
    std::string label;
    bool hasNumbers = false;
    for (std::size_t column = 0; column < cells.size(); ++column) {
        const std::string& cell = cells[column];
        if (cell.empty() || cell == "-") {
            continue;
        }
        if (numberAt(cells, column) || isErrorValue(cell) || cell.starts_with('=')) {
            hasNumbers = true;
        } else if (!std::exchange(label, cell).empty()) {
            return std::nullopt;
        }
    }
    return hasNumbers ? std::optional(label) : std::nullopt;
}

} // namespace

LineSorter::LineSorter(const Lines& lines, const TableHeader& header, const IsRecord& isRecord)
    : lines_(lines), header_(header), isRecord_(isRecord), edge_(indentOf(header.names)),
      isBanner_(lines.cells.size()) {
    // A first column without a name may hold the ids.
    for (const Cells& cells : std::span(lines.cells).subspan(header.last + 1)) {
        if (indentOf(cells) < edge_ && filledIn(cells) > 1 && !startsAsComment(cells)) {
            edge_ = indentOf(cells);
        }
    }
    key_ = idColumnIn(header.names).value_or(edge_);
    edgeHoldsMarkedValues_ = holdsMarkedValues(edge_);
    keyHoldsMarkedValues_ = holdsMarkedValues(key_);
    for (const CellRange& merged : lines.merged) {
        if (merged.left <= key_ && merged.right > merged.left && merged.top < isBanner_.size()) {
            isBanner_[merged.top] = true;
        }
    }
}

std::optional<SkippedLine> LineSorter::reasonToSkip(std::size_t line) {
    auto skipped = asComment(lines_.cells[line]);
    skipped = skipped ? skipped : asDecoration(line);
    if (!skipped && !namesRecord(lines_.cells[line])) {
        skipped = records_.empty() ? asLegend(line) : std::nullopt;
        skipped = skipped ? skipped : asTotals(line);
    }
    if (!skipped) {
        records_.push_back(line);
        followsTotals_ = false;
    }
    return skipped;
}

/// Where rows are entries, the column "id" is theirs, and the record's id comes first.
bool LineSorter::namesRecord(const Cells& cells) const {
    return isRecord_ && (isRecord_(cellAt(cells, key_)) || isRecord_(cellAt(cells, edge_)));
}

/// Whether the column has colours such as "#ff8000", or numbers such as "#001", and no cell without
/// the mark. One such id alone is rather a record that was switched off.
bool LineSorter::holdsMarkedValues(std::size_t column) const {
    static const QRegularExpression value = wholeCell(R"(#(\d+|[\da-f]{3,4}|([\da-f]{2}){3,4}))");
    std::size_t values = 0;
    for (const Cells& cells : std::span(lines_.cells).subspan(header_.last + 1)) {
        const std::string& cell = cellAt(cells, column);
        if (cell.empty() || filledIn(cells) == 1) {
            continue;
        }
        if (!hasCommentMark(cell)) {
            return false;
        }
        values += cellIs(value, cell) ? 1 : 0;
    }
    return values > (idColumnIn(header_.names) == column ? 1U : 0U);
}

std::optional<SkippedLine> LineSorter::asComment(const Cells& cells) const {
    static const QRegularExpression value = wholeCell(R"(#[\da-f]+)");
    static const QRegularExpression lineComment = wholeCell(R"((--|;+|/\*|#|//)\s.*)");
    const std::size_t first = indentOf(cells);
    const auto isMarked = [&](std::size_t column, bool holdsValues) {
        const std::string& cell = cellAt(cells, column);
        return hasCommentMark(cell) && (!holdsValues || !cellIs(value, cell));
    };
    if (isMarked(key_, keyHoldsMarkedValues_) ||
        (filledIn(cells) == 1 && cellIs(lineComment, cells[first]))) {
        return SkippedLine{"a comment"};
    }
    if (first > edge_ || !isMarked(first, first == edge_ && edgeHoldsMarkedValues_)) {
        return std::nullopt;
    }
    // Before an id that has no mark, it may be part of a text such as "#1 Fan".
    const bool mayBeText =
        !cellAt(cells, key_).empty() && !folded(cellAt(header_.names, first)).empty();
    return mayBeText ? SkippedLine{inQuotes(cells[first]) +
                                       " makes it a comment. If that is a value, put ' before it",
                                   true}
                     : SkippedLine{"a comment"};
}

std::optional<SkippedLine> LineSorter::asDecoration(std::size_t line) const {
    const Cells& cells = lines_.cells[line];
    const Line filled = Line(cells).first(reachOf(cells));
    for (const Cells& names :
         std::span(lines_.cells).first(header_.last + 1).subspan(header_.first)) {
        if (std::ranges::equal(filled, Line(names).first(reachOf(names)), {}, lowerCase,
                               lowerCase)) {
            return SkippedLine{"the header again"};
        }
    }
    const auto isRule = [](const std::string& cell) {
        return cell.find_first_not_of("-=_*~:+ ") == std::string::npos;
    };
    if (std::ranges::all_of(filled, isRule) && !isValidId(cellAt(cells, key_))) {
        return SkippedLine{"a dividing line"};
    }
    return isBanner_[line] && filledIn(cells) == 1 ? std::optional(SkippedLine{"a title"})
                                                   : std::nullopt;
}

std::vector<const Cells*> LineSorter::linesAfter(std::size_t line) const {
    constexpr std::size_t reach = 8;
    std::vector<const Cells*> later;
    for (std::size_t next = line + 1; next < lines_.cells.size() && next <= line + reach; ++next) {
        if (filledIn(lines_.cells[next]) > 1 && !startsAsComment(lines_.cells[next])) {
            later.push_back(&lines_.cells[next]);
        }
    }
    return later;
}

LineSorter::Wording LineSorter::wordingOf(const Cells& cells,
                                          const std::vector<const Cells*>& later) const {
    const std::string& key = cellAt(cells, key_);
    Wording wording;
    for (std::size_t column = 0; column < cells.size(); ++column) {
        const std::string& cell = cells[column];
        if (cell.empty() || column == key_) {
            continue;
        }
        // "Map" after the id "map" is a name.
        const bool isType = namesAType(cell) && (cell == key || folded(cell) != folded(key));
        if (numberAt(cells, column) || isErrorValue(cell)) {
            ++wording.values;
        } else if (std::ranges::any_of(later, [&](const Cells* other) {
                       return numberAt(*other, column).has_value();
                   })) {
            ++wording.overNumbers;
        } else if (!isType && !isAside(cell)) {
            ++wording.others;
        }
        wording.types += isType ? 1 : 0;
    }
    return wording;
}

/// A line above all records that gives the columns' types, units or meanings.
std::optional<SkippedLine> LineSorter::asLegend(std::size_t line) const {
    static const QRegularExpression label = wholeCell(
        R"(\W*(units?|(data )?types?|desc(riptions?)?|einheit|typ|单位|単位|类型|型)\W*)");
    const Cells& cells = lines_.cells[line];
    const std::string& key = cellAt(cells, key_);
    const auto later = linesAfter(line);
    const Wording wording = wordingOf(cells, later);
    if (wording.values != 0) {
        return std::nullopt;
    }
    const bool lacksKey = key.empty() || isAside(key) || cellIs(label, key) || namesAType(key) ||
                          folded(key) == folded(cellAt(header_.names, key_));
    const bool namesOnlyTypes = wording.types + (key.empty() ? 0 : 1) == filledIn(cells) &&
                                wording.types > (namesAType(key) ? 0U : 1U);
    if (lacksKey && (namesOnlyTypes || (wording.overNumbers != 0 && wording.others == 0))) {
        return SkippedLine{"it names types or units", false, true};
    }
    const Cells& record = later.empty() ? cells : *later.back();
    const bool describesIds = numberAt(record, key_)
                                  ? !numberAt(cells, key_)
                                  : !isValidId(key) && keyIsUnlikeOthers(key, record);
    if (wording.overNumbers > (key.empty() ? 1U : 0U) && (lacksKey || describesIds)) {
        return SkippedLine{"it has words above numbers, so it seems to describe the columns", true,
                           true};
    }
    return std::nullopt;
}

bool LineSorter::keyIsUnlikeOthers(const std::string& key, const Cells& other) const {
    return isLowerCaseId(cellAt(other, key_)) && !isLowerCaseId(key);
}

/// Whether a column in which the other line has a text is blank here.
bool LineSorter::lacksTextOf(const Cells& cells, const Cells& other) const {
    for (std::size_t column = 0; column < other.size(); ++column) {
        if (!other[column].empty() && cellAt(cells, column).empty() && !numberAt(other, column)) {
            return true;
        }
    }
    return false;
}

std::size_t LineSorter::columnsThatAddUp(const Cells& cells, bool asAverage) {
    for (; summed_ < records_.size(); ++summed_) {
        const Cells& record = lines_.cells[records_[summed_]];
        sums_.resize(std::max(sums_.size(), record.size()));
        for (std::size_t column = 0; column < record.size(); ++column) {
            if (const auto number = numberAt(record, column)) {
                sums_[column].all += *number;
                sums_[column].section += *number;
                ++sums_[column].count;
            }
        }
    }
    std::size_t matches = 0;
    for (std::size_t column = 0; column < std::min(sums_.size(), cells.size()); ++column) {
        const auto isClose = [number = numberAt(cells, column)](double sum) {
            constexpr double rounding = 1e-3;
            return number && sum != 0 && std::fabs(*number / sum - 1) < rounding;
        };
        const ColumnSums& sums = sums_[column];
        const bool addsUp =
            asAverage ? sums.count != 0 && isClose(sums.all / static_cast<double>(sums.count))
                      : isClose(sums.all) || isClose(sums.section);
        matches += addsUp ? 1 : 0;
    }
    return matches;
}

/// A record may be called "total" or "Max", so its label alone does not make a line one of totals.
std::optional<SkippedLine> LineSorter::asTotals(std::size_t line) {
    const Cells& cells = lines_.cells[line];
    const std::string& key = cellAt(cells, key_);
    const auto label = labelOfNumbers(cells);
    const Summary summary =
        label && (key.empty() || key == label) ? summaryNamedBy(*label) : Summary::None;
    if (summary == Summary::None && (!key.empty() || !label || !label->empty())) {
        return std::nullopt;
    }
    const auto later = linesAfter(line);
    const Cells& first = later.empty() ? cells : *later.front();
    const Cells& record = records_.empty() ? first : lines_.cells[records_.back()];
    const std::size_t sums =
        summary == Summary::Other ? 0 : columnsThatAddUp(cells, summary == Summary::Average);
    std::optional<SkippedLine> skipped;
    if (label->empty() || isLowerCaseId(key)) {
        const bool isSum =
            label->empty() ? sums == filledIn(cells) && lacksTextOf(cells, record) : sums != 0;
        if (isSum && later.empty() && records_.size() > 1) {
            skipped = {"it seems to sum up the others", true};
        }
    } else if (followsTotals_ ||
               (sums != 0 && (summary == Summary::Total || records_.size() > 1))) {
        skipped = {"it holds totals", !followsTotals_ && summary == Summary::Average};
    } else if (key.empty() || keyIsUnlikeOthers(key, record) ||
               (summary == Summary::Total && (later.empty() || lacksTextOf(cells, record)))) {
        skipped = {inQuotes(*label) + " is taken for the label of a summary", true};
    }
    if (skipped) {
        followsTotals_ = true;
        for (ColumnSums& column : sums_) {
            column.section = 0;
        }
    }
    return skipped;
}

} // namespace playbench::editor
