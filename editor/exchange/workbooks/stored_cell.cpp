#include "editor/exchange/workbooks/stored_cell.h"

#include "editor/project/cells/cell_text.h"

#include <QDate>
#include <QLocale>
#include <QRegularExpression>

#include <algorithm>
#include <cmath>

namespace playbench::editor {
namespace {

constexpr qint64 millisecondsInADay = 86'400'000;
/// The serial number of the day after 9999-12-31.
constexpr double endOfDays = 2'958'466;

bool isWholeNumberText(QStringView text) {
    const QStringView digits = text.startsWith('-') ? text.sliced(1) : text;
    return !digits.isEmpty() && (digits.front() != '0' || text.size() == 1) &&
           std::ranges::all_of(digits, [](QChar digit) { return digit >= '0' && digit <= '9'; });
}

StoredCell serialDateCell(double serial, bool countsFrom1904) {
    const qint64 moment = std::llround(serial * millisecondsInADay);
    const auto day =
        static_cast<qint64>(std::floor(static_cast<double>(moment) / millisecondsInADay));
    const qint64 time = moment - day * millisecondsInADay;
    // Excel counts a 29th of February 1900, which never was.
    constexpr qint64 leapDay = 60;
    const QDate start =
        countsFrom1904 ? QDate(1904, 1, 1) : QDate(1899, 12, day > 0 && day < leapDay ? 31 : 30);
    return {CellKind::Date,
            start.addDays(day).toString(Qt::ISODate).toStdString() +
                (time == 0 ? "" : "T" + durationCell(static_cast<double>(time) / 1000).text)};
}

} // namespace

StoredCell truthCell(bool truth) {
    return {CellKind::Boolean, truth ? "TRUE" : "FALSE"};
}

std::optional<StoredCell> numberCell(QStringView stored) {
    if (isWholeNumberText(stored)) {
        return StoredCell{CellKind::Number, stored.toLatin1().toStdString()};
    }
    bool isNumber = false;
    const double value = stored.toDouble(&isNumber);
    if (!isNumber || !std::isfinite(value)) {
        return std::nullopt;
    }
    QByteArray text = QByteArray::number(value == 0 ? 0 : value, 'g', 15);
    if (text.contains('e') && std::fabs(value) > 1e-15 && std::fabs(value) < 1e21) {
        text = QByteArray::number(text.toDouble(), 'f', QLocale::FloatingPointShortest);
    }
    return StoredCell{CellKind::Number, text.toStdString()};
}

bool isShownAsCode(const QString& shown, const std::string& number) {
    static const QRegularExpression form(
        R"(\A(?:(?=0\d)|(?:[A-Z]+|[A-Za-z][\w-]*[_-])(?=\d{3}))0*(\d+)\z)");
    if (shown.size() <= std::ssize(number)) {
        return false;
    }
    const QRegularExpressionMatch parts = form.match(shown);
    return parts.hasMatch() && parts.captured(1).toStdString() == number;
}

StoredCell durationCell(double seconds) {
    const qint64 time = std::llround(std::min(std::fabs(seconds), 1e15) * 1000);
    QString text = QString::asprintf("%s%02lld:%02lld:%02lld", seconds < 0 ? "-" : "",
                                     time / 3'600'000, time / 60'000 % 60, time / 1000 % 60);
    if (time % 1000 != 0) {
        text += QString::asprintf(".%03lld", time % 1000);
    }
    return {CellKind::Date, text.toStdString()};
}

StoredCell isoDateCell(QStringView stored) {
    static const QRegularExpression needless(R"(\AT|(T00:00(:00)?)?(\.0+)?Z?\z)");
    static const QRegularExpression duration(
        R"(\A(-?)P(?:0+Y)?(?:0+M)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?)?\z)");
    QString text = stored.trimmed().toString();
    if (const QRegularExpressionMatch parts = duration.match(text); parts.hasMatch()) {
        const auto part = [&](int group) { return parts.captured(group).toDouble(); };
        const double seconds = ((part(2) * 24 + part(3)) * 60 + part(4)) * 60 + part(5);
        return durationCell(parts.capturedLength(1) != 0 ? -seconds : seconds);
    }
    return {CellKind::Date, text.remove(needless).toStdString()};
}

NumberFormat::NumberFormat(const QString& code) {
    // Quoted and escaped text, padding, colours, conditions and locales; but not [h], [m] or [s].
    static const QRegularExpression decoration(
        R"("[^"]*"|[\\_*].|\[(?!h+\]|m+\]|s+\])[^\]]*\]|general|g/\w+|e[+-]|am/pm|a/p)",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression truth(R"re(\A"(\w+)";"\1";"(\w+)"\z)re");
    static const QRegularExpression padded(R"(\A((?:"[^"]*"|\\.|-)*)(00+)\z)");
    constexpr qsizetype longestCode = 255;
    const QString text = code.left(longestCode);
    const QString signs = QString(text).remove(decoration).section(';', 0, 0).toLower();
    const QRegularExpressionMatch words = truth.match(text);
    if (const QRegularExpressionMatch parts = padded.match(text); parts.hasMatch()) {
        meaning_ = Meaning::Code;
        prefix_ = parts.captured(1).remove('"').remove('\\');
        digits_ = parts.capturedLength(2);
    } else if (signs == "boolean" || readTruth(words.captured(1).toStdString()).value_or(false)) {
        meaning_ = Meaning::Truth;
    } else if (signs.contains('%')) {
        meaning_ = Meaning::Percentage;
    } else if (signs.contains('#') || signs.trimmed().startsWith('0')) {
        meaning_ = Meaning::Plain;
    } else if (signs.contains('y') || signs.contains('d')) {
        meaning_ = Meaning::Date;
    } else if (signs.contains('h') || signs.contains('s') || signs.contains("[m")) {
        meaning_ = Meaning::Time;
    } else if (signs.contains('m')) {
        meaning_ = signs.contains(':') ? Meaning::Time : Meaning::Date;
    }
}

