#include "editor/project/text/record_text.h"
#include "editor/ui/features/panels/playtest/playtest_panel.h"
#include "runtime/sim/core/holdings.h"
#include "runtime/sim/rules/levels/travel.h"
#include "tests/editor/ui/editor.h"
#include "tests/support/suite.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QListWidget>

namespace playbench::tests {

namespace {

void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
    QTest::keyClick(Editor::focus(), key, modifiers);
    QCoreApplication::processEvents();
}

/// With \t for Tab and \n for Enter.
void write(const QString& text) {
    for (const QChar character : text) {
        if (character == '\t' || character == '\n') {
            press(character == '\t' ? Qt::Key_Tab : Qt::Key_Return);
        } else {
            QTest::keyClicks(Editor::focus(), character);
        }
    }
}

void openScript(Editor& editor, const std::string& dialogue) {
    editor.select("dialogues/" + dialogue);
    editor.trigger("focusView");
    QTest::qWait(20);
}

void create(Editor& editor, const std::string& name, const char* text) {
    const auto key = editor::RecordKey::parse(name);
    editor.document().apply(editor::ChangeSet{
        "create", {{key, editor.document().project().find(key), editor::readRecord(key, text)}}});
}

QString textsOf(const QListWidget& list) {
    QStringList texts;
    for (int row = 0; row < list.count(); ++row) {
        texts += list.item(row)->text();
    }
    return texts.join('|');
}

class StoryEditorsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aConversationIsWrittenAQuestIsWiredAndTheDockCompletesIt() {
        Editor editor("rpg");
        create(editor, "quests/errand", R"({"title": "Errand", "gold_reward": 7})");
        create(editor, "dialogues/ilse",
               R"({"speaker": "Ilse", "lines": [{"id": "first", "text": ""}]})");
        editor.select("quests/errand");
        editor.clickItem("fit");
        editor.drag(editor.centreOf("unlocks slime_trouble"), editor.centreOf("title errand"));
        QCOMPARE(editor.value("quests/errand", "/prerequisites"), Json::array({"slime_trouble"}));
        editor.clickItem("fit");
        editor.clickItem("addObjective errand");

        openScript(editor, "ilse");
        write("Will you help?\t\tstart_q\terr\t\n> No\t\t\tend\n\nYes\t\t\tnew\nTo\tWell "
              "done.\t\tprog\terr\t");
        QCOMPARE(editor.value("dialogues/ilse", "/lines/0/action"), Json("start_quest:errand"));
        QCOMPARE(editor.value("dialogues/ilse", "/lines/0/choices/1/next"),
                 editor.value("dialogues/ilse", "/lines/1/id"));
        QCOMPARE(editor.value("dialogues/ilse", "/lines/1/speaker"), Json("Tobin"));
        QCOMPARE(editor.value("dialogues/ilse", "/lines/1/action"), Json("progress:errand.step_1"));

        editor.select("quests/errand");
        editor.clickItem("playFromHere");
        QTRY_VERIFY(editor.playtestPanel().playtest().game() != nullptr);
        const int gold = editor.world().players[0].gold;
        for (const Qt::Key key : {Qt::Key_E, Qt::Key_E}) {
            press(key);
            QTest::qWait(50);
        }
        QTRY_COMPARE(editor.shown("nodes", 0, "stage"), "Active");
        press(Qt::Key_2);
        QTRY_COMPARE(editor.shown("nodes", 0, "stage"), "Complete");
        QCOMPARE(editor.world().players[0].gold, gold + 7);
    }

    void pastingMovingAndUndoingStayInTheScript() {
        Editor editor("rpg");
        openScript(editor, "tobin");
        QApplication::clipboard()->setText("Maren: One\nPell: Two");
        press(Qt::Key_V, Qt::ControlModifier);
        press(Qt::Key_Up, Qt::AltModifier);
        write("!");
        QCOMPARE(editor.value("dialogues/tobin", "/lines/1/text"), Json("Two!"));
        QCOMPARE(editor.shown("rows", 2, "jump").left(8), "4  Armor");
        for (int step = 0; step < 3; ++step) {
            press(Qt::Key_Z, Qt::ControlModifier);
        }
        QVERIFY(!editor.document().isModified());
    }

