#include "editor/exchange/links/link.h"
#include "tests/editor/ui/editor.h"
#include "tests/editor/ui/import_preview.h"
#include "tests/support/suite.h"

#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTimer>
#include <QTreeWidget>

namespace playbench::tests {
namespace {

/// The window, with the sample linked to a sheet of the walker.
class LinkedEditor : public Editor {
public:
    LinkedEditor() {
        writeSheet("1,10");
        if (runProgram(sandbox(), "playbench", {"import", "project", "enemies.csv", "--link"})
                .status != 0) {
            qFatal("The sheet cannot be linked.");
        }
        reopen();
    }

    void writeSheet(const std::string& cells, const std::string& file = "enemies.csv") const {
        sandbox().write(file, "id,xp_value,contact_damage\nwalker," + cells + "\n");
    }

    void setXp(int xp) {
        document().apply(
            editor::setField(document().project(), {"enemies", "walker"}, "/xp_value", xp));
    }

    QString notice() {
        const QLabel* label = find<QLabel>("linkNotice");
        return label->isVisible() ? label->text() : "";
    }

    /// Presses the notice's button, and waits until the dialog has been answered.
    bool review(const std::function<void(QWidget*)>& answer) {
        const auto isAnswered = std::make_shared<bool>(false);
        whenADialogOpens([answer, isAnswered](QWidget* dialog) {
            answer(dialog);
            *isAnswered = true;
        });
        find<QPushButton>("linkNoticeButton")->click();
        return QTest::qWaitFor([&] { return *isAnswered; }, patience);
    }

    /// File > Extract onto the linked sheet. Returns the message of a refusal.
    std::string extractOntoTheSheet() {
        const auto refusal = std::make_shared<std::string>();
        QTimer closer;
        QObject::connect(&closer, &QTimer::timeout, [refusal] {
            if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
                *refusal = box->text().toStdString();
                box->accept();
            }
        });
        closer.start(20);
        select("enemies/walker");
        whenADialogOpens([this](QWidget* dialog) {
            auto* format = find<QComboBox>("format", dialog);
            format->setCurrentIndex(format->findData(".csv"));
            whenADialogOpens([this](QWidget* chooser) {
                qobject_cast<QFileDialog*>(chooser)->setOption(QFileDialog::DontConfirmOverwrite);
                auto* line = chooser->findChild<QLineEdit*>();
                line->setText(QString::fromStdString(sandbox().path("enemies.csv").string()));
                QTest::keyClick(line, Qt::Key_Return);
            });
            find<QPushButton>("proceed", dialog)->click();
        });
        trigger("extract");
        return *refusal;
    }

    int checkSync() {
        return runProgram(sandbox(), "playbench", {"sync", "project", "--check"}).status;
    }

    static constexpr int patience = 20'000;
};

#define PLAYBENCH_NOTICE(text)                                                                     \
    QTRY_COMPARE_WITH_TIMEOUT(editor.notice(), text, LinkedEditor::patience)

class LinkedFilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void showsTheDifferencesAndAppliesThemAsOneStep() {
        LinkedEditor editor;
        editor.setXp(3);
        const QWidget* focus = Editor::focus();
        editor.writeSheet("2,11");
        PLAYBENCH_NOTICE("enemies.csv has 1 change and 1 conflict");
        QCOMPARE(Editor::focus(), focus);
        QCOMPARE(editor.value("enemies/walker", "/contact_damage"), Json(10));
        QStringList lines;
        bool waitedForAChoice = false;
        QVERIFY(editor.review([&](QWidget* dialog) {
            const auto* list = editor.find<QTreeWidget>("conflicts", dialog);
            for (int row = 0; row < list->topLevelItemCount(); ++row) {
                const QTreeWidgetItem* item = list->topLevelItem(row);
                lines += QStringList{item->text(0), item->text(4), item->text(5), item->text(1),
                                     item->text(2)}
                             .join('|');
            }
            waitedForAChoice = !editor.find<QPushButton>("proceed", dialog)->isEnabled();
            list->topLevelItem(0)->setCheckState(2, Qt::Checked);
            editor.find<QPushButton>("proceed", dialog)->click();
        }));
        QCOMPARE(lines, QStringList({"enemies/walker|XP value|1|3|2",
                                     "enemies/walker|Contact damage|10|10|11"}));
        QVERIFY(waitedForAChoice);
        QTRY_COMPARE(editor.value("enemies/walker", "/xp_value"), Json(2));
        QCOMPARE(editor.value("enemies/walker", "/contact_damage"), Json(11));
        QCOMPARE(editor.notice(), "");
        editor.document().undoStack().undo();
        QCOMPARE(editor.value("enemies/walker", "/xp_value"), Json(3));
        QCOMPARE(editor.value("enemies/walker", "/contact_damage"), Json(10));
        PLAYBENCH_NOTICE("enemies.csv has 1 change and 1 conflict");
        editor.document().undoStack().redo();
        editor.trigger("save");
        QCOMPARE(runProgram(editor.sandbox(), "playbench", {"sync", "project", "--check"}).status,
                 0);
    }

