#include "editor/exchange/workbooks/extract/draft_sheet.h"
#include "editor/exchange/workbooks/workbook_builder.h"
#include "runtime/bundle/archive.h"

#include <QXmlStreamWriter>

#include <set>

namespace playbench::editor {
namespace {

constexpr auto odsMediaType = "application/vnd.oasis.opendocument.spreadsheet";

/// One XML file of an OpenDocument package.
class OdsPart {
public:
    using Attributes = std::vector<std::pair<QString, QString>>;

    /// `prefixes` are those of the namespaces that it uses.
    OdsPart(const QString& root, const QStringList& prefixes) : xml_(&bytes_) {
        static const std::map<QString, QString> unusual = {
            {"fo", "urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0"},
            {"svg", "urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0"},
            {"number", "urn:oasis:names:tc:opendocument:xmlns:datastyle:1.0"},
            {"draw", "urn:oasis:names:tc:opendocument:xmlns:drawing:1.0"},
            {"of", "urn:oasis:names:tc:opendocument:xmlns:of:1.2"},
            {"ooo", "http://openoffice.org/2004/office"}};
        xml_.writeStartDocument();
        xml_.writeStartElement(root);
        for (const QString& prefix : prefixes) {
            xml_.writeAttribute(
                "xmlns:" + prefix,
                unusual.contains(prefix)
                    ? unusual.at(prefix)
                    : QString("urn:oasis:names:tc:opendocument:xmlns:%1:1.0").arg(prefix));
        }
        xml_.writeAttribute(root.section(':', 0, 0) + ":version", "1.2");
    }

    void add(const QString& name, const Attributes& attributes = {},
             const std::function<void()>& addChildren = {}) {
        xml_.writeStartElement(name);
        for (const auto& [key, value] : attributes) {
            xml_.writeAttribute(key, value);
        }
        if (addChildren) {
            addChildren();
        }
        xml_.writeEndElement();
    }

    void addText(const QString& text) { xml_.writeCharacters(text); }

    void addParagraphs(const std::string& text) {
        for (const QString& line : QString::fromStdString(text).split('\n')) {
            add("text:p", {}, [&] { addLine(line); });
        }
    }

    std::string finish() {
        xml_.writeEndDocument();
        return bytes_.toStdString();
    }

private:
    /// Tabs, and spaces that are not between words, are lost unless they are elements.
    void addLine(const QString& line) {
        qsizetype written = 0;
        for (qsizetype place = 0; place < line.size(); ++place) {
            const bool isLoose =
                place == 0 || place + 1 == line.size() || line[place - 1].isSpace();
            if (line[place] == '\t' || (line[place] == ' ' && isLoose)) {
                addText(line.sliced(written, place - written));
                add(line[place] == '\t' ? "text:tab" : "text:s");
                written = place + 1;
            }
        }
        addText(line.sliced(written));
    }

    QByteArray bytes_;
    QXmlStreamWriter xml_;
};

class OdsContentWriter {
public:
    explicit OdsContentWriter(const std::vector<DraftSheet>& sheets) : sheets_(sheets) {}

    std::string write() {
        xml_.add("office:automatic-styles", {}, [&] {
            addCellStyles();
            addLayoutStyles();
        });
        xml_.add("office:body", {}, [&] {
            xml_.add("office:spreadsheet", {}, [&] {
                addDropDowns();
                for (const DraftSheet& sheet : sheets_) {
                    addSheet(sheet);
                }
            });
        });
        return xml_.finish();
    }

private:
    static constexpr double pointsInACharacter = 5.8;

    static QString nameOf(const DraftSheet::DropDown& list) {
        return QString(list.warns ? "choices%1" : "suggestions%1").arg(list.column);
    }

    void addStyle(const QString& name, const QString& family,
                  const OdsPart::Attributes& properties) {
        xml_.add("style:style", {{"style:name", name}, {"style:family", family}},
                 [&] { xml_.add(QString("style:%1-properties").arg(family), properties); });
    }

    void addCellStyles() {
        const auto addCellStyle = [&](const char* name, const char* format,
                                      const std::function<void()>& addProperties) {
            xml_.add("style:style",
                     {{"style:name", name},
                      {"style:family", "table-cell"},
                      {"style:data-style-name", format}},
                     addProperties);
        };
        xml_.add("number:text-style", {{"style:name", "asText"}},
                 [&] { xml_.add("number:text-content"); });
        xml_.add("number:boolean-style", {{"style:name", "asTruth"}},
                 [&] { xml_.add("number:boolean"); });
        xml_.add("number:number-style", {{"style:name", "asNumber"}},
                 [&] { xml_.add("number:number", {{"number:min-integer-digits", "1"}}); });
        addCellStyle("text", "asText", {});
        addCellStyle("truth", "asTruth", {});
        addCellStyle("general", "asNumber", {});
        addCellStyle("header", "asText", [&] {
            xml_.add("style:table-cell-properties",
                     {{"fo:background-color", QString::asprintf("#%06x", headerBackground)},
                      {"fo:border-bottom", "0.75pt solid #000000"}});
            xml_.add("style:text-properties", {{"fo:font-weight", "bold"}});
        });
    }

