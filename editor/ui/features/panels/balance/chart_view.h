#pragma once

#include "editor/balance/report/chart.h"

#include <QAbstractScrollArea>

#include <functional>

namespace playbench::editor::ui {

/// Charts in as many columns as fit, with tooltips.
class ChartView : public QAbstractScrollArea {
    Q_OBJECT
public:
    /// `makeCharts` gets a chart's width. `emptyText` is shown while it gives none.
    ChartView(std::function<std::vector<Chart>(double)> makeCharts, QString emptyText);

    void refresh();
    /// With their marks where they lie in the view.
    const std::vector<Chart>& charts() const { return charts_; }

Q_SIGNALS:
    void runClicked(playbench::editor::RunKey run);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    /// The nearest that has a tip, or null.
    const Mark* markAt(QPointF spot) const;

    std::function<std::vector<Chart>(double)> makeCharts_;
    QString emptyText_;
    std::vector<Chart> charts_;
};

} // namespace playbench::editor::ui
