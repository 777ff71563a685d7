#include "editor/ui/shell/panel.h"
#include "tests/editor/ui/editor.h"
#include "tests/support/levels.h"
#include "tests/support/suite.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QMenuBar>
#include <QTabBar>
#include <QTableView>
#include <QToolButton>
#include <QToolTip>

namespace playbench::tests {
namespace {

/// Keys such as "F4, Shift+Right", each to whatever has the keyboard by then.
void pressKeys(Editor& editor, const QString& keys) {
    for (const QString& key : keys.split(", ")) {
        const QKeyCombination chord = QKeySequence(key)[0];
        QTest::keyClick(Editor::focus() != nullptr ? Editor::focus() : &editor.window(),
                        chord.key(), chord.keyboardModifiers());
        QTest::qWait(30);
    }
}

QList<QAction*> commandsUnder(const QWidget& menu) {
    QList<QAction*> all = menu.actions();
    for (const QAction* action : menu.actions()) {
        if (const auto* inner = action->menu<QMenu*>()) {
            all += commandsUnder(*inner);
        }
    }
    return all;
}

bool isOutOfReach(const QWidget& control, const QList<QAction*>& commands) {
    // The View menu shows and hides panels, and Alt+Del resets a field.
    if ((control.focusPolicy() & Qt::TabFocus) != 0 || control.objectName() == "float" ||
        control.objectName() == "remove" || control.accessibleName() == "Close this panel" ||
        qobject_cast<QLineEdit*>(control.parent()) != nullptr ||
        qobject_cast<QTabBar*>(control.parent()) != nullptr) {
        return false;
    }
    const auto* button = qobject_cast<const QToolButton*>(&control);
    return button != nullptr
               ? !commands.contains(button->defaultAction())
               : control.inherits("QAbstractButton") || control.inherits("QComboBox") ||
                     control.inherits("QAbstractSpinBox");
}

bool showsThatItHasTheKeyboard(QWidget& control) {
    control.window()->setFocus();
    const QImage before = control.grab().toImage();
    control.setFocus(Qt::TabFocusReason);
    return control.grab().toImage() != before;
}

class KeyboardTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyControlOfEveryPanelIsReachedAndShowsIt() {
        Editor editor("rpg");
        editor.select("enemies/slime");
        editor.trigger("play");
        editor.trigger("pause");
        const QList<QAction*> commands = commandsUnder(*editor.window().menuBar());
        QStringList faults;
        int stops = 0;
        for (auto* panel : editor.window().findChildren<editor::ui::Panel*>()) {
            panel->bringForward();
            QTest::qWait(50);
            for (QWidget* control : panel->findChildren<QWidget*>()) {
                if (!control->isVisible() || !control->isEnabled()) {
                    continue;
                }
                const QString name = panel->objectName() + ": " +
                                     control->metaObject()->className() + " " +
                                     control->objectName() + " " + control->toolTip();
                const bool isStop = editor::ui::isTabStop(*control);
                stops += isStop ? 1 : 0;
                if (isOutOfReach(*control, commands)) {
                    faults += name + " is out of reach";
                } else if (isStop && !showsThatItHasTheKeyboard(*control)) {
                    faults += name + " does not show the keyboard";
                }
            }
        }
        faults.removeDuplicates();
        QVERIFY2(faults.empty(), qPrintable(faults.join('\n')));
        QVERIFY(stops > 50);
    }

    void arrowsGoFromCardToCardAndKeepGoingAfterAChoice() {
        Editor editor;
        editor.select("enemies/walker");
        pressKeys(editor, "F4, Left, Space");
        QCOMPARE(editor.document().selection().key.name(), "enemies/tank");
        pressKeys(editor, "Left, Left, Left, Left, Left, Return");
        QCOMPARE(editor.document().selection().key.name(), "enemies/boss");
    }

    void aRangeOfWavesIsChosenAndInterpolated() {
        Editor editor;
        editor.select("wave_tables/main", "/waves/4");
        editor.typeInForm("/waves/4/group_size", "42");
        editor.select("wave_tables/main", "/waves/0");
        pressKeys(editor, "F4, Shift+Right, Shift+Right, Shift+Right, Shift+Right, Shift+Tab, "
                          "Shift+Tab, Shift+Tab, Space");
        QCOMPARE(editor.value("wave_tables/main", "/waves/2/group_size"), Json(22));
    }

