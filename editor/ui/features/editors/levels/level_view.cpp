#include "editor/ui/features/editors/levels/level_view.h"

#include "editor/ui/base/look/content_color.h"
#include "editor/ui/base/look/theme.h"

namespace playbench::editor::ui {

namespace {

/// The widths that a cell can have on the screen.
constexpr std::array<double, 20> cellWidths = {0.0625, 0.125, 0.25, 0.5, 1,  2,  3,  4,  6,   8,
                                               12,     16,    20,   26,  32, 48, 64, 96, 128, 192};

const QColor& highlight() {
    static const QColor color(0x7CC4FF);
    return color;
}

/// Light on dark, so that it shows on any tiles.
void drawFrame(QPainter& painter, const QRectF& box, const QColor& color, int fillAlpha) {
    painter.fillRect(box, QColor(color.red(), color.green(), color.blue(), fillAlpha));
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QColor(0, 0, 0, 160));
    painter.drawRect(box.adjusted(-1, -1, 0, 0));
    painter.setPen(color);
    painter.drawRect(box.adjusted(0, 0, -1, -1));
}

} // namespace

Vec2 Viewport::spotAt(QPointF point) const {
    const QPointF spot = (point + pan) / scale;
    return {static_cast<float>(spot.x()), static_cast<float>(spot.y())};
}

void Viewport::centreOn(QPointF spot) {
    pan = (spot * scale).toPoint() - QRect({}, size).center();
}

void Viewport::fit(const Level& level) {
    constexpr int margin = 24;
    const double width =
        level.cellSize.x * std::min((size.width() - margin) / level.pixelSize().x,
                                    (size.height() - margin) / level.pixelSize().y);
    scale = (width >= 4 ? std::min(std::floor(width), 64.0) : std::max(width, cellWidths.front())) /
            level.cellSize.x;
    centreOn(pointOf(level.pixelSize() * 0.5F));
}

void Viewport::zoom(const Level& level, int steps, QPointF point) {
    const QPointF spot = pointOf(spotAt(point));
    const double width = level.cellSize.x * scale;
    const auto next =
        steps > 0
            ? std::ranges::upper_bound(cellWidths, width * 1.01) - cellWidths.begin() + steps - 1
            : std::ranges::lower_bound(cellWidths, width * 0.99) - cellWidths.begin() + steps;
    scale =
        cellWidths[std::clamp<std::ptrdiff_t>(next, 0, cellWidths.size() - 1)] / level.cellSize.x;
    pan = (spot * scale - point).toPoint();
}

void Viewport::keepNear(const Level& level) {
    constexpr int least = 40;
    const QPoint end = (pointOf(level.pixelSize()) * scale).toPoint();
    pan = {std::max(std::min(pan.x(), end.x() - least), least - size.width()),
           std::max(std::min(pan.y(), end.y() - least), least - size.height())};
}

void LevelView::paint(QPainter& painter, const std::optional<Pointer>& pointer) {
    const Level& level = session_.level();
    painter.fillRect(QRect({}, viewport.size),
                     theme().isDark ? theme().field.darker(140) : theme().border);
    QFont font = painter.font();
    font.setPixelSize(11);
    painter.setFont(font);
    painter.translate(-viewport.pan);
    session_.picture().draw(painter, viewport.area(), viewport.scale);
    paintHiddenWalls(painter);
    paintGrid(painter);
    painter.setPen(theme().muted);
    painter.drawRect(
        QRectF({}, pointOf(level.pixelSize()) * viewport.scale).adjusted(-1, -1, 0, 0));
    paintEntities(painter);
    if (session_.tools() != nullptr) {
        session_.layerKind() == Layer::Kind::Entities ? paintEntityTools(painter, pointer)
                                                      : paintTileTools(painter, pointer);
    }
    painter.translate(viewport.pan);
    paintMinimap(painter);
}

void LevelView::markCell(QPainter& painter, Cell cell) const {
    const QRectF box =
        boxOf(CellBox::spanning(cell, cell)).translated(-viewport.pan).adjusted(-2, -2, 2, 2);
    painter.setBrush(Qt::NoBrush);
    for (const QPen& pen : {QPen(Qt::black, 4), QPen(Qt::white, 2)}) {
        painter.setPen(pen);
        painter.drawRect(box);
    }
}

