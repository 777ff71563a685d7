#include "editor/exchange/sheets/reading/totals.h"

#include "editor/project/cells/error_values.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace playbench::editor {

SummaryLabel summaryLabelOf(const std::string& text) {
    using enum SummaryLabel::Kind;
    struct Words {
        Words(SummaryLabel::Kind named, const QString& words)
            : kind(named), alone(wholeCell(R"([^\w']*()" + words + R"()\W*)")),
              amongOthers(wholeCell(R"((?!')(.*\s)?()" + words + R"()(\W.*)?)")) {}

        SummaryLabel::Kind kind;
        QRegularExpression alone;
        QRegularExpression amongOthers;
    };
    static const std::array<Words, 6> labels = {
        {{Total, R"((grand ?|sub-? ?)?(totals?|totale|totaal|totalt|sum|summe|summa|somme|suma|)"
                 R"(soma|gesamt(summe|ergebnis)?|zwischensumme|razem|celkem|итого|всего|合計|)"
                 R"(合计|总计|總計|小計|小计|합계|Σ))"},
         {Average, "averages?|avg|mean|mittelwert|durchschnitt|moyenne|promedio|среднее|平均"},
         {Least, "min(imum)?|lowest"},
         {Most, "max(imum)?|highest"},
         {Count, "count|anzahl"},
         {Median, "median"}}};
    for (const Words& words : labels) {
        if (cellIs(words.amongOthers, text) || cellIs(words.alone, text)) {
            return {words.kind, !cellIs(words.alone, text)};
        }
    }
    return {};
}

std::optional<std::string> labelOfNumbers(const Cells& cells) {
    static const QRegularExpression counted = wholeCell(R"(\d+ \w+)");
    std::string label;
    bool hasNumbers = false;
    for (std::size_t column = 0; column < cells.size(); ++column) {
        const std::string& cell = cells[column];
        if (cell.empty() || cell == "-") {
            continue;
        }
        if (numberAt(cells, column) || isErrorValue(cell) || cell.starts_with('=')) {
            hasNumbers = true;
        } else if (label.empty()) {
            label = cell;
        } else if (!cellIs(counted, cell)) {
            return std::nullopt;
        }
    }
    return hasNumbers ? std::optional(label) : std::nullopt;
}

void ColumnFigures::add(const Cells& record) {
    columns_.resize(std::max(columns_.size(), record.size()));
    for (std::size_t index = 0; index < record.size(); ++index) {
        if (const auto number = numberAt(record, index)) {
            Column& column = columns_[index];
            column.sum += *number;
            column.section += *number;
            column.least = column.count == 0 ? *number : std::min(column.least, *number);
            column.most = column.count == 0 ? *number : std::max(column.most, *number);
            ++column.count;
        }
    }
}

void ColumnFigures::startSection() {
    for (Column& column : columns_) {
        column.section = 0;
    }
}

std::size_t ColumnFigures::fitting(const Cells& cells, SummaryLabel::Kind kind) const {
    using enum SummaryLabel::Kind;
    std::size_t matches = 0;
    for (std::size_t index = 0; index < std::min(columns_.size(), cells.size()); ++index) {
        const Column& column = columns_[index];
        const auto number = numberAt(cells, index);
        if (!number || column.count == 0) {
            continue;
        }
        const auto is = [&](double figure) {
            constexpr double rounding = 1e-3;
            return figure != 0 && std::fabs(*number / figure - 1) < rounding;
        };
        const auto count = static_cast<double>(column.count);
        const bool fits = kind == Average ? is(column.sum / count)
                          : kind == Least ? is(column.least)
                          : kind == Most  ? is(column.most)
                          : kind == Count
                              ? is(count)
                              : kind != Median && (is(column.sum) || is(column.section));
        matches += fits ? 1 : 0;
    }
    return matches;
}

} // namespace playbench::editor
