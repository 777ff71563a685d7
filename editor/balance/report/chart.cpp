#include "editor/balance/report/chart.h"

#include "runtime/base/wording.h"

#include <QString>

namespace playbench::editor {

namespace {

using MarkKind = Mark::Kind;

constexpr double rowHeight = 19;
constexpr double titleHeight = 26;
/// No font is at hand without a display, so text is fitted by a generous guess.
constexpr double letterWidth = 6.6;

double widthOf(const std::string& text) {
    return static_cast<double>(characterCount(text)) * letterWidth;
}

void addText(Chart& chart, MarkKind kind, QPointF place, const std::string& text, Hue hue,
             double room = 1e4) {
    const bool fits = widthOf(text) <= room + 1;
    const QString start =
        QString::fromStdString(text).left(std::max(1, static_cast<int>(room / letterWidth) - 1));
    chart.marks.push_back(
        {kind, {place}, hue, fits ? text : start.toStdString() + "…", fits ? "" : text});
}

Chart titled(const std::string& title, double width, double height) {
    Chart chart{title, width, titleHeight + height};
    addText(chart, MarkKind::TextFrom, {0, 10}, title, Hue::Text, width);
    chart.marks.push_back({MarkKind::Line, {{0, 20.5}, {width, 20.5}}, Hue::Grid});
    return chart;
}

/// From values to pixels, with round marks.
struct Axis {
    double low = 0;
    double high = 1;
    double from = 0;
    double to = 1;

    double pixel(double value) const {
        return std::lerp(from, to, std::clamp((value - low) / (high - low), 0.0, 1.0));
    }

    double step() const {
        const double rough = (high - low) / 5;
        const double unit = std::pow(10, std::floor(std::log10(rough)));
        return unit * (rough <= unit ? 1 : (rough <= 2 * unit ? 2 : (rough <= 5 * unit ? 5 : 10)));
    }

