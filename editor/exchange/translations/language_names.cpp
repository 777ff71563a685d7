#include "editor/exchange/translations/language_names.h"

#include "editor/project/cells/cell_text.h"
#include "runtime/base/wording.h"

#include <QLocale>
#include <QRegularExpression>

#include <map>

namespace playbench::editor {
namespace {

/// Codes by folded names.
struct LocaleNames {
    std::map<std::string, std::string> languages = {{"simplifiedchinese", "zh_Hans"},
                                                    {"chinesesimplified", "zh_Hans"},
                                                    {"schinese", "zh_Hans"},
                                                    {"简体中文", "zh_Hans"},
                                                    {"traditionalchinese", "zh_Hant"},
                                                    {"chinesetraditional", "zh_Hant"},
                                                    {"tchinese", "zh_Hant"},
                                                    {"繁體中文", "zh_Hant"},
                                                    {"brazilianportuguese", "pt_BR"},
                                                    {"brazilian", "pt_BR"},
                                                    {"latinamericanspanish", "es_419"},
                                                    {"latam", "es_419"},
                                                    {"中文", "zh"},
                                                    {"koreana", "ko"},
                                                    {"norwegian", "no"},
                                                    {"filipino", "fil"}};
    std::map<std::string, std::string> variants = {
        {"simplified", "Hans"}, {"traditional", "Hant"}, {"uk", "GB"}, {"latam", "419"}};

    LocaleNames() {
        const auto add = [](auto& names, const QString& name, const QString& code) {
            if (!name.isEmpty()) {
                names.emplace(folded(name.toStdString()), code.toStdString());
            }
        };
        for (const QLocale& locale : QLocale::matchingLocales(
                 QLocale::AnyLanguage, QLocale::AnyScript, QLocale::AnyTerritory)) {
            // Among the rarer languages are names such as Meta, which a header hardly means.
            if (const QString code = QLocale::languageToCode(locale.language()); code.size() == 2) {
                const QString territory = QLocale::territoryToCode(locale.territory());
                add(languages, QLocale::languageToString(locale.language()), code);
                add(languages, locale.nativeLanguageName(), code);
                add(variants, QLocale::territoryToString(locale.territory()), territory);
                add(variants, locale.nativeTerritoryName(), territory);
                add(variants, territory, territory);
            }
        }
    }
};

std::string codeNamed(std::map<std::string, std::string> LocaleNames::* kind, const QString& name) {
    static const LocaleNames all;
    const auto found = (all.*kind).find(folded(name.toStdString()));
    return found != (all.*kind).end() ? found->second : "";
}

/// For a name such as "French (fr)" or "French (Canada)".
std::string codeWithBrackets(const QString& before, const QString& inside) {
    const std::string language = languageCodeIn(before.trimmed().toStdString());
    const std::string code =
        isLanguageCode(inside.toStdString()) ? languageCodeIn(inside.toStdString()) : "";
    // Unity puts the code right behind any name. "English (UK)" is not Ukrainian.
    const bool isUnitys = !before.endsWith(' ') && inside.front().isLower();
    const bool isPlain = QStringList{"text", "translation"}.contains(before.trimmed().toLower());
    if (!code.empty() &&
        (isUnitys || isPlain || baseLanguageOf(code) == baseLanguageOf(language))) {
        return code;
    }
    const std::string variant = codeNamed(&LocaleNames::variants, inside);
    return language.empty() || variant.empty() ? "" : language + "_" + variant;
}

} // namespace

bool isLanguageCode(const std::string& text) {
    static const QRegularExpression form(R"(\A([A-Za-z]{2,3})([_-][A-Za-z0-9]{2,8})*\z)");
    const QRegularExpressionMatch match = form.match(QString::fromStdString(text));
    return match.hasMatch() && QLocale(match.captured(1).toLower()).language() != QLocale::C;
}

std::string languageCodeIn(const std::string& name) {
    constexpr std::size_t longestName = 100;
    static const QRegularExpression bracketed(
        R"(\A(.+)[(\[]\s*([^\s()\[\]][^()\[\]]*?)\s*[)\]]\z)");
    if (name.size() > longestName) {
        return "";
    }
    if (isLanguageCode(name)) {
        return baseLanguageOf(name) + name.substr(baseLanguageOf(name).size());
    }
    const QString text = QString::fromStdString(name);
    const QRegularExpressionMatch parts = bracketed.match(text);
    return parts.hasMatch() ? codeWithBrackets(parts.captured(1), parts.captured(2))
                            : codeNamed(&LocaleNames::languages, text);
}

std::string baseLanguageOf(const std::string& code) {
    return lowerCase(code.substr(0, code.find_first_of("_-")));
}

} // namespace playbench::editor
