#include "tests/editor/exchange/sheets/small_game.h"

namespace playbench::tests {
namespace {

class SheetCellsTest : public QObject {
    Q_OBJECT

    static FileImport ratWith(const std::string& header, const std::string& cell) {
        return csvInto("enemies", "id," + header + "\nrat," + cell + "\n");
    }

    static FileImport tsvOfThings(const std::string& text) {
        return {Project(), "a.tsv", text, {.type = "things"}};
    }

private Q_SLOTS:
    void aListOfIdsNeverBecomesOneNumber() {
        QCOMPARE(
            tsvOfThings("id\tweight\tdrop_ids\tgold\noak\t1.5\t101,205\t1,200\n").at("things/oak"),
            Json::parse(R"({"weight": 1.5, "drop_ids": "101,205", "gold": 1200})"));
        QCOMPARE(csvInto("things", "id;weight;drop_ids\noak;1,5;1,2\n").at("things/oak/drop_ids"),
                 Json("1,2"));
        const FileImport unnamed = csvInto("things", "id;weight;drops\noak;1,5;101,205\n");
        QCOMPARE(unnamed.at("things/oak/drops"), Json("101,205"));
        PLAYBENCH_CONTAINS(unnamed.messages, "warning: Cell C2 (drops): It may be a list of ids");
        const Project typed = withFile(Project(), "schemas/things.schema",
                                       R"({"properties": {"weight": {"type": "number"},
            "drops": {"type": "array", "items": {"type": "integer"}}, "key_id": {"type": "integer"}}})");
        QCOMPARE(
            csvInto("things", "id;weight;drops\noak;1,5;101,205\n", typed).at("things/oak/drops"),
            Json::array({101, 205}));
        PLAYBENCH_CONTAINS(csvInto("things", "id;weight;key_id\noak;1.5;101,205\n", typed).messages,
                           "looks like a list of ids");
    }

    void aWorkbooksTextAmongNumbersStaysText() {
        for (const char* text : {"1,2", "1.10"}) {
            const Json rows = Json::array(
                {Json::array({"id", "version"}), Json::array({"a", text}), Json::array({"b", 2})});
            QCOMPARE(workbookInto("things", rows.dump()).at("things/a/version"), Json(text));
        }
        QCOMPARE(
            workbookInto("things", R"([["id", "hp"], ["a", "12"], ["b", 2]])").at("things/a/hp"),
            Json(12));
    }

    void aPairBesideDecimalPointsIsNoDecimal() {
        QCOMPARE(tsvOfThings("id\tweight\tplace\na\t1.5\t10,20\n").at("things/a/place"),
                 Json("10,20"));
    }

    void pairsThatWouldLoseAZeroStayTextUntilTheMarkIsNamed() {
        const std::string pairs = "id\tplace\na\t5,10\nb\t-10,20\n";
        const FileImport done = tsvOfThings(pairs);
        QCOMPARE(done.at("things/a/place"), Json("5,10"));
        PLAYBENCH_CONTAINS(done.messages, "warning: Cell B2 (place): '5,10' may be a pair");
        PLAYBENCH_CONTAINS(done.messages, "--decimal comma");
        for (const auto& [mark, value] :
             std::map<std::string, Json>{{"comma", 5.1}, {"point", "5,10"}}) {
            const FileImport named(Project(), "a.tsv", pairs, {.type = "things", .decimal = mark});
            QCOMPARE(named.at("things/a/place"), value);
            QCOMPARE(named.messages, "");
        }
    }

    void decimalsThatMayBePairsAreNamed() {
        for (const FileImport& done : {tsvOfThings("id\tsize\na\t3,5\nb\t2\n"),
                                       tsvOfThings("id\tsize\tweight\na\t3,50\t1,05\n"),
                                       csvInto("things", "id;size\na;3,50\n")}) {
            QCOMPARE(done.at("things/a/size"), Json(3.5));
            PLAYBENCH_CONTAINS(done.messages, "may be a pair of numbers");
            PLAYBENCH_CONTAINS(done.messages, "--decimal");
        }
    }

