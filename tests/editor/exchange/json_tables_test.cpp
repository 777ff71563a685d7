#include "tests/editor/exchange/file_import.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

class JsonTablesTest : public QObject {
    Q_OBJECT

    /// Single quotes are easier to read in a C++ text.
    static std::string json(std::string text) {
        std::ranges::replace(text, '\'', '"');
        return text;
    }

    static FileImport beasts(const std::string& name, const std::string& text) {
        return {survivors(), name, json(text), {.type = "beasts"}};
    }

private Q_SLOTS:
    void everyShapeGivesTheSameRecords_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("text");
        const QString rat = "{'id': 'rat', 'name': 'Rat // king', 'max_health': 20}";
        const QString bat = "{'id': 'bat', 'name': 'Bat /* ,] */', 'max_health': 5}";
        const QString keyed = "'rat': {'name': 'Rat // king', 'max_health': 20},"
                              "'bat': {'name': 'Bat /* ,] */', 'max_health': 5}";
        const auto row = [](const char* title, const QString& name, const QString& text) {
            QTest::newRow(title) << name << text;
        };
        row("a list", "a.json", "[" + rat + "," + bat + "]");
        row("nulls", "a.json", "[null," + rat + ",null," + bat + "]");
        row("keyed", "a.json", "{" + keyed + "}");
        row("keyed, with ids", "a.json", "{'rat':" + rat + ",'bat':" + bat + "}");
        row("keyed by position", "a.json", "{'1':" + rat + ",'2':" + bat + "}");
        row("keyed, with remarks", "a.json", "{'$schema': 'x', 'version': 2," + keyed + "}");
        row("keyed in a wrapper", "a.json", "{'version': 2, 'data': {" + keyed + "}}");
        row("a list in two wrappers", "a.json", "{'data': {'rows': [" + rat + "," + bat + "]}}");
        row("comments", "a.jsonc",
            "// Floor 1\n[" + rat + ", // was 10\n/* {'id': 'imp'},\n */" + bat + "] // end");
        row("trailing commas", "a.json", "[" + rat + "," + bat + ", /* more */ ]");
        row("lines", "a.jsonl", rat + "\n" + bat + "\n");
        row("lines from Windows", "a.NDJSON", QChar(0xFEFF) + rat + "\r\n\r\n" + bat);
        row("lines that are called JSON", "a.json", rat + "\n" + bat + "\n");
        row("a list that is called lines", "a.jsonl", "[\n" + rat + ",\n" + bat + "]");
        row("lines cut from a list", "a.jsonl", rat + ",\n" + bat + ",\n");
    }

    void everyShapeGivesTheSameRecords() {
        const QFETCH(QString, name);
        const QFETCH(QString, text);
        for (const std::string type : {"enemies", "beasts"}) {
            const FileImport done(survivors(), name.toStdString(), json(text.toStdString()),
                                  {.type = type});
            QVERIFY2(done.plan.created.size() == 2, done.messages.c_str());
            QCOMPARE(done.at(type + "/rat/name"), Json("Rat // king"));
            QCOMPARE(done.at(type + "/bat/name"), Json("Bat /* ,] */"));
            QCOMPARE(done.at(type + "/bat/max_health"), Json(5));
            const FileImport again(done.project, name.toStdString(), json(text.toStdString()),
                                   {.type = type});
            QCOMPARE(again.plan.summary(), "0 created, 0 updated, 2 unchanged");
        }
    }

    void numbersServeAsIds() {
        const auto done = beasts("a.json", "[null, {'id': 1, 'price': 50}, {'id': 2, 'price': 9}]");
        QCOMPARE(done.at("beasts/1/price"), Json(50));
        QCOMPARE(done.at("beasts/2/price"), Json(9));
    }

    void aSingleKeyedRecordIsATable() {
        QCOMPARE(beasts("a.json", "{'rat': {'legs': 4}}").at("beasts/rat/legs"), Json(4));
    }

    void keyedRecordsKeepTheirListsOfGroups() {
        const auto done = beasts("a.json", "{'rat': {'drops': [{'item': 'tail'}]},"
                                           " 'bat': {'drops': [{'item': 'wing'}]}}");
        QCOMPARE(done.at("beasts/bat/drops/0/item"), Json("wing"));
    }

    void aKeyWinsOverAnotherIdWhichIsKept() {
        const auto done =
            beasts("a.json", "{'rat': {'id': 17, 'legs': 4}, 'bat': {'id': 18, 'legs': 2}}");
        QCOMPARE(done.at("beasts/rat/legs"), Json(4));
        QCOMPARE(done.at("beasts/rat/id_2"), Json(17));
    }

    void importingAgainKeepsWhatTheFileDoesNotMention() {
        const Json color = valueIn(survivors(), "enemies/tank/look/color");
        QVERIFY(!color.is_null());
        const FileImport done(survivors(), "enemies.json", json("{'tank': {'max_health': 99}}"));
        QCOMPARE(done.at("enemies/tank/max_health"), Json(99));
        QCOMPARE(done.at("enemies/tank/look/color"), color);
    }

    void whatIsNoRecordIsNamed() {
        QCOMPARE(beasts("a.jsonl", "\r\n").messages, "a.jsonl: It is empty.");
        PLAYBENCH_CONTAINS(beasts("a.json", "[{'id': 'a'}, 7]").messages, "entry 2 is no record");
        PLAYBENCH_CONTAINS(beasts("a.json", "{'speed': 3, 'rows': [{'id': 'a', 'b': 1}]}").messages,
                           "'speed' is no table, so it is left out");
        PLAYBENCH_CONTAINS(beasts("a.jsonl", "{'id': 'a'}\n\n[1]\n").messages,
                           "Line 3 is not a group of fields");
    }

    void aSyntaxErrorKeepsItsLineBelowComments() {
        PLAYBENCH_CONTAINS(beasts("a.json", "/* one\ntwo */\n[{'id' 'a'}]").messages, "Line 3,");
        PLAYBENCH_CONTAINS(beasts("a.jsonl", "{'id': 'a'}\r\n{'id': }\r\n").messages, "Line 2,");
        PLAYBENCH_CONTAINS(beasts("a.json", "[{'id': 'a'}]\n/* open").messages,
                           "lies between /* and */");
    }

    void anIdThatIsGivenTwiceOverwritesNothing() {
        const auto keyed = beasts("a.json", "{'rat': {'a': 1},\n'rat': {'a': 2}}");
        QVERIFY(keyed.plan.changes.patches.empty());
        PLAYBENCH_CONTAINS(keyed.messages, "Line 2,");
        const auto lines = beasts("a.jsonl", "{'id':'rat','a':1}\n{'id':'rat','a':2}");
        QCOMPARE(lines.at("beasts/rat/a"), Json(1));
        PLAYBENCH_CONTAINS(lines.messages, "Another row has the id 'rat'");
    }

    void commentEntriesNullsAndSpellingsDoNotStopATable() {
        const FileImport done(survivors(), "enemies.json", R"([{"_comment": "Ground"},
            {"id": "walker", "maxHealth": 1, "look": {"shape": "star", "color": null}},
            {"id": "runner", "max_health": 2}])");
        QCOMPARE(done.plan.summary(), "0 created, 2 updated, 0 unchanged");
        QCOMPARE(done.at("enemies/walker/max_health"), Json(1));
        QCOMPARE(done.at("enemies/runner/max_health"), Json(2));
        QCOMPARE(done.at("enemies/walker/look/color"),
                 valueIn(survivors(), "enemies/walker/look/color"));
        PLAYBENCH_CONTAINS(FileImport(survivors(), "enemies.json",
                                      R"([{"id": "tank", "maxHealth": 1, "max_health": 2}])")
                               .messages,
                           "'maxHealth' holds 'max_health' already");
    }

    void aFileMayBeOneRecordWithKeysInAnyCase() {
        const FileImport done(survivors(), "enemies.json",
                              R"({"id": "walker", "MaxHealth": 4, "Wobble": {"Rate": 3}})");
        QCOMPARE(done.at("enemies/walker/max_health"), Json(4));
        QCOMPARE(done.at("enemies/walker/wobble"), (Json{{"rate", 3}}));
    }

    void tooManyLinesAreRefused() {
        const QByteArray lines = QByteArray("{}\n").repeated(200'001);
        PLAYBENCH_CONTAINS(beasts("a.jsonl", lines.toStdString()).messages, "limit of 200,000");
    }
};

const Suite<JsonTablesTest> jsonTablesSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "json_tables_test.moc"
