#include "editor/checks/analysis.h"
#include "editor/checks/severities.h"
#include "editor/story/story_check.h"
#include "tests/support/projects.h"
#include "tests/support/suite.h"

namespace playbench::tests {
namespace {

Project crossed() {
    return with(survivors(), "enemies/boss/gold_min", "50");
}

std::string severitiesOf(const editor::Analysis& analysis) {
    std::string found;
    for (const editor::Diagnostic& one : analysis.diagnostics()) {
        found += one.code == "crossed-bounds" ? nameOf(one.severity) : "";
    }
    return found;
}

class SeveritiesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aProjectRaisesLowersOrSwitchesOffACheck() {
        QCOMPARE(severitiesOf(editor::Analysis(crossed())), "warning");
        for (const std::string wish : {"error", "advice", "off"}) {
            const editor::Analysis analysis(
                with(crossed(), "project/project/checks/crossed-bounds", Json(wish).dump()));
            QCOMPARE(severitiesOf(analysis), wish == "off" ? "" : wish);
            QCOMPARE(analysis.count(editor::Severity::Error), wish == "error" ? 1 : 0);
        }
    }

    void anErrorStaysOneAndASlipIsNamed() {
        const Project broken = with(survivors(), "enemies/boss/gold_chance", "7");
        const std::string problems =
            problemsOf(with(with(broken, "project/project/checks/out-of-range", R"("off")"),
                            "enemies/boss/silence", R"(["out-of-range"])"));
        PLAYBENCH_CONTAINS(problems, "[out-of-range]");
        PLAYBENCH_CONTAINS(
            problemsOf(with(survivors(), "project/project/checks/unsued", R"("off")")),
            "Did you mean 'unused'?");
    }

    void silenceHoldsForOneRecordAndFollowsEditsAndUndo() {
        editor::Analysis analysis(with(crossed(), "enemies/tank/gold_min", "50"));
        QCOMPARE(severitiesOf(analysis), "warningwarning");
        const editor::ChangeSet quiet =
            must(editor::silence(analysis.project(), {"enemies", "boss"}, "crossed-bounds"));
        analysis.apply(quiet);
        QCOMPARE(severitiesOf(analysis), "warning");
        analysis.apply(must(editor::setField(analysis.project(), editor::RecordKey::project(),
                                             "/checks/crossed-bounds", "advice")));
        analysis.apply(quiet.inverted());
        QCOMPARE(severitiesOf(analysis), "adviceadvice");
    }

    void unusedContentCanFailABuild() {
        const Project spare =
            withFile(survivors(), "enemies/spare", R"({"name": "Spare", "extends": "walker"})");
        const editor::Analysis analysis(
            with(spare, "project/project/checks/unused", R"("warning")"));
        QCOMPARE(analysis.count(editor::Severity::Warning), 1);
        QCOMPARE(analysis.count(editor::Severity::Advice), 0);
    }

    void aStoryFindingThatIsAnErrorGoesAtTheNextEdit() {
        const Project orphan = withFile(
            rpg(), "quests/orphan",
            R"({"title": "Orphan", "objectives": [{"description": "Wait", "target": 1}]})");
        editor::Analysis analysis(
            with(orphan, "project/project/checks/quest-never-starts", R"("error")"));
        editor::story::addStoryCheck(analysis);
        QCOMPARE(analysis.count(editor::Severity::Error), 1);
        analysis.apply(
            must(editor::setField(analysis.project(), {"quests", "orphan"}, "/title", "Stray")));
        QCOMPARE(analysis.count(editor::Severity::Error), 0);
    }
};

const Suite<SeveritiesTest> severitiesSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "severities_test.moc"
