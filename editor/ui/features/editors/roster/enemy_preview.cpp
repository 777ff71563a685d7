#include "editor/ui/features/editors/roster/enemy_preview.h"

#include "editor/ui/base/look/picture_image.h"
#include "runtime/base/ticks.h"

#include <QPainter>
#include <QQuickWindow>

namespace playbench::editor::ui {
namespace {

constexpr int ticksPerFrame = 2;

} // namespace

EnemyPreview::EnemyPreview(QQuickItem* parent) : QQuickPaintedItem(parent) {
    setOpaquePainting(true);
    startTimer(1000 * ticksPerFrame / ticksPerSecond);
}

void EnemyPreview::paint(QPainter* painter) {
    const QSize pixels = (size() * window()->effectiveDevicePixelRatio()).toSize();
    if (!preview_ || pixels.isEmpty()) {
        painter->fillRect(boundingRect(), Qt::black);
        return;
    }
    fitPicture(picture_, pixels, roster_->assets());
    preview_->draw(picture_->canvas());
    painter->drawImage(boundingRect(), imageOf(*picture_));
}

void EnemyPreview::timerEvent(QTimerEvent* /*event*/) {
    if (roster_ == nullptr || !roster_->isActive() || !roster_->content() || !isVisible()) {
        return;
    }
    if (const std::tuple source(roster_->content(), roster_->wave(), enemy_); source != source_) {
        source_ = source;
        preview_.emplace(roster_->content(), roster_->setup(), enemy_.toStdString());
        picture_.reset();
    }
    preview_->advance(ticksPerFrame);
    update();
}

} // namespace playbench::editor::ui
