#include "editor/ui/shell/panel.h"
#include "tests/editor/ui/editor.h"
#include "tests/support/suite.h"

#include <QAction>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QTableView>
#include <QToolBar>
#include <QTreeView>

namespace playbench::tests {
namespace {

using editor::ui::ActionList;
using editor::ui::DockArea;
using editor::ui::FeatureHost;
using editor::ui::Panel;
using editor::ui::Workspace;

void addMemoPanel(FeatureHost& host) {
    auto* panel = new Panel("memo", "Memo");
    panel->setWidget(new QLineEdit);
    host.addPanel(panel, {.menuOrder = 15,
                          .openIn = {Workspace::Levels, Workspace::Story},
                          .dock = {DockArea::Left},
                          .dockIn = {{Workspace::Levels, {DockArea::LowerRight, {22, 30}}}}});
    QAction* write = editor::ui::makeAction(panel, "writeMemo", "Write a memo", {},
                                            Qt::CTRL | Qt::ALT | Qt::Key_J);
    QObject::connect(write, &QAction::triggered, panel, &Panel::bringForward);
    host.addActions({ActionList::GoMenu, 10, 25}, {write});
    host.addActions({ActionList::RecordMenu}, {write});
    host.addActions({ActionList::ToolBar}, {write});
}

void addAllAndMemo(FeatureHost& host) {
    editor::ui::addAllFeatures(host);
    addMemoPanel(host);
}

/// A separator is a bar.
std::string actionIdsOf(const QWidget& widget) {
    QStringList ids;
    for (const QAction* action : widget.actions()) {
        ids += action->isSeparator() ? "|" : action->objectName();
    }
    return ids.join(' ').toStdString();
}

std::string actionIdsInMenu(Editor& editor, const QString& title) {
    const QList<QAction*> menus = editor.window().menuBar()->actions();
    return actionIdsOf(*(*std::ranges::find(menus, title, &QAction::text))->menu());
}

class FeaturesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aNewPanelIsDockedWhereItAsksInEachWorkspace() {
        Editor editor("rpg", addAllAndMemo);
        auto* memo = editor.find<Panel>("memo");
        QVERIFY(memo->isHidden());

        editor.trigger("workspaceLevels");
        QTRY_VERIFY(memo->isShowing());
        QCOMPARE(editor.window().dockWidgetArea(memo), Qt::RightDockWidgetArea);
        QVERIFY(editor.window().tabifiedDockWidgets(memo).empty());
        QTRY_VERIFY(memo->y() > editor.find<Panel>("inspector")->geometry().bottom());
        PLAYBENCH_NEAR(1.0 * memo->width() / editor.window().width(), 0.22, 0.02);

        editor.trigger("workspaceStory");
        auto* browser = editor.find<Panel>("browser");
        QVERIFY(!memo->isHidden());
        QCOMPARE(editor.window().dockWidgetArea(memo), Qt::LeftDockWidgetArea);
        QVERIFY(editor.window().tabifiedDockWidgets(browser).contains(memo));
        QTRY_VERIFY(browser->isShowing() && !memo->isShowing());
    }

    void itsActionsJoinTheMenusAndTheShortcutWorks() {
        Editor editor("survivors", addAllAndMemo);
        PLAYBENCH_CONTAINS(actionIdsInMenu(editor, "&View"), "browserView memoView inspectorView");
        QCOMPARE(actionIdsInMenu(editor, "&Go"),
                 std::string("goTo commands find writeMemo focusView switchView searchProject "
                             "findUses | back forward"));
        PLAYBENCH_CONTAINS(actionIdsOf(*editor.find<QToolBar>("toolBar")), "delete | writeMemo");
        PLAYBENCH_CONTAINS(actionIdsOf(*editor.find<QTableView>("table")), "listen | writeMemo");
        QCOMPARE(actionIdsOf(*editor.find<Panel>("browser")->findChild<QTreeView*>()),
                 std::string("newRecord duplicate rename delete findUses | playFromHere "
                             "playWithBuild listen | writeMemo | newType editFields deleteType"));

        QTest::keyClick(&editor.window(), Qt::Key_J, Qt::ControlModifier | Qt::AltModifier);
        QTRY_VERIFY(editor.find<Panel>("memo")->isShowing());
    }

    void theWindowNeedsNoneOfTheBuiltInFeatures() {
        Editor editor("rpg", addMemoPanel);
        QCOMPARE(editor.window().findChildren<Panel*>().size(), 1);
        for (const char* action : {"workspacePlaytest", "workspaceBalance", "workspaceStory",
                                   "resetLayout", "switchView", "nextPanel"}) {
            editor.trigger(action);
        }
        QVERIFY(editor.find<Panel>("memo")->isAncestorOf(Editor::focus()));
    }

    void aDialogueRaisesThePreviewUnlessAGameIsBeingPlayed() {
        Editor editor("rpg");
        const auto dialogues = editor.document().project().records("dialogues");
        auto* preview = editor.find<Panel>("preview");
        editor.trigger("previewView");
        editor.trigger("play");
        editor.select(dialogues.front()->key.name());
        QTRY_VERIFY(editor.playtestPanel().isShowing() && !preview->isShowing());
        editor.trigger("stop");
        editor.select(dialogues.back()->key.name());
        QTRY_VERIFY(preview->isShowing());
    }
};

const Suite<FeaturesTest> featuresSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "features_test.moc"
