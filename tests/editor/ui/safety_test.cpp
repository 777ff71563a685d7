#include "editor/project/store/presence.h"
#include "editor/ui/shell/project_actions.h"
#include "tests/editor/ui/editor.h"
#include "tests/support/suite.h"

#include <QComboBox>
#include <QDir>
#include <QLabel>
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

    void unsavedEditsAreOfferedBackAfterACrashButNotAfterDiscarding() {
        Editor editor;
        {
            editor::ui::MainWindow crashing;
            must(crashing.document().open(editor.sandbox().path()));
            crashing.document().apply(
                setField(crashing.document().project(), {"enemies", "walker"}, "/xp_value", 7));
            QTRY_COMPARE(recoveryFiles(), 1);
        }
        changeOutside(editor, "\"contact_damage\": 10", "\"contact_damage\": 12");
        editor.whenADialogOpens(
            [&](QWidget* dialog) { editor.find<QPushButton>("proceed", dialog)->click(); });
        editor.reopen();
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
