#include "editor/ui/features/importing/tables/table_list.h"

#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/features/importing/tables/table_guesses.h"
#include "editor/ui/features/importing/tables/tables_preview.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QScopedValueRollback>

namespace playbench::editor::ui {
namespace {

/// "Gear A5:C7"
QString nameOfEntry(const ImportFile& file, const TableEntry& entry) {
    const Table* table = tableOfEntry(file, entry);
    const QString sheet = table != nullptr ? qt(table->name) : "";
    const QString name = (sheet + " " + qt(entry.mapping.range)).simplified();
    const bool isHidden = table != nullptr && table->worksheet && table->worksheet->isHidden;
    return (name.isEmpty() ? qt(file.name) : name) + (isHidden ? " (hidden)" : "");
}

void showTypeOfEntry(QTreeWidgetItem& item, const TableEntry& entry, const ImportPlan* plan) {
    const bool hasErrors = plan != nullptr && plan->errorCount() != 0;
    const bool isNew = plan != nullptr && plan->isNewType;
    item.setText(1, entry.isTicked ? qt(entry.mapping.type) + (isNew ? " (new)" : "") : "Left out");
    item.setForeground(1, entry.isTicked ? theme().text : theme().muted);
    item.setIcon(1, hasErrors ? iconOf(Severity::Error) : QIcon());
    const QString counts = plan == nullptr || hasErrors ? "" : ": " + qt(plan->summary());
    item.setToolTip(1, plainToolTip(item.text(1) + counts));
}

} // namespace

TableList::TableList() {
    setObjectName("tables");
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setHeaderHidden(true);
    setColumnCount(2);
    setIconSize({14, 14});
    setTextElideMode(Qt::ElideMiddle);
    header()->setSectionResizeMode(QHeaderView::Stretch);
    connect(this, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        if (!isFilling_ && item != nullptr) {
            Q_EMIT chosen(indexOfTopLevelItem(item));
        }
    });
    connect(this, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* item) {
        if (!isFilling_) {
            Q_EMIT ticked(indexOfTopLevelItem(item), item->checkState(0) == Qt::Checked);
        }
    });
}

void TableList::showTables(const TablesPreview& preview, std::size_t current) {
    const QScopedValueRollback filling(isFilling_, true);
    const int count = preview.file ? static_cast<int>(preview.choices.tables.size()) : 0;
    while (topLevelItemCount() > count) {
        delete takeTopLevelItem(topLevelItemCount() - 1);
    }
    for (int row = 0; row < count; ++row) {
        const TableEntry& entry = preview.choices.tables[row];
        QTreeWidgetItem* item =
            row < topLevelItemCount() ? topLevelItem(row) : new QTreeWidgetItem(this);
        item->setCheckState(0, entry.isTicked ? Qt::Checked : Qt::Unchecked);
        item->setText(0, nameOfEntry(*preview.file, entry));
        item->setToolTip(0, plainToolTip(item->text(0)));
        showTypeOfEntry(*item, entry, preview.planOf(row));
    }
    showCurrent(current);
}

void TableList::showCurrent(std::size_t entry) {
    const QScopedValueRollback filling(isFilling_, true);
    setCurrentItem(topLevelItem(static_cast<int>(entry)));
}

/// Space ticks, whichever of the line's two cells was clicked last.
void TableList::keyPressEvent(QKeyEvent* event) {
    if (QTreeWidgetItem* item = currentItem(); item != nullptr && event->key() == Qt::Key_Space) {
        item->setCheckState(0, item->checkState(0) == Qt::Checked ? Qt::Unchecked : Qt::Checked);
    } else {
        QTreeWidget::keyPressEvent(event);
    }
}

} // namespace playbench::editor::ui
