#include "editor/exchange/extracting/table_extract.h"
#include "editor/exchange/files/import.h"
#include "editor/exchange/workbooks/extract/workbook_extract.h"
#include "editor/exchange/workbooks/workbook.h"
#include "runtime/base/random.h"
#include "runtime/bundle/archive.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QStandardPaths>

namespace playbench::tests {
namespace {

class WorkbookExtractTest : public QObject {
    Q_OBJECT

    static constexpr auto thingsSchema = R"({"properties": {
        "text": {"type": "string", "title": "Text", "description": "What it says."},
        "number": {"type": "number", "minimum": 0, "default": 5}, "any": {},
        "size": {"enum": ["small", "007"]}, "on": {"type": "boolean"},
        "foe": {"type": "string", "x-ref": "enemies"},
        "list": {"type": "array", "items": {"type": "string"}},
        "numbers": {"type": "array", "items": {"type": "number"}}}})";

    static Project withThings(const std::vector<Json>& things, const std::string& type = "things") {
        Project project = withFile(survivors(), "schemas/" + type + ".schema", thingsSchema);
        int number = 0;
        for (const Json& thing : things) {
            project = withFile(project,
                               QString::asprintf("%s/%03d", type.c_str(), ++number).toStdString(),
                               thing.dump().c_str());
        }
        return project;
    }

    /// What spreadsheets like to rewrite, in every kind of field, and seeded mixtures of it.
    static Project awkwardProject() {
        std::vector<std::string> texts = {
            "007",      "10/2",       "=1+1",    "TRUE",     "1e5",
            "50%",      "2024-01-02", "-",       "'",        "\"",
            " ",        "a  b",       "\t",      "\n",       "\r",
            "\x01",     "😀",         "_x0041_", "_x9_",     "#N/A",
            "<r>&</r>", "@a",         "1,000",   "\xC2\xA0", "http://a.example",
            "_x000D_"};
        const int pieces = static_cast<int>(texts.size());
        auto random = RandomStream::derive(1, "texts");
        for (int round = 0; round < 150; ++round) {
            std::string text;
            for (int piece = 0; piece < 2 + round % 4; ++piece) {
                text += texts[random.below(pieces)];
            }
            texts.push_back(text);
        }
        const Json numbers = {0.1 + 0.2, 1.0 / 3,          1e-9,      1e22, 1.125,
                              0,         9007199254740993, 123456.789};
        std::vector<Json> things;
        for (const std::string& text : texts) {
            const Json& number = numbers[things.size() % numbers.size()];
            things.push_back({{"text", text},
                              {"any", things.size() % 7 == 6 ? Json(1.125) : Json(text)},
                              {"list", Json::array({text, "b"})},
                              {"number", number},
                              {"numbers", Json::array({number})},
                              {"size", "007"},
                              {"on", things.size() % 2 == 0}});
        }
        return with(with(withThings(things), "enemies/walker/max_health", R"("10/2")"),
                    "enemies/walker/name", R"("-Walker  the =1st")");
    }

    static std::string wholeWorkbook(const Project& project, const std::string& name) {
        std::vector<editor::RecordKey> subjects = typesWithRecords(project);
        subjects.push_back({"strings", ""});
        return must(extractWorkbook(project, subjects, name)).bytes;
    }

    /// Where importing into `start` does not give `goal`, or warns.
    static std::string importFault(const Project& start, const Project& goal,
                                   const std::string& name, const std::string& bytes) {
        const auto plan = planImport(start, name, bytes, {});
        if (!plan) {
            return plan.error().message;
        }
        for (const editor::Diagnostic& found : plan->diagnostics) {
            if (found.severity != editor::Severity::Advice || found.code == "skipped-row") {
                return describe(found);
            }
        }
        const auto left = patchesBetween(start.with(plan->changes.patches), goal);
        const auto textOf = [](const editor::RecordPtr& record) {
            return record ? record->value->dump() : "nothing";
        };
        return left.empty() ? ""
                            : name + " gives " + left[0].key.name() + " " + textOf(left[0].before) +
                                  " for " + textOf(left[0].after);
    }

    static Project without(const Project& project, const std::string& type) {
        std::vector<editor::Patch> removals;
        for (const editor::RecordPtr& record : project.records(type)) {
            removals.push_back({record->key, record, nullptr});
        }
        return project.with(removals);
    }

    static bool convert(const Sandbox& sandbox, const QString& format, const QStringList& files) {
        const QString folder = QString::fromStdString(sandbox.path("").string());
        QProcess office;
        office.setWorkingDirectory(folder);
        office.start("soffice",
                     QStringList{"-env:UserInstallation=file://" + folder + "profile", "--headless",
                                 "--convert-to", format, "--outdir", "saved_" + format} +
                         files);
        return office.waitForFinished(400'000) && office.exitCode() == 0;
    }

    static std::string partOf(const std::string& bytes, const std::string& part) {
        const Sandbox sandbox;
        sandbox.write("book.zip", bytes);
        return must(bundle::unzip(sandbox.path("book.zip"))).at(part);
    }

private Q_SLOTS:
    void awkwardValuesComeBackAndRebuildTheirRecords() {
        const Project project = awkwardProject();
        for (const std::string name : {"a.xlsx", "a.ods"}) {
            const std::string bytes = must(extractFile(project, {"things", ""}, name));
            QCOMPARE(importFault(project, project, name, bytes), "");
            QCOMPARE(importFault(without(project, "things"), project, name, bytes), "");
        }
    }

    void afterLibreOfficeHasSavedItImportingChangesNothing() {
        if (QStandardPaths::findExecutable("soffice").isEmpty()) {
            QSKIP("LibreOffice is not installed.");
        }
        std::map<std::string, Project> projects = {{"awkward", awkwardProject()}};
        for (const QString& id : QDir(PLAYBENCH_SOURCE "/sample_content")
                                     .entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            projects.emplace(id.toStdString(), sample(id.toStdString()));
        }
        const Sandbox sandbox;
        QStringList files;
        for (const auto& [id, project] : projects) {
            for (const char* format : {"xlsx", "ods"}) {
                files << QString("%1-from-%2.%2").arg(id.c_str(), format);
                const std::string name = files.back().toStdString();
                sandbox.write(name, wholeWorkbook(project, name));
                QCOMPARE(importFault(project, project, name, sandbox.read(name)), "");
            }
        }
        for (const QString format : {"xlsx", "ods"}) {
            QVERIFY(convert(sandbox, format, files));
            for (const QString& file : files) {
                const Project& project = projects.at(file.section('-', 0, 0).toStdString());
                const std::string name =
                    QString("saved_%1/%2.%1").arg(format, file.section('.', 0, 0)).toStdString();
                QCOMPARE(importFault(project, project, name, sandbox.read(name)), "");
                QCOMPARE(
                    importFault(without(project, "weapons"), project, name, sandbox.read(name)),
                    "");
            }
        }
    }

    void numbersAreNumbersAndTextIsAsItWasWritten() {
        using editor::CellKind;
        const Project project = withThings({{{"text", "=1+1"}, {"number", 2.5}, {"on", true}},
                                            {{"text", "10/2"}, {"size", "007"}},
                                            {{"text", "TRUE"}}});
        for (const std::string name : {"a.xlsx", "a.ods"}) {
            const auto sheets =
                must(editor::readWorkbook(must(extractFile(project, {"things", ""}, name))));
            QCOMPARE(Json(sheets[0].cells),
                     R"([["id", "text", "number", "any", "size", "on", "foe",
                "extends", "notes"],
                ["001", "=1+1", "2.5", "", "", "TRUE"], ["002", "10/2", "", "", "007"],
                ["003", "TRUE"]])"_json);
            QVERIFY(sheets[0].kinds[1][2] == CellKind::Number);
            QVERIFY(sheets[0].kinds[1][5] == CellKind::Boolean);
            QVERIFY(sheets[0].kinds[1][1] == CellKind::Text &&
                    sheets[0].kinds[3][1] == CellKind::Text);
            QVERIFY(sheets.size() == 2 && sheets[1].isHidden);
            QCOMPARE(
                Json(sheets[1].cells[1]),
                (Json{"small", "TRUE", survivors().records("enemies").front()->key.id, "001"}));
        }
    }

    void anXlsxSheetHasFrozenHeadersNotesListsAndTextColumns() {
        const std::string bytes = must(extractFile(withThings({}), {"things", ""}, "a.xlsx"));
        const std::string sheet = partOf(bytes, "xl/worksheets/sheet1.xml");
        PLAYBENCH_CONTAINS(sheet, R"(xSplit="1" ySplit="1" topLeftCell="B2")");
        PLAYBENCH_CONTAINS(sheet, R"(state="frozen")");
        // A reference's list shows no error, so that a new id can be typed.
        PLAYBENCH_CONTAINS(sheet, R"(showInputMessage="1" sqref="G2:G1048576"><formula1>)"
                                  "'Drop-down lists'!$C$2:$C$" +
                                      std::to_string(survivors().records("enemies").size() + 1));
        const QString style = QRegularExpression(R"re(<col min="2" [^>]*style="(\d+)")re")
                                  .match(sheet.c_str())
                                  .captured(1);
        const QStringList styles =
            QString(partOf(bytes, "xl/styles.xml").c_str()).section("<cellXfs", 1).split("<xf ");
        QVERIFY(styles.at(style.toInt() + 1).startsWith(R"(numFmtId="49")"));
        const std::string notes = partOf(bytes, "xl/comments1.xml");
        QCOMPARE(QString(notes.c_str()).count("<comment "), 9);
        PLAYBENCH_CONTAINS(notes, "Text\nWhat it says.");
        PLAYBENCH_CONTAINS(notes, "Default: 5");
    }

    void anOdsSheetHasThemToo() {
        const std::string bytes = must(extractFile(withThings({}), {"things", ""}, "a.ods"));
        QCOMPARE(bytes.substr(30, 54), "mimetypeapplication/vnd.oasis.opendocument.spreadsheet");
        PLAYBENCH_CONTAINS(partOf(bytes, "settings.xml"),
                           R"("VerticalSplitMode" config:type="short">2<)");
        const std::string content = partOf(bytes, "content.xml");
        QCOMPARE(QString(content.c_str()).count("<office:annotation "), 9);
        PLAYBENCH_CONTAINS(content, R"(table:default-cell-style-name="text")");
        PLAYBENCH_CONTAINS(content, R"(table:content-validation-name="suggestions2")");
        PLAYBENCH_CONTAINS(content, "cell-content-is-in-list([$'Drop-down lists'.$C$2:");
    }

    void theSameProjectGivesTheSameBytes() {
        for (const std::string name : {"a.xlsx", "a.ods"}) {
            QVERIFY(wholeWorkbook(survivors(), name) == wholeWorkbook(survivors(), name));
        }
    }

    void aValueTooLongForACellTakesItsColumnOutWithAWarning() {
        const auto extract = [](std::size_t length) {
            const Project project =
                withThings({{{"text", std::string(length, 'x')}, {"number", 1}}});
            const auto workbook = must(extractWorkbook(project, {{"things", ""}}, "a.xlsx"));
            const auto plan =
                must(planImport(project, "a.xlsx", workbook.bytes, {.clearBlanks = true}));
            return std::to_string(plan.unchanged) + " unchanged. " +
                   (workbook.warnings.empty() ? "" : workbook.warnings.front().message);
        };
        QCOMPARE(extract(32'767), "1 unchanged. ");
        PLAYBENCH_CONTAINS(
            extract(32'768),
            "1 unchanged. The column 'text' is left out, because that of things/001");
    }

    void aTypeIsFoundAgainUnderTheNameThatExcelAllows() {
        const std::string start = "things_with_a_name_of_great_length";
        for (const std::string& type : {start, std::string("history")}) {
            const Project project = withThings({{{"text", "a"}}}, type);
            const std::string bytes = wholeWorkbook(project, "a.xlsx");
            QCOMPARE(importFault(without(project, type), project, "a.xlsx", bytes), "");
        }
        const Project twins =
            withFile(withThings({}, start), "schemas/" + start + "_too.schema", thingsSchema);
        PLAYBENCH_CONTAINS(
            failureOf(extractWorkbook(twins, {{start, ""}, {start + "_too", ""}}, "a.ods")),
            "31 characters");
    }

    void theCommandTakesSeveralTypesAndRecords() {
        const Sandbox sandbox;
        const auto sheetsOf = [&](const QStringList& subjects) {
            runProgram(sandbox, "playbench",
                       QStringList{"extract", "project", "-o", "a.xlsx"} + subjects);
            Json heights = Json::object();
            for (const editor::Worksheet& sheet :
                 must(editor::readWorkbook(sandbox.read("a.xlsx")))) {
                if (!sheet.isHidden) {
                    heights[sheet.name] = sheet.cells.size() - 1;
                }
            }
            return heights;
        };
        QCOMPARE(sheetsOf({"enemies/walker,wave_tables/main", "enemies/tank"}),
                 (Json{{"enemies", 2}, {"wave_tables", 20}}));
        const Json all = sheetsOf({"all", "strings"});
        QCOMPARE(all["weapons"], Json(survivors().records("weapons").size()));
        QVERIFY(all.contains("strings") && all.contains("project") && !all.contains("quests"));
        const Finished flat = runProgram(sandbox, "playbench",
                                         {"extract", "project", "enemies", "items", "-o", "a.csv"});
        QCOMPARE(flat.status, 2);
        PLAYBENCH_CONTAINS(flat.errors, "must end in .xlsx or .ods");
    }

    void aFailureLeavesTheFormerFile() {
        const Sandbox sandbox;
        sandbox.write("a.xlsx", "former");
        sandbox.write("project/weapons/broken.json", "{");
        const Finished failed =
            runProgram(sandbox, "playbench", {"extract", "project", "all", "-o", "a.xlsx"});
        PLAYBENCH_CONTAINS(failed.errors, "weapons/broken.json must be repaired");
        QCOMPARE(sandbox.read("a.xlsx"), "former");
    }

    void jsonLinesHaveARecordEachAndComeBack() {
        const Project project = withThings({{{"text", "a\nb"}}, {{"number", 2}}});
        const std::string bytes = must(extractFile(project, {"things", ""}, "things.jsonl"));
        QCOMPARE(bytes, "{\"id\":\"001\",\"text\":\"a\\nb\"}\n{\"id\":\"002\",\"number\":2}\n");
        QCOMPARE(importFault(without(project, "things"), project, "things.jsonl", bytes), "");
    }
};

const Suite<WorkbookExtractTest> workbookExtractSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "workbook_extract_test.moc"