NumberFormat NumberFormat::builtIn(int id) {
    // ECMA-376 part 1, 18.8.30. From 27 to 36 and from 50 on they are East Asian and Thai.
    const auto within = [&](int first, int last) { return id >= first && id <= last; };
    NumberFormat format;
    if (within(9, 10) || within(67, 68)) {
        format.meaning_ = Meaning::Percentage;
    } else if (within(18, 21) || within(32, 33) || within(45, 47) || within(75, 76) ||
               within(78, 80)) {
        format.meaning_ = Meaning::Time;
    } else if (within(14, 22) || within(27, 36) || within(50, 58) || within(71, 81)) {
        format.meaning_ = Meaning::Date;
    }
    return format;
}

std::optional<StoredCell> NumberFormat::cellOf(QStringView stored, bool countsFrom1904) const {
    std::optional<StoredCell> cell = numberCell(stored);
    if (!cell || meaning_ == Meaning::Plain) {
        return cell;
    }
    const double value = stored.toDouble();
    const bool isInCalendar = value > -endOfDays / 5 && value < endOfDays;
    switch (meaning_) {
    case Meaning::Percentage:
        return StoredCell{CellKind::Percentage, cell->text};
    case Meaning::Date:
        return isInCalendar ? serialDateCell(value, countsFrom1904) : cell;
    case Meaning::Time:
        return isInCalendar ? durationCell(value * millisecondsInADay / 1000) : cell;
    case Meaning::Truth:
        return truthCell(value != 0);
    default:
        const QString shown =
            prefix_ + QString::fromStdString(cell->text).rightJustified(digits_, '0');
        return isShownAsCode(shown, cell->text) ? StoredCell{CellKind::Text, shown.toStdString()}
                                                : cell;
    }
}

} // namespace playbench::editor
