#include "tests/editor/ui/import_preview.h"
#include "tests/support/suite.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QTreeWidget>

namespace playbench::tests {
namespace {

class RefactoringTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aRenameIsOneStepOfUndoAndBackSkipsWhatIsGone() {
        Editor editor;
        editor.select("enemies/walker");
        editor.answerPrompt("shambler");
        editor.trigger("rename");
        QCOMPARE(editor.document().selection().key.name(), "enemies/shambler");
        QCOMPARE(editor.value("wave_tables/main", "/waves/0/enemy_weights"),
                 (Json{{"shambler", 1}}));
        editor.trigger("back");
        QCOMPARE(editor.document().selection().key.name(), "wave_tables/main");
        editor.trigger("forward");
        QCOMPARE(editor.document().selection().key.name(), "enemies/shambler");
        editor.window().activateWindow();
        QTRY_VERIFY(editor.window().isActiveWindow());
        QVERIFY(editor.undoesToTheSample());
        QCOMPARE(editor.document().selection().key.name(), "enemies/walker");
    }

    void typingAnObjectivesIdTakesItsScriptsAlongInOneStep() {
        Editor editor("rpg");
        editor.select("quests/moonleaf");
        editor.document().reveal({{"quests", "moonleaf"}, "/objectives/0/id"});
        // On the way it has the id of the second objective.
        editor.typeInForm("/objectives/0/id", "deliveries");
        QCOMPARE(editor.value("quests/moonleaf", "/objectives/0/id"), Json("deliveries"));
        QCOMPARE(problemsOf(editor.document().project()), "");
        QVERIFY(editor.undoesToTheSample());
    }

    void deletingShowsWhatWouldBreakAndTakesAReplacement() {
        Editor editor;
        editor.select("weapons/volley");
        QString broken;
        editor.whenADialogOpens([&](QWidget* dialog) {
            broken = editor.find<QListWidget>("uses", dialog)->item(0)->text();
            editor.find<QLineEdit>("replacement", dialog)->setText("nova");
            editor.find<QPushButton>("proceed", dialog)->click();
        });
        editor.trigger("delete");
        QCOMPARE(broken, "enemies/boss › Weapons 1");
        QCOMPARE(editor.value("enemies/boss", "/weapons"), Json::array({"nova"}));
    }

    void usesAndSearchHitsLeadToTheirFields() {
        Editor editor;
        editor.select("weapons/volley");
        editor.trigger("findUses");
        auto* hits = editor.find<QListWidget>("hits");
        QCOMPARE(hits->count(), 1);
        Q_EMIT hits->activated(hits->model()->index(0, 0));
        QCOMPARE(Editor::focus(), editor.inRow<QWidget>("/weapons/0", "editor"));
        editor.trigger("searchProject");
        QTest::keyClicks(Editor::focus(), "spawn:walk");
        QTRY_VERIFY(hits->item(0)->text().startsWith("Trigger 1 › Action: spawn:walker"));
    }

    void thePaletteGoesToRecordsAndRunsCommands() {
        Editor editor;
        const auto choose = [&](const QString& action, const QString& text) {
            editor.trigger(action);
            auto* line = QApplication::activePopupWidget()->findChild<QLineEdit*>();
            QTest::keyClicks(line, text);
            QTest::keyClick(line, Qt::Key_Return);
            QTest::qWait(20);
        };
        choose("goTo", "overlord");
        QCOMPARE(editor.document().selection().key.name(), "enemies/boss");
        choose("goTo", "wobble rate");
        QCOMPARE(editor.document().selection().pointer, "/wobble/rate");
        editor.typeInForm("/wobble/rate", "9");
        choose("commands", "save");
        PLAYBENCH_CONTAINS(editor.sandbox().read("project/enemies/boss.json"), "\"rate\": 9");
    }

