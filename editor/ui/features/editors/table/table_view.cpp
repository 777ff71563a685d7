#include "editor/ui/features/editors/table/table_view.h"

#include "editor/project/cells/range_edits.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/base/look/theme.h"
#include "editor/ui/features/editors/table/table_model.h"
#include "editor/ui/widgets/forms/field_editor.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace playbench::editor::ui {
namespace {

constexpr int widestColumn = 240;

bool isFillDown(const QEvent* event) {
    return static_cast<const QKeyEvent*>(event)->keyCombination() == (Qt::CTRL | Qt::Key_D);
}

std::vector<int> sectionsOf(const QItemSelection& selection, int count, bool ofRows) {
    std::vector<bool> isIn(count);
    for (const QItemSelectionRange& range : selection) {
        if (range.isValid()) {
            std::fill(isIn.begin() + (ofRows ? range.top() : range.left()),
                      isIn.begin() + (ofRows ? range.bottom() : range.right()) + 1, true);
        }
    }
    std::vector<int> sections;
    for (int section = 0; section < count; ++section) {
        if (isIn[section]) {
            sections.push_back(section);
        }
    }
    return sections;
}

/// Takes one text for the cells that were selected when it opened.
class RangeEditor final : public QLineEdit {
public:
    explicit RangeEditor(std::vector<Location> cells) : cells_(std::move(cells)) {}
    std::vector<Location> takeCells() { return std::exchange(cells_, {}); }

private:
    std::vector<Location> cells_;
};

} // namespace

class TableView::Delegate final : public QStyledItemDelegate {
public:
    explicit Delegate(TableView& view) : QStyledItemDelegate(&view), view_(view) {}

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                          const QModelIndex& index) const override {
        const Location field = view_.model_->locationOf(index);
        const Column& column = view_.model_->columnAt(index.column());
        QWidget* editor = nullptr;
        if (view_.entersAtOnce_) {
            auto* line = new RangeEditor(view_.selectedCells());
            line->setPlaceholderText("5, *1.1 or +5");
            editor = line;
            Q_EMIT view_.document_.notified(
                "Enter applies it to every selected cell: a value, or *1.1, /2, +5, -=5 or +10%.");
        } else if (column.node->variants.empty()) {
            editor = makeFieldEditor(view_.document_, field, true);
        } else {
            editor = makeKindEditor(
                view_.document_,
                {field.key, column.isKind ? parentPointer(field.pointer) : field.pointer});
        }
        editor->setParent(parent);
        return editor;
    }

    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& /*index*/) const override {
        // Room for a formula to grow, or for a picker's buttons.
        constexpr int narrowest = 130;
        QRect area = option.rect;
        area.setWidth(std::max(area.width(), narrowest));
        area.moveRight(std::min(area.right(), editor->parentWidget()->width() - 1));
        editor->setGeometry(area);
    }

    // The editor of one field reads and writes the document itself.
    void setEditorData(QWidget* /*editor*/, const QModelIndex& /*index*/) const override {}

    void setModelData(QWidget* editor, QAbstractItemModel* /*model*/,
                      const QModelIndex& /*index*/) const override {
        if (auto* line = dynamic_cast<RangeEditor*>(editor);
            line != nullptr && !line->text().trimmed().isEmpty()) {
            view_.enter(line->takeCells(), line->text());
        }
    }

private:
    TableView& view_;
};

