#include "runtime/base/random.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

class DiagnosticsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theSampleIsClean() { QCOMPARE(problemsOf(survivors()), ""); }

    void aDanglingKeyIsShownWithItsLikelyMeaning() {
        QCOMPARE(problemsOf(with(survivors(), "wave_tables/main/waves/0/enemy_weights",
                                 R"({"wakler": 1})")),
                 "wave_tables/main.json:5:9: error: There is no enemy 'wakler'. Did you mean "
                 "'walker'? [unknown-reference]");
    }

    void oneMistakeGivesOneMessage_data() {
        QTest::addColumn<QString>("fields");
        QTest::addColumn<QString>("place");
        QTest::addColumn<QString>("words");
        const auto row = [](const char* fields, const char* place, const char* words) {
            QTest::newRow(fields) << fields << place << words;
        };
        row(R"("max_helth": 5)", "2:1", "Did you mean 'max_health'? [unknown-field]");
        row(R"("scale": 2)", "1:1", "'max_health'");
        row(R"("max_health": -5)", "2:15", "more than 0");
        row(R"("max_health": true)", "2:15", "a number or a formula");
        row(R"("max_health": "15 +")", "2:15", "[invalid-formula]");
        row(R"("max_health": "8 * wvae")", "2:15", "Did you mean 'wave'?");
        row(R"("max_health": "1 / 0")", "2:15", "[not-finite]");
        row(R"("max_health": 5, "max_health": 6)", "2:18", "[duplicate-key]");
        row(R"("max_health": 5, "behavior": {"kind": "chaze"})", "2:39", "Did you mean 'chase'?");
        row(R"("max_health": 5, "behavior": {"kind": "charge", "speed": -1})", "2:58",
            "at least 0");
        row(R"("max_health": 5, "notes": "é", "gold_chance": 15)", "2:47", "from 0 to 1");
        row(R"("max_health": 5, "gold_min": 3)", "2:30", "warning: 'gold_min' is 3");
        row(R"("max_health": 5, "weapons": ["spot"])", "2:30", "Did you mean 'spit'?");
        row(R"("max_health": 5, "triggers": [{"on": "death", "action": "spawn:wlker"}])", "2:57",
            "Did you mean 'walker'?");
        row(R"("max_health": 5, "triggers": [{"on": "death", "action": "heal:helth"}])", "2:57",
            "Did you mean 'health'?");
        row(R"("extends": "wlker")", "2:12", "Did you mean 'walker'?");
        row(R"("extends": "imp")", "2:12", "[extends-cycle]");
        row(R"("extends": "walker", "multiply": {"scal": 2})", "2:35", "Did you mean 'scale'?");
        row(R"("extends": "runner", "multiply": {"scale": -1})", "2:44", "more than 0");
        row(R"("max_health": 5,)", "2:16", "Remove this comma");
        row(R"("max_health": 5 "scale": 1)", "2:16", "A comma is missing");
        row(R"("max_health": 2,5)", "2:16", "decimal point");
        row(R"("max_health": 15 + wave)", "2:18", "need double quotes");
        row(R"("max_health": "15)", "2:15", "no closing quote");
        row(R"("max_health": 1e999)", "2:15", "too large");
        row(R"("boss_bar": True)", "2:13", "lower case");
        row("// fast", "2:1", "no comments");
        row("“scale”: 1", "2:1", "curly");
        row(R"(<<<<<<< HEAD)", "2:1", "merge conflict");
        row(R"("look": {)", "1:1", "ends before this bracket is closed");
    }

    void oneMistakeGivesOneMessage() {
        QFETCH(const QString, fields);
        QFETCH(const QString, place);
        QFETCH(const QString, words);
        const std::string file = "{\"name\": \"Imp\",\n" + fields.toStdString() + "\n}";
        const std::string problems = problemsOf(withFile(survivors(), "enemies/imp", file.c_str()));
        QVERIFY2(problems.find('\n') == std::string::npos, problems.c_str());
        PLAYBENCH_CONTAINS(problems, "enemies/imp.json:" + place.toStdString() + ": ");
        PLAYBENCH_CONTAINS(problems, words.toStdString());
    }

    void bytesThatAreNotUtf8AreNamed() {
        PLAYBENCH_CONTAINS(
            problemsOf(withFile(survivors(), "enemies/imp", "{\n\"name\": \"Caf\xE9\"}")),
            "imp.json:2:13: error: This character is not valid UTF-8");
    }

    void nestingPastTheLimitIsRefused() {
        PLAYBENCH_CONTAINS(
            problemsOf(withFile(survivors(), "enemies/imp", std::string(100000, '[').c_str())),
            "1:65: error: The brackets nest deeper than the limit of 64");
    }

    void aFileThatDoesNotParseLeavesReferencesToItAlone() {
        QCOMPARE(editor::Analysis(withFile(survivors(), "enemies/walker", "{"))
                     .count(editor::Severity::Error),
                 1U);
    }

    void aFormulaIsJudgedAtTheWavesThatUseIt() {
        QCOMPARE(problemsOf(with(survivors(), "enemies/tank/max_health", R"x("10 * (wave - 7)")x")),
                 "");
        PLAYBENCH_CONTAINS(
            problemsOf(with(survivors(), "enemies/tank/max_health", R"("100 - 6 * wave")")),
            "comes to -2 at wave 17, but must be more than 0");
        PLAYBENCH_CONTAINS(
            problemsOf(with(survivors(), "enemies/boss/max_health", R"x("9 / (20 - wave)")x")),
            "no finite value at wave 20");
        PLAYBENCH_CONTAINS(problemsOf(with(survivors(), "weapons/spit/damage", R"("wave - 9")")),
                           "at wave 8");
        PLAYBENCH_CONTAINS(problemsOf(with(survivors(), "weapons/nova/cooldown", R"("5 - level")")),
                           "at level 5");
    }

    void anInheritedMistakeIsReportedOnceWhereItWasMade() {
        const Project heir = withFile(survivors(), "enemies/imp", R"({"extends": "walker"})");
        const Project plain = with(survivors(), "enemies/walker/scale", "-1");
        QCOMPARE(problemsOf(with(heir, "enemies/walker/scale", "-1")), problemsOf(plain));
    }

    void aDefaultInsideAListOfItsOwnIsNotBlamedOnTheBase() {
        PLAYBENCH_CONTAINS(problemsOf(withFile(survivors(), "wave_tables/other",
                                               R"({"extends": "main", "waves": [{}]})")),
                           "wave_tables/other.json:1:31: warning");
    }

    void idsThatDifferOnlyInCaseClash() {
        PLAYBENCH_CONTAINS(problemsOf(withFile(survivors(), "enemies/Walker",
                                               R"({"name": "W", "max_health": 1})")),
                           "[duplicate-id]");
    }

    void anEditChecksOnlyWhatReadsIt() {
        editor::Analysis analysis(survivors());
        analysis.apply(must(setField(survivors(), {"levels", "arena"}, "/line_color", "#101010")));
        QCOMPARE(analysis.lastCheckCount(), 1U);
    }

    void checkingEditByEditAgreesWithCheckingAfresh() {
        RandomStream random = RandomStream::derive(1, "edits");
        const auto oneOf = [&](const auto& items) {
            return items[random.below(static_cast<int>(items.size()))];
        };
        const Json values = {-1, 0, 3, "walker", "tank", "nova", "12 - wave", "spawn:tank", "1 +"};
        const auto originals = survivors().allRecords();
        editor::Analysis analysis(survivors());
        for (int step = 0; step < 150; ++step) {
            const editor::RecordPtr original = oneOf(originals);
            const editor::RecordPtr present = analysis.project().find(original->key);
            std::vector<std::string> pointers = {"/extends"};
            const Json leaves = original->value->flatten();
            for (const auto& leaf : leaves.items()) {
                pointers.push_back(leaf.key());
            }
            const std::string pointer = oneOf(pointers);
            const Json value = oneOf(values);
            editor::Edit edit = setField(analysis.project(), original->key, pointer, value);
            if (!edit || step % 5 == 0) {
                edit = editor::ChangeSet{
                    "", {{original->key, present, present == original ? nullptr : original}}};
            }
            analysis.apply(*edit);
            QVERIFY2(analysis.diagnostics() == editor::Analysis(analysis.project()).diagnostics(),
                     (original->key.name() + pointer).c_str());
        }
    }
};

const Suite<DiagnosticsTest> diagnosticsSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "diagnostics_test.moc"
