#include "editor/ui/features/editors/table/column_actions.h"

#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/features/editors/table/table_model.h"
#include "editor/ui/features/editors/table/table_view.h"
#include "editor/ui/shell/actions.h"

#include <QAction>
#include <QHeaderView>
#include <QMenu>

namespace playbench::editor::ui {

ColumnActions::ColumnActions(TableView& view) : QObject(&view), view_(view) {
    addSorting();
    addSeparator();
    shade_ = add(
        "colorScale", "Color s&cale", {},
        [this] {
            change([columns = selected(), isOn = shade_->isChecked()](ColumnSettings& settings) {
                settings.shaded.removeIf(
                    [&](const QString& pointer) { return columns.contains(pointer); });
                settings.shaded += isOn ? columns : QStringList();
            });
        },
        [this] {
            return std::ranges::any_of(view_.selectedColumns(), [&](int column) {
                return (view_.table().columnAt(column).node->types & schema::types::integer) != 0;
            });
        });
    shade_->setCheckable(true);
    addNesting();
    addSeparator();
    addHiding();
    QHeaderView* header = view.horizontalHeader();
    header->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(header, &QWidget::customContextMenuRequested, this, [this, header](QPoint point) {
        if (const int column = header->logicalIndexAt(point);
            column >= 0 && std::ranges::count(view_.selectedColumns(), column) == 0) {
            view_.selectColumn(column);
        }
        QMenu::exec(all_, header->mapToGlobal(point), nullptr, header);
    });
    connect(header, &QHeaderView::sectionDoubleClicked, this, [this](int column) {
        TableModel& table = view_.table();
        const bool isAscending =
            table.sortedColumn() == column && table.sortOrder() == Qt::AscendingOrder;
        table.sort(column, isAscending ? Qt::DescendingOrder : Qt::AscendingOrder);
    });
    connect(&view, &TableView::cellsSelected, this, &ColumnActions::refresh);
    connect(&view.table(), &TableModel::modelReset, this, &ColumnActions::refresh);
    refresh();
}

void ColumnActions::addSorting() {
    TableModel& table = view_.table();
    const auto hasColumn = [this] { return !selected().empty(); };
    add(
        "sortAscending", "Sort &ascending", "sort-down-alt",
        [&, this] { table.sort(view_.currentIndex().column(), Qt::AscendingOrder); }, hasColumn);
    add(
        "sortDescending", "Sort desce&nding", "sort-down",
        [&, this] { table.sort(view_.currentIndex().column(), Qt::DescendingOrder); }, hasColumn);
    add(
        "unsort", "&Original order", {}, [&] { table.sort(-1, Qt::AscendingOrder); },
        [&] { return table.sortedColumn() >= 0; });
}

void ColumnActions::addHiding() {
    add(
        "hideColumns", "H&ide column", "eye-slash",
        [this] {
            change(
                [columns = selected()](ColumnSettings& settings) { settings.hidden += columns; });
        },
        [this] { return !selected().empty() && selected().size() < view_.table().columnCount(); });
    add(
        "showColumns", "Sho&w hidden columns", "eye",
        [this] { change([](ColumnSettings& settings) { settings.hidden.clear(); }); },
        [this] { return !view_.table().settings().hidden.empty(); });
}

void ColumnActions::addNesting() {
    add(
        "expandColumns", "E&xpand into its fields", "arrows-angle-expand",
        [this] {
            change([columns = selected(true)](ColumnSettings& settings) {
                settings.expanded += columns;
            });
        },
        [this] { return !selected(true).empty(); });
    const auto groups = [this] {
        QStringList pointers;
        for (const QString& pointer : selected()) {
            pointers += pointer.section('/', 0, -2);
        }
        pointers.removeAll({});
        return pointers;
    };
    add(
        "collapseColumns", "Co&llapse into one column", "arrows-angle-contract",
        [this, groups] {
            change([pointers = groups()](ColumnSettings& settings) {
                settings.expanded.removeIf(
                    [&](const QString& pointer) { return pointers.contains(pointer); });
            });
        },
        [groups] { return !groups().empty(); });
}

QAction* ColumnActions::add(const QString& id, const QString& text, const QString& iconName,
                            const std::function<void()>& act,
                            const std::function<bool()>& applies) {
    QAction* action = makeAction(this, id, text, iconName.isEmpty() ? QIcon() : icon(iconName));
    connect(action, &QAction::triggered, this, act);
    conditions_.emplace_back(action, applies);
    all_ += action;
    return action;
}

void ColumnActions::addSeparator() {
    all_ += makeSeparator(this);
}

void ColumnActions::refresh() {
    for (const auto& [action, applies] : conditions_) {
        action->setEnabled(view_.isVisible() && applies());
    }
    shade_->setChecked(view_.table().settings().shaded.contains(selected().value(0)));
}

QStringList ColumnActions::selected(bool onlyThoseThatExpand) const {
    QStringList pointers;
    for (const int column : view_.selectedColumns()) {
        if (const Column& one = view_.table().columnAt(column);
            one.canExpand || !onlyThoseThatExpand) {
            pointers += qt(one.pointer);
        }
    }
    return pointers;
}

void ColumnActions::change(const std::function<void(ColumnSettings&)>& how) {
    ColumnSettings settings = view_.table().settings();
    how(settings);
    view_.table().setSettings(settings);
}

} // namespace playbench::editor::ui