TableView::TableView(Document& document)
    : document_(document), model_(new TableModel(document, this)) {
    setObjectName("table");
    setModel(model_);
    setItemDelegate(new Delegate(*this));
    setEditTriggers(EditKeyPressed | AnyKeyPressed);
    setAlternatingRowColors(true);
    setWordWrap(false);
    setIconSize({14, 14});
    setHorizontalScrollMode(ScrollPerPixel);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    horizontalHeader()->setResizeContentsPrecision(50);
    horizontalHeader()->setHighlightSections(false);
    verticalHeader()->setHighlightSections(false);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 11);
    verticalHeader()->setMaximumWidth(260);
    connect(this, &QTableView::doubleClicked, this, &TableView::open);
    connect(this, &QTableView::pressed, this, &TableView::tellSelection);
    connect(model_, &TableModel::modelReset, this, &TableView::fitColumns);
    connect(model_, &TableModel::modelReset, this, &TableView::showSelection, Qt::QueuedConnection);
    connect(&document, &Document::replaced, this, &TableView::showSelection);
    connect(&document, &Document::selectionChanged, this, &TableView::showSelection);
    connect(&document, &Document::changed, this, [this](const std::set<RecordKey>& records) {
        const QScopedValueRollback following(isFollowing_, true);
        model_->noteChanges(records);
        verticalHeader()->viewport()->update();
    });
}

std::vector<int> TableView::selectedRows() const {
    return sectionsOf(selectionModel()->selection(), model_->rowCount(), true);
}

std::vector<int> TableView::selectedColumns() const {
    return sectionsOf(selectionModel()->selection(), model_->columnCount(), false);
}

bool TableView::isSelected(int row, int column) const {
    return selectionModel()->isSelected(model_->index(row, column));
}

std::vector<Location> TableView::selectedCells() const {
    std::vector<Location> cells;
    const std::vector<int> columns = selectedColumns();
    for (const int row : selectedRows()) {
        for (const int column : columns) {
            if (isSelected(row, column) && !model_->columnAt(column).node->readOnly) {
                cells.push_back(model_->locationOf(model_->index(row, column)));
            }
        }
    }
    return cells;
}

void TableView::enter(const std::vector<Location>& cells, const QString& text) {
    const Project& project = document_.project();
    const auto holdsNumbers = [&](const Location& cell) {
        const schema::Node* node = document_.nodeAt(cell);
        return node != nullptr && (node->types & schema::types::integer) != 0;
    };
    const auto arithmetic = std::ranges::any_of(cells, holdsNumbers)
                                ? readArithmetic(text.toStdString())
                                : std::nullopt;
    const std::string label = text.isEmpty() ? "clear cells" : "type into cells";
    document_.apply(arithmetic
                        ? calculate(project, cells, *arithmetic)
                        : enterTexts(project, cells, std::vector(cells.size(), text.toStdString()),
                                     NumberStyle::PointOnly, label));
}

bool TableView::hasSeveralCells() const {
    const QItemSelection selection = selectionModel()->selection();
    return selection.size() > 1 ||
           (!selection.empty() && selection.front().topLeft() != selection.front().bottomRight());
}

void TableView::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTableView::currentChanged(current, previous);
    tellSelection();
}

void TableView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    QTableView::selectionChanged(selected, deselected);
    tellSelection();
    Q_EMIT cellsSelected();
}

void TableView::tellSelection() {
    if (isFollowing_ || !currentIndex().isValid()) {
        return;
    }
    const QScopedValueRollback telling(isFollowing_, true);
    const std::vector<int> numbers = selectedRows();
    std::vector<Location> rows;
    for (const int row : std::ranges::binary_search(numbers, currentIndex().row())
                             ? std::span(numbers)
                             : std::span<const int>()) {
        rows.push_back(model_->rowAt(row));
    }
    document_.selectInTable(model_->locationOf(currentIndex()), std::move(rows));
}

void TableView::showSelection() {
    if (isFollowing_) {
        return;
    }
    const QScopedValueRollback following(isFollowing_, true);
    model_->show(document_.selection().key);
    const auto [row, column] = model_->cellOf(document_.selection());
    const QModelIndex cell =
        model_->index(row, column >= 0 ? column : std::max(0, currentIndex().column()));
    const bool staysSeveral =
        cell == currentIndex() && (!document_.selectedRows().empty() || selectedRows().size() == 1);
    if (!staysSeveral) {
        selectionModel()->setCurrentIndex(cell, QItemSelectionModel::ClearAndSelect);
        // After a sort or a filter, the rows that were selected are not any more.
        document_.selectInTable(document_.selection(), {});
    }
}

