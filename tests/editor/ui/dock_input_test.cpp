#include "tests/editor/ui/editor.h"
#include "tests/support/suite.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPushButton>

namespace playbench::tests {
namespace {

/// As X11 and Wayland report a key: what it types, and its place.
void sendPlacedKey(QEvent::Type type, Qt::Key key, quint32 xkbCode) {
    QKeyEvent event(type, key, Qt::NoModifier, xkbCode, 0, 0);
    QApplication::sendEvent(Editor::focus(), &event);
}

class DockInputTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void onAzertyTheKeysGoByTheirPlace() {
        constexpr quint32 placeOfOne = 10;
        constexpr quint32 placeOfW = 25;
        constexpr quint32 placeOfQ = 24;
        Editor editor;
        editor.trigger("play");
        editor.playtestPanel().playtest().start({});
        sendPlacedKey(QEvent::KeyPress, Qt::Key_Ampersand, placeOfOne);
        QTRY_VERIFY(bool(editor.world().players[0].character));
        sendPlacedKey(QEvent::KeyPress, Qt::Key_A, placeOfQ);
        sendPlacedKey(QEvent::KeyPress, Qt::Key_Z, placeOfW);
        QTRY_COMPARE(editor.world().players[0].input.move, (sim::Stick{0, -127}));
        sendPlacedKey(QEvent::KeyRelease, Qt::Key_Z, placeOfW);
        QTRY_COMPARE(editor.world().players[0].input.move, sim::Stick());
    }

    void aTestersSaveOutlastsTheProjectGettingAnIdAndIsDeletedOnlyOnYes() {
        Editor editor;
        const auto set = [&](const editor::RecordKey& key, const char* field, const Json& value) {
            editor.document().apply(
                editor::setField(editor.document().project(), key, field, value));
        };
        auto& playtest = editor.playtestPanel().playtest();
        set({"modes", "main"}, "/saving/on_quit", true);
        playtest.start({.characters = {"sentinel"}, .headStart = {.gold = 41}});
        playtest.stop();
        const auto byFolder = must(playtest.saveFile());
        set(editor::RecordKey::project(), "/id", byFolder.stem().string() + "-id");
        const auto byId = must(playtest.saveFile());
        QVERIFY(byId != byFolder);
        QCOMPARE(must(save::read(byId)).gold, 41);

        editor.find<QDockWidget>("profile")->show();
        editor.find<QDockWidget>("profile")->raise();
        for (const auto answer : {QMessageBox::No, QMessageBox::Yes}) {
            QTRY_VERIFY(editor.find<QPushButton>("deleteSave")->isEnabled());
            editor.answerQuestion(answer);
            editor.find<QPushButton>("deleteSave")->click();
            QCOMPARE(save::isThere(byId), answer == QMessageBox::No);
        }
    }
};

const Suite<DockInputTest> dockInputSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "dock_input_test.moc"
