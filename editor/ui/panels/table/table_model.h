#pragma once

#include "editor/ui/document/document.h"

#include <QAbstractTableModel>

namespace playbench::editor::ui {

/// The records of one type as rows and their fields as columns. For a type with `x-rows`, the
/// rows are the entries of one record.
class TableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    TableModel(Document& document, QObject* parent);

    /// Shows the type, or the record, that `key` belongs to. Resets only if the rows change.
    void show(const RecordKey& key);
    const RecordKey& subject() const { return subject_; }

    Location locationOf(const QModelIndex& index) const;
    /// The cell that holds the location. Its column is -1 if only the row does.
    std::pair<int, int> cellOf(const Location& location) const;
    const schema::Node& columnNode(int column) const { return *columns_[column].node; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    /// Only for check boxes. Cell editors talk to the document themselves.
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    QVariant look(const QModelIndex& index, int role) const;

    Document& document_;
    RecordKey subject_;
    std::vector<Location> rows_;
    std::vector<schema::Property> columns_;
};

} // namespace playbench::editor::ui