bool TableView::edit(const QModelIndex& index, EditTrigger trigger, QEvent* event) {
    const bool opens = trigger == AllEditTriggers || (editTriggers() & trigger) != 0;
    if (!opens || !index.isValid() || state() == EditingState) {
        return QTableView::edit(index, trigger, event);
    }
    const schema::Node& node = *model_->columnAt(index.column()).node;
    const QString typed =
        trigger == AnyKeyPressed && event != nullptr && event->type() == QEvent::KeyPress
            ? static_cast<QKeyEvent*>(event)->text()
            : "";
    const bool startsArithmetic = (node.types & schema::types::integer) != 0 && typed.size() == 1 &&
                                  QString("*/+-").contains(typed);
    // A list or a map can be typed as a sheet has it, such as "walker: 3, runner: 1".
    const bool typesAList =
        !typed.trimmed().isEmpty() && (schema::shapeOf(node) == schema::Shape::List ||
                                       schema::shapeOf(node) == schema::Shape::Map);
    const bool togglesABox = node.types == schema::types::boolean && typed == " ";
    entersAtOnce_ = !togglesABox && (hasSeveralCells() || startsArithmetic || typesAList);
    return QTableView::edit(
        index, entersAtOnce_ || model_->fitsACell(index) ? trigger : NoEditTriggers, event);
}

void TableView::closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) {
    if (hint == QAbstractItemDelegate::RevertModelCache) {
        takeBackTyping(document_, editor);
    }
    if (const int column = currentIndex().column(); column >= 0) {
        setColumnWidth(column, std::max(columnWidth(column),
                                        std::min(sizeHintForColumn(column) + 8, widestColumn)));
    }
    QTableView::closeEditor(editor, hint);
    if (hint == QAbstractItemDelegate::SubmitModelCache && !hasSeveralCells()) {
        selectionModel()->setCurrentIndex(moveCursor(MoveDown, {}),
                                          QItemSelectionModel::ClearAndSelect);
    }
}

bool TableView::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride && isFillDown(event) &&
        selectedRows().size() > 1) {
        event->accept();
        return true;
    }
    return QTableView::event(event);
}

void TableView::keyPressEvent(QKeyEvent* event) {
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (isEnter && state() != EditingState && currentIndex().isValid()) {
        open(currentIndex());
    } else if (event->key() == Qt::Key_Delete || event->key() == Qt::Key_Backspace) {
        enter(selectedCells(), {});
    } else if (isFillDown(event)) {
        Q_EMIT fillDownRequested();
    } else {
        QTableView::keyPressEvent(event);
    }
}

void TableView::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    const schema::Node* type = document_.project().catalog().find(model_->subject().type);
    if (model_->rowCount() == 0 && type != nullptr) {
        QPainter painter(viewport());
        painter.setPen(theme().muted);
        painter.drawText(
            viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap,
            model_->totalRows() != 0
                ? "No row passes the filter."
                : (qt(type->description) + "\n\nThere is nothing here yet. Press Ctrl+N to add.")
                      .trimmed());
    }
}

void TableView::fitColumns() {
    std::vector<std::string> columns = {model_->subject().type};
    for (int column = 0; column < model_->columnCount(); ++column) {
        columns.push_back(model_->columnAt(column).pointer);
    }
    // The widths stay through a sort or a filter, but a sorted column needs room for its mark.
    const bool areNew = std::exchange(fitted_, columns) != columns;
    for (int column = 0; column < model_->columnCount(); ++column) {
        const int header = horizontalHeader()->sectionSizeHint(column) + 2;
        const int wanted = areNew ? std::clamp(sizeHintForColumn(column) + 8, 56, widestColumn)
                                  : columnWidth(column);
        setColumnWidth(column, areNew || column == model_->sortedColumn() ? std::max(wanted, header)
                                                                          : wanted);
    }
}

void TableView::open(const QModelIndex& index) {
    if (hasSeveralCells() || model_->fitsACell(index)) {
        edit(index);
    } else {
        document_.reveal(model_->locationOf(index));
    }
}

} // namespace playbench::editor::ui
