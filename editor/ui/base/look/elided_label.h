#pragma once

#include <QLabel>
#include <QPainter>

namespace playbench::editor::ui {

/// One line of plain text that ends in an ellipsis where it has no room, and never asks for more.
class ElidedLabel final : public QLabel {
public:
    explicit ElidedLabel(const QString& text = {}, const char* role = "") {
        setTextFormat(Qt::PlainText);
        setText(text);
        setProperty("role", role);
    }

    QSize minimumSizeHint() const override { return {0, QLabel::minimumSizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const QRect area = contentsRect();
        QPainter(this).drawText(area, Qt::AlignVCenter | Qt::TextSingleLine,
                                fontMetrics().elidedText(text(), Qt::ElideRight, area.width() + 1));
    }
};

} // namespace playbench::editor::ui
