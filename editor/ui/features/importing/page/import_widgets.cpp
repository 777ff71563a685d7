#include "editor/ui/features/importing/page/import_widgets.h"

#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/roomy_delegate.h"
#include "editor/ui/base/look/text.h"

#include <QLabel>
#include <QPainter>
#include <QSplitter>
#include <QVBoxLayout>

namespace playbench::editor::ui {

QString withControlNames(const std::string& message) {
    QString text = qt(message);
    for (const auto& [option, control] :
         {std::pair{"--decimal point or --decimal comma", "Decimal mark"},
          {"--decimal", "Decimal mark"},
          {"--encoding", "Encoding"},
          {"--delimiter", "Delimiter"},
          {"--header-row", "Header"},
          {"--skip-rows", "Skip after header"},
          {"--range", "Cells"},
          {"--records columns", "Records: In columns"},
          {"--records rows", "Records: In rows"},
          {"--records", "Records"},
          {"--type levels/ID", "Level id"},
          {"--type", "Import as"},
          {"--into", "Import as"},
          {"--table", "Tables"},
          {"--map", "Columns"},
          {"--fill-required", "Fill required fields"},
          {"--clear-blanks", "Blank cells clear values"},
          {"--create-missing", "Create missing records"},
          {"--prefer-file", "Take the file's"}}) {
        text.replace(option, QString("“%1”").arg(control));
    }
    return text;
}

QWidget* titledPane(const QString& title, QWidget* content, const char* role) {
    auto* pane = new QWidget;
    auto* layout = new QVBoxLayout(pane);
    QLabel* label = plainLabel(title, role);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addWidget(label);
    layout->addWidget(content, 1);
    label->setBuddy(content);
    content->setAccessibleName(QString(title).remove('&'));
    return pane;
}

QSplitter* splitPanes(Qt::Orientation orientation, const QList<std::pair<QWidget*, int>>& panes) {
    // Sizes that are too large are scaled down together.
    constexpr int pixelsPerShare = 1000;
    auto* splitter = new QSplitter(orientation);
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(10);
    QList<int> sizes;
    for (const auto& [pane, share] : panes) {
        splitter->addWidget(pane);
        sizes.append(share * pixelsPerShare);
    }
    splitter->setSizes(sizes);
    return splitter;
}

ImportProblemList::ImportProblemList() {
    setObjectName("messages");
    setWordWrap(true);
    setSpacing(2);
    setIconSize({14, 14});
    setResizeMode(QListView::Adjust);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setItemDelegate(new RoomyDelegate(this));
}

void ImportProblemList::addProblem(Severity severity, const std::string& message) {
    addItem(new QListWidgetItem(iconOf(severity), withControlNames(message)));
}

void ImportProblemList::paintEvent(QPaintEvent* event) {
    QListWidget::paintEvent(event);
    if (count() == 0) {
        QPainter painter(viewport());
        painter.setPen(theme().muted);
        painter.drawText(viewport()->rect(), Qt::AlignCenter, placeholder_);
    }
}

} // namespace playbench::editor::ui