    std::vector<double> marks(double leastStep = 0) const {
        const double apart = std::max(step(), leastStep);
        std::vector<double> values;
        for (double count = std::ceil(low / apart - 1e-9);
             count * apart <= high + apart * 1e-9 && values.size() < 12; ++count) {
            values.push_back(count * apart + 0.0);
        }
        return values;
    }
};

void addSeries(Chart& chart, const Series& series, bool isJoined, const Axis& across,
               const Axis& up) {
    const std::size_t line = chart.marks.size();
    chart.marks.push_back({MarkKind::Line, {}, series.hue});
    for (const PlotPoint& point : series.points) {
        const QPointF spot = {across.pixel(point.x), up.pixel(point.y.value)};
        if (isJoined) {
            chart.marks[line].points.push_back(spot);
        }
        if (point.y.low < point.y.high) {
            chart.marks.push_back(
                {MarkKind::Line,
                 {{spot.x(), up.pixel(point.y.low)}, {spot.x(), up.pixel(point.y.high)}},
                 series.hue});
        }
        chart.marks.push_back({MarkKind::Dot, {spot}, series.hue, {}, point.tip, point.run});
        if (point.isOutlier) {
            chart.marks.push_back({MarkKind::Ring, {spot}, Hue::Text});
        }
    }
}

/// Returns the height that it takes.
double addLegend(Chart& chart, const std::vector<Series>& all) {
    QPointF next = {4, titleHeight + 6};
    for (const Series& series : all) {
        const double width = std::min(chart.width, widthOf(series.name) + 22);
        next = next.x() + width > chart.width + 4 ? QPointF(4, next.y() + 16) : next;
        chart.marks.push_back({MarkKind::Dot, {next}, series.hue});
        addText(chart, MarkKind::TextFrom, next + QPointF(7, 0), series.name, Hue::Muted,
                width - 14);
        next.rx() += width;
    }
    return next.y() - titleHeight + 16;
}

} // namespace

Hue hueOfSeries(std::size_t index) {
    constexpr std::array hues = {Hue::Series1, Hue::Series2, Hue::Series3,
                                 Hue::Series4, Hue::Series5, Hue::Series6};
    return hues.at(index % hues.size());
}

const char* colorOf(Hue hue, bool isDark) {
    static constexpr std::array onDark = {"#e4e8ef", "#9aa4b5", "#39414f", "#5fcf8a",
                                          "#ff7b7b", "#5aa6ff", "#f2b84b", "#c58cff",
                                          "#4fd1c5", "#ff8fc7", "#b5c95a"};
    static constexpr std::array onLight = {"#1c2129", "#5a6474", "#d5dae2", "#1c8447",
                                           "#c93434", "#1f6fd6", "#b36f00", "#8644d1",
                                           "#0d847a", "#c23d86", "#6b7d12"};
    return (isDark ? onDark : onLight).at(static_cast<std::size_t>(hue));
}

Chart barChart(const std::string& title, const std::vector<Bar>& bars, double width) {
    Chart chart = titled(title, width, rowHeight * std::max(1.0, static_cast<double>(bars.size())));
    double labels = 0;
    double texts = 0;
    for (const Bar& bar : bars) {
        labels = std::clamp(widthOf(bar.label), labels, width * 0.4);
        texts = std::max(texts, widthOf(bar.text));
    }
    const Axis across = {0, 1, labels + 8, width - texts - 8};
    double middle = titleHeight + rowHeight / 2;
    if (bars.empty()) {
        addText(chart, MarkKind::TextFrom, {0, middle}, "None", Hue::Muted);
    }
    for (const auto& [label, share, text] : bars) {
        addText(chart, MarkKind::TextFrom, {0, middle}, label, Hue::Text, labels);
        chart.marks.push_back(
            {MarkKind::Box, {{across.from, middle - 6}, {across.to, middle + 6}}, Hue::Grid});
        chart.marks.push_back({MarkKind::Box,
                               {{across.from, middle - 6}, {across.pixel(share.value), middle + 6}},
                               Hue::Series1});
        if (share.low < share.high) {
            chart.marks.push_back(
                {MarkKind::Line,
                 {{across.pixel(share.low), middle}, {across.pixel(share.high), middle}},
                 Hue::Text});
        }
        addText(chart, MarkKind::TextUpTo, {width, middle}, text, Hue::Muted);
        middle += rowHeight;
    }
    return chart;
}

Chart plotChart(const Plot& plot, double width) {
    constexpr double plotHeight = 130;
    Chart chart = titled(plot.title, width, plotHeight + 34);
    const double legend = addLegend(chart, plot.series);
    chart.height += legend;
    Axis across = {1e300, -1e300, 48, width - 12};
    Axis up = {0, 1, titleHeight + legend + plotHeight, titleHeight + legend};
    bool isWhole = true;
    for (const Series& series : plot.series) {
        for (const PlotPoint& point : series.points) {
            across.low = std::min(across.low, point.x);
            across.high = std::max(across.high, point.x);
            up.high =
                std::max({up.high, point.y.value, std::isfinite(point.y.high) ? point.y.high : 0});
            isWhole = isWhole && point.x == std::floor(point.x);
        }
    }
    across.low = across.low > across.high ? 0 : across.low;
    across.high = across.high > across.low ? across.high : across.low + 1;
    up.high = std::ceil(up.high / up.step() - 1e-9) * up.step();
    for (const double value : up.marks()) {
        chart.marks.push_back({MarkKind::Line,
                               {{across.from, up.pixel(value)}, {across.to, up.pixel(value)}},
                               Hue::Grid});
        addText(chart, MarkKind::TextUpTo, {across.from - 6, up.pixel(value)},
                plot.isRate ? percent(value) : brief(value), Hue::Muted);
    }
    for (const double value : across.marks(isWhole ? 1 : 0)) {
        addText(chart, MarkKind::TextAround, {across.pixel(value), up.from + 11}, brief(value),
                Hue::Muted);
    }
    addText(chart, MarkKind::TextAround, {(across.from + across.to) / 2, up.from + 26}, plot.across,
            Hue::Muted, across.to - across.from);
    for (const Series& series : plot.series) {
        addSeries(chart, series, plot.isJoined || series.isGuide, across, up);
    }
    return chart;
}

Chart tableChart(const std::string& title, const std::vector<std::vector<std::string>>& rows,
                 double width) {
    Chart chart = titled(title, width, rowHeight * static_cast<double>(rows.size()));
    double right = width;
    for (std::size_t column = rows.front().size(); column-- > 0;) {
        double widest = 0;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const double middle = titleHeight + rowHeight * (static_cast<double>(row) + 0.5);
            widest = std::max(widest, widthOf(rows[row][column]));
            addText(chart, column == 0 ? MarkKind::TextFrom : MarkKind::TextUpTo,
                    {column == 0 ? 0 : right, middle}, rows[row][column],
                    row == 0 ? Hue::Muted : Hue::Text, column == 0 ? right : 1e4);
        }
        right -= widest + 10;
    }
    return chart;
}

} // namespace playbench::editor
