#include "editor/ui/features/editors/table/table_page.h"

#include "editor/ui/base/look/elided_label.h"
#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/features/editors/table/column_actions.h"
#include "editor/ui/features/editors/table/range_actions.h"
#include "editor/ui/features/editors/table/table_model.h"
#include "editor/ui/features/editors/table/table_view.h"
#include "editor/ui/shell/actions.h"
#include "editor/ui/shell/feature_host.h"
#include "runtime/base/wording.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLineEdit>
#include <QMenu>
#include <QTimer>
#include <QToolButton>

namespace playbench::editor::ui {
namespace {

QToolButton* makeButton() {
    auto* button = new QToolButton;
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setIconSize({14, 14});
    button->setFocusPolicy(Qt::NoFocus);
    return button;
}

QToolButton* makeMenuButton(const QString& text, const QString& iconName,
                            const QList<QAction*>& actions) {
    QToolButton* button = makeButton();
    button->setText(text);
    button->setIcon(icon(iconName));
    button->setMenu(new QMenu(button));
    button->menu()->addActions(actions);
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

QLineEdit* makeFilter(TableView& view) {
    auto* filter = new QLineEdit;
    filter->setObjectName("filter");
    filter->setPlaceholderText("Filter, such as: boss  price>20");
    filter->setToolTip(
        "Rows must hold every word, and meet every comparison: <, <=, =, !=, >= or >.");
    filter->setClearButtonEnabled(true);
    filter->setFocusPolicy(Qt::ClickFocus);
    filter->addAction(icon("funnel", &Theme::muted), QLineEdit::LeadingPosition);
    filter->setMinimumWidth(120);
    filter->setMaximumWidth(280);
    auto* pause = new QTimer(filter);
    pause->setSingleShot(true);
    pause->setInterval(150);
    const auto apply = [&view, filter] { view.table().setFilter(filter->text()); };
    QObject::connect(filter, &QLineEdit::textChanged, pause, qOverload<>(&QTimer::start));
    QObject::connect(pause, &QTimer::timeout, filter, apply);
    QObject::connect(filter, &QLineEdit::returnPressed, filter, [&view, apply] {
        apply();
        view.setFocus();
    });
    QObject::connect(&view.table(), &TableModel::modelReset, filter, [&view, filter] {
        if (filter->text() != view.table().filter()) {
            filter->setText(view.table().filter());
        }
    });
    return filter;
}

QString describeRows(const TableModel& table) {
    const QString total = qt(countOf(table.totalRows(), "row"));
    const qsizetype hidden = table.settings().hidden.size();
    return (table.rowCount() == table.totalRows()
                ? total
                : QString::number(table.rowCount()) + " of " + total) +
           (hidden == 0 ? "" : ", " + qt(countOf(hidden, "hidden column")));
}

} // namespace

TablePage::TablePage(Document& document) : view_(new TableView(document)), bar_(new QHBoxLayout) {
    ranges_ = new RangeActions(document, *view_);
    columns_ = new ColumnActions(*view_);
    view_->addActions(ranges_->clipboard() + QList{makeSeparator(this)} + ranges_->fills());
    auto* count = new ElidedLabel({}, "muted");
    count->setObjectName("rowCount");
    connect(&view_->table(), &TableModel::modelReset, this, [this, count] {
        const QString& fault = view_->table().filterFault();
        count->setText(fault.isEmpty() ? describeRows(view_->table()) : fault);
        setRole(count, fault.isEmpty() ? "muted" : "error");
    });
    bar_->setContentsMargins(8, 0, 6, 5);
    bar_->setSpacing(2);
    QLineEdit* filter = makeFilter(*view_);
    filter_ = makeAction(this, "filterRows", "Filter the ro&ws", icon("funnel"),
                         Qt::CTRL | Qt::SHIFT | Qt::Key_L);
    filter_->setEnabled(false);
    connect(filter_, &QAction::triggered, filter,
            [filter] { filter->setFocus(Qt::ShortcutFocusReason); });
    bar_->addWidget(filter, 2);
    bar_->addSpacing(8);
    bar_->addWidget(count, 1);
    bar_->addWidget(makeMenuButton("Fill", "arrow-bar-down", ranges_->fills()));
    bar_->addWidget(makeMenuButton("Column", "layout-three-columns", columns_->all()));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addLayout(bar_);
    layout->addWidget(view_);
}

void TablePage::appendToContextMenu(const QList<QAction*>& actions) {
    view_->addAction(makeSeparator(this));
    view_->addActions(actions);
}

void TablePage::appendToBar(const QList<QAction*>& actions) {
    for (QAction* action : actions) {
        QToolButton* button = makeButton();
        button->setDefaultAction(action);
        bar_->addWidget(button);
    }
}

QList<QAction*> TablePage::commands() {
    return ranges_->clipboard() + QList{makeSeparator(this)} + ranges_->fills() +
           QList{makeSeparator(this), filter_} + columns_->all();
}

bool TablePage::event(QEvent* event) {
    if (event->type() == QEvent::Show || event->type() == QEvent::Hide) {
        // The table is shown or hidden after this page is.
        QTimer::singleShot(0, this, [this] {
            filter_->setEnabled(isVisible());
            ranges_->refresh();
            columns_->refresh();
        });
    }
    return QWidget::event(event);
}

extern void addTableEditor(FeatureHost& host) {
    auto* page = new TablePage(host.document());
    host.setTableView(page);
    host.addActions({ActionList::TableMenu, 10, 10}, page->commands());
    host.useActions(ActionList::RecordMenu, std::bind_front(&TablePage::appendToContextMenu, page));
    host.useActions(ActionList::TableBar, std::bind_front(&TablePage::appendToBar, page));
}

} // namespace playbench::editor::ui
