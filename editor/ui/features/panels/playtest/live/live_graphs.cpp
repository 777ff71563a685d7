#include "editor/ui/features/panels/playtest/live/live_graphs.h"

#include "editor/ui/base/look/theme.h"

#include <QPainter>

#include <algorithm>

namespace playbench::editor::ui {

namespace {

struct Graph {
    QString title;
    QString unit;
    QColor color;
    /// The top of its scale is at least this.
    double least = 1;
    std::vector<double> values = {};
    /// The position of the present value.
    std::size_t now = 0;
};

void drawGraph(QPainter& painter, const QRectF& area, const Graph& graph) {
    const QRectF plot = area.adjusted(8, 24, -8, -6);
    const double top = graph.values.empty()
                           ? graph.least
                           : std::max(graph.least, std::ceil(std::ranges::max(graph.values)));
    const auto pointOf = [&](std::size_t index) {
        return QPointF(plot.left() +
                           plot.width() * static_cast<double>(index) /
                               std::max(1.0, static_cast<double>(graph.values.size()) - 1),
                       plot.bottom() - plot.height() * graph.values[index] / top);
    };
    const QRectF heading(plot.left(), area.top() + 2, plot.width(), 20);
    painter.fillRect(plot, theme().field);
    painter.setPen(theme().text);
    painter.drawText(heading, Qt::AlignVCenter,
                     graph.title +
                         (graph.values.empty()
                              ? ""
                              : QString(": %1").arg(std::round(graph.values[graph.now] * 10) / 10) +
                                    graph.unit));
    painter.setPen(theme().muted);
    painter.drawText(heading, Qt::AlignVCenter | Qt::AlignRight,
                     QString("0 to %1").arg(top) + graph.unit);
    if (graph.values.empty()) {
        return;
    }
    painter.drawLine(QPointF(pointOf(graph.now).x(), plot.top()),
                     QPointF(pointOf(graph.now).x(), plot.bottom()));
    QPolygonF line;
    for (std::size_t index = 0; index < graph.values.size(); ++index) {
        line += pointOf(index);
    }
    painter.setPen(graph.color);
    painter.drawPolyline(line);
}

} // namespace

void LiveGraphs::addFrame(double milliseconds) {
    constexpr std::size_t mostFrames = 300;
    frames_.push_back(milliseconds);
    if (frames_.size() > mostFrames) {
        frames_.pop_front();
    }
}

void LiveGraphs::paintEvent(QPaintEvent* /*event*/) {
    std::array graphs = {Graph{"Health", "%", theme().good, 100},
                         Graph{"Enemies", "", theme().error, 10},
                         Graph{"Frame time",
                               " ms",
                               theme().accent,
                               17,
                               {frames_.begin(), frames_.end()},
                               frames_.size() - 1}};
    if (const player::Game* game = playtest_.game()) {
        using Sample = replay::Chronicle::Sample;
        std::vector<Sample> samples = game->run().chronicle().samples();
        // The present moment mostly lies between two of them.
        const Sample now = replay::Chronicle::sampleOf(game->simulation());
        const auto place =
            samples.insert(std::ranges::upper_bound(samples, now.tick, {}, &Sample::tick), now);
        graphs[0].now = place - samples.begin();
        for (const Sample& sample : samples) {
            graphs[0].values.push_back(sample.health * 100);
            graphs[1].values.push_back(sample.enemies);
        }
    }
    graphs[1].now = graphs[0].now;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QRectF area(0, 0, width(), std::min(170.0, height() / 3.0));
    for (const Graph& graph : graphs) {
        drawGraph(painter, area, graph);
        area.translate(0, area.height());
    }
}

} // namespace playbench::editor::ui
