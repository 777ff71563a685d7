#include "runtime/sim/core/holdings.h"
#include "tests/editor/ui/editor.h"
#include "tests/support/suite.h"

namespace playbench::tests {

namespace {

/// Leaves the quest "moonleaf" with nothing that starts it.
void breakTheStory(Editor& editor) {
    QVERIFY(
        editor.document().apply(editor::setField(editor.document().project(), {"dialogues", "ilse"},
                                                 "/lines/3/choices/0/action", Json(""))));
}

class StoryExportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anExportRightAfterAnEditNamesTheStorysWarnings() {
        for (const char* action : {"export", "exportForTester"}) {
            Editor editor("rpg");
            breakTheStory(editor);
            editor.answerFileDialog("out.zip");
            editor.trigger(action);
            QVERIFY(std::filesystem::exists(editor.sandbox().path("out.zip")));
            PLAYBENCH_CONTAINS(editor.find<QMessageBox>("exportWarnings")->text().toStdString(),
                               "The game was exported with");
        }
    }

    void aFindingThatIsRaisedToAnErrorStopsIt() {
        Editor editor("rpg");
        QVERIFY(editor.document().apply(editor::setField(editor.document().project(),
                                                         editor::RecordKey::project(), "/checks",
                                                         Json{{"quest-never-starts", "error"}})));
        breakTheStory(editor);
        QString shown;
        editor.whenADialogOpens([&](QWidget* dialog) {
            if (const auto* box = qobject_cast<QMessageBox*>(dialog)) {
                shown = box->text() + box->informativeText();
            }
            dialog->close();
        });
        editor.trigger("export");
        PLAYBENCH_CONTAINS(shown.toStdString(), "Nothing starts this quest.");
    }

    void playFromAQuestBringsWhatTheEarlierOnesGave() {
        Editor editor("rpg");
        editor.select("quests/ring_the_bell");
        editor.trigger("playFromHere");
        const sim::World& world = editor.world();
        const int clapper = world.content->find<content::ItemDef>("clapper").slot;
        QCOMPARE(sim::levelOf(world, sim::rowOf(world, world.players[0].body),
                              {sim::SourceKind::Item, clapper}),
                 1);
    }
};

const Suite<StoryExportTest> storyExportSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "story_export_test.moc"
