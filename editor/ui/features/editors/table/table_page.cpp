#include "editor/ui/features/editors/table/table_page.h"

#include "editor/ui/base/look/elided_label.h"
#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/features/editors/table/column_actions.h"
#include "editor/ui/features/editors/table/range_actions.h"
#include "editor/ui/features/editors/table/table_model.h"
#include "editor/ui/features/editors/table/table_view.h"
#include "editor/ui/shell/panel.h"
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

TablePage::TablePage(Document& document, const QList<QAction*>& recordActions,
                     const QList<QAction*>& typeActions) {
    auto* view = new TableView(document);
    ranges_ = new RangeActions(document, *view);
    columns_ = new ColumnActions(*view);
    view->addActions(ranges_->clipboard() + QList{makeSeparator(this)} + ranges_->fills() +
                     QList{makeSeparator(this)} + recordActions);
    auto* count = new ElidedLabel({}, "muted");
    count->setObjectName("rowCount");
    connect(&view->table(), &TableModel::modelReset, this, [view, count] {
        const QString& fault = view->table().filterFault();
        count->setText(fault.isEmpty() ? describeRows(view->table()) : fault);
        setRole(count, fault.isEmpty() ? "muted" : "error");
    });
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(8, 0, 6, 5);
    bar->setSpacing(2);
    QLineEdit* filter = makeFilter(*view);
    filter_ = makeAction(this, "filterRows", "Filter the ro&ws", icon("funnel"),
                         Qt::CTRL | Qt::SHIFT | Qt::Key_L);
    filter_->setEnabled(false);
    connect(filter_, &QAction::triggered, filter,
            [filter] { filter->setFocus(Qt::ShortcutFocusReason); });
    bar->addWidget(filter, 2);
    bar->addSpacing(8);
    bar->addWidget(count, 1);
    bar->addWidget(makeMenuButton("Fill", "arrow-bar-down", ranges_->fills()));
    bar->addWidget(makeMenuButton("Column", "layout-three-columns", columns_->all()));
    for (QAction* action : typeActions) {
        QToolButton* button = makeButton();
        button->setDefaultAction(action);
        bar->addWidget(button);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addLayout(bar);
    layout->addWidget(view);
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

} // namespace playbench::editor::ui
