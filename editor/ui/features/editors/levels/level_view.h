#pragma once

#include "editor/ui/features/editors/levels/level_session.h"
#include "editor/ui/widgets/level_drawing/entity_painter.h"

namespace playbench::editor::ui {

/// Which part of a level the canvas shows.
struct Viewport {
    QSize size;
    /// Screen pixels to one of the level's. Where cells show, each is a whole number wide.
    double scale = 1;
    /// The top left corner, in the level's pixels times the scale.
    QPoint pan;

    QRect area() const { return {pan, size}; }
    Vec2 spotAt(QPointF point) const;
    void centreOn(QPointF spot);
    void fit(const Level& level);
    /// Keeps the spot under `point` where it is.
    void zoom(const Level& level, int steps, QPointF point);
    /// Keeps some of the level in view.
    void keepNear(const Level& level);
};

/// Paints all that the canvas shows.
class LevelView {
public:
    explicit LevelView(LevelSession& session)
        : session_(session),
          entities_(session.document().analysis().resolved(), session.level(), session.images()) {}

    void paint(QPainter& painter, const std::optional<Pointer>& pointer);
    /// Where the keyboard points. Call it after `paint`.
    void markCell(QPainter& painter, Cell cell) const;
    /// On the screen. Empty while the whole level is in view.
    QRect minimap() const;

    Viewport viewport;
    bool showsGrid = true;
    bool showsRanges = true;

private:
    QRectF boxOf(CellBox cells) const;
    CellBox visibleCells() const;
    void paintGrid(QPainter& painter) const;
    void paintHiddenWalls(QPainter& painter) const;
    void paintEntities(QPainter& painter);
    void paintTileTools(QPainter& painter, const std::optional<Pointer>& pointer);
    void paintGhost(QPainter& painter, const TileTools::Preview& preview);
    void paintEntityTools(QPainter& painter, const std::optional<Pointer>& pointer);
    void paintMinimap(QPainter& painter);

    LevelSession& session_;
    EntityPainter entities_;
};

} // namespace playbench::editor::ui
