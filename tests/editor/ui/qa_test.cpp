#include "editor/project/store/samples.h"
#include "editor/ui/features/panels/playtest/recording_opener.h"
#include "editor/ui/features/panels/playtest/session/playtest.h"
#include "runtime/base/files.h"
#include "runtime/sim/core/state/world.h"
#include "tests/editor/ui/editor.h"
#include "tests/support/suite.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>
#include <QTabWidget>
#include <QTreeWidget>

namespace playbench::tests {

namespace {

namespace {

player::Game& gameIn(Editor& editor) {
    return *editor.window().findChild<editor::ui::Playtest*>()->game();
}

void bringUp(Editor& editor, const QString& dock) {
    editor.find<QDockWidget>(dock)->show();
    editor.find<QDockWidget>(dock)->raise();
    QTest::qWait(20);
}

void pressButton(Editor& editor, const QString& name) {
    auto* button = editor.find<QAbstractButton>(name);
    QTRY_VERIFY(button->isEnabled());
    button->click();
}

void enter(Editor& editor, const QString& name, const QString& text) {
    auto* line = editor.find<QLineEdit>(name);
    line->setText(text);
    QTest::keyClick(line, Qt::Key_Return);
}

/// Starts a playtest at top speed, with a bot at the controls.
void playWithBot(Editor& editor) {
    editor.trigger("play");
    bringUp(editor, "cheats");
    pressButton(editor, "bot");
    editor.find<QComboBox>("speed")->setCurrentText("16×");
}

QString rowsOf(QTreeWidget* tree) {
    QString text;
    for (QTreeWidgetItemIterator row(tree); *row != nullptr; ++row) {
        text += (*row)->text(0) + "=" + (*row)->text(1) + "\n";
    }
    return text;
}

void doubleClickRow(QTreeWidget* tree, const QString& text) {
    const QPoint spot =
        tree->visualItemRect(tree->findItems(text, Qt::MatchContains | Qt::MatchRecursive).at(0))
            .center();
    QTest::mouseClick(tree->viewport(), Qt::LeftButton, {}, spot);
    QTest::mouseDClick(tree->viewport(), Qt::LeftButton, {}, spot);
}

} // namespace

class QaTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void aDockRecordingWithCheatsAndAnEditReplaysOnTheCommandLine_data() {
        QTest::addColumn<QString>("id");
        for (const editor::Sample& one : editor::listSamples()) {
            QTest::newRow(one.id.c_str()) << QString::fromStdString(one.id);
        }
    }

    void aDockRecordingWithCheatsAndAnEditReplaysOnTheCommandLine() {
        QFETCH(const QString, id);
        Editor editor(id.toStdString());
        playWithBot(editor);
        QTRY_VERIFY(editor.world().tick > 100);
        for (const char* button : {"invulnerable", "Spawn", "Give", "Kill all"}) {
            pressButton(editor, button);
        }
        enter(editor, "console", "give_gold:77");
        editor.select(editor.document().project().records("enemies").front()->key.name());
        editor.typeInForm("/max_health", "321");
        const int edited = editor.world().tick;
        QTRY_VERIFY(editor.world().tick > edited + 200);
        editor.answerFileDialog("bug.pbrec");
        editor.trigger("saveRecording");
        const auto countOfKind = [&]<class Kind>() {
            return std::ranges::count_if(
                gameIn(editor).run().recording().commands,
                [](const replay::Entry& entry) { return entry.as<Kind>() != nullptr; });
        };
        QCOMPARE(countOfKind.operator()<sim::Cheat>(), 5);
        QVERIFY(countOfKind.operator()<sim::EditContent>() > 0);
        const Finished replayed =
            runProgram(editor.sandbox(), "playbench", {"replay", "bug.pbrec", "--format", "json"});
        QCOMPARE(replayed.status, 0);
        QCOMPARE(Json::parse(replayed.output).at("state_hash"),
                 Json(hashText(sim::stateHash(gameIn(editor).simulation()))));
    }

    void dragBackStepTakeOverAndAgainUnderNewContent() {
        Editor editor;
        playWithBot(editor);
        QTRY_VERIFY(editor.world().tick > 600);
        editor.trigger("pause");
        const int end = editor.world().tick;
        auto* timeline = editor.find<QWidget>("timeline");
        QTest::mouseClick(timeline, Qt::LeftButton, {}, timeline->rect().center());
        const int middle = editor.world().tick;
        PLAYBENCH_NEAR(middle, end / 2.0, 20);
        editor.trigger("step");
        QCOMPARE(editor.world().tick, middle + 1);
        // Without a turn of the event loop, in which it would play on.
        editor.find<QAction>("takeOver")->trigger();
        QCOMPARE(gameIn(editor).run().endTick(), middle + 1);
        QTRY_VERIFY(editor.world().tick > middle + 60);
        editor.select("stats/move_speed");
        editor.typeInForm("/base", "321");
        const float speed = editor.world().actors.speed[0];
        editor.find<QAction>("again")->trigger();
        QCOMPARE(editor.world().tick, middle + 1);
        QCOMPARE(editor.world().actors.speed[0], speed);
    }

