#include "editor/checks/story/placeholders.h"

#include "runtime/base/wording.h"

#include <QRegularExpression>

#include <map>

namespace playbench::editor {
namespace {

/// How each is written, by what it stands for.
using Placeholders = std::map<QString, QString>;

/// The outermost pairs of braces, each with what is in it.
QStringList bracedParts(const QString& text) {
    std::vector<std::pair<qsizetype, qsizetype>> outermost;
    std::vector<qsizetype> open;
    for (qsizetype at = 0; at < text.size(); ++at) {
        if (text[at] == '{') {
            open.push_back(at);
        } else if (text[at] == '}' && !open.empty()) {
            while (!outermost.empty() && outermost.back().first > open.back()) {
                outermost.pop_back();
            }
            outermost.emplace_back(open.back(), at + 1 - open.back());
            open.pop_back();
        }
    }
    QStringList parts;
    parts.reserve(std::ssize(outermost));
    for (const auto& [start, length] : outermost) {
        parts.push_back(text.mid(start, length));
    }
    return parts;
}

/// Braces inside braces hold texts to choose from, as in "{count, plural, one {item} other
/// {items}}", which may have placeholders of their own. A name has up to three words.
void addBraces(const QString& text, Placeholders& found, int depth = 0) {
    constexpr int deepest = 8;
    static const QRegularExpression form(
        R"(\A(\{+ *+(?:\w++(?: \w++){1,2}(?=\})|[\w$.-]*) *)(\}+\z|[,:!|]))",
        QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression choice(R"(\A\{[^{},]*,\s*(plural|select|selectordinal)\s*,)");
    int unnamed = 0;
    for (const QString& part : bracedParts(text)) {
        if (const QString name = form.match(part).captured(1); !name.isEmpty()) {
            found[name == "{" ? QString::number(++unnamed) : name] =
                name + QString(name.count('{'), '}');
        }
        if (depth < deepest && part.contains(choice)) {
            for (const QString& option : bracedParts(part.mid(1).chopped(1))) {
                addBraces(option.mid(1).chopped(1), found, depth + 1);
            }
        }
    }
}

/// Its groups are the position, the name, a star for the width and the conversion. A space is not
/// taken as a flag, because "50% damage" is far more common than "% d".
const QRegularExpression& printfDirective() {
    static const QRegularExpression directive(
        R"(%%|%(?:(\d{1,2})\$|\((\w+)\))?[-+0#]*(\*)?\d*(?:\.(?:\d+|\*))?(?:hh?|ll?|[zjL])?([diuoxXfFeEgGcsp@]))");
    return directive;
}

/// Whether it has a directive that cannot be a percentage with a word behind it, as "100%ig" is.
bool isPrintfFormat(const QString& text) {
    for (const QRegularExpressionMatch& match : printfDirective().globalMatch(text)) {
        const QChar before = match.capturedStart() > 0 ? text[match.capturedStart() - 1] : ' ';
        const QChar after = match.capturedEnd() < text.size() ? text[match.capturedEnd()] : ' ';
        const bool followsNumber = before.isDigit() || before == '}';
        // An address has codes such as "%20f" in the middle of words.
        const bool isInWord = before.isLetter() && after.isLetter() &&
                              match.captured()[1].isDigit() && !match.hasCaptured(1);
        if (match.hasCaptured(4) && !isInWord && (!followsNumber || !after.isLetter())) {
            return true;
        }
    }
    return false;
}

bool hasStrayPercent(QString text) {
    return text.remove(printfDirective()).contains('%');
}

/// As "%2$d of %s" does, which printf does not allow.
bool numbersOnlySome(const QString& text) {
    bool hasNumbered = false;
    bool hasPlain = false;
    for (const QRegularExpressionMatch& match : printfDirective().globalMatch(text)) {
        hasNumbered = hasNumbered || match.hasCaptured(1);
        hasPlain = hasPlain || (match.hasCaptured(4) && !match.hasCaptured(1));
    }
    return hasNumbered && hasPlain;
}

void addDirectives(const QString& text, Placeholders& found) {
    int next = 0;
    for (const QRegularExpressionMatch& match : printfDirective().globalMatch(text)) {
        if (!match.hasCaptured(4)) {
            continue;
        }
        const QString conversion = match.captured(4);
        const QString type = QString("diuoxX").contains(conversion)   ? "d"
                             : QString("fFeEgG").contains(conversion) ? "f"
                                                                      : conversion;
        next += static_cast<int>(match.captured().count('*'));
        const QString argument = match.hasCaptured(1)   ? match.captured(1)
                                 : match.hasCaptured(2) ? match.captured(2)
                                                        : QString::number(++next);
        found["%" + argument + "$" + type] = match.captured();
    }
}

void addQtPlaceholders(const QString& text, Placeholders& found) {
    // Turkish writes percentages as "%50".
    static const QRegularExpression form(R"(%[1-9](?![\d$]))");
    for (const QRegularExpressionMatch& match : form.globalMatch(text)) {
        found[match.captured()] = match.captured();
    }
}

/// "$name" and "%NAME%". The text loses them, so that printf's are not found in them.
void takeNamedPlaceholders(QString& text, Placeholders& found) {
    static const QRegularExpression form(R"((?<![\w$])\$[A-Za-z_]\w++|%[A-Z][A-Z_\d]{2,}%)");
    for (const QRegularExpressionMatch& match : form.globalMatch(text)) {
        found[match.captured()] = match.captured();
    }
    text.remove(form);
}

std::vector<std::string> onlyIn(const Placeholders& these, const Placeholders& others) {
    std::vector<std::string> written;
    for (const auto& [meaning, text] : these) {
        if (!others.contains(meaning)) {
            written.push_back(text.toStdString());
        }
    }
    std::ranges::sort(written);
    return written;
}

std::string differenceOf(const Placeholders& wanted, const Placeholders& found) {
    const std::vector<std::string> missing = onlyIn(wanted, found);
    const std::vector<std::string> extra = onlyIn(found, wanted);
    if (missing.empty() && extra.empty()) {
        return "";
    }
    if (missing == extra) {
        return "The translation has the placeholders " + listOf(missing, "and") +
               " in another order. Number them, as in %2$d and %1$s.";
    }
    // One that is missing moves the later ones up, and those are not at fault.
    std::vector<std::string> lacked;
    std::vector<std::string> added;
    std::ranges::set_difference(missing, extra, std::back_inserter(lacked));
    std::ranges::set_difference(extra, missing, std::back_inserter(added));
    const auto named = [](const std::vector<std::string>& list) {
        return (list.size() > 1 ? "the placeholders " : "the placeholder ") + listOf(list, "and");
    };
    return "The translation " + (lacked.empty() ? "" : "lacks " + named(lacked)) +
           (lacked.empty() || added.empty() ? "" : ", and ") +
           (added.empty() ? "" : "has " + named(added) + ", which the text lacks") + ".";
}

} // namespace

std::string placeholderFault(const std::string& key, const std::string& source,
                             const std::string& translation) {
    const auto hasMarks = [](const std::string& text) {
        return text.find_first_of("{%$") != std::string::npos;
    };
    // Where a key such as MENU_PLAY stands in for the text, its placeholders are unknown.
    const bool isUnknown =
        source.empty() || (source == key && source.find(' ') == std::string::npos);
    if (translation.empty() || (!hasMarks(source) && (isUnknown || !hasMarks(translation)))) {
        return "";
    }
    static const QRegularExpression plainDirective(R"((?<![\d}])%[sd](?![A-Za-z]))");
    QString original = QString::fromStdString(source);
    QString translated = QString::fromStdString(translation);
    Placeholders wanted;
    Placeholders found;
    addBraces(original, wanted);
    addBraces(translated, found);
    takeNamedPlaceholders(original, wanted);
    takeNamedPlaceholders(translated, found);
    const bool isFormat = isPrintfFormat(original);
    if (isFormat || translated.contains(plainDirective)) {
        addDirectives(isFormat ? original : "", wanted);
        addDirectives(translated, found);
    } else if (original.contains("%1")) {
        addQtPlaceholders(original, wanted);
        addQtPlaceholders(translated, found);
    }
    if (isFormat && numbersOnlySome(translated) && !numbersOnlySome(original)) {
        return "The translation numbers only some of its placeholders. Number all, as in %2$d and "
               "%1$s, or none.";
    }
    const std::string difference = differenceOf(wanted, found);
    return difference.empty() && isFormat && hasStrayPercent(translated) &&
                   !hasStrayPercent(original)
               ? "The translation has a % that is no placeholder. Write a percent sign as %%."
               : difference;
}

std::string gettextFormatOf(const std::string& source) {
    static const QRegularExpression braces(R"(\A[^{}]*+(\{(\d++|[A-Za-z_]\w*+)\}[^{}]*+)++\z)");
    const QString text = QString::fromStdString(source);
    if (isPrintfFormat(text)) {
        return hasStrayPercent(text) ? ""
               : text.contains("%(") ? "python-format"
               : text.contains("%@") ? "objc-format"
                                     : "c-format";
    }
    return text.contains(braces) ? "python-brace-format" : "";
}

} // namespace playbench::editor
