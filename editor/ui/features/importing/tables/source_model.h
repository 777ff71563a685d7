#pragma once

#include "editor/ui/features/importing/tables/tables_preview.h"

#include <QAbstractTableModel>

namespace playbench::editor::ui {

/// The cells of a worksheet or a JSON list as the file has them, shaded by how they are read.
class SourceModel : public QAbstractTableModel {
public:
    enum class Part : std::uint8_t { Value, Header, Skipped, Outside };

    /// The data role of a cell's `Part`, as an int.
    static constexpr int partRole = Qt::UserRole;

    using QAbstractTableModel::QAbstractTableModel;

    /// Shows the sheet that holds the entry. Returns whether that is another one than before.
    bool showSheet(const std::shared_ptr<const TablesPreview>& preview, std::size_t entry);
    /// Null for JSON, and while there is nothing to show.
    const Worksheet* worksheet() const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& cell, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

    static QColor backgroundOf(Part part);
    static QColor backgroundOf(Severity severity);

private:
    void takeReadings();
    QString textOf(const QModelIndex& cell) const;
    Part partOf(const QModelIndex& cell) const;
    QString toolTipOf(const QModelIndex& cell) const;

    std::shared_ptr<const TablesPreview> preview_;
    const Table* table_ = nullptr;
    int rows_ = 0;
    int columns_ = 0;
    /// Of the sheet's ticked tables.
    std::vector<TableReading> readings_;
    /// The gravest of each cell.
    std::map<Position, const TableProblem*> problems_;
};

} // namespace playbench::editor::ui