    void itPausesWhenAConditionComesTrueAndTheLogLeadsBack() {
        Editor editor;
        playWithBot(editor);
        bringUp(editor, "live");
        enter(editor, "pauseWhen", "tiem >= 12");
        PLAYBENCH_CONTAINS(editor.find<QLabel>("liveHint")->text().toStdString(), "'time'");
        enter(editor, "pauseWhen", "time >= 12");
        QTRY_VERIFY(gameIn(editor).playback().isPaused());
        QCOMPARE(editor.world().tick, 720);
        auto* view = editor.find<QWidget>("gameView");
        QTest::mouseClick(view, Qt::LeftButton, {}, view->rect().center());
        QTRY_VERIFY(rowsOf(editor.find<QTreeWidget>("liveState")).contains("Health"));
        const auto showsAnEnemy = [&] {
            return rowsOf(editor.find<QTreeWidget>("liveState")).contains("Behavior");
        };
        // The level's start and the shots may be nearer.
        for (int turn = 0; turn < 10 && !showsAnEnemy(); ++turn) {
            editor.trigger("lookAtNext");
        }
        QVERIFY(showsAnEnemy());
        editor.find<QTabWidget>("liveTabs")->setCurrentIndex(1);
        editor.find<QLineEdit>("logSearch")->setText("wave 1");
        auto* log = editor.find<QTreeWidget>("liveLog");
        QTRY_VERIFY(log->topLevelItemCount() > 0 && !rowsOf(log).contains("Walker"));
        doubleClickRow(log, "Wave 1");
        QVERIFY(editor.world().tick < 300);
    }

    void eachOverlayChangesThePicture() {
        Editor editor("arena");
        playWithBot(editor);
        QTRY_VERIFY(editor.world().livingEnemies > 0);
        enter(editor, "console", "spawn:lobster");
        editor.trigger("pause");
        auto* view = editor.find<QWidget>("gameView");
        for (const char* overlay :
             {"Hit shapes", "Ranges", "Spawn zones", "Paths", "Behavior states"}) {
            QTest::qWait(40);
            const QImage before = view->grab().toImage();
            editor.trigger(overlay);
            QTRY_VERIFY2(view->grab().toImage() != before, overlay);
        }
    }

    void aRecordingOpensAtItsFirstNoteWithoutTheProject() {
        Editor editor("rpg");
        playWithBot(editor);
        QTRY_VERIFY(editor.world().tick > 100);
        editor.answerPrompt("<b>Odd</b>");
        editor.trigger("note");
        const std::uint64_t noted = sim::stateHash(gameIn(editor).simulation());
        editor.trigger("play");
        QTRY_VERIFY(editor.world().tick > 400);
        editor.answerFileDialog("bug.pbrec");
        editor.trigger("saveRecording");
        editor.trigger("stop");
        editor.find<QSpinBox>("seed")->setValue(77);
        must(editor.window().findChild<editor::ui::RecordingOpener*>()->open(
            QString::fromStdString(editor.sandbox().path("bug.pbrec"))));
        QCOMPARE(editor.find<QSpinBox>("seed")->value(), 1);
        QCOMPARE(sim::stateHash(gameIn(editor).simulation()), noted);
        QTRY_COMPARE(editor.find<QLabel>("noteText")->text(), "Note: <b>Odd</b>");
        QVERIFY(!QImage::fromData(
                     QByteArrayView(gameIn(editor).run().recording().notes.at(0).screenshot))
                     .isNull());

        const auto openAlone = [&] {
            editor.document().close();
            must(editor.window().findChild<editor::ui::RecordingOpener*>()->open(
                QString::fromStdString(editor.sandbox().path("bug.pbrec"))));
            return editor.document().folder();
        };
        const auto copy = openAlone();
        QVERIFY(editor.find<QLabel>("copyWarning")->isVisible());
        QCOMPARE(openAlone(), copy);
        editor.document().apply(editor::setField(editor.document().project(),
                                                 {"quests", "moonleaf"}, "/title", "Edited"));
        must(editor.document().save());
        QVERIFY(openAlone() != copy);
        QCOMPARE(editor.value("quests/moonleaf", "/title"), "Moonleaf");
        PLAYBENCH_CONTAINS(must(readFile(copy / "quests/moonleaf.json")), "Edited");
        editor.document().close();
        std::filesystem::remove_all(editor.sandbox().path());
        QCOMPARE(runProgram(editor.sandbox(), "playbench-editor",
                            {"bug.pbrec", "--screenshot", "bug.png"})
                     .status,
                 0);
    }

    void oneClickMakesAScenarioAndAFailureOpensAtItsMoment() {
        // The sanitizers' presets allow more time, since bots play some 40 times slower there.
        const int scenarioWait =
            std::max(30'000, qEnvironmentVariableIntValue("QTEST_FUNCTION_TIMEOUT") / 4);
        Editor editor;
        playWithBot(editor);
        QTRY_VERIFY(editor.world().tick > 300);
        editor.trigger("pause");
        bringUp(editor, "tests");
        pressButton(editor, "captureScenario");
        const auto* summary = editor.find<QLabel>("testsSummary");
        pressButton(editor, "runScenarios");
        QTRY_VERIFY_WITH_TIMEOUT(summary->text().startsWith("5 of 5"), scenarioWait);
        editor.typeInForm("/expectations/0/that", "gold > 900");
        const int end = editor.world().tick;
        editor.trigger("stop");
        pressButton(editor, "runScenarios");
        QTRY_VERIFY_WITH_TIMEOUT(summary->text().startsWith("4 of 5"), scenarioWait);
        QCOMPARE(editor.find<QTreeWidget>("scenarios")->currentItem()->text(1), "✗ Failed");
        doubleClickRow(editor.find<QTreeWidget>("scenarios"), "until wave");
        QCOMPARE(editor.world().tick, end);
        editor.find<QTabWidget>("testsTabs")->setCurrentIndex(1);
        PLAYBENCH_CONTAINS(rowsOf(editor.find<QTreeWidget>("coverage")).toStdString(), "Recipes=");
    }
};

const Suite<QaTest> qaSuite(__FILE__);

} // namespace

} // namespace playbench::tests

#include "qa_test.moc"
