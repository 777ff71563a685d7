#include "editor/ui/shell/panel.h"
#include "tests/editor/ui/editor.h"
#include "tests/support/projects.h"
#include "tests/support/suite.h"

#include <QListView>
#include <QMenu>
#include <QProcess>
#include <QTextBrowser>
#include <QTimer>

namespace playbench::tests {
namespace {

QString openPanelsOf(Editor& editor) {
    QStringList ids;
    for (const auto* panel : editor.window().findChildren<editor::ui::Panel*>()) {
        if (!panel->isHidden()) {
            ids += panel->objectName();
        }
    }
    ids.sort();
    return ids.join(' ');
}

class WorkspacesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachShowsItsOwnPanelsAndFitsASmallScreen() {
        Editor editor("rpg");
        editor.window().resize(1366, 700);
        for (const auto& [name, panels, type] :
             {std::tuple{"Levels", "browser inspector problems", "levels"},
              {"Story", "browser inspector preview problems searchPanel", "quests"},
              {"Playtest", "cheats inspector live playtest profile tests", "quests"},
              {"Balance", "balance browser inspector", "quests"},
              {"Content", "browser changes inspector problems searchPanel", "quests"}}) {
            editor.trigger(QString("workspace") + name);
            QCOMPARE(openPanelsOf(editor), panels);
            QCOMPARE(editor.document().selection().key.type, type);
            QCOMPARE(editor.window().size(), QSize(1366, 700));
        }
    }

    void aRunningGameWidensNoneOfThem() {
        Editor editor;
        editor.window().resize(1366, 700);
        editor.trigger("workspacePlaytest");
        for (const char* name : {"Balance", "Story", "Levels", "Content", "Playtest"}) {
            editor.trigger("play");
            editor.trigger(QString("workspace") + name);
            QTest::qWait(20);
            QCOMPARE(editor.window().size(), QSize(1366, 700));
        }
    }

    void eachRemembersItsLayoutAndARunningGameStaysInSight() {
        Editor editor;
        editor.find<QDockWidget>("searchPanel")->close();
        editor.trigger("play");
        editor.trigger("workspaceLevels");
        QVERIFY(editor.find<QDockWidget>("playtest")->isVisible());
        editor.trigger("workspaceContent");
        QCOMPARE(openPanelsOf(editor), "browser changes inspector playtest problems");
        editor.trigger("resetLayout");
        QCOMPARE(openPanelsOf(editor), "browser changes inspector problems searchPanel");
        editor.trigger("runBalance");
        QVERIFY(editor.find<QDockWidget>("balance")->isVisible());
    }

    void panelsKeepTheirWidthsWhenAProjectOpensAgain() {
        Editor editor;
        auto* browser = editor.find<QDockWidget>("browser");
        editor.window().resizeDocks({browser}, {333}, Qt::Horizontal);
        QTRY_COMPARE(browser->width(), 333);
        editor.document().close();
        QTest::qWait(20);
        must(editor.document().open(editor.sandbox().path()));
        QTest::qWait(20);
        QCOMPARE(browser->width(), 333);
    }

    void oneKeyReachesEveryOpenPanel() {
        Editor editor;
        editor.trigger("play");
        editor.trigger("workspacePlaytest");
        std::set<QString> reached;
        for (int press = 0; press < 6; ++press) {
            editor.trigger("nextPanel");
            for (const auto* panel : editor.window().findChildren<editor::ui::Panel*>()) {
                if (panel->isAncestorOf(Editor::focus())) {
                    reached.insert(panel->objectName());
                }
            }
        }
        QCOMPARE(QStringList(reached.begin(), reached.end()).join(' '), openPanelsOf(editor));
    }

    void noTwoCommandsShareAKey() {
        Editor editor;
        QMap<QKeySequence, QString> taken;
        for (const auto* action : editor.window().findChildren<QAction*>()) {
            if (action->shortcutContext() != Qt::WidgetShortcut) {
                for (const QKeySequence& keys : action->shortcuts()) {
                    QVERIFY2(!taken.contains(keys),
                             qPrintable(action->text() + ", " + taken[keys]));
                    taken[keys] = action->text();
                }
            }
        }
        QVERIFY(taken.contains(Qt::Key_F5));
    }

    void aProblemIsSilencedFromItsMenuAsOneStep() {
        Editor editor;
        editor.document().apply(
            editor::setField(editor.document().project(), {"enemies", "boss"}, "/gold_min", 50));
        auto* list = editor.find<QListView>("problemList");
        list->setCurrentIndex(list->model()->index(0, 0));
        QTimer::singleShot(0, [] {
            auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
            menu->actions().front()->trigger();
            menu->close();
        });
        Q_EMIT list->customContextMenuRequested({5, 5});
        QCOMPARE(editor.value("enemies/boss", "/silence"), Json::array({"crossed-bounds"}));
        QCOMPARE(list->model()->rowCount(), 0);
        editor.document().undoStack().undo();
        QCOMPARE(list->model()->rowCount(), 1);
    }

    void aTestersFolderPlaysFromAnywhere() {
        Editor editor;
        editor.answerFileDialog("for Анна");
        editor.trigger("exportForTester");
        std::filesystem::remove_all(editor.sandbox().path());
        const QString folder = QDir(editor.sandbox().path("for Анна")).path();
        QCOMPARE(QProcess::execute(folder + "/play.sh", {"--screenshot", folder + "/seen.png"}), 0);
        QVERIFY(!QImage(folder + "/seen.png").isNull());
    }

    void theManualOpensAndItsLinksLeadOn() {
        Editor editor;
        editor.trigger("manual");
        auto* page = editor.find<QWidget>("manualWindow")->findChild<QTextBrowser*>();
        QVERIFY(page->toPlainText().contains("Tutorial"));
        page->setSource(QUrl("formats.md#limits"));
        QVERIFY(page->toPlainText().contains("64 MiB"));
    }
};

const Suite<WorkspacesTest> workspacesSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "workspaces_test.moc"
