#pragma once

#include <QAbstractListModel>
#include <QtQml/qqmlregistration.h>

namespace playbench::editor::ui {

/// Rows for a QML view, whose delegates declare the roles as typed, required properties. New rows
/// update the old ones in place, so a delegate that is being dragged lives on.
class RowModel : public QAbstractListModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Editors make their own rows.")

public:
    /// Each has a value for every role, in the order of the roles.
    using Rows = QList<QVariantList>;

    /// `roles` are names with spaces between them.
    RowModel(QObject* parent, const QByteArray& roles);

    void set(Rows rows);
    QVariant value(int row, const QByteArray& role) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QHash<int, QByteArray> roleNames() const override;

private:
    QList<QByteArray> roles_;
    Rows rows_;
};

} // namespace playbench::editor::ui
