#include "editor/ui/panels/table/table_view.h"

#include "editor/ui/inspector/field_editor.h"
#include "editor/ui/look/text.h"
#include "editor/ui/look/theme.h"
#include "editor/ui/panels/table/table_model.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace playbench::editor::ui {
namespace {

class CellDelegate final : public QStyledItemDelegate {
public:
    CellDelegate(Document& document, TableModel* model)
        : QStyledItemDelegate(model), document_(document), model_(model) {}

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                          const QModelIndex& index) const override {
        const Location field = model_->locationOf(index);
        QWidget* editor = model_->columnNode(index.column()).variants.empty()
                              ? makeFieldEditor(document_, field, true)
                              : makeKindEditor(document_, field);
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

    // The editor reads and writes the document itself.
    void setEditorData(QWidget* /*editor*/, const QModelIndex& /*index*/) const override {}
    void setModelData(QWidget* /*editor*/, QAbstractItemModel* /*model*/,
                      const QModelIndex& /*index*/) const override {}

private:
    Document& document_;
    TableModel* model_;
};

} // namespace

TableView::TableView(Document& document, const QList<QAction*>& recordActions)
    : document_(document), model_(new TableModel(document, this)) {
    setObjectName("table");
    setModel(model_);
    setItemDelegate(new CellDelegate(document, model_));
    setSelectionMode(SingleSelection);
    setEditTriggers(EditKeyPressed | AnyKeyPressed);
    setAlternatingRowColors(true);
    setWordWrap(false);
    setCornerButtonEnabled(false);
    setIconSize({14, 14});
    setHorizontalScrollMode(ScrollPerPixel);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    addActions(recordActions);
    horizontalHeader()->setResizeContentsPrecision(50);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setSectionsClickable(false);
    verticalHeader()->setHighlightSections(false);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 11);
    verticalHeader()->setMaximumWidth(260);
    connect(this, &QTableView::doubleClicked, this, &TableView::open);
    connect(this, &QTableView::pressed, this,
            [this](const QModelIndex& index) { document_.select(model_->locationOf(index)); });
    connect(verticalHeader(), &QHeaderView::sectionPressed, this, [this](int row) {
        setCurrentIndex(model_->index(row, std::max(0, currentIndex().column())));
    });
    connect(model_, &TableModel::modelReset, this, &TableView::fitColumns);
    connect(&document, &Document::replaced, this, &TableView::showSelection);
    connect(&document, &Document::changed, this, &TableView::showSelection);
    connect(&document, &Document::selectionChanged, this, &TableView::showSelection);
}

void TableView::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTableView::currentChanged(current, previous);
    if (!isFollowing_ && current.isValid()) {
        document_.select(model_->locationOf(current));
    }
}

void TableView::closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) {
    if (hint == QAbstractItemDelegate::RevertModelCache) {
        takeBackTyping(document_, editor);
    }
    QTableView::closeEditor(editor, hint);
    if (hint == QAbstractItemDelegate::SubmitModelCache) {
        setCurrentIndex(moveCursor(MoveDown, {}));
    }
}

void TableView::keyPressEvent(QKeyEvent* event) {
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (isEnter && state() != EditingState && currentIndex().isValid()) {
        open(currentIndex());
    } else if (event->key() == Qt::Key_Delete && currentIndex().isValid()) {
        const Location field = model_->locationOf(currentIndex());
        document_.apply(removeField(document_.project(), field.key, field.pointer));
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
        painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap,
                         qt(type->description) +
                             "\n\nThere is nothing here yet. Press Ctrl+N to add.");
    }
}

void TableView::showSelection() {
    const QScopedValueRollback following(isFollowing_, true);
    model_->show(document_.selection().key);
    const auto [row, column] = model_->cellOf(document_.selection());
    const QModelIndex cell =
        model_->index(row, column >= 0 ? column : std::max(0, currentIndex().column()));
    if (cell != currentIndex()) {
        setCurrentIndex(cell);
    }
}

void TableView::fitColumns() {
    resizeColumnsToContents();
    for (int column = 0; column < model_->columnCount(); ++column) {
        setColumnWidth(column, std::clamp(columnWidth(column) + 6, 56, 240));
    }
}

void TableView::open(const QModelIndex& index) {
    if (model_->flags(index).testFlag(Qt::ItemIsEditable)) {
        edit(index);
    } else {
        document_.reveal(model_->locationOf(index));
    }
}

} // namespace playbench::editor::ui
