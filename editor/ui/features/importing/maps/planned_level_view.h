#pragma once

#include "editor/ui/features/importing/maps/map_preview.h"
#include "editor/ui/widgets/level_drawing/tile_images.h"

#include <QWidget>

namespace playbench::editor::ui {

/// One level of a preview, as large as fits.
class PlannedLevelView : public QWidget {
public:
    PlannedLevelView();

    /// Without a preview, or such a level in it, `placeholder` stands in the middle.
    void showLevel(std::shared_ptr<const MapPreview> preview, int index,
                   const QString& placeholder);
    void setShowsWalls(bool isShown);
    void setShowsEntities(bool isShown);
    /// Its size, walls and entities; empty without a level.
    const QString& caption() const { return caption_; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void redraw();
    void findWalls();
    void drawLevel(QPainter& painter);
    void drawWalls(QPainter& painter, QSize area) const;
    void drawEntities(QPainter& painter, double scale);

    std::shared_ptr<const MapPreview> preview_;
    std::unique_ptr<TileImages> images_;
    const Level* level_ = nullptr;
    /// A pixel for each cell.
    QImage walls_;
    QPixmap drawn_;
    QString placeholder_;
    QString caption_;
    bool showsWalls_ = true;
    bool showsEntities_ = true;
};

} // namespace playbench::editor::ui