QRect LevelView::minimap() const {
    constexpr int margin = 8;
    const int side = std::min(140, viewport.size.height() / 3);
    const QSizeF whole = QSizeF(session_.level().pixelSize().x, session_.level().pixelSize().y);
    if (QRectF(viewport.area()).contains(QRectF({}, whole * viewport.scale))) {
        return {};
    }
    const QSize size = whole.scaled(side, side, Qt::KeepAspectRatio).toSize().expandedTo({4, 4});
    return {QPoint(viewport.size.width() - size.width() - margin,
                   viewport.size.height() - size.height() - margin),
            size};
}

QRectF LevelView::boxOf(CellBox cells) const {
    const Level& level = session_.level();
    const Vec2 offset = session_.bench().own().offset;
    return {pointOf(level.cornerOf(cells.first) + offset) * viewport.scale,
            pointOf(level.cornerOf(cells.end) + offset) * viewport.scale};
}

CellBox LevelView::visibleCells() const {
    const Level& level = session_.level();
    return CellBox::spanning(level.cellAt(viewport.spotAt({})),
                             level.cellAt(viewport.spotAt(QRect({}, viewport.size).bottomRight())))
        .within(level.bounds());
}

void LevelView::paintGrid(QPainter& painter) const {
    const Level& level = session_.level();
    const CellBox cells = visibleCells();
    if (constexpr double smallestCell = 8;
        !showsGrid || level.cellSize.x * viewport.scale < smallestCell || cells.isEmpty()) {
        return;
    }
    const QColor color(140, 150, 170, 56);
    const auto pixelOf = [&](Cell cell) {
        return (pointOf(level.cornerOf(cell)) * viewport.scale).toPoint();
    };
    const QRect all(pixelOf(cells.first), pixelOf(cells.end) - QPoint(1, 1));
    for (int x = cells.first.x; x < cells.end.x; ++x) {
        painter.fillRect(pixelOf({x, 0}).x(), all.top(), 1, all.height(), color);
    }
    for (int y = cells.first.y; y < cells.end.y; ++y) {
        painter.fillRect(all.left(), pixelOf({0, y}).y(), all.width(), 1, color);
    }
}

/// Walls that tiles stand in for are usually hidden, and still have to be drawn.
void LevelView::paintHiddenWalls(QPainter& painter) const {
    const bool holdsWalls =
        session_.layerKind() == Layer::Kind::Collision ||
        (session_.layerKind() == Layer::Kind::Tiles && session_.bench().own().isSolid);
    if (!holdsWalls || session_.bench().own().isVisible) {
        return;
    }
    const CellBox cells = visibleCells();
    if (!cells.isEmpty()) {
        QImage walls(cells.size().x, cells.size().y, QImage::Format_ARGB32_Premultiplied);
        for (int y = 0; y < walls.height(); ++y) {
            auto* line = reinterpret_cast<QRgb*>(walls.scanLine(y));
            for (int x = 0; x < walls.width(); ++x) {
                line[x] = session_.bench().own().tiles.at(cells.first + Cell{x, y})
                              ? qRgba(120, 30, 30, 120)
                              : 0;
            }
        }
        painter.drawImage(boxOf(cells), walls);
    }
}

void LevelView::paintEntities(QPainter& painter) {
    constexpr std::size_t mostInFull = 400;
    constexpr std::size_t mostWithTiles = 5000;
    constexpr std::size_t mostWithExtras = 60;
    const Level& level = session_.level();
    const QRectF shown = QRectF(
        pointOf(viewport.spotAt({-20, -30})),
        pointOf(viewport.spotAt({viewport.size.width() + 20.0, viewport.size.height() + 20.0})));
    std::vector<std::pair<int, int>> visible;
    for (int layer = 0; layer < std::ssize(level.layers); ++layer) {
        const std::vector<Entity>& entities = level.layers[layer].entities;
        std::vector<int> inView;
        for (int index = 0; level.layers[layer].isVisible && index < std::ssize(entities);
             ++index) {
            const auto [least, greatest] = entities[index].area.extent();
            const double reach = (greatest.x - least.x + greatest.y - least.y) / 2;
            if (shown.adjusted(-reach, -reach, reach, reach)
                    .contains(pointOf(entities[index].area.centre()))) {
                inView.push_back(index);
            }
        }
        entities_.sortForDrawing(level.layers[layer], inView);
        for (const int index : inView) {
            visible.emplace_back(layer, index);
        }
    }
    const bool isFew = visible.size() <= mostWithExtras;
    const std::vector<int>& selection = session_.entityTools().selection();
    painter.setRenderHint(QPainter::Antialiasing, visible.size() <= mostInFull);
    for (const auto& [layer, index] : visible) {
        const Entity& entity = level.layers[layer].entities[index];
        const bool isSelected =
            layer == session_.bench().layer && std::ranges::binary_search(selection, index);
        painter.setOpacity(level.layers[layer].opacity);
        if (visible.size() > (entity.tile ? mostWithTiles : mostInFull)) {
            EntityPainter::drawDot(painter, viewport.scale, entity, isSelected);
        } else {
            entities_.draw(painter, viewport.scale, entity,
                           {isSelected, session_.hasProblem(layer, index),
                            isFew && level.cellSize.x * viewport.scale >= 12,
                            (showsRanges && isFew) || (isSelected && selection.size() == 1),
                            level.layers[layer].color});
        }
    }
    painter.setOpacity(1);
    if (showsRanges) {
        painter.setRenderHint(QPainter::Antialiasing);
        entities_.drawSpawnRing(painter, viewport.scale);
    }
    painter.setRenderHint(QPainter::Antialiasing, false);
}