    void addLayoutStyles() {
        std::set<int> widths;
        for (const DraftSheet& sheet : sheets_) {
            for (const DraftSheet::Column& column : sheet.columns) {
                widths.insert(column.width);
            }
        }
        for (const int width : widths) {
            addStyle(QString("width%1").arg(width), "table-column",
                     {{"style:column-width", QString("%1pt").arg(width * pointsInACharacter)}});
        }
        addStyle("shown", "table", {{"table:display", "true"}});
        addStyle("hidden", "table", {{"table:display", "false"}});
        addStyle("note", "graphic",
                 {{"draw:fill", "solid"},
                  {"draw:fill-color", "#ffffe1"},
                  {"draw:stroke", "solid"},
                  {"draw:auto-grow-height", "true"},
                  {"draw:auto-grow-width", "false"},
                  {"fo:padding", "3pt"}});
    }

    void addDropDowns() {
        std::map<QString, DraftSheet::DropDown> lists;
        for (const DraftSheet& sheet : sheets_) {
            for (const DraftSheet::Column& column : sheet.columns) {
                if (column.dropDown) {
                    lists[nameOf(*column.dropDown)] = *column.dropDown;
                }
            }
        }
        if (!lists.empty()) {
            xml_.add("table:content-validations", {}, [&] {
                for (const auto& named : lists) {
                    addDropDown(named.second);
                }
            });
        }
    }

    void addDropDown(const DraftSheet::DropDown& list) {
        const QString condition = QString("of:cell-content-is-in-list([$'%1'.$%2$2:.$%2$%3])")
                                      .arg(listsSheetName, columnName(list.column).c_str())
                                      .arg(list.entries + 1);
        const auto addWarning = [&] {
            xml_.add("table:error-message",
                     {{"table:message-type", "warning"},
                      {"table:title", offListTitle},
                      {"table:display", list.warns ? "true" : "false"}},
                     [&] { xml_.addParagraphs(offListMessage); });
        };
        xml_.add("table:content-validation",
                 {{"table:name", nameOf(list)},
                  {"table:condition", condition},
                  {"table:allow-empty-cell", "true"},
                  {"table:display-list", "unsorted"},
                  {"table:base-cell-address", QString("'%1'.A1").arg(listsSheetName)}},
                 addWarning);
    }

    void addSheet(const DraftSheet& sheet) {
        const OdsPart::Attributes attributes = {
            {"table:name", QString::fromStdString(sheet.name)},
            {"table:style-name", sheet.isHidden ? "hidden" : "shown"}};
        xml_.add("table:table", attributes, [&] {
            for (const DraftSheet::Column& column : sheet.columns) {
                xml_.add(
                    "table:table-column",
                    {{"table:style-name", QString("width%1").arg(column.width)},
                     {"table:default-cell-style-name", column.holdsText ? "text" : "general"}});
            }
            xml_.add("table:table-row", {}, [&] {
                double edge = 0;
                for (const DraftSheet::Column& column : sheet.columns) {
                    edge += column.width * pointsInACharacter;
                    addHeader(column, edge);
                }
            });
            for (const auto& row : sheet.rows) {
                addRow(sheet, row, {});
            }
            // Formats and lists are a matter of cells, so the rows that are yet to be filled need
            // theirs.
            if (const std::size_t rest = mostWorksheetRows - 1 - sheet.rows.size(); rest != 0) {
                addRow(sheet, std::vector<StoredCell>(sheet.columns.size()),
                       {{"table:number-rows-repeated", QString::number(rest)}});
            }
        });
    }

    /// `edge` is the column's right one, in points.
    void addHeader(const DraftSheet::Column& column, double edge) {
        constexpr double pointsInAPixel = 0.75;
        const auto [width, height] = noteSize(column.note);
        // Without a place, LibreOffice ignores the size. It shows a note to the right of its cell,
        // and the first time paints over the stored place, so that is to the left.
        const double left = std::max(0.0, edge - width * pointsInAPixel);
        const OdsPart::Attributes box = {
            {"draw:style-name", "note"},
            {"svg:x", QString("%1pt").arg(left, 0, 'f', 1)},
            {"svg:y", "2pt"},
            {"svg:width", QString("%1pt").arg(width * pointsInAPixel)},
            {"svg:height", QString("%1pt").arg(height * pointsInAPixel)}};
        const OdsPart::Attributes cell = {{"table:style-name", "header"},
                                          {"office:value-type", "string"}};
        xml_.add("table:table-cell", cell, [&] {
            if (!column.note.empty()) {
                xml_.add("office:annotation", box, [&] { xml_.addParagraphs(column.note); });
            }
            xml_.addParagraphs(column.header);
        });
    }

