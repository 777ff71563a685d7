#pragma once

#include "editor/ui/widgets/level_drawing/tile_images.h"

#include <QPainter>

namespace playbench::editor::ui {

/// The colour that stands for a kind of role, on the canvas and in the palette.
QColor colorOfRole(const std::string& kind);

/// Draws entities in a painter whose coordinates are the level's pixels times the scale.
class EntityPainter {
public:
    struct Style {
        bool isSelected = false;
        bool hasProblem = false;
        bool showsLabel = false;
        bool showsRange = false;
        /// Of its tile.
        content::Color tint = {255, 255, 255};
    };

    EntityPainter(const ResolvedProject& project, const Level& level, TileImages& images)
        : project_(project), level_(level), images_(images) {}

    void draw(QPainter& painter, double scale, const Entity& entity, Style style);
    /// Puts positions in the layer's list into the order in which they are drawn.
    void sortForDrawing(const Layer& layer, std::vector<int>& positions);
    /// For thousands at once.
    static void drawDot(QPainter& painter, double scale, const Entity& entity, bool isSelected);
    /// Where waves appear, if a mode plays this level and it has no spawn zones.
    void drawSpawnRing(QPainter& painter, double scale) const;

private:
    /// Null if the record has no value there.
    const Json* valueAt(const RecordKey& key, const std::string& pointer) const;
    /// The record that its role names, if any.
    RecordKey subjectOf(const Entity& entity) const;
    void drawArea(QPainter& painter, double scale, const Entity& entity, const QColor& color,
                  Style style);
    /// In the area's own coordinates. Returns whether it has a tile that shows.
    bool drawTile(QPainter& painter, double scale, const Entity& entity, content::Color tint);
    const QImage& badgeOf(const std::string& kind, const QColor& color);
    double rangeOf(const Entity& entity) const;

    const ResolvedProject& project_;
    const Level& level_;
    TileImages& images_;
    std::map<std::pair<std::string, QRgb>, QImage> badges_;
};

QPointF pointOf(Vec2 spot);

} // namespace playbench::editor::ui
