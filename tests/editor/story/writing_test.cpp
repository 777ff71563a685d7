#include "editor/checks/analysis.h"
#include "editor/checks/fixes.h"
#include "editor/dialogue/completion.h"
#include "editor/dialogue/dialogue_preview.h"
#include "editor/dialogue/manuscript.h"
#include "runtime/base/random.h"
#include "tests/support/stories.h"
#include "tests/support/suite.h"

namespace playbench::tests {

namespace {

using namespace editor::dialogue;

const editor::RecordKey elder = {"dialogues", "elder"};

Project elderSaying(const char* lines) {
    return storyOf({{"dialogues/elder", {{"speaker", "Elder"}, {"lines", Json::parse(lines)}}}});
}

Project written(const Project& project, const std::function<void(Manuscript&)>& change) {
    Manuscript script = must(Manuscript::open(project, elder));
    change(script);
    return project.with(script.finish("write", {}).patches);
}

/// Where each row with a jump leads, by their texts.
std::map<std::string, std::string> jumpsIn(const Project& project) {
    const Json lines = valueIn(project, "dialogues/elder/lines");
    const Flow flow(lines);
    std::map<std::string, std::string> jumps;
    for (const Row row : flow.rows()) {
        if (const auto target = flow.jumpOf(row)) {
            jumps[textOf(flow[row], "text")] =
                *target < 0 ? std::to_string(*target) : textOf(flow[{*target}], "text");
        }
    }
    return jumps;
}

Project byPositions() {
    return elderSaying(
        R"([{"text": "A", "choices": [{"text": "x", "next": 2}, {"text": "y", "next": 3}]}, {"text": "B", "next": "end"}, {"text": "C", "next": 0}, {"text": "D"}])");
}

QStringList completionsOf(const QString& before, bool isAction) {
    QStringList texts;
    for (const Completion& one :
         completeScript(editor::ResolvedProject(rpg()), before, isAction, {"armed"}).list) {
        texts += one.text;
    }
    return texts;
}

class WritingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void insertingAndMovingNeverBreaksAJump() {
        RandomStream random = RandomStream::derive(1, "writing");
        Project project = byPositions();
        for (int step = 0; step < 200; ++step) {
            const Json lines = valueIn(project, "dialogues/elder/lines");
            const std::vector<Row> rows = Flow(lines).rows();
            const Row row = rows[random.below(static_cast<int>(rows.size()))];
            const int kind = random.below(5);
            project = written(project, [&](Manuscript& script) {
                kind == 0 ? script.insert(row, "New")
                          : (kind == 1 ? script.paste(row, "Bo: One\nTwo")
                                       : script.move(row, kind == 2 ? -1 : 1));
            });
            QVERIFY(jumpsIn(project) == jumpsIn(byPositions()));
        }
    }

    void whatJumpedToADeletedLineGoesWhereThatLed() {
        const auto jumps =
            jumpsIn(written(byPositions(), [](Manuscript& script) { script.remove({2}); }));
        QCOMPARE(jumps.at("x"), "A");
        QCOMPARE(jumps.at("y"), "D");
    }

    void deletingALineNeverMakesALoopWithNoWayOut() {
        // B answers the menu and goes back to it, directly or by way of C.
        for (
            const char* lines :
            {R"([{"text": "Menu", "choices": [{"text": "x"}, {"text": "y", "next": 2}]}, {"text": "B", "next": 0}, {"text": "D"}])",
             R"([{"text": "Menu", "choices": [{"text": "x"}, {"text": "y", "next": 3}]}, {"text": "C"}, {"text": "B", "next": 0}, {"text": "D"}])"}) {
            std::string notice;
            const Project project = written(elderSaying(lines), [&](Manuscript& script) {
                script.remove({0});
                notice = script.notice();
            });
            QCOMPARE(jumpsIn(project).at("B"), std::to_string(theEnd));
            PLAYBENCH_CONTAINS(notice, "It now ends the conversation");
        }
    }

    void aChoiceThatComesBackToItsMenuIsToldOf() {
        written(byPositions(), [](Manuscript& script) {
            script.remove({2});
            QCOMPARE(
                script.notice(),
                "A choice of line 1 led to the deleted line. It now goes back to its own line.");
        });
    }

    void theLineAboveADeletedEndingDoesNotRunIntoTheNextBranch() {
        const Project project =
            elderSaying(R"([{"text": "A"}, {"text": "B", "next": "end"}, {"text": "C"}])");
        QCOMPARE(jumpsIn(written(project, [](Manuscript& script) { script.remove({1}); })).at("A"),
                 std::to_string(theEnd));
    }

    void aJumpToADeletedLineWithAConditionGoesToTheLineBelow() {
        const Project project = elderSaying(
            R"([{"text": "A", "next": 2}, {"text": "B"}, {"text": "C", "condition": "gold > 5", "next": "end"}, {"text": "D"}])");
        QCOMPARE(jumpsIn(written(project, [](Manuscript& script) { script.remove({2}); })).at("A"),
                 "D");
    }

