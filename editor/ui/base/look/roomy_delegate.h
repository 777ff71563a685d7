#pragma once

#include <QListView>
#include <QStyledItemDelegate>

namespace playbench::editor::ui {

/// For a list whose items wrap. A styled item wraps its text a little sooner than Qt measures, and
/// would lose its last line.
class RoomyDelegate final : public QStyledItemDelegate {
public:
    explicit RoomyDelegate(QListView* list) : QStyledItemDelegate(list) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        constexpr int besideTheText = 36;
        const int width =
            static_cast<const QListView*>(parent())->viewport()->width() - besideTheText;
        const QString text = index.data().toString().replace(QChar::LineSeparator, '\n');
        return {width,
                option.fontMetrics.boundingRect(0, 0, width, 0, Qt::TextWordWrap, text).height() +
                    4};
    }
};

} // namespace playbench::editor::ui
