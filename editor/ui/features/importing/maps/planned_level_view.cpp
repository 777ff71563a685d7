#include "editor/ui/features/importing/maps/planned_level_view.h"

#include "editor/ui/base/look/text.h"
#include "editor/ui/base/look/theme.h"
#include "editor/ui/widgets/level_drawing/entity_painter.h"
#include "editor/ui/widgets/level_drawing/level_picture.h"
#include "runtime/base/wording.h"

namespace playbench::editor::ui {
namespace {

std::size_t entitiesPlacedIn(const Level& level) {
    std::size_t count = 0;
    for (const Layer& layer : level.layers) {
        count += layer.entities.size();
    }
    return count;
}

} // namespace

PlannedLevelView::PlannedLevelView() {
    setObjectName("levelPicture");
    setAccessibleName("The level as it will be");
    setMinimumSize(200, 120);
}

void PlannedLevelView::showLevel(std::shared_ptr<const MapPreview> preview, int index,
                                 const QString& placeholder) {
    if (preview != preview_) {
        images_ = preview ? std::make_unique<TileImages>(preview->after) : nullptr;
        preview_ = std::move(preview);
        if (images_) {
            images_->clear();
        }
    }
    const bool exists = preview_ && index >= 0 && index < std::ssize(preview_->levels);
    level_ = exists ? &preview_->levels[index].level : nullptr;
    placeholder_ = placeholder;
    caption_.clear();
    if (exists) {
        findWalls();
    }
    redraw();
}

void PlannedLevelView::setShowsWalls(bool isShown) {
    showsWalls_ = isShown;
    redraw();
}

void PlannedLevelView::setShowsEntities(bool isShown) {
    showsEntities_ = isShown;
    redraw();
}

void PlannedLevelView::redraw() {
    drawn_ = {};
    update();
}

void PlannedLevelView::findWalls() {
    const QRgb wall = qRgb(255, 255, 255);
    Tilesets tilesets;
    std::ranges::transform(level_->tilesets, std::back_inserter(tilesets),
                           [this](const std::string& id) { return images_->tileset(id); });
    const sim::Solids solids = level_->solids(tilesets);
    walls_ = QImage(solids.width, solids.height, QImage::Format_ARGB32_Premultiplied);
    std::size_t count = 0;
    for (int y = 0; y < walls_.height(); ++y) {
        auto* line = reinterpret_cast<QRgb*>(walls_.scanLine(y));
        for (int x = 0; x < walls_.width(); ++x) {
            line[x] = solids.isSolid({x, y}) ? wall : 0;
            count += line[x] != 0 ? 1 : 0;
        }
    }
    caption_ = QString("%1 × %2 tiles, %3, %4")
                   .arg(level_->size.x)
                   .arg(level_->size.y)
                   .arg(count == 0 ? "no walls" : qt(countOf(count, "wall tile")),
                        qt(countOf(entitiesPlacedIn(*level_), "entity", "entities")));
}

void PlannedLevelView::paintEvent(QPaintEvent* /*event*/) {
    if (const QSize pixels = size() * devicePixelRatio(); drawn_.size() != pixels) {
        drawn_ = QPixmap(pixels);
        drawn_.setDevicePixelRatio(devicePixelRatio());
        drawn_.fill(theme().isDark ? theme().field.darker(140) : theme().hover);
        QPainter painter(&drawn_);
        painter.setPen(theme().muted);
        if (level_ != nullptr) {
            drawLevel(painter);
        } else {
            painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap, placeholder_);
        }
    }
    QPainter(this).drawPixmap(0, 0, drawn_);
}

void PlannedLevelView::drawLevel(QPainter& painter) {
    constexpr double margins = 28;
    constexpr double widestCell = 64;
    const Vec2 whole = level_->pixelSize();
    const double scale = std::min({(width() - margins) / whole.x, (height() - margins) / whole.y,
                                   widestCell / level_->cellSize.x});
    const QRect area(0, 0, qCeil(whole.x * scale), qCeil(whole.y * scale));
    painter.translate(rect().center() - area.center());
    LevelPicture(*level_, *images_).draw(painter, area, scale);
    if (showsWalls_) {
        drawWalls(painter, area.size());
    }
    painter.drawRect(area.adjusted(-1, -1, 0, 0));
    if (showsEntities_) {
        drawEntities(painter, scale);
    }
}

/// Light lines on a dark veil, which show on art of any colour.
void PlannedLevelView::drawWalls(QPainter& painter, QSize area) const {
    constexpr int spacing = 8;
    QImage pattern(spacing, spacing, QImage::Format_ARGB32_Premultiplied);
    pattern.fill(QColor(0, 0, 0, 70));
    for (int x = 0; x < spacing; ++x) {
        pattern.setPixelColor(x, spacing - 1 - x, QColor(255, 255, 255, 170));
    }
    QImage hatching = walls_.scaled(area);
    QPainter hatcher(&hatching);
    hatcher.setCompositionMode(QPainter::CompositionMode_SourceIn);
    hatcher.fillRect(hatching.rect(), pattern);
    hatcher.end();
    painter.drawImage(0, 0, hatching);
}

void PlannedLevelView::drawEntities(QPainter& painter, double scale) {
    constexpr std::size_t mostInFull = 400;
    constexpr std::size_t mostLabelled = 20;
    const std::size_t count = entitiesPlacedIn(*level_);
    QFont font = this->font();
    font.setPixelSize(11);
    painter.setFont(font);
    painter.setRenderHint(QPainter::Antialiasing, count <= mostInFull);
    EntityPainter entities(preview_->after, *level_, *images_);
    for (const Layer& layer : level_->layers) {
        painter.setOpacity(layer.opacity);
        for (const Entity& entity :
             layer.isVisible ? std::span(layer.entities) : std::span<const Entity>()) {
            if (count > mostInFull) {
                EntityPainter::drawDot(painter, scale, entity, false);
            } else {
                entities.draw(painter, scale, entity, {.showsLabel = count <= mostLabelled});
            }
        }
    }
}

} // namespace playbench::editor::ui