    void tellsOfWhatChangedWhileItWasClosed() {
        LinkedEditor editor;
        editor.document().close();
        editor.writeSheet("2,10");
        editor.reopen();
        PLAYBENCH_NOTICE("enemies.csv has 1 change");
        QVERIFY(!editor.document().isModified());
    }

    void anEditJustBeforeTheReviewIsNotOverwritten() {
        LinkedEditor editor;
        editor.writeSheet("2,10");
        PLAYBENCH_NOTICE("enemies.csv has 1 change");
        editor.setXp(3);
        QString ours;
        QVERIFY(editor.review([&](QWidget* dialog) {
            ours = editor.find<QTreeWidget>("conflicts", dialog)->topLevelItem(0)->text(1);
            dialog->close();
        }));
        QCOMPARE(ours, "3");
        QCOMPARE(editor.value("enemies/walker", "/xp_value"), Json(3));
        PLAYBENCH_NOTICE("enemies.csv has 1 conflict");
    }

    void saysWhyAFileCannotBeTakenIn() {
        LinkedEditor editor;
        editor.writeSheet("-2,11");
        PLAYBENCH_NOTICE("enemies.csv has 1 error");
        std::string details;
        bool canReview = true;
        QVERIFY(editor.review([&](QWidget* dialog) {
            details =
                editor.find<QPlainTextEdit>("linkDetails", dialog)->toPlainText().toStdString();
            canReview = editor.find<QPushButton>("proceed", dialog)->isEnabled();
            dialog->close();
        }));
        PLAYBENCH_CONTAINS(details, "B2");
        QVERIFY(!canReview);
        QVERIFY(!editor.document().isModified());
        PLAYBENCH_NOTICE("");
    }

    void extractingOntoTheFileMovesAndSavesTheBaseline() {
        LinkedEditor editor;
        editor.setXp(5);
        editor.trigger("save");
        QCOMPARE(editor.extractOntoTheSheet(), "");
        QVERIFY(!editor.document().isModified());
        editor.setXp(1);
        editor.trigger("save");
        QCOMPARE(editor.checkSync(), 0);
    }

    void extractingOverChangesIsRefused() {
        LinkedEditor editor;
        editor.writeSheet("2,10");
        const std::string sheet = editor.sandbox().read("enemies.csv");
        PLAYBENCH_CONTAINS(editor.extractOntoTheSheet(), "Sync first");
        QCOMPARE(editor.sandbox().read("enemies.csv"), sheet);
    }

    void importingTheFileMovesTheBaseline() {
        LinkedEditor editor;
        editor.writeSheet("5,10");
        QVERIFY(ImportPreview(editor, "enemies.csv").proceed());
        editor.setXp(1);
        editor.trigger("save");
        QCOMPARE(editor.checkSync(), 0);
    }

    void findsAFileThatHasMoved() {
        LinkedEditor editor;
        std::filesystem::remove(editor.sandbox().path("enemies.csv"));
        editor.writeSheet("2,10", "moved.csv");
        PLAYBENCH_NOTICE("enemies.csv is missing");
        QVERIFY(editor.review([&](QWidget* dialog) {
            editor.answerFileDialog("moved.csv");
            editor.find<QPushButton>("findFile", dialog)->click();
            dialog->close();
        }));
        PLAYBENCH_NOTICE("moved.csv has 1 change");
    }

    void unlinkingKeepsTheRecordsAndCanBeUndone() {
        LinkedEditor editor;
        editor.writeSheet("2,10");
        PLAYBENCH_NOTICE("enemies.csv has 1 change");
        const auto selection = editor.document().selection();
        editor.whenADialogOpens([&](QWidget* dialog) {
            editor.find<QPushButton>("unlink", dialog)->click();
            dialog->close();
        });
        editor.trigger("linkedFiles");
        QCOMPARE(editor.notice(), "");
        editor.trigger("save");
        QVERIFY(
            !std::filesystem::exists(editor.sandbox().path("project/mappings/enemies.link.json")));
        QCOMPARE(editor.value("enemies/walker", "/xp_value"), Json(1));
        editor.document().undoStack().undo();
        QVERIFY(editor.document().selection() == selection);
        PLAYBENCH_NOTICE("enemies.csv has 1 change");
    }
};

const Suite<LinkedFilesTest> linkedFilesSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "linked_files_test.moc"
