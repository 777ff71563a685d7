#include "tests/support/workbooks.h"

#include "editor/exchange/sheets/grid.h"
#include "runtime/bundle/archive.h"
#include "tests/support/projects.h"

#include <QDate>

namespace playbench::tests {
namespace {

constexpr auto sketchMain = R"( xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main")";
constexpr auto sketchRelated =
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

QString sketchText(const Json& value) {
    return QString::fromStdString(value.is_string() ? value.get<std::string>() : value.dump())
        .toHtmlEscaped();
}

QString sketchRelationship(const QString& id, const QString& kind, const QString& target) {
    return QString(R"(<Relationship Id="%1" Type="%2/%3" Target="%4"/>)")
        .arg(id, sketchRelated, kind, target);
}

std::string sketchRelationships(const QString& list) {
    return R"(<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">)" +
           list.toStdString() + "</Relationships>";
}

/// What follows the cell's name in its tag, and its children.
QString sketchCell(const Json& cell, QStringList& strings) {
    if (cell.is_string()) {
        strings << "<si><t xml:space=\"preserve\">" + sketchText(cell) + "</t></si>";
        return QString(R"( t="s"><v>%1</v>)").arg(strings.size() - 1);
    }
    if (cell.is_boolean()) {
        return QString(R"( t="b"><v>%1</v>)").arg(cell.get<bool>() ? 1 : 0);
    }
    if (cell.contains("percent")) {
        return R"( s="1"><v>)" + sketchText(cell["percent"]) + "</v>";
    }
    if (cell.contains("date")) {
        const QDate day = QDate::fromString(sketchText(cell["date"]), Qt::ISODate);
        return QString(R"( s="2"><v>%1</v>)").arg(QDate(1899, 12, 30).daysTo(day));
    }
    if (cell.contains("error")) {
        return R"( t="e"><v>)" + sketchText(cell["error"]) + "</v>";
    }
    if (cell.contains("formula")) {
        const Json value = cell.value("value", Json());
        return QString("%1><f>%2</f><v>%3</v>")
            .arg(value.is_string() ? R"( t="str")" : "", sketchText(cell["formula"]),
                 value.is_null() ? "" : sketchText(value));
    }
    return cell.is_null() ? ">" : "><v>" + sketchText(cell) + "</v>";
}

std::string sketchSheet(const SheetSketch& sheet, QStringList& strings) {
    QString xml = QString("<worksheet%1><sheetData>").arg(sketchMain);
    int number = 0;
    for (const Json& row : Json::parse(sheet.rows)) {
        xml += QString(R"(<row r="%1">)").arg(++number);
        for (std::size_t column = 0; column < row.size(); ++column) {
            xml += QString(R"(<c r="%1%2"%3</c>)")
                       .arg(editor::columnName(column).c_str(), QString::number(number),
                            sketchCell(row[column], strings));
        }
        xml += "</row>";
    }
    xml += "</sheetData><mergeCells>";
    for (const std::string& range : sheet.merged) {
        xml += QString(R"(<mergeCell ref="%1"/>)").arg(range.c_str());
    }
    return xml.toStdString() + "</mergeCells></worksheet>";
}

} // namespace

bundle::Entries xlsxPartsOf(const std::vector<SheetSketch>& sheets) {
    bundle::Entries parts;
    QStringList strings;
    QString tabs;
    QString related = sketchRelationship("strings", "sharedStrings", "sharedStrings.xml") +
                      sketchRelationship("styles", "styles", "styles.xml");
    int number = 0;
    for (const SheetSketch& sheet : sheets) {
        const QString id = QString::number(++number);
        const QString part = QString("worksheets/sheet%1.xml").arg(id);
        parts["xl/" + part.toStdString()] = sketchSheet(sheet, strings);
        related += sketchRelationship("rId" + id, "worksheet", part);
        tabs += QString(R"(<sheet name="%1" sheetId="%2" state="%3" r:id="rId%2"/>)")
                    .arg(sketchText(sheet.name), id, sheet.isHidden ? "hidden" : "visible");
    }
    parts["_rels/.rels"] =
        sketchRelationships(sketchRelationship("rId1", "officeDocument", "xl/workbook.xml"));
    parts["xl/_rels/workbook.xml.rels"] = sketchRelationships(related);
    parts["xl/workbook.xml"] = QString(R"(<workbook%1 xmlns:r="%2"><sheets>%3</sheets></workbook>)")
                                   .arg(sketchMain, sketchRelated, tabs)
                                   .toStdString();
    parts["xl/sharedStrings.xml"] =
        QString("<sst%1>%2</sst>").arg(sketchMain, strings.join("")).toStdString();
    parts["xl/styles.xml"] =
        QString(R"(<styleSheet%1><cellXfs><xf numFmtId="0"/>)"
                R"(<xf numFmtId="9"/><xf numFmtId="14"/></cellXfs></styleSheet>)")
            .arg(sketchMain)
            .toStdString();
    return parts;
}

std::string xlsxOf(const std::vector<SheetSketch>& sheets) {
    return must(bundle::zip(xlsxPartsOf(sheets)));
}

std::string odsOf(const std::string& tables, const std::string& styles) {
    QString spaces =
        R"( xmlns:calcext="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0")";
    for (const char* name : {"office", "table", "text", "style", "draw"}) {
        spaces += QString(R"( xmlns:%1="urn:oasis:names:tc:opendocument:xmlns:%1:1.0")").arg(name);
    }
    return must(bundle::zip(
        {{"mimetype", "application/vnd.oasis.opendocument.spreadsheet"},
         {"content.xml",
          "<office:document-content" + spaces.toStdString() + "><office:automatic-styles>" +
              styles + "</office:automatic-styles><office:body><office:spreadsheet>" + tables +
              "</office:spreadsheet></office:body></office:document-content>"}}));
}

} // namespace playbench::tests
