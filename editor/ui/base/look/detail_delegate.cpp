#include "editor/ui/base/look/detail_delegate.h"

#include "editor/ui/base/look/theme.h"

#include <QPainter>
#include <QWidget>

namespace playbench::editor::ui {

void DetailDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                           const QModelIndex& index) const {
    QStyleOptionViewItem line = option;
    initStyleOption(&line, index);
    const QStyle* style = line.widget->style();
    const QRect area = style->subElementRect(QStyle::SE_ItemViewItemText, &line, line.widget)
                           .adjusted(4, 3, -8, -3);
    const QString text = std::exchange(line.text, {});
    style->drawControl(QStyle::CE_ItemViewItem, &line, painter, line.widget);
    const QFontMetrics& metrics = line.fontMetrics;
    const int taken = place_ == Beside ? metrics.horizontalAdvance(text) + 24 : 0;
    painter->setPen(theme().text);
    painter->drawText(area, place_ == Beside ? Qt::AlignVCenter : Qt::AlignTop,
                      metrics.elidedText(text, Qt::ElideRight, area.width()));
    painter->setPen(theme().muted);
    painter->drawText(
        area,
        static_cast<int>(place_ == Beside ? Qt::AlignVCenter | Qt::AlignRight : Qt::AlignBottom),
        metrics.elidedText(index.data(detailRole).toString(), Qt::ElideRight,
                           area.width() - taken));
}

QSize DetailDelegate::sizeHint(const QStyleOptionViewItem& option,
                               const QModelIndex& /*index*/) const {
    return {0, option.fontMetrics.height() * (place_ == Beside ? 1 : 2) + 10};
}

} // namespace playbench::editor::ui
