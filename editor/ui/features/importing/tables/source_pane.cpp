#include "editor/ui/features/importing/tables/source_pane.h"

#include "editor/ui/base/look/text.h"
#include "editor/ui/base/look/theme.h"
#include "editor/ui/features/importing/tables/source_model.h"

#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTableView>
#include <QVBoxLayout>

namespace playbench::editor::ui {
namespace {

/// A word in the look of the cells that it stands for.
QLabel* legendChip(const QString& text, const QColor& background, const QColor& color,
                   const QString& font = {}) {
    QLabel* chip = plainLabel(text);
    chip->setStyleSheet(QString("background: %1; color: %2; border: 1px solid %3; "
                                "padding: 1px 6px; %4")
                            .arg(background.name(), color.name(), theme().border.name(), font));
    return chip;
}

} // namespace

SourcePane::SourcePane()
    : model_(new SourceModel(this)), grid_(new QTableView),
      mark_(new QPushButton("&Mark selection as a table")), footer_(makeFooter()) {
    grid_->setObjectName("sheet");
    grid_->setAccessibleName("The sheet");
    grid_->setModel(model_);
    grid_->setSelectionMode(QAbstractItemView::ContiguousSelection);
    grid_->setTabKeyNavigation(false);
    grid_->setWordWrap(false);
    grid_->setIconSize({12, 12});
    grid_->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    grid_->horizontalHeader()->setHighlightSections(false);
    grid_->horizontalHeader()->setResizeContentsPrecision(50);
    grid_->verticalHeader()->setHighlightSections(false);
    grid_->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    grid_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 9);
    grid_->verticalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    connect(grid_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this] { mark_->setEnabled(selectedRange().has_value()); });
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(grid_, 1);
    layout->addWidget(footer_);
    setFocusProxy(grid_);
}

QWidget* SourcePane::makeFooter() {
    using Part = SourceModel::Part;
    mark_->setObjectName("markTable");
    mark_->setAutoDefault(false);
    mark_->setEnabled(false);
    mark_->setToolTip("Select a table's cells with its headers. It takes the place of the tables "
                      "that it overlaps.");
    connect(mark_, &QPushButton::clicked, this, [this] {
        if (const auto range = selectedRange()) {
            grid_->setFocus();
            grid_->clearSelection();
            Q_EMIT marked(*range);
        }
    });
    auto* footer = new QWidget;
    auto* layout = new QHBoxLayout(footer);
    layout->setContentsMargins({});
    const Theme& colors = theme();
    for (QLabel* chip :
         {legendChip("Header", SourceModel::backgroundOf(Part::Header), colors.text,
                     "font-weight: 600"),
          legendChip("Value", SourceModel::backgroundOf(Part::Value), colors.text),
          legendChip("Skipped", SourceModel::backgroundOf(Part::Skipped), colors.muted,
                     "font-style: italic"),
          legendChip("In no ticked table", SourceModel::backgroundOf(Part::Outside), colors.muted),
          legendChip("Warning", SourceModel::backgroundOf(Severity::Warning), colors.text),
          legendChip("Error", SourceModel::backgroundOf(Severity::Error), colors.text)}) {
        layout->addWidget(chip, 0, Qt::AlignVCenter);
    }
    layout->addStretch();
    layout->addWidget(mark_);
    return footer;
}

void SourcePane::showSheet(const std::shared_ptr<const TablesPreview>& preview, std::size_t entry) {
    if (model_->showSheet(preview, entry)) {
        layOutCells();
        mark_->setEnabled(false);
    }
    footer_->setVisible(model_->worksheet() != nullptr);
}

void SourcePane::layOutCells() {
    constexpr int mostFitted = 100;
    constexpr std::size_t mostMerged = 1000;
    grid_->clearSpans();
    if (const Worksheet* sheet = model_->worksheet()) {
        for (const CellRange& merged :
             std::span(sheet->merged).first(std::min(sheet->merged.size(), mostMerged))) {
            const auto rows = static_cast<int>(merged.bottom - merged.top + 1);
            const auto columns = static_cast<int>(merged.right - merged.left + 1);
            if (rows > 1 || columns > 1) {
                grid_->setSpan(static_cast<int>(merged.top), static_cast<int>(merged.left), rows,
                               columns);
            }
        }
    }
    for (int column = 0; column < std::min(model_->columnCount(), mostFitted); ++column) {
        grid_->resizeColumnToContents(column);
        // With room for the icon of a problem that may come.
        grid_->setColumnWidth(column, std::clamp(grid_->columnWidth(column) + 20, 56, 220));
    }
    grid_->scrollTo(model_->index(0, 0));
}

void SourcePane::goTo(Position cell) {
    const QModelIndex index = model_->index(std::max(cell.line - 1, 0), cell.column - 1);
    grid_->selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
    grid_->scrollTo(index);
}

void SourcePane::scrollTo(const CellRange& range) {
    const QModelIndex corner =
        model_->index(static_cast<int>(range.top), static_cast<int>(range.left));
    if (!grid_->viewport()->rect().contains(grid_->visualRect(corner))) {
        grid_->scrollTo(corner, QAbstractItemView::PositionAtTop);
    }
}

std::optional<CellRange> SourcePane::selectedRange() const {
    QRect box;
    for (const QItemSelectionRange& part : grid_->selectionModel()->selection()) {
        box |= QRect(part.left(), part.top(), part.width(), part.height());
    }
    if (box.width() < 2 && box.height() < 2) {
        return std::nullopt;
    }
    const bool reachesEnd = box.bottom() == model_->rowCount() - 1;
    return CellRange{static_cast<std::size_t>(box.top()), static_cast<std::size_t>(box.left()),
                     reachesEnd ? CellRange::endless : static_cast<std::size_t>(box.bottom()),
                     static_cast<std::size_t>(box.right())};
}

} // namespace playbench::editor::ui
