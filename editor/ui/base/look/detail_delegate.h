#pragma once

#include <QStyledItemDelegate>

namespace playbench::editor::ui {

/// Draws a list's line with a muted detail beside or below its text.
class DetailDelegate : public QStyledItemDelegate {
public:
    enum Place : std::uint8_t { Beside, Below };
    static constexpr int detailRole = Qt::UserRole + 1;

    DetailDelegate(QObject* parent, Place place) : QStyledItemDelegate(parent), place_(place) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    Place place_;
};

} // namespace playbench::editor::ui