    void aLineThatBecomesAChoiceKeepsItsTranslation() {
        const Project project = withFile(
            elderSaying(R"([{"id": "a", "text": "A"}, {"id": "b", "text": "B"}])"), "languages/fr",
            R"({"name": "Fr", "strings": [{"key": "dialogues/elder/lines/b/text", "source": "B", "text": "Bé"}]})");
        const Project nested = written(project, [](Manuscript& script) { script.nest({1}); });
        QCOMPARE(valueIn(nested, "languages/fr/strings/0/key"),
                 Json("dialogues/elder/lines/a/choices/b/text"));
        const Project back = written(nested, [](Manuscript& script) { script.unnest({0, 0}); });
        QCOMPARE(valueIn(back, "languages/fr/strings/0/key"),
                 Json("dialogues/elder/lines/" +
                      valueIn(back, "dialogues/elder/lines/1/id").get<std::string>() + "/text"));
    }

    void aNewBranchIsNotRunInto() {
        const auto jumps = jumpsIn(written(byPositions(), [](Manuscript& script) {
            script.set(script.branch({0, 0}), "text", "E");
        }));
        QCOMPARE(jumps.at("x"), "E");
        QCOMPARE(jumps.at("D"), std::to_string(theEnd));
    }

    void pastedTextBecomesLinesAndChoices() {
        const Project project = written(elderSaying(R"([{"text": ""}])"), [](Manuscript& script) {
            script.paste({0}, "Elder: At 10:30, then.\r\n\r\n  Old Tom:\tI said this, and mean it: "
                              "no.\n> Why?\n老人：你好\nWell, look: no speaker.");
        });
        Json lines = valueIn(project, "dialogues/elder/lines");
        lines[1]["choices"][0].erase("id");
        for (Json& line : lines) {
            QCOMPARE(line.erase("id"), 1);
        }
        QCOMPARE(
            lines,
            Json::parse(
                R"([{"text": "At 10:30, then."}, {"speaker": "Old Tom", "text": "I said this, and mean it: no.", "choices": [{"text": "Why?"}]},
            {"speaker": "老人", "text": "你好"}, {"text": "Well, look: no speaker."}])"));
    }

    void idsAreOfferedAndTranslationsFollowThem() {
        const Project project = withFile(
            byPositions(), "languages/fr",
            R"({"name": "Fr", "strings": [{"key": "dialogues/elder/lines/0/choices/1/text", "source": "y", "text": "igrec"}]})");
        const editor::Analysis analysis(project);
        QCOMPARE(analysis.diagnostics().front().code, "lines-without-ids");
        const Project fixed = after(project, editOf(project, *analysis.diagnostics().front().fix));
        QVERIFY(editor::Analysis(fixed).diagnostics().size() == analysis.diagnostics().size() - 1);
        QVERIFY(valueIn(fixed, "languages/fr/strings/0/key") !=
                valueIn(project, "languages/fr/strings/0/key"));
        QCOMPARE(valueIn(fixed, "dialogues/elder/lines/2/next"),
                 valueIn(fixed, "dialogues/elder/lines/0/id"));
    }

    void aJumpToNowhereIsAnError() {
        PLAYBENCH_CONTAINS(
            problemsOf(elderSaying(R"([{"id": "start", "text": "A", "next": "strat"}])")),
            "There is no line 'strat'. Did you mean 'start'?");
        PLAYBENCH_CONTAINS(problemsOf(elderSaying(R"([{"text": "A", "next": 1}])")),
                           "There is no line at position 1");
    }

    void verbsIdsObjectivesAndFlagsComplete() {
        QCOMPARE(completionsOf("heal; start", true), QStringList{"start_quest:"});
        QCOMPARE(completionsOf("start_quest:sli", true), QStringList{"slime_trouble"});
        QCOMPARE(completionsOf("progress:moonleaf.", true),
                 QStringList({"moonleaf.gather", "moonleaf.deliver"}));
        QCOMPARE(completionsOf("not flag:", false), QStringList{"armed"});
        QCOMPARE(completionsOf("quest_", false), QStringList({"quest_complete:", "quest_active:"}));
    }

    void theOutlineNestsBranchesAndNamesWhatIsCutOff() {
        const Json lines = valueIn(byPositions(), "dialogues/elder/lines");
        const Flow flow(lines);
        std::string outline;
        for (const auto& [kind, depth, row, plainAfter] : outlineOf(flow)) {
            outline += std::to_string(depth) + " ?>^.!"[static_cast<int>(kind)] +
                       textOf(flow[row], "text") + "|";
        }
        QCOMPARE(outline, "0 A|1>x|2 C|2^A|1>y|2 D|2.D|0!B|");
    }

    void aPreviewFollowsSwitchesAndKeepsItsPlaceThroughEdits() {
        DialoguePreview preview;
        must(preview.start(contentOf(rpg()), "maren", {{{"quests", "slime_trouble"}, 2}}));
        QVERIFY(preview.answers() ==
                std::vector<std::string>({"The hunting bow.", "The willow staff."}));
        preview.answer(0);
        QCOMPARE(preview.switches().at({"items", "hunting_bow"}), 1);
        const int line = *preview.line();

        Project edited =
            with(rpg(), "dialogues/maren/lines/" + std::to_string(line) + "/text", R"("Edited.")");
        edited = after(edited, insertEntry(edited, editor::RecordKey{"dialogues", "maren"},
                                           "/lines", 0, {{"text", "New."}}));
        must(preview.follow(contentOf(edited)));
        QCOMPARE(*preview.line(), line + 1);
        QCOMPARE(preview.transcript().at(2).text, "Edited.");
        QCOMPARE(preview.switches().at({"items", "hunting_bow"}), 1);
    }
};

const Suite<WritingTest> writingSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "writing_test.moc"
