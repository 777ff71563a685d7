#include "editor/ui/features/panels/playtest/live/detail_tree.h"

#include "editor/ui/base/look/text.h"
#include "editor/ui/base/look/theme.h"

#include <QHeaderView>

namespace playbench::editor::ui {

namespace {

void fillItem(QTreeWidgetItem& parent, const std::vector<replay::Detail>& details, int openDepth) {
    while (parent.childCount() > std::ssize(details)) {
        delete parent.takeChild(parent.childCount() - 1);
    }
    for (int index = 0; index < std::ssize(details); ++index) {
        const replay::Detail& detail = details[index];
        QTreeWidgetItem* item =
            index < parent.childCount() ? parent.child(index) : new QTreeWidgetItem(&parent);
        const bool isNew = item->text(0) != qt(detail.label);
        item->setText(0, qt(detail.label));
        item->setText(1, qt(detail.value));
        item->setData(0, Qt::UserRole, qt(detail.record));
        item->setData(0, Qt::ForegroundRole,
                      detail.record.find('/') != std::string::npos ? QVariant(theme().accent)
                                                                   : QVariant());
        fillItem(*item, detail.children, openDepth - 1);
        if (isNew) {
            item->setToolTip(0, plainToolTip(qt(detail.label)));
            item->setExpanded(openDepth > 0);
        }
    }
}

} // namespace

DetailTree::DetailTree(const QString& name, const QString& labels, const QString& values) {
    setObjectName(name);
    setHeaderLabels({labels, values});
    setUniformRowHeights(true);
    setIndentation(14);
    setExpandsOnDoubleClick(false);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    connect(this, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* item) {
        if (const QString record = item->data(0, Qt::UserRole).toString(); !record.isEmpty()) {
            Q_EMIT followed(record);
        }
    });
}

void DetailTree::showDetails(const std::vector<replay::Detail>& details, int openDepth) {
    fillItem(*invisibleRootItem(), details, openDepth);
}

void DetailTree::goTo(const QString& record) {
    for (int row = 0; row < topLevelItemCount(); ++row) {
        if (topLevelItem(row)->data(0, Qt::UserRole) == record) {
            setCurrentItem(topLevelItem(row));
            scrollToItem(topLevelItem(row), PositionAtCenter);
        }
    }
}

} // namespace playbench::editor::ui
