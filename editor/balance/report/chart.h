#pragma once

#include "editor/balance/statistics.h"

#include <QPointF>

namespace playbench::editor {

/// Charts are laid out once, as marks, which the dock paints and a report writes as SVG.

enum class Hue : std::uint8_t {
    Text,
    Muted,
    Grid,
    Good,
    Bad,
    Series1,
    Series2,
    Series3,
    Series4,
    Series5,
    Series6
};
/// They repeat after the last.
Hue hueOfSeries(std::size_t index);
/// "#rrggbb", for a dark or a light ground.
const char* colorOf(Hue hue, bool isDark);

/// A batch's position, and a seed.
using RunKey = std::pair<int, std::uint64_t>;

struct Mark {
    enum class Kind : std::uint8_t { Box, Line, Dot, Ring, TextFrom, TextAround, TextUpTo };

    Kind kind = Kind::Line;
    /// In pixels: a box's two corners, a line's points, or the place of the others, at half height.
    std::vector<QPointF> points;
    Hue hue = Hue::Text;
    std::string text = {};
    std::string tip = {};
    std::optional<RunKey> run = {};
};

/// Its title is a mark too. Text is 12 pixels high.
struct Chart {
    std::string title;
    double width = 0;
    double height = 0;
    std::vector<Mark> marks = {};
};

struct Bar {
    std::string label;
    /// From 0 to 1. An interval of some width is drawn.
    Estimate share;
    std::string text;
};

struct PlotPoint {
    double x = 0;
    Estimate y;
    std::string tip = {};
    std::optional<RunKey> run = {};
    bool isOutlier = false;
};

struct Series {
    std::string name;
    Hue hue = Hue::Series1;
    std::vector<PlotPoint> points = {};
    /// Whether its points are joined even where the others are not.
    bool isGuide = false;
};

struct Plot {
    std::string title;
    std::string across;
    std::vector<Series> series = {};
    bool isRate = false;
    bool isJoined = true;
};

Chart barChart(const std::string& title, const std::vector<Bar>& bars, double width);
Chart plotChart(const Plot& plot, double width);
/// The first row is the headings.
Chart tableChart(const std::string& title, const std::vector<std::vector<std::string>>& rows,
                 double width);

} // namespace playbench::editor
