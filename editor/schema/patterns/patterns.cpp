#include "editor/schema/patterns/patterns.h"

#include "editor/schema/patterns/pcre.h"
#include "runtime/base/wording.h"

#include <QStringDecoder>

namespace playbench::schema {
namespace {

constexpr std::size_t mostPatternBytes = 100'000;

/// Unlike QString::fromUtf8, it keeps a U+FEFF at the start.
QString everyCharacterOf(std::string_view text) {
    return QStringDecoder(QStringDecoder::Utf8,
                          QStringDecoder::Flag::ConvertInitialBom)(QByteArrayView(text));
}

} // namespace

Result<Pattern> compilePattern(const std::string& text) {
    const auto refusal = [&](const std::string& cause) {
        return Error{"The pattern " + inQuotes(text) + " is invalid: " + cause + "."};
    };
    if (text.size() > mostPatternBytes) {
        return refusal("it is longer than the limit of 100,000 bytes");
    }
    try {
        const patterns::Term parsed =
            patterns::parsePattern(everyCharacterOf(text).toStdU32String());
        const QRegularExpression expression("(*LIMIT_MATCH=1000000)" +
                                            QString::fromStdString(patterns::pcreOf(parsed)));
        if (!expression.isValid()) {
            return refusal(expression.errorString().toStdString());
        }
        return Pattern{text, expression};
    } catch (const patterns::InvalidPattern& failure) {
        return refusal(failure.what());
    }
}

Match matchPattern(const Pattern& pattern, std::string_view text) {
    constexpr qsizetype longText = 1000;
    const QString subject = everyCharacterOf(text);
    QRegularExpressionMatch match = pattern.expression.match(subject);
    if (!match.isValid() && subject.size() > longText) {
        // Compiled to machine code, a pattern has a small stack, which a long text can fill.
        match = QRegularExpression("(*NO_JIT)(*LIMIT_HEAP=262144)" + pattern.expression.pattern())
                    .match(subject);
    }
    if (!match.isValid()) {
        return Match::Unknown;
    }
    return match.hasMatch() ? Match::Yes : Match::No;
}

} // namespace playbench::schema
