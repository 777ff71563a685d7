#include "editor/project/cells/number_text.h"

#include <QRegularExpression>

#include <charconv>
#include <cmath>

namespace playbench::editor {
namespace {

QRegularExpression patternFor(const QString& mark, const QString& group) {
    const QString groups = "[" + group + R"( '\x{2019}\x{A0}\x{202F}\x{2009}])";
    return QRegularExpression(R"(\A([-+\x{2212}]?)(?=)" + mark + R"(?\d)([1-9]\d{0,2}(?:)" +
                              groups + R"(\d{3})+|\d*)(?:)" + mark +
                              R"((\d*))?(?:[eE]([-+]?\d{1,3}))?[ \x{A0}\x{202F}]?(%?)\z)");
}

std::optional<double> read(const QRegularExpression& pattern, const QString& text) {
    const QRegularExpressionMatch match = pattern.match(text);
    if (!match.hasMatch()) {
        return std::nullopt;
    }
    const QString whole =
        match.captured(2).removeIf([](QChar character) { return !character.isDigit(); });
    // A percentage moves the exponent, because dividing by 100 would round a second time.
    const int exponent = match.captured(4).toInt() - (match.capturedLength(5) != 0 ? 2 : 0);
    bool isRead = false;
    const double size = ("0" + whole + "." + match.captured(3) + "0e" + QString::number(exponent))
                            .toDouble(&isRead);
    const bool isNegative = match.capturedLength(1) != 0 && match.captured(1) != "+";
    return isRead && std::isfinite(size) ? std::optional(isNegative ? -size : size) : std::nullopt;
}

/// What the patterns would give for the most common cells, far faster.
std::optional<NumberReadings> plainReadings(std::string_view text) {
    if (text.empty() || (text.front() >= 'A' && text.front() <= 'z')) {
        return NumberReadings();
    }
    constexpr std::size_t mostDigits = 15;
    constexpr std::size_t groupDigits = 3;
    const std::size_t point = text.find('.');
    const bool isWhole = point == std::string_view::npos;
    double value = 0;
    if (text.size() > mostDigits ||
        text.find_first_not_of("0123456789.") != std::string_view::npos ||
        (!isWhole && text.size() - point - 1 == groupDigits)) {
        return std::nullopt;
    }
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (failure != std::errc() || end != text.data() + text.size()) {
        return std::nullopt;
    }
    return NumberReadings{value, isWhole ? std::optional(value) : std::nullopt};
}

} // namespace

NumberReadings readingsOf(std::string_view text) {
    if (const auto plain = plainReadings(text)) {
        return *plain;
    }
    static const QRegularExpression withPoint = patternFor("\\.", ",");
    static const QRegularExpression withComma = patternFor(",", ".");
    // Full-width digits become plain ones, and the two ways of accountants a minus in front.
    static const QRegularExpression debit(R"(\A(?|\((\d[^()]*)\)|(\d[^-]*)-)\z)");
    QString wide = QString::fromUtf8(QByteArrayView(text));
    for (QChar& character : wide) {
        character = character.decompositionTag() == QChar::Wide ? character.decomposition().front()
                                                                : character;
    }
    if (text.ends_with(')') || text.ends_with('-')) {
        wide.replace(debit, "-\\1");
    }
    const auto pointed = read(withPoint, wide);
    return {pointed,
            text.find_first_of(".,") == std::string_view::npos ? pointed : read(withComma, wide)};
}

NumberCell readNumber(std::string_view text, NumberStyle style) {
    const auto [withPoint, withComma] = readingsOf(text);
    switch (style) {
    case NumberStyle::Point:
        return {withPoint};
    case NumberStyle::Comma:
        return {withComma};
    case NumberStyle::PointOnly:
        if (withPoint && (text.find(',') == std::string_view::npos ||
                          text.find('.') != std::string_view::npos)) {
            return {withPoint};
        }
        return {std::nullopt, withPoint || withComma};
    case NumberStyle::Either:
        break;
    }
    if (withPoint && withComma && *withPoint != *withComma) {
        return {std::nullopt, true};
    }
    return {withPoint ? withPoint : withComma};
}

} // namespace playbench::editor