    void decimalsThatShowWhatTheyAreGetNoMessage() {
        for (const FileImport& done : {tsvOfThings("id\tsize\na\t3,50\nb\t2,05\n"),
                                       tsvOfThings("id\tsize\tgold\na\t3,5\t1.200,5\n"),
                                       csvInto("things", "id;size\na;3,5\n")}) {
            QCOMPARE(done.at("things/a/size"), Json(3.5));
            QCOMPARE(done.messages, "");
        }
    }

    void aPairInAFieldThatCouldHoldBothIsNamed() {
        const Project typed = withFile(Project(), "schemas/things.schema",
                                       R"({"properties": {"any": {}, "weight": {"type": "number"},
            "place": {"type": "array", "items": {"type": "number"}}}})");
        for (const std::string field : {"place", "any"}) {
            const std::string sheet = "id;" + field + "\na;5,10\n";
            PLAYBENCH_CONTAINS(csvInto("things", sheet, typed).messages,
                               "'5,10' is read as one number");
            QCOMPARE(
                FileImport(typed, "a.csv", sheet, {.type = "things", .decimal = "comma"}).messages,
                "");
        }
        QCOMPARE(csvInto("things", "id;place\na;5, 10\n", typed).at("things/a/place"),
                 Json::array({5, 10}));
        QCOMPARE(csvInto("things", "id;weight\na;5,10\n", typed).messages, "");
    }

    void aColumnInAnotherUnitThanItsFieldIsRefused() {
        PLAYBENCH_CONTAINS(
            csvInto("enemies", "id,attack_cooldown\n,ms\nrat,500\n").messages,
            "error: Column 'attack_cooldown': Its unit is 'ms', and the field is in s.");
        QCOMPARE(csvInto("enemies", "id,attack_cooldown\n,(seconds)\nrat,2\n")
                     .at("enemies/rat/attack_cooldown"),
                 Json(2));
    }

    void aPlainNumberAmongPercentagesIsNamed() {
        PLAYBENCH_CONTAINS(csvInto("things", "id,crit\na,15%\nb,20\n").messages,
                           "warning: Cell B3 (crit): Other cells of the column are percentages");
        QCOMPARE(csvInto("things", "id,crit\na,15%\nb,0.2\n").messages, "");
    }

    void aStandInForNoValueIsQuoted() {
        for (const std::string cell : {"-", "n/a", "TBD"}) {
            PLAYBENCH_CONTAINS(ratWith("move_speed", cell).messages,
                               "'" + cell + "' is not a number");
        }
    }

    void aDateNeverBecomesAFormula() {
        for (const std::string date : {"1/2/2024", "2024-01-02", "2024/1/2", "1-2-24", "02.01.2024",
                                       "01/02", "2-Jan", "Jan-24", "1:30:00", "1/2/2024 0:00"}) {
            PLAYBENCH_CONTAINS(ratWith("max_health", date).messages,
                               "error: Cell B2 (max_health): '" + date + "' is a date");
        }
        PLAYBENCH_CONTAINS(ratWith("max_health", "3-5").messages, "may be a range");
        for (const std::string formula : {"10/2", "100/2/5", "30 - 5", "20-wave"}) {
            QCOMPARE(ratWith("max_health", formula).at("enemies/rat/max_health"), Json(formula));
        }
        QCOMPARE(ratWith("max_health", "'12/2/24").at("enemies/rat/max_health"), Json("12/2/24"));
        QCOMPARE(ratWith("notes", "1/2/2024").at("enemies/rat/notes"), Json("1/2/2024"));
        PLAYBENCH_CONTAINS(csvInto("things", "id,hp\nrat,1\n1-Mar,2\n").messages,
                           "error: Cell A3 (id): '1-Mar' is a date");
    }

    void aPercentageIsAShareOnlyInAFieldThatHoldsOne() {
        QCOMPARE(ratWith("gold_chance", "15%").at("enemies/rat/gold_chance"), Json(0.15));
        QCOMPARE(ratWith("gold_chance", "15%").messages, "");
        QCOMPARE(ratWith("scale", "150%").at("enemies/rat/scale"), Json(1.5));
        PLAYBENCH_CONTAINS(
            ratWith("move_speed", "150%").messages,
            "error: Cell B2 (move_speed): '150%' is a percentage, and the field is in px/s");
        PLAYBENCH_CONTAINS(ratWith("max_health", "150%").messages, "the field is not a share");
        const Project typed = withFile(Project(), "schemas/things.schema",
                                       R"({"properties": {"crit": {"type": "number", "x-unit": "%"},
            "hit_chance": {"type": "integer", "maximum": 100}, "any": {"type": "number"}}})");
        const FileImport done =
            csvInto("things", "id,crit,hit_chance,any\na,12.5%,90%,150%\n", typed);
        QCOMPARE(done.at("things/a"),
                 Json::parse(R"({"crit": 12.5, "hit_chance": 90, "any": 1.5})"));
        PLAYBENCH_CONTAINS(done.messages, "warning: Cell D2 (any): '150%' is read as 1.5");
    }

    void aPercentSignInTheHeaderHoldsForItsColumn() {
        const Project certain = with(gameOfOneRat(), "enemies/rat/gold_chance", "1");
        QCOMPARE(csvInto("enemies", "id,Gold chance (%)\nrat,1\n", certain)
                     .at("enemies/rat/gold_chance"),
                 Json(0.01));
        QCOMPARE(ratWith("Gold chance %", "15%").at("enemies/rat/gold_chance"), Json(0.15));
        QCOMPARE(csvInto("enemies", "id,gold_chance\n,%\nrat,12.5\n").at("enemies/rat/gold_chance"),
                 Json(0.125));
        PLAYBENCH_CONTAINS(ratWith("Gold chance (%)", "0.15").messages,
                           "error: Cell B2 (Gold chance (%)): Under a header with %");
        PLAYBENCH_CONTAINS(ratWith("Move speed (%)", "150").messages, "The header says %");
        const std::string sheet = "id,Crit %\na,15\nb,20%\n";
        const FileImport made = csvInto("things", sheet);
        QCOMPARE(recordsAfter(made, "things"),
                 Json::parse(R"({"a": {"crit": 15}, "b": {"crit": 20}})"));
        QCOMPARE(csvInto("things", sheet, made.project).plan.unchanged, 2U);
    }

    void anErrorValueNeverBecomesATextOrAnId() {
        for (const std::string error : {"#REF!", "#N/A", "#NAME?", "#DIV/0!", "#WERT!", "#NV",
                                        "#¡VALOR!", "#Н/Д", "Err:502"}) {
            PLAYBENCH_CONTAINS(ratWith("name", error).messages,
                               "error: Cell B2 (name): '" + error +
                                   "' is a spreadsheet's error value");
            PLAYBENCH_CONTAINS(csvInto("things", "id,name\na,A\n" + error + ",B\n").messages,
                               "error: Cell A3 (id): '" + error);
            QCOMPARE(ratWith("name", "'" + error).at("enemies/rat/name"), Json(error));
        }
        PLAYBENCH_CONTAINS(csvInto("things", "id,#REF!\na,1\n").messages, "error: Column '#REF!'");
        PLAYBENCH_CONTAINS(ratWith("name", "=B7&C7").messages, "without its result");
        QCOMPARE(ratWith("name", "#1!").at("enemies/rat/name"), Json("#1!"));
    }

    void quotesInTsvAreReadAsTheirWriterMeantThem() {
        QCOMPARE(recordsAfter(tsvOfThings("id\ttext\na\t\"Big\" Rat\nb\t\"Hello\"\nc\t\"Open\n"),
                              "things"),
                 (Json{{"a", {{"text", "\"Big\" Rat"}}},
                       {"b", {{"text", "\"Hello\""}}},
                       {"c", {{"text", "\"Open"}}}}));
        QCOMPARE(recordsAfter(tsvOfThings("id\ttext\na\t\"Stay.\nb\tBack.\nc\tNow.\"\n"), "things"),
                 (Json{{"a", {{"text", "\"Stay."}}},
                       {"b", {{"text", "Back."}}},
                       {"c", {{"text", "Now.\""}}}}));
        const FileImport saved =
            tsvOfThings("id\ttext\na\t\"\"\"Big\"\" Rat\"\nb\t\"Two\r\nlines\"\nc\t\"x, y\"\n");
        QCOMPARE(recordsAfter(saved, "things"), (Json{{"a", {{"text", "\"Big\" Rat"}}},
                                                      {"b", {{"text", "Two\nlines"}}},
                                                      {"c", {{"text", "x, y"}}}}));
        QCOMPARE(saved.messages, "");
        QCOMPARE(tsvOfThings("\"id\"\t\"text\"\n\"a\"\t\"Hello\"\n").messages, "");
        PLAYBENCH_CONTAINS(tsvOfThings("id\ttext\na\t\"Hello\"\n").messages,
                           "warning: Cell B2: The quotes around this cell");
        PLAYBENCH_CONTAINS(
            tsvOfThings("id\ttext\tmood\na\t\"Stay.\nb\tNow.\"\n").messages,
            "warning: Cell B2: The quote that starts this cell ends on a later line");
    }

    void aWorkbooksCellsKeepTheirTypes() {
        const FileImport known = workbookInto(
            "enemies",
            R"([["id", "name", "max_health", "radius", "gold_chance", "boss_bar", "notes"],
            ["007", "007", "10/2", 1.125, {"percent": 0.125}, true, {"percent": 0.5}], [7, 1.5, "30", "2,5"]])");
        QCOMPARE(known.at("enemies/007"),
                 Json::parse(R"({"name": "007", "max_health": "10/2", "radius": 1.125,
            "gold_chance": 0.125, "boss_bar": true, "notes": "50%"})"));
        QCOMPARE(known.at("enemies/7"),
                 Json::parse(R"({"name": "1.5", "max_health": 30, "radius": 2.5})"));
        const FileImport made =
            workbookInto("things", R"([[], [null, "id", "code", "size", "date", "rare"],
            [null, "a", "12", 1.234, {"date": "2024-01-02"}, false]])");
        QCOMPARE(
            made.at("things/a"),
            Json::parse(R"({"code": "12", "size": 1.234, "date": "2024-01-02", "rare": false})"));
    }

    void whatASpreadsheetMadeOfAWorkbooksCellIsNamed() {
        const auto messagesFor = [](const std::string& header, const std::string& cell) {
            return workbookInto("enemies",
                                R"([["id", ")" + header + R"("], ["rat", )" + cell + "]]")
                .messages;
        };
        const std::string date = R"({"date": "2024-01-02"})";
        PLAYBENCH_CONTAINS(
            messagesFor("max_health", date),
            "error: Cell B2 (max_health) of the sheet 'Tab': '2024-01-02' is a date");
        PLAYBENCH_CONTAINS(messagesFor("tags", date), "is a date");
        PLAYBENCH_CONTAINS(messagesFor("name", date),
                           "warning: Cell B2 (name) of the sheet 'Tab': It holds the date");
        PLAYBENCH_CONTAINS(messagesFor("move_speed", R"({"percent": 1.5})"),
                           "'150%' is a percentage");
        PLAYBENCH_CONTAINS(messagesFor("max_health", "true"), "'TRUE' is not a number");
        PLAYBENCH_CONTAINS(messagesFor("tags", "101.205"), "may have made of a list");
        PLAYBENCH_CONTAINS(messagesFor("name", "{\"error\": \"#N/A\"}"), "error value");
        PLAYBENCH_CONTAINS(messagesFor("name", R"({"formula": "A2"})"), "without its result");
    }
};

const Suite<SheetCellsTest> sheetCellsSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "sheet_cells_test.moc"
