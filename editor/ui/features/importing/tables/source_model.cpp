#include "editor/ui/features/importing/tables/source_model.h"

#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/features/importing/page/import_widgets.h"
#include "editor/ui/features/importing/tables/table_guesses.h"
#include "runtime/base/wording.h"

#include <QFont>

namespace playbench::editor::ui {
namespace {

constexpr qsizetype longestCellShown = 600;

Position positionOfCell(const QModelIndex& cell) {
    return {cell.row() + 1, cell.column() + 1};
}

QColor tintedSurface(const QColor& tint, float share) {
    const QColor& surface = theme().surface;
    return QColor::fromRgbF(std::lerp(surface.redF(), tint.redF(), share),
                            std::lerp(surface.greenF(), tint.greenF(), share),
                            std::lerp(surface.blueF(), tint.blueF(), share));
}

} // namespace

bool SourceModel::showSheet(const std::shared_ptr<const TablesPreview>& preview,
                            std::size_t entry) {
    const std::vector<TableEntry>& entries = preview->choices.tables;
    const Table* table = preview->file && entry < entries.size()
                             ? tableOfEntry(*preview->file, entries[entry])
                             : nullptr;
    const bool isAnother = table != table_;
    if (isAnother) {
        beginResetModel();
        table_ = table;
        rows_ = columns_ = 0;
    }
    preview_ = preview;
    if (isAnother && worksheet() != nullptr) {
        rows_ = static_cast<int>(worksheet()->cells.size());
        for (const auto& row : worksheet()->cells) {
            columns_ = std::max(columns_, static_cast<int>(row.size()));
        }
    } else if (isAnother && table != nullptr) {
        rows_ = static_cast<int>(table->entries->rows.size());
        columns_ = static_cast<int>(table->entries->headers.size());
    }
    takeReadings();
    if (isAnother) {
        endResetModel();
    } else if (rows_ != 0 && columns_ != 0) {
        Q_EMIT dataChanged(index(0, 0), index(rows_ - 1, columns_ - 1));
        Q_EMIT headerDataChanged(Qt::Horizontal, 0, columns_ - 1);
    }
    return isAnother;
}

void SourceModel::takeReadings() {
    readings_.clear();
    problems_.clear();
    const std::vector<TableEntry>& entries = preview_->choices.tables;
    std::vector<bool> isHere(entries.size());
    for (std::size_t entry = 0; table_ != nullptr && entry < entries.size(); ++entry) {
        isHere[entry] = tableOfEntry(*preview_->file, entries[entry]) == table_;
        if (!isHere[entry] || !entries[entry].isTicked) {
            continue;
        }
        const ImportPlan* plan = preview_->planOf(entry);
        const CellRange all = {0, 0, CellRange::endless, CellRange::endless};
        const bool wasRead =
            plan != nullptr && worksheet() != nullptr && !plan->reading.headerLines.empty();
        readings_.push_back(wasRead ? plan->reading
                                    : TableReading{entries[entry].range().value_or(all)});
        std::ranges::sort(readings_.back().skippedLines);
    }
    for (const TableProblem& problem : preview_->problems) {
        if (problem.cell && problem.entry && isHere[*problem.entry]) {
            problems_.emplace(*problem.cell, &problem);
        }
    }
}

const Worksheet* SourceModel::worksheet() const {
    return table_ != nullptr ? table_->worksheet.get() : nullptr;
}

int SourceModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : rows_;
}

int SourceModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : columns_;
}

QString SourceModel::textOf(const QModelIndex& cell) const {
    const std::size_t row = cell.row();
    const std::size_t column = cell.column();
    if (worksheet() == nullptr) {
        const Json& value = table_->entries->rows[row].cells[column];
        return value.is_null() ? QString()
                               : qt(value.is_string() ? value.get<std::string>() : value.dump())
                                     .left(longestCellShown);
    }
    const Worksheet& sheet = *worksheet();
    if (column >= sheet.cells[row].size()) {
        return {};
    }
    const QString text = qt(sheet.cells[row][column]).left(longestCellShown);
    const bool isPercentage =
        !sheet.kinds.empty() && sheet.kinds[row][column] == CellKind::Percentage;
    return isPercentage ? qt(formatNumber(text.toDouble() * 100)) + "%" : text;
}

