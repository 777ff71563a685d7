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
            // Folding leaves nothing of a name in Adlam, which would then match a blank header.
            if (const std::string word = folded(name.toStdString()); !word.empty()) {
                names.emplace(word, code.toStdString());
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
    std::string code =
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

std::string nativeNameOf(const std::string& code) {
    // Qt names these after the country that it assumes.
    if (code == "en" || code == "es") {
        return code == "en" ? "English" : "español";
    }
    const QString name = QLocale(QString::fromStdString(code)).nativeLanguageName();
    return name.isEmpty() ? code : name.toStdString();
}

std::string doubtAboutLanguage(const std::string& header) {
    // Those that games are often translated into. "UK" in capitals is as often English.
    static const QStringList usual =
        QString("af ar be bg bn ca cs cy da de el en eo es et eu fa fi fil fr ga gl he hi hr hu hy "
                "id it ja ka kk ko ms nb nl nn no pl pt ro ru sk sl sq sr sv sw ta te th tl tr uk "
                "ur vi zh")
            .split(' ');
    const QString code = QString::fromStdString(header).toLower();
    if (code.size() > 3 || !isLanguageCode(header) || (usual.contains(code) && header != "UK")) {
        return "";
    }
    const QLocale::Language language = QLocale(code).language();
    const QLocale::Territory country =
        header == "UK" ? QLocale::UnitedKingdom : QLocale::codeToTerritory(code.toUpper());
    const QLocale local(QLocale::AnyLanguage, country);
    const bool isCountry = country != QLocale::AnyTerritory && local.territory() == country;
    if (isCountry && local.language() == language) {
        return "";
    }
    const std::string otherwise =
        isCountry ? "If it means " + QLocale::territoryToString(country).toStdString() +
                        ", pass --map " + header + "=" + local.name().toStdString() + "."
                  : "If it is no language, pass --map " + header + "= to leave it out.";
    return "This is read as " + QLocale::languageToString(language).toStdString() +
           ", which the project gets as a new language. " + otherwise;
}

std::string baseLanguageOf(const std::string& code) {
    return lowerCase(code.substr(0, code.find_first_of("_-")));
}

} // namespace playbench::editor
