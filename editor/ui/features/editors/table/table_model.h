#pragma once

#include "editor/project/cells/columns.h"
#include "editor/ui/base/document/document.h"

#include <QAbstractTableModel>

namespace playbench::editor::ui {

/// What a person has chosen about a type's columns, by pointer. It is remembered.
struct ColumnSettings {
    QStringList expanded;
    QStringList hidden;
    QStringList shaded;
};

/// The records of one type as rows and their fields as columns. For a type with `x-rows`, the
/// rows are the entries of one record. As in a spreadsheet, an edit does not sort or filter again.
class TableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    TableModel(Document& document, QObject* parent);

    /// Shows the type, or the record, that `key` belongs to.
    void show(const RecordKey& key);
    /// Resets only if rows or columns have come or gone.
    void noteChanges(const std::set<RecordKey>& records);
    const RecordKey& subject() const { return subject_; }
    /// Null if no type is shown.
    const schema::Node* rowSchema() const;

    const Location& rowAt(int row) const { return rows_[row]; }
    const Column& columnAt(int column) const { return columns_[column]; }
    Location locationOf(const QModelIndex& index) const;
    /// The cell that holds the location. Its column is -1 if only the row does.
    std::pair<int, int> cellOf(const Location& location) const;
    /// Whether its value can be typed in place.
    bool fitsACell(const QModelIndex& index) const;

    /// Before the filter.
    int totalRows() const { return totalRows_; }
    const QString& filter() const { return filter_; }
    /// What is wrong with the filter, which then keeps every row; empty if nothing.
    const QString& filterFault() const { return filterFault_; }
    void setFilter(const QString& filter);
    /// Column -1 is the order of the ids.
    void sort(int column, Qt::SortOrder order) override;
    /// -1 if the rows are in their own order.
    int sortedColumn() const;
    Qt::SortOrder sortOrder() const { return sortOrder_; }

    const ColumnSettings& settings() const { return settings_; }
    void setSettings(const ColumnSettings& settings);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    /// Only for check boxes. Cell editors talk to the document themselves.
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    /// The numbers of a column that has a color scale, by row.
    struct Scale {
        std::vector<double> numbers;
        double lowest = 0;
        double highest = 0;
    };

    std::vector<Location> allRows() const;
    std::vector<Column> visibleColumns() const;
    void rebuild();
    void measure(int column, const std::function<bool(const Location&)>& isStale);
    QVariant background(const QModelIndex& index) const;
    QVariant look(const QModelIndex& index, int role) const;

    Document& document_;
    RecordKey subject_;
    int structureVersion_ = 0;
    std::vector<Location> rows_;
    int totalRows_ = 0;
    std::vector<Column> columns_;
    ColumnSettings settings_;
    QString filter_;
    QString filterFault_;
    std::string sortPointer_;
    Qt::SortOrder sortOrder_ = Qt::AscendingOrder;
    std::map<std::string, std::pair<std::string, Qt::SortOrder>> sortsByType_;
    std::map<int, Scale> scales_;
};

} // namespace playbench::editor::ui