SourceModel::Part SourceModel::partOf(const QModelIndex& cell) const {
    const std::size_t row = cell.row();
    const std::size_t column = cell.column();
    for (const TableReading& reading : readings_) {
        const CellRange& range = reading.range;
        if (row < range.top || row > range.bottom || column < range.left || column > range.right) {
            continue;
        }
        const std::size_t line = reading.isTransposed ? column : row;
        if (std::ranges::count(reading.headerLines, line) != 0) {
            return Part::Header;
        }
        return std::ranges::binary_search(reading.skippedLines, line) ? Part::Skipped : Part::Value;
    }
    return Part::Outside;
}

QString SourceModel::toolTipOf(const QModelIndex& cell) const {
    QStringList lines = {textOf(cell)};
    if (const auto problem = problems_.find(positionOfCell(cell)); problem != problems_.end()) {
        lines.append(withControlNames(problem->second->message));
    }
    lines.removeAll("");
    return plainToolTip(lines.join("\n\n"));
}

QColor SourceModel::backgroundOf(Part part) {
    switch (part) {
    case Part::Header:
        return tintedSurface(theme().good, 0.2F);
    case Part::Skipped:
        return tintedSurface(theme().muted, 0.14F);
    case Part::Outside:
        return theme().isDark ? theme().window.darker(125) : theme().window;
    default:
        return theme().surface;
    }
}

QColor SourceModel::backgroundOf(Severity severity) {
    return tintedSurface(theme().colorOf(severity), 0.24F);
}

QVariant SourceModel::data(const QModelIndex& cell, int role) const {
    const Part part = partOf(cell);
    const auto problem = problems_.find(positionOfCell(cell));
    const bool isMarked =
        problem != problems_.end() && problem->second->severity != Severity::Advice;
    switch (role) {
    case Qt::DisplayRole:
        return textOf(cell).simplified();
    case Qt::ToolTipRole:
        return toolTipOf(cell);
    case Qt::DecorationRole:
        return isMarked ? iconOf(problem->second->severity) : QVariant();
    case Qt::BackgroundRole:
        return isMarked ? backgroundOf(problem->second->severity) : backgroundOf(part);
    case Qt::ForegroundRole:
        return part == Part::Value || part == Part::Header ? theme().text : theme().muted;
    case Qt::FontRole: {
        QFont font;
        font.setWeight(part == Part::Header ? QFont::DemiBold : QFont::Normal);
        font.setItalic(part == Part::Skipped);
        return font;
    }
    default:
        return role == partRole ? static_cast<int>(part) : QVariant();
    }
}

QVariant SourceModel::headerData(int section, Qt::Orientation orientation, int role) const {
    const bool isRow = orientation == Qt::Vertical;
    if (const auto problem = problems_.find({0, section + 1});
        !isRow && problem != problems_.end()) {
        if (role == Qt::DecorationRole) {
            return iconOf(problem->second->severity).pixmap(12);
        }
        if (role == Qt::ToolTipRole) {
            return plainToolTip(withControlNames(problem->second->message));
        }
    }
    if (role != Qt::DisplayRole || section < 0 || section >= (isRow ? rows_ : columns_)) {
        return {};
    }
    if (worksheet() != nullptr) {
        return isRow ? QString::number(section + 1) : qt(columnName(section));
    }
    const Sheet& list = *table_->entries;
    return isRow ? QString::number(list.rows[section].number)
                 : qt(list.headers[section]).simplified();
}

} // namespace playbench::editor::ui