    void theInspectorTellsWhatIsInheritedAndEditsBeforeTheFactor() {
        Editor editor;
        editor.sandbox().write(
            "project/enemies/brute.json",
            R"({"extends": "walker", "xp_value": 2, "multiply": {"contact_damage": 3}})");
        editor.reopen();
        editor.select("enemies/brute");
        QCOMPARE(editor.inRow<QLabel>("/move_speed", "source")->text(), "↳ walker");
        QVERIFY(editor.inRow<QLabel>("/xp_value", "source")->isHidden());
        QVERIFY(editor.inRow<QLabel>("/radius", "source")->isHidden());
        QCOMPARE(editor.inRow<QLineEdit>("/contact_damage", "editor")->text(), "10");
        editor.typeInCell(1, "Contact damage", "+1");
        QCOMPARE(*editor.document().resolved({{"enemies", "brute"}, "/contact_damage"}), Json(33));
    }

    void aTypeIsMadeFilledAndMigratedWithoutWritingASchema() {
        Editor editor;
        editor.whenADialogOpens([&](QWidget* prompt) {
            editor.whenADialogOpens([&](QWidget* dialog) {
                editor.find<QPushButton>("addField", dialog)->click();
                QTest::keyClicks(editor.find<QLineEdit>("title", dialog), "Army size");
                editor.find<QPushButton>("proceed", dialog)->click();
            });
            prompt->findChild<QLineEdit*>()->setText("Factions");
            qobject_cast<QDialog*>(prompt)->accept();
        });
        editor.trigger("newType");
        editor.answerPrompt("horde");
        editor.trigger("newRecord");
        editor.window().activateWindow();
        QTRY_VERIFY(editor.window().isActiveWindow());
        editor.typeInCell(0, "Army size", "40");
        QString preview;
        editor.whenADialogOpens([&](QWidget* dialog) {
            editor.find<QListWidget>("fields", dialog)->setCurrentRow(1);
            editor.find<QComboBox>("kind", dialog)->setCurrentText("Whole number");
            editor.whenADialogOpens([&](QWidget* migration) {
                preview = editor.find<QTreeWidget>("changeList", migration)
                              ->topLevelItem(0)
                              ->child(0)
                              ->text(0);
                editor.find<QPushButton>("proceed", migration)->click();
            });
            editor.find<QPushButton>("proceed", dialog)->click();
        });
        editor.trigger("editFields");
        QCOMPARE(preview, "Army size: \"40\" → 40");
        editor.trigger("save");
        QCOMPARE(runProgram(editor.sandbox(), "playbench",
                            {"eval", "project", "factions/horde", "army_size"})
                     .output,
                 "40\n");
        editor.document().undoStack().setIndex(0);
        QVERIFY(editor.document().project().catalog().find("factions") == nullptr);
        editor.trigger("save");
        QVERIFY(!std::filesystem::exists(editor.sandbox().path("project/factions")));
    }

    void theImportDialogMatchesColumnsAndTheMissingRecordsAreOneClick() {
        Editor editor;
        editor.sandbox().write("mine.csv", "duration_sec;weights;cap\n30;imp: 1, ogre: 2;7\n");
        QString suggested;
        importThroughTheMenu(editor, "mine.csv", [&](QWidget* dialog) {
            suggested = editor.find<QComboBox>("field:duration_sec", dialog)->currentText();
            auto* cap = editor.find<QComboBox>("field:cap", dialog);
            cap->setCurrentText("max_alive");
            Q_EMIT cap->activated(cap->currentIndex());
            waitForPreview(dialog);
            editor.find<QPushButton>("proceed", dialog)->click();
        });
        QCOMPARE(suggested, "duration");
        QCOMPARE(
            editor.value("wave_tables/mine", "/waves/0"),
            Json::parse(
                R"({"duration": 30, "max_alive": 7, "enemy_weights": {"imp": 1, "ogre": 2}})"));
        editor.whenADialogOpens(
            [](QWidget* box) { qobject_cast<QMessageBox*>(box)->buttons().first()->click(); });
        editor.find<QPushButton>("createMissing")->click();
        QCOMPARE(editor.value("enemies/ogre", "/name"), Json("Ogre"));
    }

    void theExtractDialogWritesTheSheetThatItShows() {
        Editor editor;
        editor.whenADialogOpens([&](QWidget* dialog) {
            editor.answerFileDialog("waves.csv");
            editor.find<QPushButton>("proceed", dialog)->click();
        });
        editor.trigger("extract");
        QVERIFY(editor.sandbox().read("waves.csv").starts_with("wave_table,wave,"));
    }
};

const Suite<RefactoringTest> refactoringSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "refactoring_test.moc"
