#include "editor/exchange/sheets/records/percentages.h"

#include "editor/project/refactor/type_outline.h"

#include <algorithm>
#include <cmath>

namespace playbench::editor {
namespace {

bool saysPercent(const std::string& label) {
    static const QRegularExpression sign(
        R"([%％]|[(\[]\s*(in\s+)?(per ?cent(age)?|pct|prozent)\s*[)\]]|\bin per ?cent\b)",
        QRegularExpression::CaseInsensitiveOption);
    return sign.match(QString::fromStdString(label)).hasMatch();
}

} // namespace

Quantity quantityOf(const schema::Node& node, const std::string& pointer) {
    static const QRegularExpression ofShares(
        R"(share|chance|%|multipl|factor|\bratio|fraction|how many times|\bscale|\bzoom)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression ofPercents("chance|percent|pct|probab|resist");
    static const QRegularExpression ofWeights(R"(\bweight|\bodds)");
    constexpr double hundred = 100;
    if (node.unit == "0 to 1" || node.unit == "x" || node.unit == "×") {
        return Quantity::Share;
    }
    if (!node.unit.empty()) {
        return node.unit == "percent" || saysPercent(node.unit) ? Quantity::Percent
                                                                : Quantity::Amount;
    }
    const QString key = QString::fromStdString(keyFromTitle(pointer)).replace('_', ' ');
    const double most = node.maximum.value_or(INFINITY);
    if (most > 1 && most <= hundred && key.contains(ofPercents)) {
        return Quantity::Percent;
    }
    if ((node.types & schema::types::fraction) == 0) {
        return Quantity::Amount;
    }
    if (key.contains(ofWeights)) {
        return Quantity::Weight;
    }
    // Without bounds, or with room far below 0, it may hold anything, as the value of a stat does.
    if (!node.maximum || node.minimum.value_or(0) < -1) {
        return Quantity::Unknown;
    }
    if (most <= 1 || (key + QString::fromStdString(" " + node.description)).contains(ofShares)) {
        return Quantity::Share;
    }
    return most > hundred || node.formula ? Quantity::Amount : Quantity::Unknown;
}

PercentColumn percentColumnOf(const Sheet& sheet, std::size_t column) {
    PercentColumn percent = {.isInHeader = !sheet.isJson() && saysPercent(sheet.headers[column]),
                             .isInUnits =
                                 column < sheet.units.size() && saysPercent(sheet.units[column])};
    percent.hasPercentages = std::ranges::any_of(sheet.rows, [&](const Sheet::Row& row) {
        const auto* text = row.cells[column].get_ptr<const std::string*>();
        return row.kindOf(column) == CellKind::Percentage ||
               (text != nullptr && text->ends_with('%'));
    });
    if (!percent.isInHeader && !percent.isInUnits) {
        return percent;
    }
    for (const Sheet::Row& row : sheet.rows) {
        const std::string text =
            row.cells[column].is_string() ? row.cells[column].get<std::string>() : "";
        const NumberReadings readings = readingsOf(text);
        const auto number = readings.withPoint ? readings.withPoint : readings.withComma;
        if (number && !text.ends_with('%') && row.kindOf(column) != CellKind::Percentage) {
            percent.hasPlainNumbers = true;
            percent.hasNumberAboveOne = percent.hasNumberAboveOne || std::fabs(*number) > 1;
            percent.hasFraction = percent.hasFraction || *number != std::floor(*number);
        }
    }
    return percent;
}

} // namespace playbench::editor