    void aNewDialogueTakesTheKeyboardAndProseStaysProse() {
        Editor editor("rpg");
        editor.select("dialogues/maren");
        editor.answerPrompt("ferry");
        editor.trigger("newRecord");
        QTest::qWait(100);
        write("Listen to me: no.\nOld Tom: Why not?");
        for (int step = 0; step < 4; ++step) {
            press(Qt::Key_Left);
        }
        press(Qt::Key_Return);
        QCOMPARE(editor.value("dialogues/ferry", "/lines/2/text"), Json("not?"));
        press(Qt::Key_Backspace);
        QCOMPARE(editor.value("dialogues/ferry", "/lines/0/text"), Json("Listen to me: no."));
        QCOMPARE(editor.value("dialogues/ferry", "/lines/1/speaker"), Json("Old Tom"));
        QCOMPARE(editor.value("dialogues/ferry", "/lines/1/text"), Json("Why not?"));
    }

    void aHiddenScriptLetsGoOfTheKeyboard() {
        Editor editor("rpg");
        openScript(editor, "maren");
        Editor::focus()->clearFocus();
        editor.select("quests/moonleaf");
        editor.clickItem("fit");
        write("x");
        QCOMPARE(editor.document().selection().key.type, "quests");
        QVERIFY(!editor.document().isModified());
    }

    void theToolbarDeletesALineWithoutBreakingAJump() {
        Editor editor("rpg");
        editor.select("dialogues/tobin", "/lines/1");
        editor.trigger("delete");
        QCOMPARE(editor.value("dialogues/tobin", "/lines/0/choices/1/next"), Json("gift"));
    }

    void aConditionIsCheckedAsItIsTyped() {
        Editor editor("rpg");
        openScript(editor, "tobin");
        write("\thas_item:potoin");
        PLAYBENCH_CONTAINS(editor.shown("rows", 0, "problem").toStdString(),
                           "Did you mean 'potion'?");
    }

    void thePreviewFollowsSwitchesAndKeepsItsPlace() {
        Editor editor("rpg");
        editor.trigger("workspaceStory");
        openScript(editor, "ilse");
        const auto& answers = *editor.find<QListWidget>("answers");
        const auto& transcript = *editor.find<QListWidget>("transcript");
        QTRY_COMPARE(textsOf(answers), "Go on");
        editor.find<QComboBox>("quests/slime_trouble")->setCurrentText("Complete");
        QTRY_COMPARE(textsOf(answers), "I will look for them.|Later.");
        editor.trigger("previewFromHere");
        press(Qt::Key_Return);
        QVERIFY(textsOf(transcript).contains("Quest started: Moonleaf"));
        press(Qt::Key_Escape);
        QTest::qWait(20);
        write(" Hurry!");
        QTRY_VERIFY(textsOf(transcript).contains("thin out. Hurry!"));
        QCOMPARE(editor.find<QComboBox>("quests/moonleaf")->currentText(), "Active");
    }

    void aFindingComesFromTheBackgroundAndItsPathOpensInThePreview() {
        Editor editor("rpg");
        editor.document().apply(
            insertEntry(editor.document().project(), editor::RecordKey{"dialogues", "maren"},
                        "/lines/0/choices", 1,
                        {{"text", "Toss it"}, {"action", "take_item:clapper"}, {"next", "end"}}));
        auto* problems = editor.find<QListView>("problemList");
        QTRY_VERIFY(
            problems->model()->index(0, 0).data().toString().contains("can no longer be won"));
        QTest::mouseClick(problems->viewport(), Qt::LeftButton, {},
                          problems->visualRect(problems->model()->index(0, 0)).topLeft() +
                              QPoint(9, 9));
        QVERIFY(
            textsOf(*editor.find<QListWidget>("path")).endsWith("talk to Maren, answer “Toss it”"));
        QTRY_VERIFY(textsOf(*editor.find<QListWidget>("answers")).endsWith("Toss it"));
    }

