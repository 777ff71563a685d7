#pragma once

#include "editor/ui/widgets/level_drawing/tile_images.h"

#include <unordered_map>

class QPainter;

namespace playbench::editor::ui {

/// A level's floor, tiles, walls and images at one zoom. It keeps them as small squares, so that
/// panning and painting draw only what is new. From afar it shows a pixel for each cell.
class LevelPicture {
public:
    /// The level must outlive it.
    LevelPicture(const Level& level, TileImages& images) : level_(level), images_(images) {}

    void invalidate();
    void invalidate(CellBox cells);

    /// `area` is in pixels of the level at that scale, and so are the painter's coordinates.
    void draw(QPainter& painter, const QRect& area, double scale);
    const QImage& overview();

private:
    struct Art {
        QImage image;
        QPoint offset;
    };

    QImage makeSquare(QPoint square);
    void drawLayer(QPainter& painter, const Layer& layer, const QRect& area);
    const Art& artOf(Tile tile, const Layer& layer);
    int overhang();
    void refreshOverview(CellBox cells);

    const Level& level_;
    TileImages& images_;
    double scale_ = 0;
    std::map<std::pair<int, int>, QImage> squares_;
    /// By tile and tint.
    std::unordered_map<std::uint64_t, Art> art_;
    QImage overview_;
    /// By set and number; 0 where it is not known yet.
    std::vector<std::vector<QRgb>> averages_;
};

/// The level within a square of that side, for a minimap or a card.
QImage thumbnailOf(const Level& level, LevelPicture& picture, int side);

} // namespace playbench::editor::ui
