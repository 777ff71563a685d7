#include "editor/exchange/workbooks/ods_reader.h"

#include "editor/exchange/workbooks/workbook_builder.h"
#include "editor/project/cells/cell_text.h"
#include "runtime/base/wording.h"

#include <QRegularExpression>

#include <set>

namespace playbench::editor {
namespace {

constexpr QStringView officeSpace = u"urn:oasis:names:tc:opendocument:xmlns:office:1.0";
constexpr QStringView textSpace = u"urn:oasis:names:tc:opendocument:xmlns:text:1.0";
constexpr QStringView calcSpace =
    u"urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0";

/// What an ODS file says of one cell.
struct OdsContents {
    QString type;
    bool isError = false;
    /// From the attribute that goes with its type.
    QString value = {};
    QString formula = {};
    /// Its paragraphs, if it has any.
    std::optional<QString> shown = {};
};

/// Null if the cell has a type of number and no number.
std::optional<StoredCell> odsNumberCell(const OdsContents& contents, const QString& shown) {
    std::optional<StoredCell> cell = numberCell(contents.value);
    if (cell && contents.type == u"percentage") {
        return StoredCell{CellKind::Percentage, cell->text};
    }
    // LibreOffice saves a truth value that has no format of its own as a number.
    if (cell && (cell->text == "0" || cell->text == "1") && shown.size() > 3 &&
        readTruth(shown.toStdString()) == (cell->text == "1")) {
        return truthCell(cell->text == "1");
    }
    return cell && isShownAsCode(shown, cell->text)
               ? StoredCell{CellKind::Text, shown.toStdString()}
               : cell;
}

StoredCell odsCellOf(const OdsContents& contents) {
    static const QRegularExpression errorValue(R"(\A(#[A-Z/0]+[!?]|#N/A|Err:\d+)\z)");
    const QString& type = contents.type;
    const QString& value = contents.value;
    const QString shown = contents.shown.value_or(value);
    const bool isCalculated = !contents.formula.isEmpty();
    if (contents.isError || (isCalculated && errorValue.match(shown).hasMatch())) {
        return {CellKind::Error, shown.isEmpty() ? "#VALUE!" : shown.toStdString()};
    }
    if (isCalculated && !contents.shown && value.isEmpty()) {
        const qsizetype sign = contents.formula.indexOf('=');
        return {CellKind::Uncalculated, "=" + contents.formula.sliced(sign + 1).toStdString()};
    }
    if (value.isEmpty() || type == u"string") {
        return {CellKind::Text, (value.isEmpty() ? shown : value).toStdString()};
    }
    if (type == u"boolean") {
        return truthCell(value != u"0" && value.compare(u"false", Qt::CaseInsensitive) != 0);
    }
    if (type == u"date" || type == u"time") {
        return isoDateCell(value);
    }
    auto number = odsNumberCell(contents, shown);
    return number ? std::move(*number) : StoredCell{CellKind::Error, value.toStdString()};
}

class OdsReader {
public:
    OdsReader(XmlPart& xml, WorkbookBuilder& builder) : xml_(xml), builder_(builder) {}

    void read() {
        xml_.forEachChild([&] {
            if (xml_.is(u"automatic-styles")) {
                xml_.forEach(u"style", [&] { readStyle(); });
            } else if (xml_.is(u"body")) {
                xml_.forEachChild([&] { readBody(); });
            }
        });
    }

private:
    void readStyle() {
        const QString name = xml_.attribute(u"name").toString();
        xml_.forEach(u"table-properties", [&] {
            if (xml_.attribute(u"display") == u"false") {
                xml_.check(builder_.reserveText(name.size()));
                hiddenStyles_.insert(name);
            }
        });
    }

    void readBody() {
        if (!xml_.is(u"spreadsheet")) {
            xml_.fail("It is an OpenDocument file, but no spreadsheet.");
        }
        xml_.forEach(u"table", [&] {
            name_ = xml_.attribute(u"name").toUtf8().toStdString();
            xml_.check(builder_.startSheet(
                name_, hiddenStyles_.contains(xml_.attribute(u"style-name").toString())));
            row_ = 0;
            readRows();
            xml_.check(builder_.endSheet());
        });
    }

    void readRows() {
        xml_.forEachChild([&] {
            if (xml_.is(u"table-row")) {
                readRow();
            } else if (xml_.is(u"table-row-group") || xml_.is(u"table-header-rows") ||
                       xml_.is(u"table-rows")) {
                readRows();
            }
        });
    }

