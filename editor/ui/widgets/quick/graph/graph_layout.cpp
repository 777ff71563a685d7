#include "editor/ui/widgets/quick/graph/graph_layout.h"

#include <gvc.h>

#include <memory>

namespace playbench::editor::ui {

namespace {

constexpr double pointsPerInch = 72;

/// Graphviz 2.42 takes texts that it does not change as char*.
void setAttribute(void* object, QByteArray name, QByteArray value) {
    agsafeset(object, name.data(), value.data(), QByteArray("").data());
}

QByteArray inches(double points) {
    return QByteArray::number(points / pointsPerInch);
}

} // namespace

std::vector<QPointF> layOut(const GraphShape& shape) {
    static const std::unique_ptr<GVC_t, int (*)(GVC_t*)> context(gvContext(), gvFreeContext);
    const std::unique_ptr<Agraph_t, int (*)(Agraph_t*)> graph(
        agopen(QByteArray("graph").data(), Agdirected, nullptr), agclose);
    setAttribute(graph.get(), "rankdir", "LR");
    setAttribute(graph.get(), "splines", "none");
    setAttribute(graph.get(), "ranksep", inches(46));
    setAttribute(graph.get(), "nodesep", inches(16));
    // Bounds on the search for fewer crossings, which is slow for hundreds of nodes.
    setAttribute(graph.get(), "nslimit", "4");
    setAttribute(graph.get(), "mclimit", "0.5");
    std::vector<Agnode_t*> nodes;
    for (const QSizeF size : shape.nodes) {
        nodes.push_back(agnode(graph.get(), QByteArray::number(nodes.size()).data(), 1));
        setAttribute(nodes.back(), "shape", "box");
        setAttribute(nodes.back(), "label", "");
        setAttribute(nodes.back(), "width", inches(size.width()));
        setAttribute(nodes.back(), "height", inches(size.height()));
    }
    for (const auto& [from, to] : shape.edges) {
        agedge(graph.get(), nodes[from], nodes[to], nullptr, 1);
    }
    std::vector<QPointF> corners(nodes.size());
    if (!nodes.empty() && gvLayout(context.get(), graph.get(), "dot") == 0) {
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            const pointf middle = ND_coord(nodes[index]);
            corners[index] = {
                std::round(middle.x - shape.nodes[index].width() / 2),
                std::round(GD_bb(graph.get()).UR.y - middle.y - shape.nodes[index].height() / 2)};
        }
        gvFreeLayout(context.get(), graph.get());
    }
    return corners;
}

} // namespace playbench::editor::ui
