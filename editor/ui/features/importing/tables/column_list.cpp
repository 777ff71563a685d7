#include "editor/ui/features/importing/tables/column_list.h"

#include "editor/ui/base/look/text.h"
#include "editor/ui/base/look/theme.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QHeaderView>
#include <QKeyEvent>
#include <QScrollBar>

namespace playbench::editor::ui {
namespace {

constexpr int fieldColumn = 2;

/// Leaves the wheel to the list, so that scrolling changes no field.
class FieldChoice : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

} // namespace

ColumnList::ColumnList() {
    setObjectName("columns");
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setHeaderLabels({"In the file", "First value", "Field"});
    header()->setSectionResizeMode(QHeaderView::Stretch);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, &ColumnList::addChoicesInSight);
}

void ColumnList::showColumns(const ImportPlan* plan) {
    const ImportPlan none;
    const ImportPlan& shown = plan != nullptr ? *plan : none;
    const bool hasSameLines =
        shown.fields == fields_ &&
        std::ranges::equal(shown.columns, columns_, {}, &ImportPlan::Column::header,
                           &ImportPlan::Column::header);
    if (!hasSameLines) {
        clear();
    }
    columns_ = shown.columns;
    fields_ = shown.fields;
    for (int row = 0; row < std::ssize(columns_); ++row) {
        constexpr qsizetype longestExample = 200;
        QTreeWidgetItem* item = hasSameLines ? topLevelItem(row) : new QTreeWidgetItem(this);
        item->setText(0, qt(columns_[row].header).simplified());
        item->setText(1, qt(columns_[row].example).left(longestExample).simplified());
        item->setToolTip(0, plainToolTip(item->text(0)));
        item->setToolTip(1, plainToolTip(item->text(1)));
        item->setForeground(1, theme().muted);
        item->setSizeHint(fieldColumn, {0, fontMetrics().height() + 12});
        showField(row);
    }
    addChoicesInSight();
}

QComboBox* ColumnList::choiceIn(int row) const {
    return qobject_cast<QComboBox*>(itemWidget(topLevelItem(row), fieldColumn));
}

/// A sheet that is read the wrong way round can have thousands of columns.
void ColumnList::addChoicesInSight() {
    constexpr int mostInSight = 80;
    const int first = verticalScrollBar()->value();
    for (int row = first; row < std::min(first + mostInSight, topLevelItemCount()); ++row) {
        if (choiceIn(row) != nullptr) {
            continue;
        }
        const std::string header = columns_[row].header;
        auto* choice = new FieldChoice;
        choice->setObjectName("field:" + qt(header));
        choice->setAccessibleName("The field of " + qt(header));
        choice->setFocusPolicy(Qt::NoFocus);
        choice->addItem("(leave out)", "");
        for (const std::string& field : fields_) {
            choice->addItem(qt(field), qt(field));
        }
        connect(choice, &QComboBox::activated, this, [this, choice, header] {
            Q_EMIT fieldChosen(header, choice->currentData().toString().toStdString());
        });
        setItemWidget(topLevelItem(row), fieldColumn, choice);
        showField(row);
    }
}

void ColumnList::showField(int row) {
    if (QComboBox* choice = choiceIn(row)) {
        const QString field = qt(columns_[row].field);
        if (choice->findData(field) < 0) {
            choice->addItem(field, field);
        }
        choice->setCurrentIndex(choice->findData(field));
        choice->setToolTip(plainToolTip(field));
        choice->view()->setMinimumWidth(choice->view()->sizeHintForColumn(0) + 30);
    }
}

void ColumnList::keyPressEvent(QKeyEvent* event) {
    const bool opensChoice = event->key() == Qt::Key_Space || event->key() == Qt::Key_F2 ||
                             event->keyCombination() == (Qt::ALT | Qt::Key_Down);
    if (QComboBox* choice = opensChoice ? choiceIn(currentIndex().row()) : nullptr) {
        choice->showPopup();
    } else {
        QTreeWidget::keyPressEvent(event);
    }
}

} // namespace playbench::editor::ui
