#include "editor/ui/widgets/level_drawing/level_picture.h"

#include "editor/ui/base/look/content_color.h"
#include "editor/ui/base/look/text.h"

#include <QPainter>

namespace playbench::editor::ui {

namespace {

constexpr int squareSide = 128;
/// In pixels. A smaller cell shows no detail anyway.
constexpr double smallestCell = 5;

int squareOf(double pixel) {
    return static_cast<int>(std::floor(pixel / squareSide));
}

QRgb tintOf(const Layer& layer) {
    return qRgba(layer.color.red, layer.color.green, layer.color.blue,
                 static_cast<int>(layer.opacity * 255));
}

/// Both are premultiplied.
QRgb over(QRgb below, QRgb above) {
    const unsigned rest = 256 - qAlpha(above);
    return 0xFF000000U | (above + ((below & 0xFF00FFU) * rest >> 8U & 0xFF00FFU) +
                          ((below & 0xFF00U) * rest >> 8U & 0xFF00U));
}

QRgb times(QRgb color, QRgb tint) {
    return qRgba(qRed(color) * qRed(tint) / 255, qGreen(color) * qGreen(tint) / 255,
                 qBlue(color) * qBlue(tint) / 255, qAlpha(color) * qAlpha(tint) / 255);
}

} // namespace

void LevelPicture::invalidate() {
    squares_.clear();
    art_.clear();
    averages_.clear();
    overview_ = {};
}

void LevelPicture::invalidate(CellBox cells) {
    if (cells.isEmpty()) {
        return;
    }
    if (!overview_.isNull()) {
        refreshOverview(cells.within(level_.bounds()));
    }
    float shift = 0;
    for (const Layer& layer : level_.layers) {
        if (layer.hasCells()) {
            shift = std::max({shift, std::fabs(layer.offset.x), std::fabs(layer.offset.y)});
        }
    }
    const float reach = static_cast<float>(overhang()) + shift;
    const Vec2 from = level_.cornerOf(cells.first) - Vec2{reach, reach};
    const Vec2 to = level_.cornerOf(cells.end) + Vec2{reach, reach};
    const QRect stale(QPoint(squareOf(from.x * scale_ - 1), squareOf(from.y * scale_ - 1)),
                      QPoint(squareOf(to.x * scale_ + 1), squareOf(to.y * scale_ + 1)));
    std::erase_if(squares_, [&](const auto& square) {
        return stale.contains(square.first.first, square.first.second);
    });
}

void LevelPicture::draw(QPainter& painter, const QRect& area, double scale) {
    if (std::exchange(scale_, scale) != scale) {
        squares_.clear();
        art_.clear();
        images_.clearPictures();
    }
    if (level_.cellSize.x * scale < smallestCell) {
        painter.drawImage(QRectF(0, 0, level_.pixelSize().x * scale, level_.pixelSize().y * scale),
                          overview());
        return;
    }
    const QRect shown(QPoint(squareOf(area.left()), squareOf(area.top())),
                      QPoint(squareOf(area.right()), squareOf(area.bottom())));
    if (constexpr std::size_t mostKept = 1000; squares_.size() > mostKept) {
        std::erase_if(squares_, [&](const auto& square) {
            return !shown.contains(square.first.first, square.first.second);
        });
    }
    for (int y = shown.top(); y <= shown.bottom(); ++y) {
        for (int x = shown.left(); x <= shown.right(); ++x) {
            QImage& square = squares_[{x, y}];
            square = square.isNull() ? makeSquare({x, y}) : square;
            painter.drawImage(QPoint(x, y) * squareSide, square);
        }
    }
}

QImage LevelPicture::makeSquare(QPoint square) {
    const QRect area(square * squareSide, QSize(squareSide, squareSide));
    const QRect floor(0, 0, qRound(level_.pixelSize().x * scale_),
                      qRound(level_.pixelSize().y * scale_));
    QImage image(area.size(),
                 floor.contains(area) ? QImage::Format_RGB32 : QImage::Format_ARGB32_Premultiplied);
    image.fill(0);
    QPainter painter(&image);
    painter.translate(-area.topLeft());
    painter.fillRect(floor, colorOf(level_.floorColor));
    for (const Layer& layer : level_.layers) {
        if (layer.isVisible && layer.hasCells()) {
            drawLayer(painter, layer, area);
        } else if (layer.isVisible && layer.kind == Layer::Kind::Image) {
            const QImage& picture = images_.picture({.image = layer.image, .tint = tintOf(layer)});
            painter.drawImage(QRectF(QPointF(layer.offset.x, layer.offset.y) * scale_,
                                     QSizeF(picture.size()) * scale_),
                              picture);
        }
    }
    return image;
}

void LevelPicture::drawLayer(QPainter& painter, const Layer& layer, const QRect& area) {
    const auto reach = static_cast<float>(overhang());
    const auto cellAt = [&](QPoint pixel, float more) {
        return level_.cellAt(Vec2{static_cast<float>(pixel.x() / scale_) + more,
                                  static_cast<float>(pixel.y() / scale_) + more} -
                             layer.offset);
    };
    const CellBox cells = CellBox::spanning(cellAt(area.topLeft() - QPoint(1, 1), -reach),
                                            cellAt(area.bottomRight() + QPoint(1, 1), reach))
                              .within(level_.bounds());
    for (int y = cells.first.y; y < cells.end.y; ++y) {
        for (int x = cells.first.x; x < cells.end.x; ++x) {
            const Cell cell =
                content::inRenderOrder({x, y}, cells.first, cells.end, level_.renderOrder);
            if (const Tile tile = layer.tiles.at(cell)) {
                const Art& art = artOf(tile, layer);
                const QPointF foot(static_cast<double>(cell.x) * level_.cellSize.x + layer.offset.x,
                                   static_cast<double>(cell.y + 1) * level_.cellSize.y +
                                       layer.offset.y);
                painter.drawImage((foot * scale_).toPoint() + art.offset, art.image);
            }
        }
    }
}

const LevelPicture::Art& LevelPicture::artOf(Tile tile, const Layer& layer) {
    const bool isWall = layer.kind == Layer::Kind::Collision;
    const auto [entry, isNew] =
        art_.try_emplace(std::uint64_t{isWall ? 0 : tile.bits} << 32U | tintOf(layer));
    if (!isNew) {
        return entry->second;
    }
    const content::TilesetDef* tileset =
        isWall ? nullptr : images_.tilesetOf(tile, level_.tilesets);
    // A hair less, or rounding up would add a pixel to a size that is whole already.
    const double scale = scale_ * (1 - 1e-6);
    Art& art = entry->second;
    art.image = images_.picture(
        {tileset, tile.index(), tile.flips(), {}, tintOf(layer), static_cast<float>(scale)});
    if (art.image.isNull()) {
        art.image = QImage(qCeil(level_.cellSize.x * scale), qCeil(level_.cellSize.y * scale),
                           QImage::Format_ARGB32_Premultiplied);
        art.image.fill(QColor::fromRgba(isWall ? tintOf(layer) : missingArt));
    } else {
        art.offset = (QPointF(tileset->offsetX, tileset->offsetY) * scale_).toPoint();
    }
    art.offset.ry() -= art.image.height();
    return art;
}

/// How far a tile can reach beyond its cell, in the level's pixels.
int LevelPicture::overhang() {
    int most = 0;
    for (const std::string& id : level_.tilesets) {
        if (const auto& tileset = images_.tileset(id)) {
            most = std::max(most,
                            content::reachOf(*tileset) -
                                static_cast<int>(std::min(level_.cellSize.x, level_.cellSize.y)));
        }
    }
    return most;
}

const QImage& LevelPicture::overview() {
    if (overview_.isNull()) {
        overview_ = QImage(level_.size.x, level_.size.y, QImage::Format_RGB32);
        averages_.assign(Tile::mostSets, {});
        refreshOverview(level_.bounds());
    }
    return overview_;
}

void LevelPicture::refreshOverview(CellBox cells) {
    const auto averageOf = [this](Tile tile) {
        std::vector<QRgb>& known = averages_[tile.set()];
        known.resize(std::max<std::size_t>(known.size(), tile.index() + 1));
        QRgb& average = known[tile.index()];
        return average = average != 0 ? average
                                      : images_.averageOf(images_.tilesetOf(tile, level_.tilesets),
                                                          tile.index());
    };
    for (int y = cells.first.y; y < cells.end.y && !cells.isEmpty(); ++y) {
        auto* line = reinterpret_cast<QRgb*>(overview_.scanLine(y));
        std::fill(line + cells.first.x, line + cells.end.x, colorOf(level_.floorColor).rgb());
        for (const Layer& layer : level_.layers) {
            const QRgb tint = qPremultiply(tintOf(layer));
            for (int x = cells.first.x; layer.isVisible && layer.hasCells() && x < cells.end.x;
                 ++x) {
                if (const Tile tile = layer.tiles.at({x, y})) {
                    line[x] = over(line[x], layer.kind == Layer::Kind::Collision ? tint
                                            : tint == 0xFFFFFFFFU                ? averageOf(tile)
                                                                  : times(averageOf(tile), tint));
                }
            }
        }
    }
}

QImage thumbnailOf(const Level& level, LevelPicture& picture, int side) {
    const QSize size = QSizeF(level.pixelSize().x, level.pixelSize().y)
                           .scaled(side, side, Qt::KeepAspectRatio)
                           .toSize();
    return picture.overview().scaled(size.expandedTo({1, 1}));
}

} // namespace playbench::editor::ui
