#include "editor/exchange/sheets/worksheet.h"

#include <QRegularExpression>

#include <algorithm>

namespace playbench::editor {
namespace {

/// 2 for "C".
std::size_t columnIndex(const QString& letters) {
    constexpr std::size_t alphabet = 26;
    std::size_t number = 0;
    for (const QChar letter : letters) {
        number = number * alphabet + (letter.toUpper().unicode() - 'A' + 1);
    }
    return number - 1;
}

} // namespace

std::optional<CellRange> CellRange::parse(const std::string& text) {
    static const QRegularExpression form(
        R"(\A\s*\$?([A-Za-z]{1,3})\$?([1-9]\d{0,6})?\s*:\s*\$?([A-Za-z]{1,3})\$?([1-9]\d{0,6})?\s*\z)");
    const QRegularExpressionMatch parts = form.match(QString::fromStdString(text));
    if (!parts.hasMatch()) {
        return std::nullopt;
    }
    const auto rowIn = [&](int group, std::size_t fallback) {
        return parts.hasCaptured(group) ? std::size_t{parts.captured(group).toUInt() - 1}
                                        : fallback;
    };
    const std::size_t first = rowIn(2, 0);
    const std::size_t last = rowIn(4, endless);
    const std::size_t from = columnIndex(parts.captured(1));
    const std::size_t to = columnIndex(parts.captured(3));
    return CellRange{std::min(first, last), std::min(from, to), std::max(first, last),
                     std::max(from, to)};
}

std::string CellRange::name() const {
    return columnName(left) + std::to_string(top + 1) + ":" + columnName(right) +
           (bottom == endless ? "" : std::to_string(bottom + 1));
}

} // namespace playbench::editor
