#include "editor/exchange/workbooks/workbook.h"
#include "runtime/bundle/archive.h"
#include "tests/support/suite.h"
#include "tests/support/workbooks.h"

namespace playbench::tests {
namespace {

class WorkbookReadingTest : public QObject {
    Q_OBJECT

    /// The first sheet's cells with bars between them and " / " between rows, or the refusal. A
    /// cell that is no text starts with its kind.
    static std::string shown(const std::string& bytes) {
        static const std::array<std::string, 7> kinds = {"", "n:", "p:", "b:", "d:", "e:", "u:"};
        const auto sheets = editor::readWorkbook(bytes);
        if (!sheets) {
            return sheets.error().message;
        }
        const editor::Worksheet& sheet = sheets->front();
        std::string text;
        for (std::size_t row = 0; row < sheet.cells.size(); ++row) {
            text += row == 0 ? "" : " / ";
            for (std::size_t column = 0; column < sheet.cells[row].size(); ++column) {
                text.append(column == 0 ? "" : "|")
                    .append(kinds.at(static_cast<std::size_t>(sheet.kinds.at(row).at(column))))
                    .append(sheet.cells[row][column]);
            }
        }
        return text;
    }

    static std::string xlsxWith(const std::string& rows, const bundle::Entries& changes = {}) {
        bundle::Entries parts = xlsxPartsOf({{"One", "[]"}});
        parts["xl/worksheets/sheet1.xml"] =
            "<worksheet><sheetData>" + rows + "</sheetData></worksheet>";
        for (const auto& [name, xml] : changes) {
            parts[name] = xml;
        }
        return must(bundle::zip(parts));
    }

    static bundle::Entries bookWith(const std::string& settings) {
        return {
            {"xl/workbook.xml", "<workbook xmlns:r='urn:r'>" + settings +
                                    "<sheets><sheet name='One' r:id='rId1'/></sheets></workbook>"}};
    }

    static std::string odsRow(const std::string& cells) {
        return odsOf("<table:table table:name='One'><table:table-row>" + cells +
                     "</table:table-row></table:table>");
    }

    static std::string odsCell(const std::string& attributes, const std::string& text) {
        return "<table:table-cell " + attributes + "><text:p>" + text +
               "</text:p></table:table-cell>";
    }

