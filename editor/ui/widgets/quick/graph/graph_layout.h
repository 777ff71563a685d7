#pragma once

#include <QPointF>
#include <QSizeF>

#include <vector>

namespace playbench::editor::ui {

struct GraphShape {
    std::vector<QSizeF> nodes;
    /// By the nodes' positions.
    std::vector<std::pair<int, int>> edges;

    friend bool operator==(const GraphShape&, const GraphShape&) = default;
};

/// The top left corner of each node, so that edges run from left to right and seldom cross.
std::vector<QPointF> layOut(const GraphShape& shape);

} // namespace playbench::editor::ui
