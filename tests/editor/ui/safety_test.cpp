#include "editor/project/store/presence.h"
#include "editor/ui/shell/project_actions.h"
#include "tests/editor/ui/editor.h"
#include "tests/support/suite.h"

#include <QApplication>
#include <QComboBox>
#include <QDir>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QToolButton>
#include <QTreeWidget>

#include <fstream>

namespace playbench::tests {
namespace {

/// In place, which the system does not report for a folder.
void changeOutside(const Editor& editor, const std::string& from, const std::string& to) {
    std::string text = editor.sandbox().read("project/enemies/walker.json");
    std::ofstream(editor.sandbox().path("project/enemies/walker.json"))
        << text.replace(text.find(from), from.size(), to);
}

void writeTalk(const Editor& editor, const Json& lines) {
    editor.sandbox().write("project/dialogues/talk.json", Json{{"lines", lines}}.dump());
}

/// With the keyboard at the end of the dialogue's second line.
void startTypingInATalk(Editor& editor, const Json& lines) {
    writeTalk(editor, lines);
    editor.reopen();
    editor.select("dialogues/talk", "/lines/1");
    editor.trigger("focusView");
    QTest::qWait(50);
}

QDir recoveryFolder() {
    return {qEnvironmentVariable("XDG_DATA_HOME") + "/playbench/recovery"};
}

qsizetype recoveryFiles() {
    return recoveryFolder().entryList({"*.edits"}).size();
}

class SafetyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { recoveryFolder().removeRecursively(); }

    void anOutsideChangeIsAStepOfUndoAndMergesWithUnsavedEdits() {
        Editor editor;
        editor.select("enemies/walker");
        editor.typeInForm("/xp_value", "7");
        changeOutside(editor, "\"contact_damage\": 10", "\"contact_damage\": 12");
        QTRY_COMPARE(editor.value("enemies/walker", "/contact_damage"), Json(12));
        QCOMPARE(editor.value("enemies/walker", "/xp_value"), Json(7));
        editor.document().undoStack().undo();
        QCOMPARE(editor.value("enemies/walker", "/contact_damage"), Json(10));
        QCOMPARE(editor.value("enemies/walker", "/xp_value"), Json(7));
    }

    void newFilesAndStrayOnesAreNoticed() {
        Editor editor;
        editor.sandbox().write("project/quests/hunt.json", R"({"title": "Hunt"})");
        editor.sandbox().write("project/quests/a copy.json", "{}");
        QTRY_COMPARE(editor.value("quests/hunt", "/title"), Json("Hunt"));
        QTRY_COMPARE(editor.document().analysis().count(editor::Severity::Error), 1U);
        QVERIFY(!editor.document().isModified());
        std::filesystem::remove_all(editor.sandbox().path("project/quests"));
        QTRY_COMPARE(editor.document().analysis().count(editor::Severity::Error), 0U);
    }

    void savingFirstAsksAboutATrueConflictAndCanBePutOff() {
        Editor editor;
        editor.select("enemies/walker");
        editor.typeInForm("/contact_damage", "11");
        editor.typeInForm("/xp_value", "7");
        changeOutside(editor, "\"contact_damage\": 10", "\"contact_damage\": 12");
        const auto files = editor.sandbox().files();
        editor.whenADialogOpens([](QWidget* dialog) { dialog->close(); });
        editor.trigger("save");
        QVERIFY(editor.sandbox().files() == files);
        QVERIFY(editor.find<QLabel>("folderWarning")->isVisible());
        QString shown;
        editor.whenADialogOpens([&](QWidget* dialog) {
            QTreeWidgetItem* conflict =
                editor.find<QTreeWidget>("conflicts", dialog)->topLevelItem(0);
            shown = conflict->text(0) + " " + conflict->text(1) + " " + conflict->text(2);
            conflict->setCheckState(2, Qt::Checked);
            editor.find<QPushButton>("proceed", dialog)->click();
        });
        editor.trigger("save");
        QCOMPARE(shown, "enemies/walker › Contact damage 11 12");
        const Json saved = Json::parse(editor.sandbox().read("project/enemies/walker.json"));
        QCOMPARE(saved["contact_damage"], Json(12));
        QCOMPARE(saved["xp_value"], Json(7));
    }

    void aConflictWithTheLineBeingTypedTakesNoKeyAndLosesNoWord() {
        Editor editor("rpg");
        startTypingInATalk(editor, {{{"text", "Hello."}}, {{"text", "Go"}}});
        QTest::keyClicks(Editor::focus(), " east");
        const std::string onDisk = "Go west" + std::string(300, '!');
        writeTalk(editor, {{{"text", "Hello."}}, {{"text", onDisk}}});
        QTRY_VERIFY(editor.find<QLabel>("folderWarning")->isVisible());
        QTest::keyClicks(Editor::focus(), " at once");
        QCOMPARE(editor.value("dialogues/talk", "/lines/1/text"), Json("Go east at once"));
        QStringList shown;
        bool stayedOpen = false;
        editor.whenADialogOpens([&](QWidget* dialog) {
            QTest::keyClicks(dialog->focusWidget(), "more words ");
            QTest::keyClick(dialog->focusWidget(), Qt::Key_Return);
            stayedOpen = dialog->isVisible();
            for (const char* pane : {"pane1", "pane2"}) {
                shown +=
                    editor.find<QWidget>(pane, dialog)->findChild<QPlainTextEdit*>()->toPlainText();
            }
            editor.find<QPushButton>("allTheirs", dialog)->click();
            editor.find<QPushButton>("proceed", dialog)->click();
        });
        editor.find<QPushButton>("folderWarningButton")->click();
        QVERIFY(stayedOpen);
        QCOMPARE(shown, QStringList({"Go east at once", QString::fromStdString(onDisk)}));
        QCOMPARE(editor.value("dialogues/talk", "/lines/1/text"), Json(onDisk));
        editor.document().undoStack().undo();
        QCOMPARE(editor.value("dialogues/talk", "/lines/1/text"), Json("Go east at once"));
    }