    static std::string times(std::size_t count, const std::string& text) {
        return QByteArray::fromStdString(text)
            .repeated(static_cast<qsizetype>(count))
            .toStdString();
    }

private Q_SLOTS:
    void eachKindOfCellArrivesInItsOwnColumn() {
        const std::string error = Json{{"error", "#REF!"}}.dump();
        const std::string rows = R"([[" a ", null, 1.5, true, {"percent": 0.125}], [],
            [{"date": "2024-01-02"}, )" +
                                 error + R"(, {"formula": "1+1", "value": 2},
             {"formula": "A1", "value": ""}, {"formula": "B1*2"}, null]])";
        QCOMPARE(shown(xlsxOf({{"One", rows}})),
                 " a ||n:1.5|b:TRUE|p:0.125 /  / d:2024-01-02|e:#REF!|n:2||u:=B1*2");
    }

    void aTruthValueThatIsAFormulaNeedsNoResult() {
        QCOMPARE(shown(xlsxWith("<row><c><f>TRUE()</f><v/></c><c><f>FALSE()</f></c></row>")),
                 "b:TRUE|b:FALSE");
    }

    void stringsAreJoinedFromRunsWithoutTheirReadings() {
        const std::string strings =
            "<sst><si/><si><r><rPr><b/></rPr><t>Cave </t></r><r><t>bat</t></r></si>"
            "<si><t>剣</t><rPh sb='0' eb='1'><t>ケン</t></rPh><phoneticPr/></si>"
            "<si><t>a_x000D_\nb_x0009_c_x005F_x0041_ _xD83D__xDE00_ max_x</t></si></sst>";
        QCOMPARE(
            shown(xlsxWith("<row><c t='s'><v>0</v></c><c t='s'><v>1</v></c><c t='s'><v>2</v></c>"
                           "<c t='s'><v>3</v></c><c t='inlineStr'><is><t><![CDATA[<]]>&amp;</t>"
                           "</is></c></row>",
                           {{"xl/sharedStrings.xml", strings}})),
            "|Cave bat|剣|a\nb\tc_x0041_ 😀 max_x|<&");
    }

    void cellsAndRowsWithoutAPlaceFollowTheOneBefore() {
        QCOMPARE(shown(xlsxWith("<row><c><v>1</v></c><c r='C1'><v>2</v></c><c><v>3</v></c></row>"
                                "<row r='3'><c/><c><v>4</v></c></row><row><c><v>5</v></c></row>"
                                "<row r='2'><c r='B2'><v>7</v></c><c r='A2'><v>6</v></c></row>")),
                 "n:1||n:2|n:3 / n:6|n:7 / |n:4 / n:5");
    }

    void aFormatTellsWhatANumberMeans_data() {
        QTest::addColumn<QString>("format");
        QTest::addColumn<QString>("stored");
        QTest::addColumn<QString>("expected");
        for (const auto& [format, stored, expected] : std::vector<std::array<const char*, 3>>{
                 {"General", "0.30000000000000004", "n:0.3"},
                 {"General", "7.0000000000000007E-2", "n:0.07"},
                 {"General", "1E-7", "n:0.0000001"},
                 {"General", "1.5E+17", "n:150000000000000000"},
                 {"General", "76561197960287930", "n:76561197960287930"},
                 {"General", "20.0", "n:20"},
                 {"General", "-0", "n:0"},
                 {"General", "NaN", "e:NaN"},
                 {"@", "7", "n:7"},
                 {"0.0", "1.26", "n:1.26"},
                 {"0.00E+00", "1200", "n:1200"},
                 {"#,##0.00\\ [$€-407];[Red]\\-#,##0.00", "-3", "n:-3"},
                 {"0\" days\"", "3", "n:3"},
                 {"0.0\\s", "3", "n:3"},
                 {"General\" ms\"", "3", "n:3"},
                 {"G/標準", "3", "n:3"},
                 {"[Red]+0.0%;-0.0%", "0.125", "p:0.125"},
                 {"0\"%\"", "15", "n:15"},
                 {"0\\%", "15", "n:15"},
                 {"0_%", "15", "n:15"},
                 {"000", "7", "007"},
                 {"000", "123", "n:123"},
                 {"000", "7.5", "n:7.5"},
                 {"\"ENM_\"000", "120", "ENM_120"},
                 {"\"$\"00", "7", "n:7"},
                 {R"("TRUE";"TRUE";"FALSE")", "0", "b:FALSE"},
                 {"[$-409]d\\-mmm;@", "45293", "d:2024-01-02"},
                 {"mmmm", "45293", "d:2024-01-02"},
                 {"yyyy-mm-dd hh:mm", "45293.0625", "d:2024-01-02T01:30:00"},
                 {"yyyy-mm-dd", "1", "d:1900-01-01"},
                 {"yyyy-mm-dd", "61", "d:1900-03-01"},
                 {"yyyy-mm-dd", "1E+300", "n:1e+300"},
                 {"h:mm AM/PM", "0.0625", "d:01:30:00"},
                 {"[h]:mm", "1.25", "d:30:00:00"},
                 {"mm:ss.0", "1.7361111111111111E-5", "d:00:00:01.500"},
                 {"id 10", "0.5", "p:0.5"},
                 {"id 14", "45293", "d:2024-01-02"},
                 {"id 20", "0.5", "d:12:00:00"},
                 {"id 56", "45293", "d:2024-01-02"},
                 {"id 44", "5", "n:5"}}) {
            QTest::addRow("%s of %s", format, stored) << format << stored << expected;
        }
    }

    void aFormatTellsWhatANumberMeans() {
        QFETCH(const QString, format);
        QFETCH(const QString, stored);
        QFETCH(const QString, expected);
        const QString styles =
            QString("<styleSheet><numFmts><numFmt numFmtId='164' formatCode='%1'/></numFmts>"
                    "<cellStyleXfs><xf numFmtId='9'/></cellStyleXfs><cellXfs><xf numFmtId='%2'/>"
                    "</cellXfs><dxfs><dxf><numFmt numFmtId='164' formatCode='d'/></dxf></dxfs>"
                    "</styleSheet>")
                .arg(format, format.startsWith("id ") ? format.sliced(3) : "164");
        QCOMPARE(shown(xlsxWith("<row><c><v>" + stored.toStdString() + "</v></c></row>",
                                {{"xl/styles.xml", styles.toStdString()}})),
                 expected.toStdString());
    }

    void datesMayCountFrom1904OrBeWrittenOut() {
        QCOMPARE(
            shown(xlsxWith("<row><c s='2'><v>366</v></c><c t='d'><v>2024-01-02T00:00:00Z</v></c>"
                           "<c t='d'><v>T01:30:00</v></c></row>",
                           bookWith("<workbookPr date1904='true'/>"))),
            "d:1905-01-01|d:2024-01-02|d:01:30:00");
    }

    void aSharedFormulaGivesItsResultOrSaysThatItHasNone() {
        QCOMPARE(shown(xlsxWith(
                     "<row><c><f t='shared' si='0' ref='A1:C1'>D1</f><v>4</v></c>"
                     "<c><f t='shared' si='0'/><v>5</v></c><c><f t='shared' si='0'/></c></row>")),
                 "n:4|n:5|u:=D1");
    }

    void zerosThatAScriptStoredForEveryFormulaAreNoResults() {
        const std::string zero = "<c><f>2*3</f><v>0</v></c>";
        const bundle::Entries asks = bookWith("<calcPr fullCalcOnLoad='1'/>");
        QCOMPARE(shown(xlsxWith("<row>" + zero + "<c><v>0</v></c></row>", asks)), "u:=2*3|n:0");
        QCOMPARE(shown(xlsxWith("<row>" + zero + "<c><f>1</f><v>1</v></c></row>", asks)),
                 "n:0|n:1");
        QCOMPARE(shown(xlsxWith("<row>" + zero + "</row>")), "n:0");
    }

    void aZeroAmongAScriptsResultsIsDoubted() {
        const std::string row = "<row><c><f>1</f><v>1</v></c><c><f>2*3</f><v>0</v></c></row>";
        const auto asking =
            must(editor::readWorkbook(xlsxWith(row, bookWith("<calcPr fullCalcOnLoad='1'/>"))));
        QCOMPARE(asking.front().doubts.size(), 1);
        QCOMPARE(asking.front().doubts.front().column, 1);
        QVERIFY(must(editor::readWorkbook(xlsxWith(row))).front().doubts.empty());
    }

    void partsAreFoundByTheirRelationshipsWhateverTheirNamesAndPrefixes() {
        const std::string strict = "http://purl.oclc.org/ooxml/officeDocument/relationships/";
        const auto related = [&](const std::string& id, const std::string& kind,
                                 const std::string& target) {
            return "<Relationship Id='" + id + "' Type='" + strict + kind + "' Target='" + target +
                   "'/>";
        };
        QCOMPARE(
            shown(must(bundle::zip(
                {{"_rels/.rels", "<Relationships>" + related("a", "officeDocument", "/b/Main.xml") +
                                     "</Relationships>"},
                 {"b/main.xml",
                  "\xEF\xBB\xBF<x:workbook xmlns:x='urn:x' xmlns:q='urn:q'><x:sheets>"
                  "<x:sheet name='Chart' sheetId='1' q:id='c'/>"
                  "<x:sheet name='Module' state='veryHidden' q:id=''/>"
                  "<x:sheet name='Data' sheetId='9' q:id='d'/></x:sheets></x:workbook>"},
                 {"b/_rels/main.xml.rels", "<Relationships>" + related("c", "chartsheet", "c.xml") +
                                               related("d", "worksheet", "../my%20data/s.xml") +
                                               related("e", "styles", "absent.xml") +
                                               "</Relationships>"},
                 {"my data\\s.xml",
                  "<x:worksheet xmlns:x='urn:x'><x:sheetData><x:row><x:c><x:v>1</x:v>"
                  "</x:c></x:row></x:sheetData></x:worksheet>"}}))),
            "n:1");
    }

    void sheetsKeepTheirOrderAndMergedCellsHaveOneValue() {
        const std::string bytes =
            xlsxOf({{"Z & A", R"([["Look", "unseen", "x"], [1, 2, 3]])", {"A1:B1", "C1:C1048576"}},
                    {"Lists", "[]", {}, true}});
        QCOMPARE(shown(bytes), "Look||x / n:1|n:2|");
        const auto sheets = must(editor::readWorkbook(bytes));
        QCOMPARE(sheets[0].name + sheets[1].name, "Z & ALists");
        QVERIFY(!sheets[0].isHidden && sheets[1].isHidden);
        QVERIFY((sheets[0].merged == std::vector<editor::CellRange>{{0, 0, 0, 1}, {0, 2, 1, 2}}));
    }

    void styledBlanksAfterTheLastValueTakeNoRoom() {
        QCOMPARE(shown(xlsxWith("<row><c><v>1</v></c></row>" +
                                times(2000, "<row s='1'><c s='1'/></row>") +
                                "<row r='1048576'><c r='XFD1048576' s='1'/></row>")),
                 "n:1");
    }

    void odsValuesComeFromTheirAttributesNotFromHowTheyAreShown() {
        const auto typed = [](const std::string& type, const std::string& value,
                              const std::string& text) {
            return odsCell("office:value-type='" + type + "' office:" + value, text);
        };
        QCOMPARE(
            shown(odsRow(typed("float", "value='1234.56'", "1.234,6") +
                         typed("percentage", "value='0.125'", "13%") +
                         typed("currency", "value='5'", "5,00 €") +
                         typed("boolean", "boolean-value='false'", "FALSCH") +
                         typed("float", "value='1'", "TRUE") + typed("float", "value='7'", "007") +
                         typed("date", "date-value='2024-01-02T00:00:00'", "2 Jan") +
                         typed("time", "time-value='PT30H00M01.5S'", "30:00") +
                         typed("string", "string-value='whole'", "cut") + odsCell("", "bare"))),
            "n:1234.56|p:0.125|n:5|b:FALSE|b:TRUE|007|d:2024-01-02|d:30:00:01.500|whole|bare");
    }

    void odsFormulasGiveResultsErrorsOrThemselves() {
        const std::string formula = "table:formula='of:=1/0' ";
        QCOMPARE(shown(odsRow(
                     odsCell(formula + "office:value-type='string' office:string-value='' "
                                       "calcext:value-type='error'",
                             "#DIV/0!") +
                     odsCell(formula + "office:value-type='float' office:value='0'", "Err:502") +
                     odsCell(formula, "") + "<table:table-cell " + formula + "/>" +
                     odsCell("office:value-type='string'", "#N/A"))),
                 "e:#DIV/0!|e:Err:502||u:=1/0|#N/A");
    }

    void odsTextKeepsItsSpacesAndLinesAndNotItsNotes() {
        QCOMPARE(
            shown(odsRow(
                "<table:table-cell office:value-type='string'>"
                "<office:annotation><text:p>note</text:p></office:annotation>"
                "<draw:frame><draw:text-box><text:p>shape</text:p></draw:text-box></draw:frame>\n"
                "<text:p><text:s/>a <text:s text:c='2'/><text:span>b<text:tab/><text:a>c</text:a>"
                "</text:span><text:line-break/>d</text:p><text:p/><text:p><text:ruby>"
                "<text:ruby-base>剣</text:ruby-base><text:ruby-text>ケン</text:ruby-text>"
                "</text:ruby></text:p></table:table-cell>")),
            " a   b\tc\nd\n\n剣");
    }

    void odsRepeatsGroupsAndSpansKeepEveryCellInPlace() {
        const std::string bytes = odsOf(
            "<table:table table:name='One' table:style-name='ta2'><table:table-header-rows>"
            "<table:table-row>" +
                odsCell("table:number-columns-spanned='2'", "wide") +
                "<table:covered-table-cell><text:p>unseen</text:p></table:covered-table-cell>" +
                odsCell("", "c") +
                "</table:table-row></table:table-header-rows><table:table-row/>"
                "<table:table-row-group><table:table-row-group>"
                "<table:table-row table:number-rows-repeated='2'><table:table-cell/>" +
                odsCell("table:number-columns-repeated='2'", "x") +
                "</table:table-row></table:table-row-group></table:table-row-group>"
                "<table:table-row table:number-rows-repeated='16777000'>"
                "<table:table-cell table:number-columns-repeated='16384'/></table:table-row>"
                "</table:table><table:dde-links><table:dde-link><table:table/></table:dde-link>"
                "</table:dde-links>",
            "<style:style style:name='ta2'><style:table-properties table:display='false'/>"
            "</style:style>");
        QCOMPARE(shown(bytes), "wide||c /  / |x|x / |x|x");
        const auto sheets = must(editor::readWorkbook(bytes));
        QVERIFY(sheets.size() == 1 && sheets[0].isHidden);
        QVERIFY((sheets[0].merged == std::vector<editor::CellRange>{{0, 0, 0, 1}}));
    }

    void otherFormatsAreNamedWithTheWayOut() {
        const std::string compound = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";
        const std::u16string stream = u"EncryptedPackage";
        PLAYBENCH_CONTAINS(shown(compound), "(.xls)");
        PLAYBENCH_CONTAINS(
            shown(compound +
                  std::string(reinterpret_cast<const char*>(stream.data()), stream.size() * 2)),
            "password");
        PLAYBENCH_CONTAINS(
            shown(must(bundle::zip(
                {{"content.xml", "\x01\x02"},
                 {"META-INF/manifest.xml",
                  "<manifest><file-entry><encryption-data/></file-entry></manifest>"}}))),
            "password");
        PLAYBENCH_CONTAINS(
            shown(xlsxWith("", {{"_rels/.rels", "<Relationships><Relationship Id='a' "
                                                "Type='a/officeDocument' Target='xl/workbook.bin'/>"
                                                "</Relationships>"}})),
            "(.xlsb)");
        PLAYBENCH_CONTAINS(shown(must(bundle::zip({{"Index/Document.iwa", "x"}}))), "Export To");
        PLAYBENCH_CONTAINS(shown(xlsxWith("", {{"xl/workbook.xml", "<document/>"}})),
                           "no workbook");
        PLAYBENCH_CONTAINS(shown("id,name\nrat,Rat\n"), "no XLSX or ODS");
        QCOMPARE(shown(""), "It is empty.");
    }

    void damageIsNeverReadAsAShorterSheet() {
        const std::string rows = times(50, "<row><c><v>12</v></c></row>");
        const std::string whole = xlsxWith(rows);
        const std::string right = shown(whole);
        PLAYBENCH_CONTAINS(shown(whole.substr(0, whole.size() - 30)), "cut short");
        PLAYBENCH_CONTAINS(
            shown(xlsxWith("", {{"xl/worksheets/sheet1.xml", "<worksheet><sheetData>" + rows}})),
            "sheet1.xml' is not XML");
        PLAYBENCH_CONTAINS(shown(xlsxWith("<row r='2'><c r='B2' t='s'><v>9</v></c></row>")),
                           "Cell B2 of the sheet 'One' names a text that the file lacks");
        for (std::size_t place = 0; place < whole.size(); place += 3) {
            std::string damaged = whole;
            damaged[place] = static_cast<char>(damaged[place] + 1);
            QVERIFY2(!editor::readWorkbook(damaged) || shown(damaged) == right,
                     shown(damaged).c_str());
        }
    }

    void whatIsPastALimitIsRefused() {
        const auto repeated = [](const std::string& rows, const std::string& columns,
                                 const std::string& text) {
            return shown(odsOf("<table:table><table:table-row table:number-rows-repeated='" + rows +
                               "'>" +
                               odsCell("table:number-columns-repeated='" + columns + "'", text) +
                               "</table:table-row></table:table>"));
        };
        PLAYBENCH_CONTAINS(repeated("1048576", "16384", "x"), "20 million cells");
        PLAYBENCH_CONTAINS(repeated("99999999999999999999", "1", "x"), "1,048,576 rows");
        PLAYBENCH_CONTAINS(repeated("1000", "1000", times(1000, "x")), "256 MiB");
        PLAYBENCH_CONTAINS(repeated("-1", "1", "x"), "the count '-1'");
        PLAYBENCH_CONTAINS(repeated("1", "1", "<text:s text:c='2000000000'/>"), "16 MiB");
        PLAYBENCH_CONTAINS(repeated("1", "1", times(100, "<text:span>")), "64 levels");
        PLAYBENCH_CONTAINS(shown(odsOf(times(4097, "<table:table/>"))), "4,096 sheets");
        PLAYBENCH_CONTAINS(shown(xlsxWith(times(17000000, " "))), "16 MiB");
        PLAYBENCH_CONTAINS(
            shown(xlsxWith("", {{"xl/styles.xml", "<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>"}})),
            "entities");
        for (const int count : {300, 200000}) {
            QString row = "<row";
            for (int index = 0; index < count; ++index) {
                row += QString(" a%1=''").arg(index);
            }
            PLAYBENCH_CONTAINS(shown(xlsxWith(row.toStdString() + "/>")), "256 attributes");
        }
        // The last entry of the directory claims to unpack to nearly 2 GiB.
        std::string bomb = xlsxWith("");
        bomb[bomb.rfind("PK\x01\x02") + 27] = '\x7F';
        PLAYBENCH_CONTAINS(shown(bomb), "1 GiB");
    }

    void readingReportsItsProgressAndCanBeCancelled() {
        const std::string bytes = xlsxWith(times(500, "<row><c><v>12</v></c></row>"));
        const editor::Progress progress;
        QVERIFY(editor::readWorkbook(bytes, progress));
        QCOMPARE(progress.share(), 1.0);
        progress.cancel();
        QCOMPARE(failureOf(editor::readWorkbook(bytes, progress)), "It was cancelled.");
    }
};

const Suite<WorkbookReadingTest> workbookReadingSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "workbook_reading_test.moc"