    void aMovedNodeStaysAndItsLinesLeadToTheirSources() {
        Editor editor("rpg");
        editor.select("quests/slime_trouble");
        const QPoint start = editor.centreOf("title slime_trouble");
        editor.drag(start, start + QPoint(30, 60));
        QVERIFY(
            (editor.centreOf("title slime_trouble") - start - QPoint(30, 60)).manhattanLength() <=
            3);
        QVERIFY(editor.value("quests/slime_trouble", "/graph_position").is_object());
        editor.clickItem("arrange");
        QVERIFY(!editor.document().isModified());

        editor.drag(editor.centreOf("unlocks the_way_down"),
                    editor.centreOf("title slime_trouble"));
        QVERIFY(!editor.document().isModified());
        editor.clickItem("cut slime_trouble moonleaf");
        QCOMPARE(editor.value("quests/moonleaf", "/prerequisites"), Json::array());
        editor.clickItem("line slime_trouble 0");
        QCOMPARE(editor.value("dialogues/maren", editor.document().selection().pointer + "/id"),
                 Json("go"));
    }

    void lootAndStatusEditorsShowExactFigures() {
        Editor editor("rpg");
        editor.select("loot_tables/chest");
        QCOMPARE(editor.shown("entries", 0, "share"), "0.6");
        editor.clickItem("addEntry");
        QCOMPARE(editor.shown("entries", 0, "share").toDouble(), 6.0 / 11);
        editor.select("loot_tables/golem");
        QCOMPARE(editor.shown("kills", 1, "label"), "Killing Golem");
        editor.select("status_effects/burn");
        QCOMPARE(editor.shown("stacks", 4, "share").toDouble(), 45.0 / 72);
    }

    void aQuestThatALevelStartsIsPlayedFromThatLevel() {
        Editor editor("rpg");
        editor.select("quests/the_seal");
        editor.trigger("playFromHere");
        QCOMPARE(editor.world().place().name, "The Undercroft");
        QVERIFY(editor.document().liveQuests().at("slime_trouble").isComplete);
        QVERIFY(!editor.document().liveQuests().at("the_seal").isComplete);
    }

    void restartClearsWhatWasGainedAndReturnsToTown() {
        Editor editor("rpg");
        editor.trigger("play");
        auto& world = const_cast<sim::World&>(editor.world());
        const auto holdings = [&] { return sim::findKit(editor.world(), 0)->holdings.size(); };
        const std::size_t atFirst = holdings();
        sim::gain(world, 0, {sim::SourceKind::Upgrade, 0});
        sim::gain(world, 0, {sim::SourceKind::Item, 0});
        sim::beginTransition(world, {.level = world.content->find<content::LevelDef>("forest")});
        QTRY_COMPARE(editor.world().place().name, "Hushwood");
        for (const Qt::Key key : {Qt::Key_Escape, Qt::Key_Right, Qt::Key_Right, Qt::Key_Return}) {
            press(key);
        }
        QTRY_COMPARE(editor.world().place().name, "Bellmere");
        QCOMPARE(holdings(), atFirst);
    }

    void thePlaytestSwitchesLanguageWhileItRuns() {
        Editor editor("rpg");
        create(
            editor, "languages/ru",
            R"({"name": "Русский", "strings": [{"key": "levels/town/name", "source": "Bellmere", "text": "Белмир"}]})");
        editor.trigger("play");
        auto* language = editor.find<QComboBox>("language");
        QTest::keyClicks(language, "r");
        QCOMPARE(editor.world().place().name, "Белмир");
        QTest::keyClick(language, Qt::Key_End);
        QCOMPARE(editor.world().place().name, "Bellmere");
    }
};

const Suite<StoryEditorsTest> storyEditorsSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "story_editors_test.moc"