    void aLineOfWallIsDrawnAsOneStep() {
        Editor editor;
        editor.select("levels/arena");
        editor.answerPrompt("cell");
        editor.trigger("newRecord");
        QTest::qWait(50);
        editor.clickItem("layer Walls");
        editor.trigger("switchView");
        pressKeys(editor, "Shift+F4, L");
        for (int step = 0; step < 24; ++step) {
            pressKeys(editor, "Shift+Left, Shift+Up");
        }
        pressKeys(editor, "Shift+Down, Shift+Down, Shift+Right, Shift+Right");
        QTest::keyPress(Editor::focus(), Qt::Key_Return);
        pressKeys(editor, "Right, Right");
        QTest::keyRelease(Editor::focus(), Qt::Key_Return);
        QCOMPARE(editor.value("levels/cell", "/layers/1/rows/2"), Json("..###..................."));
        QCOMPARE(editor.document().undoStack().count(), 2);
    }

    void insertAddsAPointToTheSelectedShape() {
        Editor editor;
        const Json level =
            drawnLevel(std::vector(12, std::string(12, '.')),
                       {placed("player_start", {0, 0}), placed("spawn_zone", {4, 4}, {4, 4})});
        editor.sandbox().write("project/levels/arena.json", level.dump());
        editor.reopen();
        editor.select("levels/arena", "/layers/1/entities/1");
        QTest::qWait(50);
        pressKeys(editor, "F4, Shift+Up, Shift+Up, Shift+Up, Shift+Up, Ins");
        QCOMPARE(editor.value("levels/arena", "/layers/1/entities/1/points").size(), 5);
    }

    void theTableIsShownAndFiltered() {
        Editor editor;
        editor.select("enemies/walker");
        pressKeys(editor, "Shift+F4, Ctrl+Shift+L");
        Editor::typeAndEnter("tank");
        QCOMPARE(qobject_cast<QTableView*>(Editor::focus())->model()->rowCount(), 1);
    }

    void aFieldGoesBackToItsDefault() {
        Editor editor;
        editor.select("enemies/walker");
        editor.typeInForm("/contact_damage", "77");
        pressKeys(editor, "Alt+Del");
        QVERIFY(editor.value("enemies/walker", "/contact_damage").is_null());
        QTRY_VERIFY(editor.inRow<QLineEdit>("/contact_damage", "editor")->text() != "77");
    }

    void aPanelBehindATabComesForwardBeforeItCloses() {
        Editor editor;
        editor.trigger("workspacePlaytest");
        const auto* panel = editor.find<QWidget>("tests");
        editor.trigger("testsView");
        QVERIFY(panel->isAncestorOf(Editor::focus()));
        editor.trigger("testsView");
        QVERIFY(panel->isHidden());
    }

    void tabReachesAllThatIsInSightAndNothingBehindATab() {
        Editor editor("roguelike");
        editor.trigger("workspacePlaytest");
        editor.trigger("profileView");
        QTest::qWait(300);
        std::set<QWidget*> wanted;
        for (const char* id : {"playtest", "live", "profile"}) {
            for (QWidget* control : editor.find<QWidget>(id)->findChildren<QWidget*>()) {
                if (editor::ui::isTabStop(*control)) {
                    wanted.insert(control);
                }
            }
        }
        std::set<QWidget*> reached;
        while (reached.insert(Editor::focus()).second) {
            pressKeys(editor, "Tab");
        }
        QVERIFY(wanted.size() > 10);
        QCOMPARE(reached, wanted);
    }

    void enterPressesAButtonAndShiftF1ExplainsIt() {
        Editor editor;
        editor.select("wave_tables/main", "/waves/0");
        auto* add = editor.inRow<QWidget>("/waves/0/bosses", "add");
        add->setFocus();
        pressKeys(editor, "Shift+F1");
        QVERIFY(QToolTip::text().contains("Add an entry"));
        pressKeys(editor, "Return");
        QCOMPARE(editor.value("wave_tables/main", "/waves/0/bosses").size(), 1);
        pressKeys(editor, "F4, Down, Shift+F1");
        QVERIFY2(QToolTip::text().contains("16"), qPrintable(QToolTip::text()));
    }

    void thePaletteSaysWhenNothingMatches() {
        Editor editor;
        pressKeys(editor, "Ctrl+P");
        Editor::typeAndEnter("zzzz");
        const auto* list = editor.find<QWidget>("palette")->findChild<QListWidget*>();
        QCOMPARE(list->count(), 1);
        QVERIFY(list->item(0)->text().startsWith("Nothing"));
        pressKeys(editor, "Down, Return, Esc");
    }
};

const Suite<KeyboardTest> keyboardSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "keyboard_test.moc"
