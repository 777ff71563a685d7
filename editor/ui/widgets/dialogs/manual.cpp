#include "editor/ui/widgets/dialogs/manual.h"

#include "editor/project/store/samples.h"
#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/theme.h"

#include <QDialog>
#include <QDir>
#include <QGridLayout>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>
#include <QToolButton>

namespace playbench::editor::ui {
namespace {

constexpr int pageWidth = 820;

/// Qt's Markdown has no anchors at headings, no room in tables, and no limit to a picture's width.
class ManualPage final : public QTextBrowser {
protected:
    void doSetSource(const QUrl& name, QTextDocument::ResourceType type) override {
        QTextBrowser::doSetSource(name, type);
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            dress(block);
        }
        scrollToAnchor(name.fragment());
    }

private:
    static void dress(const QTextBlock& block) {
        static const QRegularExpression marks(R"([^\w -])");
        QTextCursor cursor(block);
        if (QTextTable* table = cursor.currentTable();
            table != nullptr && table->format().cellPadding() != 5) {
            QTextTableFormat format = table->format();
            format.setCellPadding(5);
            format.setBorderCollapse(true);
            format.setBorderBrush(theme().border);
            format.setBottomMargin(10);
            table->setFormat(format);
        }
        cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
        if (block.blockFormat().headingLevel() > 0) {
            QTextCharFormat anchor;
            anchor.setAnchor(true);
            anchor.setAnchorNames({block.text().toLower().remove(marks).replace(' ', '-')});
            cursor.mergeCharFormat(anchor);
            QTextBlockFormat room;
            room.setTopMargin(18);
            room.setBottomMargin(6);
            cursor.mergeBlockFormat(room);
        } else if (QTextImageFormat image = cursor.charFormat().toImageFormat();
                   image.isValid() && block.length() == 2) {
            image.setWidth(pageWidth - 60);
            cursor.setCharFormat(image);
        }
    }
};

} // namespace

void showManual(QWidget* window) {
    auto* dialog = window->findChild<QDialog*>("manualWindow");
    if (dialog == nullptr) {
        dialog = new QDialog(window);
        dialog->setObjectName("manualWindow");
        dialog->setWindowTitle("Playbench manual");
        auto* page = new ManualPage;
        page->document()->setDocumentMargin(16);
        QToolButton* back = iconButton("arrow-left", "Back (Alt+Left)");
        QToolButton* home = iconButton("house", "Contents");
        QObject::connect(back, &QToolButton::clicked, page, &QTextBrowser::backward);
        QObject::connect(home, &QToolButton::clicked, page, &QTextBrowser::home);
        QObject::connect(page, &QTextBrowser::backwardAvailable, back, &QWidget::setEnabled);
        page->setSource(
            QUrl::fromLocalFile(QDir(samplesFolder().parent_path()).filePath("docs/index.md")));
        auto* layout = new QGridLayout(dialog);
        layout->addWidget(back, 0, 0);
        layout->addWidget(home, 0, 1);
        layout->addWidget(page, 1, 0, 1, 3);
        layout->setColumnStretch(2, 1);
        page->setFocus();
        dialog->resize(pageWidth + 24, window->height() * 9 / 10);
    }
    dialog->show();
    dialog->activateWindow();
}

} // namespace playbench::editor::ui
