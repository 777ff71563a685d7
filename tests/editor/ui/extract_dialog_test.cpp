#include "editor/exchange/workbooks/workbook.h"
#include "tests/editor/ui/editor.h"
#include "tests/support/suite.h"

#include <QComboBox>
#include <QListWidget>
#include <QPushButton>
#include <QTableWidget>

namespace playbench::tests {
namespace {

class ExtractDialogTest : public QObject {
    Q_OBJECT

    static QStringList shownSheets(const Editor& editor, const std::string& file) {
        QStringList names;
        for (const auto& sheet : must(editor::readWorkbook(editor.sandbox().read(file)))) {
            if (!sheet.isHidden) {
                names << QString::fromStdString(sheet.name);
            }
        }
        names.sort();
        return names;
    }

private Q_SLOTS:
    void aWorkbookGetsASheetForEachTickedType() {
        Editor editor;
        editor.select("enemies/walker");
        int previewedRows = 0;
        editor.whenADialogOpens([&](QWidget* dialog) {
            auto* sheets = editor.find<QListWidget>("sheets", dialog);
            sheets->setCurrentItem(sheets->findItems("Weapons", Qt::MatchExactly).front());
            sheets->currentItem()->setCheckState(Qt::Checked);
            previewedRows = editor.find<QTableWidget>("preview", dialog)->rowCount();
            editor.answerFileDialog("balance");
            editor.find<QPushButton>("proceed", dialog)->click();
        });
        editor.trigger("extract");
        QCOMPARE(previewedRows, std::ssize(survivors().records("weapons")));
        QCOMPARE(shownSheets(editor, "balance.xlsx"), (QStringList{"enemies", "weapons"}));
    }

    void allTypesCanBeTickedAndNoneCannotBeSaved() {
        Editor editor;
        bool savesNothing = true;
        editor.whenADialogOpens([&](QWidget* dialog) {
            auto* format = editor.find<QComboBox>("format", dialog);
            auto* all = editor.find<QPushButton>("tickAll", dialog);
            auto* proceed = editor.find<QPushButton>("proceed", dialog);
            format->setCurrentIndex(format->findData(".ods"));
            all->click();
            all->click();
            savesNothing = proceed->isEnabled();
            all->click();
            editor.answerFileDialog("all.ods");
            proceed->click();
        });
        editor.trigger("extract");
        QVERIFY(!savesNothing);
        const QStringList names = shownSheets(editor, "all.ods");
        QVERIFY(names.contains("items") && names.contains("wave_tables") &&
                names.contains("strings"));
    }
};

const Suite<ExtractDialogTest> extractDialogSuite(__FILE__);

} // namespace
} // namespace playbench::tests

#include "extract_dialog_test.moc"
