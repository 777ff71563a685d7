#include "editor/ui/features/editors/table/range_actions.h"

#include "editor/exchange/files/import.h"
#include "editor/exchange/sheets/grid.h"
#include "editor/exchange/sheets/layout.h"
#include "editor/project/cells/cell_text.h"
#include "editor/project/draft.h"
#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/features/editors/table/table_model.h"
#include "editor/ui/features/editors/table/table_view.h"
#include "editor/ui/shell/actions.h"
#include "runtime/base/wording.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>

namespace playbench::editor::ui {
namespace {

using Role = SheetLayout::Target::Role;

/// Spreadsheets copy and paste numbers as the system's language writes them.
bool hasDecimalComma() {
    return QLocale().decimalPoint() == ",";
}

std::string textOfCell(const Document& document, const Location& cell) {
    const Json* value = document.shown(cell);
    std::string text = value != nullptr ? cellText(document.nodeAt(cell), *value) : "";
    if (value != nullptr && value->is_number() && hasDecimalComma()) {
        std::ranges::replace(text, '.', ',');
    }
    return text;
}

/// Adds blank entries to the list, for a paste that runs past its end.
Edit withMoreEntries(const Project& project, const Location& list, std::size_t count) {
    return editPlaces(project, {list}, "paste", [&](Draft& draft, std::size_t /*index*/) -> Status {
        const bool takesId = draft.nodeAt(childPointer(list.pointer, 0) + "/id") != nullptr;
        for (std::size_t added = 0; added < count; ++added) {
            draft.own(list.pointer)
                ->push_back(takesId ? Json{{"id", newEntryId()}} : Json::object());
        }
        return Done{};
    });
}

} // namespace

RangeActions::RangeActions(Document& document, TableView& view)
    : QObject(&view), document_(document), view_(view) {
    add(clipboard_, "cut", "Cu&t", "scissors", QKeySequence::Cut, [this] {
        copy(false);
        view_.enter(view_.selectedCells(), {});
    });
    add(clipboard_, "copy", "&Copy", "clipboard", QKeySequence::Copy, [this] { copy(false); });
    add(clipboard_, "copyWithHeaders", "Copy with ids and &headers", "clipboard-data",
        Qt::CTRL | Qt::SHIFT | Qt::Key_C, [this] { copy(true); });
    add(clipboard_, "paste", "&Paste", "clipboard-plus", QKeySequence::Paste, [this] { paste(); });
    // Ctrl+D duplicates a record unless several rows are selected, so the view hands it over.
    QAction* down = add(fills_, "fillDown", "Fill &down\tCtrl+D", "arrow-down", {},
                        [this] { fillSelection(Fill::Down); });
    add(fills_, "fillSeries", "Fill &series from the first two", "sort-numeric-down",
        Qt::CTRL | Qt::SHIFT | Qt::Key_D, [this] { fillSelection(Fill::Series); });
    add(fills_, "fillBetween", "Fill &evenly from first to last", "graph-up", {},
        [this] { fillSelection(Fill::Between); });
    connect(&view, &TableView::fillDownRequested, down, &QAction::trigger);
    connect(&view, &TableView::cellsSelected, this, &RangeActions::refresh);
    connect(&view.table(), &TableModel::modelReset, this, &RangeActions::refresh);
    refresh();
}

QAction* RangeActions::add(QList<QAction*>& group, const QString& id, const QString& text,
                           const QString& iconName, const QKeySequence& keys,
                           const std::function<void()>& act) {
    QAction* action = makeAction(this, id, text, icon(iconName), keys);
    action->setShortcutContext(Qt::WidgetShortcut);
    connect(action, &QAction::triggered, this, act);
    group += action;
    return action;
}

void RangeActions::refresh() {
    const std::size_t rows = view_.isVisible() ? view_.selectedRows().size() : 0;
    for (QAction* action : clipboard_) {
        action->setEnabled(action == clipboard_.last()
                               ? view_.isVisible() && view_.table().rowSchema() != nullptr
                               : rows > 0);
    }
    for (QAction* action : fills_) {
        action->setEnabled(rows > (action == fills_.first() ? 1 : 2));
    }
}

void RangeActions::copy(bool withHeaders) {
    const TableModel& table = view_.table();
    const std::vector<int> columns = view_.selectedColumns();
    const SheetLayout layout(document_.project(), table.subject().type);
    const bool hasEntries = !layout.list().empty();
    Grid grid;
    if (withHeaders) {
        grid.push_back({layout.headerOf({hasEntries ? Role::Position : Role::RecordId})});
        for (const int column : columns) {
            grid.back().push_back(layout.headerOf({Role::Field, table.columnAt(column).pointer}));
        }
    }
    for (const int row : view_.selectedRows()) {
        const Location& place = table.rowAt(row);
        grid.emplace_back(withHeaders ? 1 : 0,
                          hasEntries
                              ? std::to_string(stepIndex(lastStep(place.pointer)).value_or(0) + 1)
                              : idCellText(place.key.id));
        for (const int column : columns) {
            grid.back().push_back(
                view_.isSelected(row, column)
                    ? textOfCell(document_, table.locationOf(table.index(row, column)))
                    : "");
        }
    }
    QGuiApplication::clipboard()->setText(qt(clipboardText(grid)));
}

void RangeActions::paste() {
    const std::string text = QGuiApplication::clipboard()->text().toStdString();
    auto grid = parseGrid(text, '\t');
    if (!grid || grid->empty()) {
        Q_EMIT document_.notified(grid ? "The clipboard holds no text."
                                       : "Nothing was pasted. " + qt(grid.error().message));
        return;
    }
    const RecordKey subject = view_.table().subject();
    const SheetLayout layout(document_.project(), subject.type);
    const auto& top = grid->front();
    const Role corner = grid->size() > 1 && top.size() > 1
                            ? layout.targetOf(trimmed(top.front())).role
                            : Role::None;
    if (corner != Role::RecordId && corner != Role::Position) {
        pasteCells(*grid);
        return;
    }
    // Cells with headers and ids go to their own rows and columns, wherever the cursor is.
    const auto plan = planImport(document_.project(), "the clipboard", text,
                                 {.type = subject.id.empty() ? subject.type : subject.name(),
                                  .delimiter = "tab",
                                  .decimal = hasDecimalComma() ? "comma" : "point",
                                  .headerRow = 1});
    const auto& notes = plan ? plan->diagnostics : std::vector<Diagnostic>();
    const auto worst = std::ranges::min_element(notes, {}, &Diagnostic::severity);
    const std::string note =
        worst != notes.end() && worst->severity != Severity::Advice ? " " + worst->message : "";
    if (document_.apply(plan ? Edit(plan->changes) : plan.error())) {
        Q_EMIT document_.notified(
            qt((plan->errorCount() != 0 ? "Nothing was pasted."
                                        : "Pasted by id: " + plan->summary() + ".") +
               note));
    }
}

void RangeActions::pasteCells(const Grid& grid) {
    const TableModel& table = view_.table();
    std::vector<int> rows = view_.selectedRows();
    std::vector<int> columns = view_.selectedColumns();
    if (rows.empty()) {
        Q_EMIT document_.notified(
            "Select a cell to paste into, or copy a header row that starts with 'id' too.");
        return;
    }
    // What was copied repeats to fill a selection that is a whole number of times its size.
    const std::size_t width =
        std::max<std::size_t>(1, std::ranges::max(grid, {}, &Grid::value_type::size).size());
    for (const auto& [sections, count] : {std::pair{&rows, grid.size()}, {&columns, width}}) {
        if (sections->size() % count != 0) {
            sections->resize(count);
            std::iota(sections->begin(), sections->end(), sections->front());
        }
    }
    const int extra = std::max(0, rows.back() + 1 - table.rowCount());
    const Location list = {table.subject(), parentPointer(table.rowAt(0).pointer)};
    if (columns.back() >= table.columnCount() ||
        (extra > 0 && (list.key.id.empty() || !table.filter().isEmpty()))) {
        Q_EMIT document_.notified(qt("Nothing was pasted: " + countOf(grid.size(), "row") + " of " +
                                     countOf(width, "cell") +
                                     " do not fit from here. To add records, copy them with a "
                                     "header row that starts with 'id'."));
        return;
    }
    std::vector<Location> cells;
    std::vector<std::string> texts;
    for (std::size_t down = 0; down < rows.size(); ++down) {
        const int past = rows[down] - table.rowCount();
        const Location row =
            past < 0 ? table.rowAt(rows[down])
                     : Location{list.key, childPointer(list.pointer, table.totalRows() + past)};
        const auto& line = grid[down % grid.size()];
        for (std::size_t across = 0; across < columns.size(); ++across) {
            cells.push_back({row.key, row.pointer + table.columnAt(columns[across]).pointer});
            texts.push_back(across % width < line.size() ? line[across % width] : "");
        }
    }
    Edit all =
        extra > 0 ? withMoreEntries(document_.project(), list, extra) : ChangeSet{"paste", {}};
    const Edit entered =
        all ? enterTexts(document_.project().with(all->patches), cells, texts,
                         hasDecimalComma() ? NumberStyle::Comma : NumberStyle::Point, "paste")
            : all;
    if (entered) {
        all->append(entered->patches);
        all->pointer = entered->pointer;
    }
    document_.apply(entered ? all : Error{"Nothing was pasted. " + entered.error().message});
}

void RangeActions::fillSelection(Fill how) {
    const TableModel& table = view_.table();
    const std::vector<int> rows = view_.selectedRows();
    std::vector<std::vector<Location>> columns;
    for (const int column : view_.selectedColumns()) {
        columns.emplace_back();
        for (const int row : rows) {
            if (view_.isSelected(row, column)) {
                columns.back().push_back(table.locationOf(table.index(row, column)));
            }
        }
    }
    document_.apply(fill(document_.project(), columns, how));
}

} // namespace playbench::editor::ui
