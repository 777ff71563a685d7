#include "editor/ui/features/panels/balance/chart_view.h"

#include "editor/ui/base/look/text.h"
#include "editor/ui/base/look/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace playbench::editor::ui {

namespace {

void paintMark(QPainter& painter, const Mark& mark) {
    constexpr double far = 2000;
    const QColor color = colorOf(mark.hue, theme().isDark);
    const QPointF first = mark.points.front();
    painter.setPen(QPen(color, mark.hue == Hue::Grid ? 1 : 1.4));
    painter.setBrush(Qt::NoBrush);
    if (mark.kind == Mark::Kind::Box) {
        painter.fillRect(QRectF(first, mark.points.back()), color);
    } else if (mark.kind == Mark::Kind::Line) {
        painter.drawPolyline(mark.points.data(), static_cast<int>(mark.points.size()));
    } else if (mark.kind == Mark::Kind::Ring) {
        painter.drawEllipse(first, 5.0, 5.0);
    } else if (mark.kind == Mark::Kind::Dot) {
        painter.setBrush(color);
        painter.drawEllipse(first, 1.8, 1.8);
    } else {
        const int step = static_cast<int>(mark.kind) - static_cast<int>(Mark::Kind::TextFrom);
        const Qt::Alignment side =
            std::array{Qt::AlignLeft, Qt::AlignHCenter, Qt::AlignRight}.at(step);
        painter.drawText(QRectF(first.x() - far * step / 2, first.y() - 10, far, 20), qt(mark.text),
                         side | Qt::AlignVCenter);
    }
}

} // namespace

ChartView::ChartView(std::function<std::vector<Chart>(double)> makeCharts, QString emptyText)
    : makeCharts_(std::move(makeCharts)), emptyText_(std::move(emptyText)) {
    setProperty("role", "charts");
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    verticalScrollBar()->setSingleStep(24);
    viewport()->setMouseTracking(true);
}

void ChartView::refresh() {
    constexpr int gap = 24;
    constexpr int narrowest = 410;
    const int room = viewport()->width() + 4;
    std::vector<double> bottoms(std::max(1, room / (narrowest + gap)), 6);
    const double pitch = std::floor(room / static_cast<double>(bottoms.size()));
    charts_ = makeCharts_(pitch - gap);
    for (Chart& chart : charts_) {
        const auto column = std::ranges::min_element(bottoms);
        const QPointF corner(10 + pitch * static_cast<double>(column - bottoms.begin()), *column);
        for (Mark& mark : chart.marks) {
            for (QPointF& point : mark.points) {
                point += corner;
            }
        }
        *column += chart.height + 16;
    }
    verticalScrollBar()->setRange(
        0, std::max(0, static_cast<int>(std::ranges::max(bottoms)) - viewport()->height()));
    verticalScrollBar()->setPageStep(viewport()->height());
    viewport()->update();
}

void ChartView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme().surface);
    if (charts_.empty()) {
        painter.setPen(theme().muted);
        return painter.drawText(viewport()->rect().adjusted(24, 0, -24, 0),
                                Qt::AlignCenter | Qt::TextWordWrap, emptyText_);
    }
    const int top = verticalScrollBar()->value();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(0, -top);
    QFont font = painter.font();
    font.setPixelSize(12);
    for (const Chart& chart : charts_) {
        const double start = chart.marks.front().points.front().y() - 10;
        for (const Mark& mark : start<top + viewport()->height() && start + chart.height> top
                                    ? chart.marks
                                    : std::span<const Mark>()) {
            font.setWeight(&mark == chart.marks.data() ? QFont::DemiBold : QFont::Normal);
            painter.setFont(font);
            if (!mark.points.empty()) {
                paintMark(painter, mark);
            }
        }
    }
}

void ChartView::resizeEvent(QResizeEvent* /*event*/) {
    refresh();
}

const Mark* ChartView::markAt(QPointF spot) const {
    const Mark* nearest = nullptr;
    double least = 10;
    spot.ry() += verticalScrollBar()->value();
    for (const Chart& chart : charts_) {
        for (const Mark& mark : chart.marks) {
            QPointF away = mark.tip.empty() ? QPointF(least, 0) : spot - mark.points.front();
            away.rx() -= mark.tip.empty() ? 0
                                          : std::clamp(away.x(), 0.0,
                                                       6.0 * static_cast<double>(mark.text.size()));
            if (away.manhattanLength() < least) {
                least = away.manhattanLength();
                nearest = &mark;
            }
        }
    }
    return nearest;
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
    const Mark* mark = markAt(event->position());
    const bool isRun = mark != nullptr && mark->run;
    viewport()->setCursor(isRun ? Qt::PointingHandCursor : Qt::ArrowCursor);
    QToolTip::showText(
        event->globalPosition().toPoint(),
        mark != nullptr ? plainToolTip(qt(mark->tip + (isRun ? ". Click to watch it." : ""))) : "",
        this);
}

void ChartView::mouseReleaseEvent(QMouseEvent* event) {
    if (const Mark* mark = markAt(event->position());
        mark != nullptr && mark->run && event->button() == Qt::LeftButton) {
        Q_EMIT runClicked(*mark->run);
    }
}

} // namespace playbench::editor::ui
