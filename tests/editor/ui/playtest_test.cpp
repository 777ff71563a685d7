#include "tests/editor/ui/editor.h"
#include "tests/support/suite.h"

#include <QLabel>
#include <QToolButton>

#include <SDL.h>

namespace playbench::tests {
namespace {

class PlaytestTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void editAWavePlayItUndoAndExport() {
        Editor editor;
        editor.typeInCell(0, "Group size", "7");
        QCOMPARE(editor.value("wave_tables/main", "/waves/0/group_size"), Json(7));

        QTest::keyClick(editor.focus(), Qt::Key_F5);
        auto* view = editor.find<QWidget>("gameView");
        const QImage before = view->grab().toImage();
        QTRY_VERIFY_WITH_TIMEOUT(editor.world().wave.spawned > 0, 30000);
        QCOMPARE(editor.world().wave.spawned, 7);
        QVERIFY(view->grab().toImage() != before);

        QTest::keyClick(editor.focus(), Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(editor.value("wave_tables/main", "/waves/0/group_size"), Json(2));
        QVERIFY(!editor.window().isWindowModified());

        editor.answerFileDialog("from_editor.zip");
        QTest::keyClick(editor.focus(), Qt::Key_E, Qt::ControlModifier);
        QCOMPARE(
            runProgram(editor.sandbox(), "playbench", {"export", "project", "-o", "from_cli.zip"})
                .status,
            0);
        QVERIFY(editor.sandbox().read("from_editor.zip") == editor.sandbox().read("from_cli.zip"));
    }

    void anEditReachesTheRunningGameAndAnInvalidOneWaits() {
        Editor editor;
        editor.trigger("play");
        editor.select("stats/move_speed");
        const auto speed = [&] { return editor.world().actors.speed[0]; };
        editor.typeInForm("/base", "321");
        QCOMPARE(speed(), 321.0F);

        const auto* warning = editor.find<QLabel>("playtestWarning");
        editor.typeInForm("/max", "x");
        editor.typeInForm("/base", "400");
        QCOMPARE(speed(), 321.0F);
        QVERIFY(warning->isVisible());
        PLAYBENCH_CONTAINS(warning->text().toStdString(), "last good content");

        editor.click("/max", "remove");
        QCOMPARE(speed(), 400.0F);
        QVERIFY(!warning->isVisible());
    }

    void aProjectWithErrorsSaysWhyItCannotStart() {
        Editor editor;
        editor.typeInCell(0, "Group size", "many");
        editor.trigger("play");
        PLAYBENCH_CONTAINS(editor.find<QLabel>("playtestWarning")->text().toStdString(), "1 error");
    }

    void pauseAndRestart() {
        Editor editor;
        editor.trigger("play");
        QTRY_VERIFY(editor.world().tick > 5);
        QTest::keyClick(editor.focus(), Qt::Key_F6);
        const int paused = editor.world().tick;
        QTest::qWait(100);
        QCOMPARE(editor.world().tick, paused);
        QTest::keyClick(editor.focus(), Qt::Key_F5);
        QTRY_VERIFY(editor.world().tick > paused);
        QTest::keyClick(editor.focus(), Qt::Key_F5, Qt::ControlModifier);
        QVERIFY(editor.world().tick < paused);
    }

    void retryStartsCleanAndUnpaused() {
        Editor editor;
        editor.select("wave_tables/main", "/waves/0");
        editor.typeInForm("/waves/0/duration", "0.1");
        editor.trigger("play");
        QTRY_VERIFY(editor.world().players[0].gold > 0);
        for (const Qt::Key key : {Qt::Key_Escape, Qt::Key_Right, Qt::Key_Return}) {
            QTest::keyClick(editor.focus(), key);
        }
        QTRY_COMPARE(editor.world().players[0].gold, 0);
        QTRY_VERIFY(editor.world().tick > 5);
    }

    void aGamepadWorksDockedAndFloating() {
        Editor editor;
        editor.trigger("play");
        const int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0);
        SDL_Joystick* pad = SDL_JoystickOpen(device);
        for (const bool floats : {false, true}) {
            editor.playtestPanel().setFloating(floats);
            const float start = editor.world().actors.x[0];
            SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX,
                                       floats ? -INT16_MAX : INT16_MAX);
            QTRY_VERIFY((editor.world().actors.x[0] - start) * (floats ? -1 : 1) > 20);
        }
        SDL_JoystickClose(pad);
        SDL_JoystickDetachVirtual(device);
    }

    void keyboardAndMouseWorkDockedAndFloating() {
        Editor editor;
        editor.trigger("play");
        auto* view = editor.find<QWidget>("gameView");
        for (const bool floats : {false, true}) {
            if (floats) {
                editor.playtestPanel().findChild<QToolButton*>("float")->click();
            }
            QTRY_VERIFY(view->hasFocus());
            QCOMPARE(view->window() != &editor.window(), floats);
            const Vec2 start = editor.world().actors.position(0);
            QTest::keyPress(editor.focus(), Qt::Key_D);
            QTRY_VERIFY(editor.world().actors.x[0] > start.x + 10);
            QTest::keyRelease(editor.focus(), Qt::Key_D);
            QTest::mousePress(view, Qt::LeftButton, {}, {view->width() / 2, 5});
            QTRY_VERIFY(editor.world().actors.y[0] < start.y - 10);
            QTest::mouseRelease(view, Qt::LeftButton);
        }
    }
};

const Suite<PlaytestTest> playtestSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "playtest_test.moc"
