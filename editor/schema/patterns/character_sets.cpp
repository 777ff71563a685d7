#include "editor/schema/patterns/syntax.h"
#include "runtime/base/wording.h"

#include <QRegularExpression>

#include <map>

namespace playbench::schema::patterns {
namespace {

using Ranges = std::vector<std::pair<char32_t, char32_t>>;

/// Each value is the name that PCRE knows, and after it, with "=", the others of ECMA-262.
constexpr auto generalCategories =
    "L=Letter L&=LC=Cased_Letter Lu=Uppercase_Letter Ll=Lowercase_Letter Lt=Titlecase_Letter "
    "Lm=Modifier_Letter Lo=Other_Letter M=Mark=Combining_Mark Mn=Nonspacing_Mark Mc=Spacing_Mark "
    "Me=Enclosing_Mark N=Number Nd=Decimal_Number=digit Nl=Letter_Number No=Other_Number "
    "P=Punctuation=punct Pc=Connector_Punctuation Pd=Dash_Punctuation Ps=Open_Punctuation "
    "Pe=Close_Punctuation Pi=Initial_Punctuation Pf=Final_Punctuation Po=Other_Punctuation "
    "S=Symbol Sm=Math_Symbol Sc=Currency_Symbol Sk=Modifier_Symbol So=Other_Symbol Z=Separator "
    "Zs=Space_Separator Zl=Line_Separator Zp=Paragraph_Separator C=Other Cc=Control=cntrl "
    "Cf=Format Cs=Surrogate Co=Private_Use Cn=Unassigned";

constexpr auto binaryProperties =
    "ASCII ASCII_Hex_Digit=AHex Alphabetic=Alpha Bidi_Control=Bidi_C Case_Ignorable=CI Cased "
    "Changes_When_Casefolded=CWCF Changes_When_Casemapped=CWCM Changes_When_Lowercased=CWL "
    "Changes_When_Titlecased=CWT Changes_When_Uppercased=CWU Dash "
    "Default_Ignorable_Code_Point=DI Deprecated=Dep Diacritic=Dia Emoji Emoji_Component=EComp "
    "Emoji_Modifier=EMod Emoji_Modifier_Base=EBase Emoji_Presentation=EPres "
    "Extended_Pictographic=ExtPict Extender=Ext Grapheme_Base=Gr_Base Grapheme_Extend=Gr_Ext "
    "Hex_Digit=Hex IDS_Binary_Operator=IDSB IDS_Trinary_Operator=IDST ID_Continue=IDC "
    "ID_Start=IDS Ideographic=Ideo Join_Control=Join_C Logical_Order_Exception=LOE "
    "Lowercase=Lower Math Noncharacter_Code_Point=NChar Pattern_Syntax=Pat_Syn "
    "Pattern_White_Space=Pat_WS Quotation_Mark=QMark Radical Regional_Indicator=RI "
    "Sentence_Terminal=STerm Soft_Dotted=SD Terminal_Punctuation=Term Unified_Ideograph=UIdeo "
    "Uppercase=Upper Variation_Selector=VS White_Space=space=WSpace XID_Continue=XIDC "
    "XID_Start=XIDS";

/// Empty if the table does not have the name.
QString lookUp(const char* table, const QString& name) {
    for (const QString& entry : QString(table).split(' ')) {
        if (const QStringList names = entry.split('='); names.contains(name) && name != "L&") {
            return names.front();
        }
    }
    return {};
}

QString pcreNameOf(const QString& name) {
    static const QRegularExpression script(
        R"(\A(?:(Script|sc)|Script_Extensions|scx)=([A-Z][A-Za-z_]+)\z)");
    if (const QRegularExpressionMatch match = script.match(name); match.hasMatch()) {
        return (match.hasCaptured(1) ? "sc:" : "scx:") + match.captured(2);
    }
    if (name.startsWith("General_Category=") || name.startsWith("gc=")) {
        return lookUp(generalCategories, name.section('=', 1));
    }
    const QString category = lookUp(generalCategories, name);
    return category.isEmpty() ? lookUp(binaryProperties, name) : category;
}

bool isKnownToPcre(const QString& name) {
    return !name.isEmpty() && QRegularExpression("\\p{" + name + "}").isValid();
}

/// The ranges must be in order.
Ranges complementOf(const Ranges& ranges) {
    Ranges others;
    char32_t next = 0;
    for (const auto& [first, last] : ranges) {
        others.emplace_back(next, first - 1);
        next = last + 1;
    }
    others.emplace_back(next, lastCodePoint);
    return others;
}

} // namespace

CharacterSet setOfClassEscape(char32_t letter) {
    static const std::map<char32_t, Ranges> sets = {
        {'d', {{'0', '9'}}},
        {'w', {{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}}},
        {'s',
         {{'\t', '\r'},
          {' ', ' '},
          {0xA0, 0xA0},
          {0x1680, 0x1680},
          {0x2000, 0x200A},
          {0x2028, 0x2029},
          {0x202F, 0x202F},
          {0x205F, 0x205F},
          {0x3000, 0x3000},
          {0xFEFF, 0xFEFF}}}};
    return {letter >= 'a' ? sets.at(letter) : complementOf(sets.at(letter - 'A' + 'a'))};
}

CharacterSet setOfProperty(const std::string& name, bool isNegated) {
    if (name == "Any") {
        return {isNegated ? Ranges() : Ranges{{0, lastCodePoint}}};
    }
    if (name == "Assigned") {
        return setOfProperty("Unassigned", !isNegated);
    }
    const QString known = pcreNameOf(QString::fromStdString(name));
    if (!isKnownToPcre(known)) {
        const bool isScript = isKnownToPcre(pcreNameOf(QString::fromStdString("sc=" + name)));
        throw InvalidPattern("Playbench knows no Unicode property " + inQuotes(name) +
                             (isScript ? ". Write \\p{Script=" + name + "}" : ""));
    }
    return {.properties = (isNegated ? "\\P{" : "\\p{") + known.toStdString() + "}"};
}

} // namespace playbench::schema::patterns