    void typingStaysInItsLineWhenAnotherIsAddedAboveOnDisk() {
        Editor editor("rpg");
        startTypingInATalk(editor, {{{"text", "Hello."}}, {{"text", "Go now"}}});
        QTest::keyClicks(Editor::focus(), " east");
        writeTalk(editor, {{{"text", "Halt."}}, {{"text", "Hello."}}, {{"text", "Go now"}}});
        QTRY_COMPARE(editor.value("dialogues/talk", "/lines/0/text"), Json("Halt."));
        QTest::qWait(50);
        QTest::keyClicks(Editor::focus(), "!");
        QCOMPARE(editor.value("dialogues/talk", "/lines/2/text"), Json("Go now east!"));
    }

    void whatIsTypedInACellSurvivesAChangeOnDisk() {
        Editor editor;
        editor.select("enemies/walker");
        editor.clickCell(0, "Contact damage");
        const editor::RecordKey key = editor.document().selection().key;
        QTest::keyClicks(Editor::focus(), "4");
        editor.sandbox().write("project/enemies/aaa.json", R"({"name": "First"})");
        QTest::qWait(800);
        Editor::typeAndEnter("2");
        QCOMPARE(editor.value(key.name(), "/contact_damage"), Json(42));
        QTRY_COMPARE(editor.value("enemies/aaa", "/name"), Json("First"));
    }

    void theConflictsOfAMergeAreChosenOneByOneAsStepsOfUndo() {
        Editor editor;
        changeOutside(editor, "{",
                      R"({"$conflicts": [{"pointer": "/contact_damage", "ours": 10, "theirs": 12},
            {"pointer": "/xp_value", "ours": 1, "theirs": 3}],)");
        const QLabel* notice = editor.find<QLabel>("folderWarning");
        QTRY_COMPARE(notice->text(), "A merge left 2 conflicts.");
        editor.whenADialogOpens([&](QWidget* dialog) {
            editor.find<QTreeWidget>("conflicts", dialog)
                ->topLevelItem(1)
                ->setCheckState(2, Qt::Checked);
            editor.find<QPushButton>("proceed", dialog)->click();
        });
        editor.find<QPushButton>("folderWarningButton")->click();
        QCOMPARE(editor.value("enemies/walker", "/xp_value"), Json(3));
        QCOMPARE(notice->text(), "A merge left 1 conflict.");
        editor.document().undoStack().undo();
        QCOMPARE(notice->text(), "A merge left 2 conflicts.");
    }

    void unsavedEditsAreOfferedBackAfterACrashButNotAfterDiscarding() {
        Editor editor;
        {
            editor::ui::MainWindow crashing(editor::ui::addAllFeatures);
            must(crashing.document().open(editor.sandbox().path()));
            crashing.document().apply(
                setField(crashing.document().project(), {"enemies", "walker"}, "/xp_value", 7));
            QTRY_COMPARE(recoveryFiles(), 1);
        }
        changeOutside(editor, "\"contact_damage\": 10", "\"contact_damage\": 12");
        editor.reopen();
        QTest::qWait(50);
        QVERIFY(QApplication::activeModalWidget() == nullptr);
        QVERIFY(editor.find<QLabel>("recoveryNotice")->isVisible());
        editor.whenADialogOpens(
            [&](QWidget* dialog) { editor.find<QPushButton>("proceed", dialog)->click(); });
        editor.find<QPushButton>("recoveryNoticeButton")->click();
        QTRY_COMPARE(editor.value("enemies/walker", "/xp_value"), Json(7));
        QCOMPARE(editor.value("enemies/walker", "/contact_damage"), Json(12));
        QCOMPARE(recoveryFiles(), 1);
        editor.answerQuestion(QMessageBox::Discard);
        QVERIFY(editor.window().close());
        QCOMPARE(recoveryFiles(), 0);
    }

    void aSecondEditorIsNoticedUntilItCloses() {
        Editor editor;
        const QLabel* warning = editor.find<QLabel>("folderWarning");
        QVERIFY(warning->isHidden());
        {
            const editor::Presence other(editor.sandbox().path());
            QTRY_VERIFY(warning->isVisible() && warning->text().contains("another editor"));
        }
        QTRY_VERIFY(warning->isHidden());
    }

    void theChangesPanelComparesWithTheSaveOrACommitAndTakesAFieldBack() {
        Editor editor;
        for (const QStringList& words :
             {QStringList{"init"}, {"add", "."}, {"commit", "-m", "Start"}}) {
            QCOMPARE(runGit(editor.sandbox(), words).status, 0);
        }
        auto* panel = editor.find<QDockWidget>("changes");
        auto* list = editor.find<QTreeWidget>("changeList", panel);
        panel->raise();
        editor.typeInCell(2, "Group size", "9");
        QTRY_COMPARE(list->topLevelItemCount(), 1);
        editor.trigger("save");
        QTRY_COMPARE(list->topLevelItemCount(), 0);
        editor.find<QComboBox>("baseline")->setCurrentIndex(1);
        QTRY_COMPARE(list->topLevelItemCount(), 1);
        QCOMPARE(list->topLevelItem(0)->child(0)->text(0), "Wave 3 › Group size: 4 → 9");
        list->setCurrentItem(list->topLevelItem(0)->child(0));
        editor.find<QToolButton>("revert")->click();
        QCOMPARE(editor.value("wave_tables/main", "/waves/2/group_size"), Json(4));
    }
};

const Suite<SafetyTest> safetySuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "safety_test.moc"