    void addRow(const DraftSheet& sheet, const std::vector<StoredCell>& cells,
                const OdsPart::Attributes& attributes) {
        xml_.add("table:table-row", attributes, [&] {
            for (std::size_t column = 0; column < cells.size(); ++column) {
                addCell(sheet.columns[column], cells[column]);
            }
        });
    }

    void addCell(const DraftSheet::Column& column, const StoredCell& cell) {
        OdsPart::Attributes attributes;
        const char* style = nullptr;
        if (cell.kind == CellKind::Number) {
            attributes = {{"office:value-type", "float"}, {"office:value", cell.text.c_str()}};
            style = column.holdsText ? "general" : nullptr;
        } else if (cell.kind == CellKind::Boolean) {
            attributes = {{"office:value-type", "boolean"},
                          {"office:boolean-value", cell.text == "TRUE" ? "true" : "false"}};
            style = "truth";
        } else if (!cell.text.empty()) {
            attributes = {{"office:value-type", "string"}};
            style = !column.holdsText && needsTextFormat(cell.text) ? "text" : nullptr;
        }
        if (style != nullptr) {
            attributes.emplace_back("table:style-name", style);
        }
        if (column.dropDown) {
            attributes.emplace_back("table:content-validation-name", nameOf(*column.dropDown));
        }
        xml_.add("table:table-cell", attributes, [&] {
            if (!cell.text.empty()) {
                xml_.addParagraphs(cell.text);
            }
        });
    }

    const std::vector<DraftSheet>& sheets_;
    OdsPart xml_{"office:document-content",
                 {"office", "table", "text", "style", "number", "draw", "fo", "svg", "of"}};
};

void addOdsSetting(OdsPart& xml, const char* name, const char* type, const QString& value) {
    xml.add("config:config-item", {{"config:name", name}, {"config:type", type}},
            [&] { xml.addText(value); });
}

void addFrozenPanes(OdsPart& xml, const DraftSheet& sheet) {
    xml.add("config:config-item-map-entry", {{"config:name", sheet.name.c_str()}}, [&] {
        // A mode of 2 is frozen, and the range 3 is the pane at the lower right.
        addOdsSetting(xml, "HorizontalSplitMode", "short", "2");
        addOdsSetting(xml, "VerticalSplitMode", "short", "2");
        addOdsSetting(xml, "HorizontalSplitPosition", "int", QString::number(sheet.frozenColumns));
        addOdsSetting(xml, "VerticalSplitPosition", "int", "1");
        addOdsSetting(xml, "ActiveSplitRange", "short", "3");
        addOdsSetting(xml, "PositionRight", "int", QString::number(sheet.frozenColumns));
        addOdsSetting(xml, "PositionBottom", "int", "1");
    });
}

/// OpenDocument leaves frozen panes to each program's settings. These are LibreOffice's.
std::string odsSettings(const std::vector<DraftSheet>& sheets) {
    OdsPart xml("office:document-settings", {"office", "config", "ooo"});
    const auto addView = [&] {
        addOdsSetting(xml, "ViewId", "string", "view1");
        xml.add("config:config-item-map-named", {{"config:name", "Tables"}}, [&] {
            for (const DraftSheet& sheet : sheets) {
                addFrozenPanes(xml, sheet);
            }
        });
        addOdsSetting(xml, "ActiveTable", "string", sheets.front().name.c_str());
    };
    xml.add("office:settings", {}, [&] {
        xml.add("config:config-item-set", {{"config:name", "ooo:view-settings"}}, [&] {
            xml.add("config:config-item-map-indexed", {{"config:name", "Views"}},
                    [&] { xml.add("config:config-item-map-entry", {}, addView); });
        });
    });
    return xml.finish();
}

std::string odsManifest() {
    OdsPart xml("manifest:manifest", {"manifest"});
    for (const QString path : {"/", "content.xml", "styles.xml", "settings.xml"}) {
        xml.add("manifest:file-entry",
                {{"manifest:full-path", path},
                 {"manifest:media-type", path == "/" ? odsMediaType : "text/xml"}});
    }
    return xml.finish();
}

} // namespace

Result<std::string> writeOds(const std::vector<DraftSheet>& sheets) {
    bundle::Entries parts = {{"mimetype", odsMediaType},
                             {"META-INF/manifest.xml", odsManifest()},
                             {"styles.xml", OdsPart("office:document-styles", {"office"}).finish()},
                             {"settings.xml", odsSettings(sheets)}};
    parts["content.xml"] = OdsContentWriter(sheets).write();
    return bundle::zip(parts, "mimetype");
}

} // namespace playbench::editor
