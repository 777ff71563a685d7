#include "editor/exchange/workbooks/xlsx_cells.h"

#include "runtime/base/wording.h"

#include <QRegularExpression>

namespace playbench::editor {
namespace {

constexpr auto placeholderDoubt =
    "The formula's stored result 0 may be a placeholder, because the file asks to be recalculated. "
    "Recalculate and save it in a spreadsheet program.";

/// The one cell that a text such as "B2" names.
std::optional<CellRange> xlsxCellNamed(QStringView name) {
    std::size_t column = 0;
    qsizetype letters = 0;
    for (; letters < std::min<qsizetype>(name.size(), 3); ++letters) {
        const char16_t letter = name[letters].toUpper().unicode();
        if (letter < 'A' || letter > 'Z') {
            break;
        }
        column = column * 26 + (letter - 'A' + 1);
    }
    const std::size_t row = name.sliced(letters).toUInt();
    if (row == 0 || column == 0) {
        return std::nullopt;
    }
    return CellRange{row - 1, column - 1, row - 1, column - 1};
}

class XlsxCellReader {
public:
    XlsxCellReader(XmlPart& xml, const XlsxContext& context, WorkbookBuilder& builder)
        : xml_(xml), context_(context), builder_(builder) {}

    void read() {
        xml_.forEachChild([&] {
            if (xml_.is(u"sheetData")) {
                xml_.forEach(u"row", [&] { readRow(); });
            } else if (xml_.is(u"mergeCells")) {
                xml_.forEach(u"mergeCell", [&] { readMerge(); });
            }
        });
        // Some libraries store 0 for every formula, and leave the work to whoever opens the file.
        for (const auto& [place, formula] : zeros_) {
            xml_.check(hasResults_ ? builder_.doubt(place.top, place.left, placeholderDoubt)
                                   : builder_.fill(place, {CellKind::Uncalculated, formula}));
        }
    }

private:
    struct Contents {
        QString type;
        std::size_t style = 0;
        std::optional<QString> value = {};
        std::optional<std::string> inlined = {};
        /// With its "="; empty if there is none.
        std::string formula = {};
    };

    void readMerge() {
        if (const auto range = CellRange::parse(xml_.attribute(u"ref").toUtf8().toStdString())) {
            xml_.check(builder_.merge(*range));
        }
    }

    void readRow() {
        const std::size_t number = xml_.attribute(u"r").toUInt();
        row_ = number != 0 ? number - 1 : nextRow_;
        column_ = 0;
        xml_.forEach(u"c", [&] {
            readCell();
            ++column_;
        });
        nextRow_ = row_ + 1;
    }

    void readCell() {
        if (const QStringView name = xml_.attribute(u"r"); !name.isEmpty()) {
            const auto named = xlsxCellNamed(name);
            if (!named) {
                failAt("goes by the name " + inQuotes(name.toUtf8().toStdString()) + ".");
                return;
            }
            row_ = named->top;
            column_ = named->left;
        }
        const Contents contents = readContents();
        const CellRange place = {row_, column_, row_, column_};
        const StoredCell cell = cellOf(contents);
        xml_.check(builder_.fill(place, cell));
        if (!context_.asksToCalculate || contents.formula.empty() ||
            cell.kind == CellKind::Uncalculated) {
            return;
        }
        if (contents.value == "0") {
            xml_.check(builder_.reserveText(contents.formula.size()));
            zeros_.emplace_back(place, contents.formula);
        } else {
            hasResults_ = true;
        }
    }

    Contents readContents() {
        Contents contents = {xml_.attribute(u"t").toString(), xml_.attribute(u"s").toUInt()};
        xml_.forEachChild([&] {
            if (xml_.is(u"v")) {
                contents.value = xml_.text();
            } else if (xml_.is(u"is")) {
                contents.inlined = readXlsxString(xml_);
            } else if (xml_.is(u"f")) {
                contents.formula = readFormula();
            }
        });
        // LibreOffice writes a truth value as a formula, whose result a script may have dropped.
        if (contents.formula == "=TRUE()" || contents.formula == "=FALSE()") {
            contents.type = "b";
            contents.value = std::exchange(contents.formula, "") == "=TRUE()" ? "1" : "0";
        }
        return contents;
    }

