#include "editor/ui/features/editors/levels/tile_sheet.h"

#include "editor/levels/tileset_edits.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/widgets/quick/pictures.h"

#include <QPainter>

namespace playbench::editor::ui {

void SheetModel::show(TileImages& images, const std::shared_ptr<const content::TilesetDef>& tileset,
                      int columns, const Overlay& overlay) {
    constexpr int mostTiles = 65'536;
    if (std::exchange(tileset_, tileset) == tileset && !overlay) {
        return;
    }
    const int sliced = tileset ? images.art().slicingOf(*tileset).columns : 0;
    count_ = tileset
                 ? std::min(mostTiles,
                            tileCountOf(*tileset, images.art().image(tileset->image.value_or(""))))
                 : 0;
    columns_ = sliced > 0 ? sliced : std::max(columns, static_cast<int>(std::sqrt(count_)));
    rows_ = (count_ + columns_ - 1) / columns_;
    const int side =
        std::clamp(limits::imageSide / std::max(columns_, rows_), 1, overlay ? 72 : 48);
    QImage sheet(columns_ * side, std::max(1, rows_ * side), QImage::Format_ARGB32_Premultiplied);
    sheet.fill(0);
    QPainter painter(&sheet);
    const auto boxOf = [&](int index) { return QRect(placeOf(index) * side, QSize(side, side)); };
    for (int index = 0; index < count_; ++index) {
        const QImage& tile = images.picture({tileset.get(), index});
        QRect box({}, tile.size().scaled(side, side, Qt::KeepAspectRatio));
        box.moveCenter(boxOf(index).center());
        painter.fillRect(boxOf(index), QColor(0x2A2F3A));
        painter.setRenderHint(QPainter::SmoothPixmapTransform, tile.width() > side);
        painter.drawImage(box, tile);
    }
    for (const content::TileDef& tile :
         overlay&& tileset ? std::span(tileset->tiles) : std::span<const content::TileDef>()) {
        overlay(painter, boxOf(tile.index), tile);
    }
    painter.end();
    picture_ = publishPicture(name_, sheet);
    mark(marked_);
}

int SheetModel::indexAt(QPoint place) const {
    const int index = place.y() * columns_ + place.x();
    return QRect(0, 0, columns_, rows_).contains(place) && index < count_ ? index : -1;
}

void SheetModel::mark(const QRect& block) {
    marked_ = block.intersected({0, 0, columns_, rows_});
    Q_EMIT changed();
}

QString SheetModel::describe(int column, int row) const {
    const int index = indexAt({column, row});
    if (index < 0) {
        return {};
    }
    QStringList parts = {"Tile " + QString::number(index)};
    if (const content::TileDef* tile = content::findTile(*tileset_, index)) {
        parts << qt(tile->name) << (tile->solid ? "solid" : "")
              << (tile->terrain.empty() ? "" : "terrain " + qt(tile->terrain));
    }
    parts.removeAll("");
    return parts.join(", ");
}

} // namespace playbench::editor::ui