    /// At least 1. One past every limit stands for any larger count.
    std::size_t countIn(QStringView attribute) {
        const QStringView text = xml_.attribute(attribute);
        if (text.isEmpty()) {
            return 1;
        }
        const double count = text.toDouble();
        if (count >= 1) {
            return static_cast<std::size_t>(std::min(count, 1e9));
        }
        xml_.fail("It is damaged: row " + std::to_string(row_ + 1) + " of the sheet " +
                  inQuotes(name_) + " has the count " + inQuotes(text.toUtf8().toStdString()) +
                  ".");
        return 1;
    }

    void readRow() {
        const std::size_t height = countIn(u"number-rows-repeated");
        std::size_t column = 0;
        xml_.forEachChild([&] {
            const bool isCell = xml_.is(u"table-cell");
            if (isCell || xml_.is(u"covered-table-cell")) {
                const std::size_t width = countIn(u"number-columns-repeated");
                if (isCell) {
                    readCell({row_, column, row_ + height - 1, column + width - 1});
                }
                column += width;
            }
        });
        row_ += height;
    }

    void readCell(const CellRange& copies) {
        const std::size_t down = countIn(u"number-rows-spanned") - 1;
        const std::size_t across = countIn(u"number-columns-spanned") - 1;
        const StoredCell cell = odsCellOf(readContents());
        const Status filled = builder_.fill(copies, cell);
        xml_.check(filled);
        if (!filled || cell.text.empty() || down + across == 0) {
            return;
        }
        for (std::size_t row = copies.top; row <= copies.bottom; row += down + 1) {
            xml_.check(builder_.merge({row, copies.left, row + down, copies.left + across}));
        }
    }

    OdsContents readContents() {
        OdsContents contents = {xml_.attribute(u"value-type", officeSpace).toString()};
        const QString& type = contents.type;
        contents.isError = type == u"error" || xml_.attribute(u"value-type", calcSpace) == u"error";
        contents.formula = xml_.attribute(u"formula").toString();
        const QStringView holder = type == u"string" || type == u"error" ? u"string-value"
                                   : type == u"boolean"                  ? u"boolean-value"
                                   : type == u"date"                     ? u"date-value"
                                   : type == u"time"                     ? u"time-value"
                                                                         : u"value";
        contents.value = xml_.attribute(holder, officeSpace).toString();
        readParagraphs(contents.shown);
        return contents;
    }

    /// Notes and drawings have paragraphs too, but are in other namespaces.
    void readParagraphs(std::optional<QString>& shown) {
        xml_.forEachChild([&] {
            if (xml_.is(u"p") || xml_.is(u"h")) {
                readRuns(shown ? shown->append('\n') : shown.emplace());
                xml_.checkLength(shown->size());
            } else if (xml_.space() == textSpace) {
                readParagraphs(shown);
            }
        });
    }

    void readRuns(QString& text) {
        const auto addRun = [&] {
            if (xml_.is(u"s")) {
                addSpaces(text);
            } else if (xml_.is(u"tab") || xml_.is(u"line-break")) {
                xml_.checkLength(text.append(xml_.is(u"tab") ? '\t' : '\n').size());
            } else if (xml_.space() == textSpace && !xml_.is(u"ruby-text") && !xml_.is(u"note")) {
                readRuns(text);
            }
        };
        xml_.forEachChild(addRun,
                          [&](QStringView piece) { xml_.checkLength(text.append(piece).size()); });
    }

    void addSpaces(QString& text) {
        const std::size_t count = xml_.attribute(u"c") == u"0" ? 0 : countIn(u"c");
        const qsizetype length = text.size() + static_cast<qsizetype>(count);
        // They take time even in a cell whose value is not its text.
        if (xml_.checkLength(length) && count > 1) {
            xml_.check(builder_.reserveText(count));
        }
        text.resize(xml_.checkLength(length) ? length : 0, ' ');
    }

    XmlPart& xml_;
    WorkbookBuilder& builder_;
    std::set<QString> hiddenStyles_;
    std::string name_;
    std::size_t row_ = 0;
};

} // namespace

Result<std::vector<Worksheet>> readOds(Package& package) {
    WorkbookBuilder builder;
    const Status done =
        package.read("content.xml", [&](XmlPart& xml) { OdsReader(xml, builder).read(); });
    return done ? Result<std::vector<Worksheet>>(builder.take()) : done.error();
}

} // namespace playbench::editor
