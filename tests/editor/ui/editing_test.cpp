#include "editor/ui/base/look/theme.h"
#include "editor/ui/shell/project_actions.h"
#include "tests/editor/ui/editor.h"
#include "tests/support/suite.h"

#include <QComboBox>
#include <QCompleter>
#include <QLabel>
#include <QLineEdit>
#include <QListView>
#include <QMessageBox>
#include <QPushButton>
#include <QTableView>

namespace playbench::tests {
namespace {

class EditingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theProblemsListFollowsTypingAndJumpsToTheField() {
        Editor editor;
        auto* list = editor.find<QListView>("problemList");
        editor.select("enemies/charger");
        editor.typeInForm("/behavior/speed", "-4");
        QCOMPARE(list->model()->rowCount(), 1);
        editor.select("weapons/nova");
        QTRY_VERIFY(list->visualRect(list->model()->index(0, 0)).isValid());
        QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                          list->visualRect(list->model()->index(0, 0)).center());
        QCOMPARE(editor.focus(), editor.inRow<QWidget>("/behavior/speed", "editor"));
        QTest::keyClicks(editor.focus(), "4");
        QCOMPARE(list->model()->rowCount(), 0);
    }

    void typingAWordIsOneUndoStepAndEscapeTakesItBack() {
        Editor editor;
        editor.select("enemies/walker");
        editor.typeInForm("/max_health", "20 + 9 * wave");
        QCOMPARE(editor.document().undoStack().count(), 1);
        QTest::keyClick(editor.focus(), Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(editor.inRow<QLineEdit>("/max_health", "editor")->text(), "15 + 8 * wave");
        QTest::keyClick(editor.focus(), Qt::Key_Y, Qt::ControlModifier);
        editor.typeInForm("/name", "Stroller");
        QTest::keyClick(editor.focus(), Qt::Key_Escape);
        QCOMPARE(editor.value("enemies/walker", "/name"), Json("Walker"));
        QCOMPARE(editor.value("enemies/walker", "/max_health"), Json("20 + 9 * wave"));
    }

    void inTheTableEnterMovesDownEscapeTakesBackAndDeleteEmptiesOneCell() {
        Editor editor;
        editor.typeInCell(0, "Group size", "7");
        QTest::keyClick(editor.focus(), '8');
        QCOMPARE(editor.value("wave_tables/main", "/waves/1/group_size"), Json(8));
        QTest::keyClick(editor.focus(), Qt::Key_Escape);
        QCOMPARE(editor.value("wave_tables/main", "/waves/1/group_size"), Json(3));
        QTest::keyClick(editor.focus(), Qt::Key_Delete);
        QCOMPARE(editor.value("wave_tables/main", "/waves/1/group_size"), Json());
        QCOMPARE(editor.value("wave_tables/main", "/waves").size(), 20U);
        QCOMPARE(editor.document().undoStack().count(), 2);
    }

    void variantsListsAndMapsHaveTheirOwnEditors() {
        Editor editor;
        editor.select("enemies/walker");
        QTest::keyClick(editor.inRow<QComboBox>("/behavior", "editor"), Qt::Key_Down);
        editor.typeInForm("/behavior/distance", "123");
        QCOMPARE(editor.value("enemies/walker", "/behavior"),
                 (Json{{"kind", "keep_distance"}, {"distance", 123}}));

        editor.click("/modifiers", "add");
        editor.typeInForm("/modifiers/0/value", "2");
        QCOMPARE(editor.value("enemies/walker", "/modifiers/0/value"), Json(2));
        editor.click("/modifiers/0", "remove");
        QCOMPARE(editor.value("enemies/walker", "/modifiers"), Json::array());

        editor.select("wave_tables/main", "/waves/0");
        editor.click("/waves/0/enemy_weights", "add");
        QTest::keyClicks(editor.focus(), "tank");
        editor.typeInForm("/waves/0/enemy_weights/walker", "3");
        QTRY_COMPARE(editor.value("wave_tables/main", "/waves/0/enemy_weights"),
                     (Json{{"tank", 1}, {"walker", 3}}));
    }

    void aReferenceIsPickedFromTheIdsOfItsType() {
        Editor editor;
        editor.select("characters/sentinel");
        auto* line = editor.inRow<QLineEdit>("/weapons/0", "editor");
        line->findChild<QAction*>("pick")->trigger();
        QAbstractItemView* choices = line->findChild<QCompleter*>()->popup();
        QCOMPARE(choices->model()->rowCount(),
                 editor.document().project().records("weapons").size());
        QTest::keyClick(choices, Qt::Key_Down);
        QTest::keyClick(choices, Qt::Key_Return);
        QCOMPARE(editor.value("characters/sentinel", "/weapons/0"), Json("nova"));
    }

    void recordsAreMadeDuplicatedDeletedAndSaved() {
        Editor editor;
        editor.select("enemies/walker");
        editor.answerPrompt("slime");
        editor.trigger("newRecord");
        editor.answerPrompt("slime_king");
        editor.trigger("duplicate");
        editor.select("enemies/slime");
        editor.trigger("delete");
        QVERIFY(editor.window().isWindowModified());
        editor.trigger("save");
        QVERIFY(!editor.window().isWindowModified());
        PLAYBENCH_CONTAINS(editor.sandbox().read("project/enemies/slime_king.json"), "New enemy");
        QVERIFY(!std::filesystem::exists(editor.sandbox().path("project/enemies/slime.json")));
    }

    void inAWaveTableTheSameActionsWorkOnWaves() {
        Editor editor;
        const QAbstractItemModel* table = editor.find<QTableView>("table")->model();
        editor.trigger("duplicate");
        QCOMPARE(table->rowCount(), 21);
        QCOMPARE(editor.value("wave_tables/main", "/waves/1/group_size"), Json(2));
        editor.trigger("delete");
        QVERIFY(!editor.document().isModified());
    }

    void theSearchFindsRecordsByIdOrName() {
        Editor editor;
        editor.trigger("find");
        QTest::keyClicks(editor.focus(), "overl");
        QTest::keyClick(editor.focus(), Qt::Key_Return);
        QCOMPARE(editor.document().selection().key.name(), "enemies/boss");
    }

    void aFileThatDoesNotParseIsRepairedAsText() {
        Editor editor;
        editor.sandbox().write("project/enemies/tank.json", R"({"name": "Tank" "max_health": 9})");
        editor.reopen();
        editor.document().reveal({{"enemies", "tank"}});
        QTest::keyClick(editor.focus(), Qt::Key_Comma);
        editor.find<QPushButton>("repair")->click();
        QCOMPARE(editor.value("enemies/tank", "/max_health"), Json(9));
    }

    void everyRecordOfTheSampleShowsWithoutBeingChanged() {
        Editor editor;
        for (const auto& record : survivors().allRecords()) {
            editor.select(record->key.name());
            QVERIFY(editor.find<QTableView>("table")->model()->rowCount() > 0);
        }
        QCOMPARE(editor.document().undoStack().count(), 0);
    }

    void markupInContentStaysText() {
        Editor editor;
        editor.select("enemies/walker");
        editor.typeInForm("/name", "<b>Bold</b>");
        editor.typeInForm("/scale", "<img src=x>");
        int shown = 0;
        for (const QLabel* label : editor.window().findChildren<QLabel*>()) {
            shown += label->text().contains('<') ? 1 : 0;
            QVERIFY(!label->text().contains('<') || label->textFormat() == Qt::PlainText);
        }
        QVERIFY(shown >= 2);
    }

    void closingWithUnsavedEditsAsksFirst() {
        Editor editor;
        editor.typeInCell(0, "Group size", "9");
        editor.answerQuestion(QMessageBox::Cancel);
        QVERIFY(!editor.window().close());
        editor.answerQuestion(QMessageBox::Save);
        QVERIFY(editor.window().close());
        QCOMPARE(Json::parse(editor.sandbox().read(
                     "project/wave_tables/main.json"))["waves"][0]["group_size"],
                 Json(9));
    }

    void layoutThemeAndRecentProjectsAreRemembered() {
        Editor first;
        first.find<QDockWidget>("problems")->close();
        first.trigger("lightTheme");
        first.window().close();
        editor::ui::applySavedTheme();
        editor::ui::MainWindow second(editor::ui::addAllFeatures);
        second.show();
        QVERIFY(second.findChild<QWidget*>("startPage")->isVisible());
        QVERIFY(!editor::ui::theme().isDark);
        second.projects().open(editor::ui::ProjectActions::recentProjects().value(0));
        QCOMPARE(second.document().folder(), first.sandbox().path());
        QVERIFY(second.findChild<QDockWidget*>("problems")->isHidden());
        QVERIFY(second.findChild<QDockWidget*>("inspector")->isVisible());
    }
};

const Suite<EditingTest> editingSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "editing_test.moc"