    /// A cell that shares a formula gets it as the first of its group has it.
    std::string readFormula() {
        const bool isShared = xml_.attribute(u"t") == u"shared";
        const unsigned group = xml_.attribute(u"si").toUInt();
        const std::string own = xml_.text().toStdString();
        if (isShared && !own.empty()) {
            xml_.check(builder_.reserveText(own.size()));
            sharedFormulas_[group] = own;
        }
        // The start is enough to know it by, and a long one is not copied for every cell.
        constexpr std::size_t longestCopy = 200;
        const auto shared = isShared ? sharedFormulas_.find(group) : sharedFormulas_.end();
        const bool isCopied =
            shared != sharedFormulas_.end() && shared->second.size() < longestCopy;
        return "=" + (isCopied ? shared->second : own);
    }

    StoredCell cellOf(const Contents& contents) {
        const QString& type = contents.type;
        if (contents.inlined && (type == u"inlineStr" || !contents.value)) {
            return {CellKind::Text, *contents.inlined};
        }
        if (contents.value && (type == u"str" || type == u"inlineStr")) {
            return {CellKind::Text, unescapeXlsx(*contents.value).toStdString()};
        }
        const QString value = contents.value.value_or(QString()).trimmed();
        if (value.isEmpty()) {
            return {contents.formula.empty() ? CellKind::Text : CellKind::Uncalculated,
                    contents.formula};
        }
        if (type == u"s") {
            return sharedString(value);
        }
        if (type == u"b") {
            return truthCell(value != u"0" && value.compare(u"false", Qt::CaseInsensitive) != 0);
        }
        if (type == u"d") {
            return isoDateCell(value);
        }
        static const NumberFormat general;
        const auto& formats = context_.formats;
        const NumberFormat& format =
            contents.style < formats.size() ? formats[contents.style] : general;
        auto number = type == u"e" ? std::nullopt : format.cellOf(value, context_.countsFrom1904);
        // A "number" such as NaN is no value either.
        return number ? std::move(*number) : StoredCell{CellKind::Error, value.toStdString()};
    }

    StoredCell sharedString(const QString& value) {
        bool isIndex = false;
        const std::size_t index = value.toUInt(&isIndex);
        if (!isIndex || index >= context_.strings.size()) {
            failAt("names a text that the file lacks.");
            return {};
        }
        return {CellKind::Text, context_.strings[index]};
    }

    void failAt(const std::string& cause) {
        xml_.fail("It is damaged. " + builder_.placeOf(row_, column_) + " " + cause);
    }

    XmlPart& xml_;
    const XlsxContext& context_;
    WorkbookBuilder& builder_;
    std::size_t row_ = 0;
    std::size_t nextRow_ = 0;
    std::size_t column_ = 0;
    std::map<unsigned, std::string> sharedFormulas_;
    /// Whether a formula has another result than 0.
    bool hasResults_ = false;
    std::vector<std::pair<CellRange, std::string>> zeros_;
};

} // namespace

std::string readXlsxString(XmlPart& xml) {
    QString text;
    const auto addRun = [&] { xml.checkLength(text.append(unescapeXlsx(xml.text())).size()); };
    xml.forEachChild([&] {
        if (xml.is(u"t")) {
            addRun();
        } else if (xml.is(u"r")) {
            xml.forEach(u"t", addRun);
        }
    });
    // Excel on Windows keeps the line ends of pasted text, and shows each as one.
    return text.replace("\r\n", "\n").toStdString();
}

QString unescapeXlsx(const QString& text) {
    static const QRegularExpression escape("_x([0-9A-Fa-f]{4})_");
    if (!text.contains(u"_x")) {
        return text;
    }
    QString plain;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : escape.globalMatch(text)) {
        plain += QStringView(text).sliced(done, match.capturedStart() - done);
        plain += QChar(match.captured(1).toUShort(nullptr, 16));
        done = match.capturedEnd();
    }
    return plain.append(QStringView(text).sliced(done));
}

void readXlsxCells(XmlPart& xml, const XlsxContext& context, WorkbookBuilder& builder) {
    XlsxCellReader(xml, context, builder).read();
}

} // namespace playbench::editor
