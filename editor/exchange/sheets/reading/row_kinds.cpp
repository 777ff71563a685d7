#include "editor/exchange/sheets/reading/row_kinds.h"

#include "editor/project/cells/cell_text.h"
#include "editor/project/cells/error_values.h"
#include "runtime/base/id.h"
#include "runtime/base/wording.h"

#include <algorithm>

namespace playbench::editor {
namespace {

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

SkippedLine keptThoughLikeASummary() {
    return {.reason = "The row may sum up those above it, and is read as a record. If it does, "
                      "start it with #.",
            .isKept = true};
}

/// As an unticked box or a formula leaves it, where they were filled down past the last record.
bool isUnused(const Cells& cells) {
    return std::ranges::all_of(cells, [](const std::string& cell) {
        return cell.empty() || cell == "0" || (cell.size() > 1 && readTruth(cell) == false);
    });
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
    firstUnused_ = lines.cells.size();
    while (firstUnused_ > header_.last + 2 && cellAt(lines.cells[firstUnused_ - 1], key_).empty() &&
           cellAt(lines.cells[firstUnused_ - 1], edge_).empty() &&
           isUnused(lines.cells[firstUnused_ - 1])) {
        --firstUnused_;
    }
}

std::optional<SkippedLine> LineSorter::reasonToSkip(std::size_t line) {
    if (line >= firstUnused_) {
        const bool isFirst = !std::exchange(hasNamedUnused_, true);
        return SkippedLine{isFirst ? "from here on there are only zeros and unticked boxes" : ""};
    }
    auto skipped = asComment(lines_.cells[line]);
    skipped = skipped ? skipped : asDecoration(line);
    if (!skipped && !namesRecord(lines_.cells[line])) {
        skipped = records_.empty() ? asLegend(line) : std::nullopt;
        skipped = skipped ? skipped : asTotals(line);
        skipped = skipped ? skipped : asAside(line);
    }
    if (!skipped || skipped->isKept) {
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
    static const QRegularExpression color = wholeCell(R"(#([\da-f]{2}){3,4})");
    static const QRegularExpression lineComment = wholeCell(R"((--|;+|/\*|#|//)\s.*)");
    const std::size_t first = indentOf(cells);
    const auto isMarked = [&](std::size_t column, bool holdsValues) {
        const std::string& cell = cellAt(cells, column);
        return hasCommentMark(cell) && (!holdsValues || !cellIs(value, cell)) &&
               (idColumnIn(header_.names) == column || !cellIs(color, cell));
    };
    static const QRegularExpression otherMark = wholeCell(R"((--|;+|/\*)\s*\w.*)");
    static const QRegularExpression valueWithMark = wholeCell(R"(#(\d.*)?)");
    const std::string& key = cellAt(cells, key_);
    const auto perhaps = [](const std::string& cell) {
        return SkippedLine{
            inQuotes(cell) + " makes it a comment. If that is a value, put ' before it", true};
    };
    if (filledIn(cells) == 1 && cellIs(lineComment, cells[first])) {
        return SkippedLine{"a comment"};
    }
    if (isMarked(key_, keyHoldsMarkedValues_)) {
        const bool mayBeValue =
            !idColumnIn(header_.names) && filledIn(cells) > 1 && cellIs(valueWithMark, key);
        return mayBeValue ? perhaps(key) : SkippedLine{"a comment"};
    }
    if (key.find_first_of("-;/") == 0 && cellIs(otherMark, key)) {
        return perhaps(key);
    }
    if (first > edge_ || !isMarked(first, first == edge_ && edgeHoldsMarkedValues_)) {
        return std::nullopt;
    }
    // Before an id that has no mark, it may be part of a text such as "#1 Fan".
    const bool mayBeText = !key.empty() && !folded(cellAt(header_.names, first)).empty();
    return mayBeText ? perhaps(cells[first]) : SkippedLine{"a comment"};
}

/// A footnote, a column of notes in a transposed table, or a setting such as "Multiplier, 1.5".
std::optional<SkippedLine> LineSorter::asAside(std::size_t line) const {
    static const QRegularExpression notes = wholeCell("notes?|comments?|remarks?");
    static const QRegularExpression footnote(R"(\A((notes?|n\.?b\.?|todo|source):|\*+) )",
                                             QRegularExpression::CaseInsensitiveOption);
    const Cells& cells = lines_.cells[line];
    const std::string& key = cellAt(cells, key_);
    const bool mayBeNote = key.find(' ') != std::string::npos || lines_.isTransposed;
    if (mayBeNote && numbersIn(cells) == 0 &&
        (QString::fromStdString(key).contains(footnote) ||
         (lines_.isTransposed && cellIs(notes, key)))) {
        return SkippedLine{inQuotes(key) + " is taken for a note", true};
    }
    static const QRegularExpression detail =
        wholeCell(R"(((last )?(updated|edited|modified|changed)( by| on)?|author|version|revision|)"
                  R"(std\.? ?dev\w*|standard deviation):?)");
    if (!records_.empty() && filledIn(cells) == 2 && filledIn(lines_.cells[records_.back()]) > 2 &&
        !isLowerCaseId(key) &&
        (cellIs(detail, key) || (!key.empty() && cellAt(cells, key_ + 1).starts_with('(')))) {
        return SkippedLine{inQuotes(key) + " is taken for a title or a note", true};
    }
    if (records_.empty() || filledIn(cells) != 2 ||
        (records_.back() + 1 == line && filledIn(lines_.cells[line - 1]) != 0)) {
        return std::nullopt;
    }
    const Cells& record = lines_.cells[records_.back()];
    const std::size_t value = reachOf(cells) - 1;
    const auto later = linesAfter(line);
    if (value == indentOf(cells) + 1 && numberAt(cells, value) && !numberAt(cells, value - 1) &&
        filledIn(record) > 2 && folded(cellAt(header_.names, value)) == "name" &&
        !numberAt(record, value) && (later.empty() || filledIn(*later.front()) == 2)) {
        return SkippedLine{"it stands apart and has a number for a name, so it is taken for a "
                           "setting",
                           true};
    }
    return std::nullopt;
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

std::size_t LineSorter::columnsThatFit(const Cells& cells, SummaryLabel::Kind kind) {
    for (; summed_ < records_.size(); ++summed_) {
        figures_.add(lines_.cells[records_[summed_]]);
    }
    return figures_.fitting(cells, kind);
}

std::optional<SkippedLine> LineSorter::asTotals(std::size_t line) {
    const Cells& cells = lines_.cells[line];
    const std::string& key = cellAt(cells, key_);
    const auto label = labelOfNumbers(cells);
    if (!label || (!key.empty() && key != label)) {
        return std::nullopt;
    }
    const SummaryLabel summary = summaryLabelOf(*label);
    if (summary.kind == SummaryLabel::Kind::None && !label->empty()) {
        return std::nullopt;
    }
    auto skipped = label->empty() ? asUnlabelledTotals(line) : asSummary(line, *label, summary);
    if (skipped && !skipped->isKept) {
        followsTotals_ = true;
        figures_.startSection();
    }
    return skipped;
}

std::optional<SkippedLine> LineSorter::asUnlabelledTotals(std::size_t line) {
    const Cells& cells = lines_.cells[line];
    if (records_.size() < 2 || !linesAfter(line).empty() ||
        columnsThatFit(cells, SummaryLabel::Kind::Total) != filledIn(cells)) {
        return std::nullopt;
    }
    const Cells& record = lines_.cells[records_.back()];
    if (lacksTextOf(cells, record) || (indentOf(cells) > indentOf(record) && filledIn(cells) > 1)) {
        return SkippedLine{"it seems to sum up the others", true};
    }
    return indentOf(cells) > indentOf(record) ? std::optional(keptThoughLikeASummary())
                                              : std::nullopt;
}

/// A record may be called "total" or "Max", so its label alone does not make a line a summary.
std::optional<SkippedLine> LineSorter::asSummary(std::size_t line, const std::string& label,
                                                 SummaryLabel summary) {
    using enum SummaryLabel::Kind;
    const Cells& cells = lines_.cells[line];
    const std::string& key = cellAt(cells, key_);
    const auto later = linesAfter(line);
    const Cells& first = later.empty() ? cells : *later.front();
    const Cells& record = records_.empty() ? first : lines_.cells[records_.back()];
    const bool isTotal = summary.kind == Total && !summary.hasOtherWords;
    const std::size_t fitting =
        isTotal || records_.size() > 1 ? columnsThatFit(cells, summary.kind) : 0;
    SkippedLine seeming = {
        "it seems to sum up the others. If it is a record, put ' before its name", true};
    if (isLowerCaseId(key)) {
        const bool isSum = fitting != 0 && (summary.kind == Total || summary.kind == Average);
        return isSum && later.empty() && records_.size() > 1 ? std::optional(seeming)
                                                             : std::nullopt;
    }
    if (!summary.hasOtherWords && (followsTotals_ || (isTotal && fitting != 0))) {
        return SkippedLine{"it holds totals"};
    }
    const bool isLast = std::ranges::all_of(later, [&](const Cells* other) {
        return summaryLabelOf(cellAt(*other, indentOf(*other))).kind != None;
    });
    const bool lacksText = lacksTextOf(cells, record);
    // "Max Potion" may cost the most, but "Max price" speaks of its column.
    const bool isTelling =
        summary.kind == Total || !summary.hasOtherWords || followsTotals_ ||
        folded(label).ends_with(folded(cellAt(header_.names, reachOf(cells) - 1)));
    const bool fits = fitting != 0 && (fitting == numbersIn(cells) ||
                                       (summary.kind == Average && !summary.hasOtherWords));
    if (fits && ((isLast && isTelling) || fitting > 1 || lacksText)) {
        return seeming;
    }
    const bool isPlainLabel =
        summary.kind == Total ||
        (!summary.hasOtherWords && (summary.kind == Average || lacksText || key.empty()));
    if ((isPlainLabel && (key.empty() || keyIsUnlikeOthers(key, record))) ||
        (followsTotals_ && isLast) || (isTotal && (later.empty() || lacksText))) {
        return SkippedLine{inQuotes(label) + " is taken for the label of a summary", true};
    }
    return fitting != 0 && (summary.kind == Total || summary.kind == Average)
               ? std::optional(keptThoughLikeASummary())
               : std::nullopt;
}

} // namespace playbench::editor