void LevelView::paintTileTools(QPainter& painter, const std::optional<Pointer>& pointer) {
    const TileTools& tools = session_.tileTools();
    if (!tools.selection().isEmpty()) {
        drawFrame(painter, boxOf(tools.selection()), highlight(), 50);
    }
    if (!pointer) {
        return;
    }
    const TileTools::Preview preview = tools.previewAt(*pointer);
    paintGhost(painter, preview);
    for (const Cell cell : preview.cells) {
        painter.fillRect(boxOf(CellBox::spanning(cell, cell)), QColor(124, 196, 255, 150));
    }
    if (preview.cells.empty()) {
        drawFrame(painter, boxOf(preview.box), Qt::white, preview.stamp ? 0 : 60);
    }
}

void LevelView::paintGhost(QPainter& painter, const TileTools::Preview& preview) {
    constexpr int mostCells = 4000;
    const CellBox cells = preview.box.within(visibleCells());
    if (!preview.stamp || cells.size().x * cells.size().y > mostCells) {
        return;
    }
    painter.setOpacity(0.7);
    for (const Cell cell : cells.cells()) {
        const Tile tile = preview.stamp->at(cell - preview.box.first);
        const QRectF box = boxOf(CellBox::spanning(cell, cell));
        if (tile && session_.layerKind() == Layer::Kind::Collision) {
            painter.fillRect(box, colorOf(session_.bench().own().color));
        } else if (tile) {
            const QImage& picture = session_.images().picture(
                {session_.images().tilesetOf(tile, preview.stamp->tilesets), tile.index(),
                 tile.flips()});
            const QSizeF size = QSizeF(picture.size()) * viewport.scale;
            painter.drawImage(QRectF(box.bottomLeft() - QPointF(0, size.height()), size), picture);
        }
    }
    painter.setOpacity(1);
}

void LevelView::paintEntityTools(QPainter& painter, const std::optional<Pointer>& pointer) {
    const EntityTools& tools = session_.entityTools();
    if (const auto band = tools.band()) {
        drawFrame(
            painter,
            QRectF(pointOf(band->first) * viewport.scale, pointOf(band->second) * viewport.scale)
                .normalized(),
            highlight(), 50);
    }
    for (const Vec2 handle :
         session_.bench().tool == Tool::Select ? tools.handles() : std::vector<Vec2>()) {
        drawFrame(painter,
                  QRectF((pointOf(handle) * viewport.scale).toPoint() - QPoint(4, 4), QSizeF(8, 8)),
                  Qt::white, 255);
    }
    if (const auto ghost = pointer ? tools.previewAt(*pointer) : std::nullopt) {
        painter.setOpacity(0.65);
        painter.setRenderHint(QPainter::Antialiasing);
        entities_.draw(painter, viewport.scale, *ghost, {.showsRange = true});
        painter.setRenderHint(QPainter::Antialiasing, false);
        painter.setOpacity(1);
    }
}

void LevelView::paintMinimap(QPainter& painter) {
    const QRect map = minimap();
    if (map.isEmpty()) {
        return;
    }
    painter.drawImage(map, session_.picture().overview());
    drawFrame(painter, map.adjusted(-1, -1, 1, 1), theme().muted, 0);
    const double shrink = map.width() / (session_.level().pixelSize().x * viewport.scale);
    const QRectF shown(map.topLeft() + QPointF(viewport.pan) * shrink,
                       (QSizeF(viewport.size) * shrink).expandedTo({3, 3}));
    drawFrame(painter, shown.intersected(map), Qt::white, 30);
}

} // namespace playbench::editor::ui
