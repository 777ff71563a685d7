#include "editor/ui/widgets/quick/row_model.h"

namespace playbench::editor::ui {

RowModel::RowModel(QObject* parent, const QByteArray& roles)
    : QAbstractListModel(parent), roles_(roles.split(' ')) {}

void RowModel::set(Rows rows) {
    const int count = static_cast<int>(rows.size());
    if (count < rowCount()) {
        beginRemoveRows({}, count, rowCount() - 1);
        rows_.resize(count);
        endRemoveRows();
    }
    for (int row = 0; row < rowCount(); ++row) {
        if (rows_[row] != rows[row]) {
            rows_[row] = rows[row];
            Q_EMIT dataChanged(index(row), index(row));
        }
    }
    if (count > rowCount()) {
        beginInsertRows({}, rowCount(), count - 1);
        rows_ = std::move(rows);
        endInsertRows();
    }
}

QVariant RowModel::value(int row, const QByteArray& role) const {
    return rows_.value(row).value(roles_.indexOf(role));
}

int RowModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

QVariant RowModel::data(const QModelIndex& index, int role) const {
    return rows_.value(index.row()).value(role - Qt::UserRole);
}

QHash<int, QByteArray> RowModel::roleNames() const {
    QHash<int, QByteArray> names;
    for (int role = 0; role < roles_.size(); ++role) {
        names[Qt::UserRole + role] = roles_[role];
    }
    return names;
}

} // namespace playbench::editor::ui
