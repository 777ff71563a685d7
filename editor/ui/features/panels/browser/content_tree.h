#pragma once

#include "editor/ui/base/document/document.h"

#include <QAbstractItemModel>

namespace playbench::editor::ui {

/// The content types, and below each its records.
class ContentTree : public QAbstractItemModel {
    Q_OBJECT

public:
    ContentTree(const Document& document, QObject* parent);

    /// Keeps the records whose type, id or name hold every word of `search`.
    void refresh(const QString& search);

    RecordKey keyAt(const QModelIndex& index) const;
    QModelIndex indexOf(const RecordKey& key) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

private:
    struct Group {
        std::string type;
        std::vector<std::string> ids;

        friend bool operator==(const Group&, const Group&) = default;
    };

    std::optional<Severity> worstIn(const RecordKey& key) const;

    const Document& document_;
    std::vector<Group> groups_;
};

} // namespace playbench::editor::ui
