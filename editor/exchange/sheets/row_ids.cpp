#include "editor/exchange/sheets/row_ids.h"

#include "runtime/base/id.h"
#include "runtime/base/limits.h"

#include <QRegularExpression>

namespace playbench::editor {

std::string idFromText(std::string_view text) {
    static const QRegularExpression accents(R"(\p{M}|['\x{2019}])");
    static const QRegularExpression others("[^A-Za-z0-9_-]+");
    static const QRegularExpression minus(R"(\A[-\x{2212}](?=\d))");
    static const QRegularExpression ends("^[-_]+|_+$");
    constexpr qsizetype roomForASuffix = 10;
    if (isValidId(text)) {
        return std::string(text);
    }
    return QString::fromUtf8(QByteArrayView(text))
        .normalized(QString::NormalizationForm_KD)
        .remove(accents)
        .replace(minus, "minus_")
        .replace(others, "_")
        .remove(ends)
        .left(limits::idCharacters - roomForASuffix)
        .toStdString();
}

bool idLosesMeaning(std::string_view text) {
    static const QRegularExpression plain(
        R"(\A[A-Za-z0-9\p{M}\p{Pd}\p{Pi}\p{Pf}\p{Ps}\p{Pe}_ .,:/\\'"#&]*\z)");
    return !isValidId(text) && !QString::fromUtf8(QByteArrayView(text))
                                    .normalized(QString::NormalizationForm_KD)
                                    .contains(plain);
}

} // namespace playbench::editor
