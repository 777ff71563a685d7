#include "editor/ui/widgets/level_drawing/entity_painter.h"

#include "editor/checks/pools.h"
#include "editor/levels/world_map.h"
#include "editor/ui/base/look/content_color.h"
#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "runtime/player/drawing/entity_tiles.h"
#include "runtime/sim/api/content_rules.h"

#include <QGuiApplication>
#include <QPainterPath>

#include <nlohmann/json.hpp>

namespace playbench::editor::ui {

namespace {

constexpr int badgeSide = 20;
constexpr QRgb ink = 0xFF10141C;
constexpr QRgb solidEdge = 0xFFE0584A;

/// With a dark copy behind it, to be legible on any tiles.
void drawLabel(QPainter& painter, QPointF top, const QString& text, const QColor& color) {
    constexpr int widest = 130;
    const QString shown =
        painter.fontMetrics().elidedText(text.simplified(), Qt::ElideRight, widest);
    const int width = painter.fontMetrics().horizontalAdvance(shown) + 6;
    const QRectF box(top.x() - width / 2.0, top.y(), width, painter.fontMetrics().height());
    painter.fillRect(box, QColor(16, 20, 28, 190));
    painter.setPen(color);
    painter.drawText(box, Qt::AlignCenter, shown);
}

void drawRange(QPainter& painter, QPointF centre, double radius, const QColor& color) {
    // Dashing a circle many times the window's size takes long.
    constexpr double largestDashed = 1500;
    painter.setPen(QPen(color, 1.2, radius < largestDashed ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(Qt::NoBrush);
    painter.drawEllipse(centre, radius, radius);
}

QColor faded(QColor color, int alpha) {
    color.setAlpha(alpha);
    return color;
}

void drawArrowhead(QPainter& painter, const QPolygonF& line, const QColor& color) {
    if (line.size() > 1) {
        const QLineF back(line.back(), line[line.size() - 2]);
        const auto barb = [&](double degrees) {
            return QLineF::fromPolar(11, back.angle() + degrees).p2() + line.back();
        };
        painter.setBrush(color);
        painter.drawPolygon(QPolygonF({line.back(), barb(25), barb(-25)}));
    }
}

} // namespace

QPointF pointOf(Vec2 spot) {
    return {spot.x, spot.y};
}

QColor colorOfRole(const std::string& kind) {
    static const std::map<std::string, QRgb> colors = {
        {"marker", 0xB4BED2},     {"player_start", 0x68DB8B}, {"spawn_point", 0x8FE3C8},
        {"spawn_zone", 0xFF7880}, {"enemy", 0xFF7880},        {"hazard", 0xFF9F4A},
        {"npc", 0x7CC4FF},        {"chest", 0xFFCB47},        {"pickup", 0xFFE08A},
        {"exit", 0x60AAFF},       {"gate", 0xD9A066},         {"trigger_area", 0xC792FF},
        {"lane", 0xFFB0C8},       {"wall", 0x9FD0E8},         {"room_door", 0xD9A066},
        {"post", 0x7FE0C0}};
    const auto color = colors.find(kind);
    return color != colors.end() ? color->second : 0x5FD9D0;
}

void EntityPainter::draw(QPainter& painter, double scale, const Entity& entity, Style style) {
    const RecordKey subject = subjectOf(entity);
    const Json* look = valueAt(subject, "/look");
    const QColor color =
        look != nullptr ? colorOf(parseColor(textOf(*look, "color"))) : colorOfRole(entity.kind);
    const sim::Area& area = entity.area;
    const bool isLine = area.outline == content::Outline::Line && area.points.size() > 1;
    const QPointF centre =
        pointOf(isLine ? area.toLevel((area.points[0] + area.points[1]) * 0.5F) : area.centre()) *
        scale;
    if (const double range = style.showsRange ? rangeOf(entity) : 0; range > 0) {
        drawRange(painter, centre, range * scale, faded(color, style.isSelected ? 255 : 150));
    }
    if (!entity.area.isPoint()) {
        drawArea(painter, scale, entity, entity.isSolid ? QColor(solidEdge) : color, style);
    }
    const bool isDecoration = entity.kind == "marker" && ((entity.tile && entity.opacity > 0) ||
                                                          (entity.isSolid && !area.isPoint()));
    if (!isDecoration) {
        painter.drawImage(QRectF(centre.toPoint() - QPoint(badgeSide / 2, badgeSide / 2),
                                 QSizeF(badgeSide, badgeSide)),
                          badgeOf(entity.kind, color));
    }
    if (style.hasProblem || (style.isSelected && entity.area.isPoint())) {
        painter.setPen(QPen(style.hasProblem ? QColor(0xFFB020) : Qt::white, 2));
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(QPointF(centre.toPoint()), badgeSide / 2.0 + 2, badgeSide / 2.0 + 2);
    }
    if (style.hasProblem) {
        painter.drawImage(centre + QPointF(6, -19),
                          iconImage("exclamation-triangle-fill", QColor(0xFFB020), 13));
    }
    std::string label = textOf(*entity.value, "name");
    label = !label.empty() ? label : !subject.id.empty() ? subject.id : entity.roleText("category");
    if (!label.empty() && (style.isSelected || (style.showsLabel && !isDecoration))) {
        drawLabel(painter, centre + QPointF(0, badgeSide / 2.0 + 3), qt(label), Qt::white);
    }
}

void EntityPainter::sortForDrawing(const Layer& layer, std::vector<int>& positions) {
    if (layer.isTopDown) {
        std::ranges::stable_sort(positions, {}, [&](int position) {
            const Entity& entity = layer.entities[position];
            return player::depthOf(entity.area,
                                   entity.tile ? images_.tilesetOf(entity.tile, level_.tilesets)
                                               : nullptr);
        });
    }
}

void EntityPainter::drawDot(QPainter& painter, double scale, const Entity& entity,
                            bool isSelected) {
    painter.fillRect(
        QRect((pointOf(entity.area.centre()) * scale).toPoint() - QPoint(1, 1), QSize(3, 3)),
        isSelected ? Qt::white : colorOfRole(entity.kind));
}

void EntityPainter::drawSpawnRing(QPainter& painter, double scale) const {
    const auto& users = project_.usersOf(level_.key);
    const auto mode = std::ranges::find(users, "modes", &RecordKey::type);
    const Json* waves = mode != users.end() ? valueAt(*mode, "/waves") : nullptr;
    const auto hasZone = [](const Layer& layer) {
        return std::ranges::find(layer.entities, "spawn_zone", &Entity::kind) !=
               layer.entities.end();
    };
    if (waves == nullptr || std::ranges::any_of(level_.layers, hasZone)) {
        return;
    }
    const Entity* start =
        textOf(*waves, "spawn_around") == "player" ? findArrival(level_, "") : nullptr;
    const QPointF centre =
        pointOf(start != nullptr ? start->area.centre() : level_.pixelSize() * 0.5F) * scale;
    const QColor color = colorOfRole("spawn_zone");
    for (const char* edge : {"spawn_distance_min", "spawn_distance_max"}) {
        drawRange(painter, centre, numberOf(*waves, edge) * scale, faded(color, 190));
    }
    drawLabel(painter, centre - QPointF(0, numberOf(*waves, "spawn_distance_max") * scale + 17),
              "Spawn ring", color);
}

const Json* EntityPainter::valueAt(const RecordKey& key, const std::string& pointer) const {
    const Json* record = project_.valueOf(key);
    return record != nullptr ? findValue(*record, pointer) : nullptr;
}

RecordKey EntityPainter::subjectOf(const Entity& entity) const {
    const schema::Node* branch =
        schema::findProperty(roleSchema(project_.project().catalog()).variants, entity.kind);
    for (const auto& [key, field] :
         branch != nullptr ? std::span(branch->properties) : std::span<const schema::Property>()) {
        if (!field->ref.empty()) {
            return {field->ref, entity.roleText(key)};
        }
    }
    return {};
}

void EntityPainter::drawArea(QPainter& painter, double scale, const Entity& entity,
                             const QColor& color, Style style) {
    const sim::Area& area = entity.area;
    const QRectF box({}, pointOf(area.size) * scale);
    painter.save();
    painter.translate(pointOf(area.corner) * scale);
    painter.rotate(area.rotation);
    painter.setPen(QPen(style.isSelected ? Qt::white : color, style.isSelected ? 2 : 1.5));
    painter.setBrush(faded(color, 45));
    QPolygonF points;
    for (const Vec2 point : area.points) {
        points += pointOf(point) * scale;
    }
    if (drawTile(painter, scale, entity, style.tint)) {
        painter.setPen(style.isSelected ? painter.pen() : Qt::NoPen);
        painter.setBrush(Qt::NoBrush);
    }
    const auto trace = [&] {
        if (area.hasPoints() && area.outline == content::Outline::Line) {
            painter.drawPolyline(points);
            drawArrowhead(painter, points, color);
        } else if (area.hasPoints()) {
            painter.drawPolygon(points);
        } else if (area.outline == content::Outline::Ellipse) {
            painter.drawEllipse(box);
        } else {
            painter.drawRect(box);
        }
    };
    if (const QPen pen = painter.pen(); pen.style() != Qt::NoPen) {
        // A dark edge, for light tiles.
        painter.setPen(QPen(QColor(16, 20, 28, 150), pen.widthF() + 2));
        trace();
        painter.setPen(pen);
        painter.setBrush(Qt::NoBrush);
        trace();
    }
    painter.restore();
}

bool EntityPainter::drawTile(QPainter& painter, double scale, const Entity& entity,
                             content::Color tint) {
    const content::TilesetDef* tileset = entity.tile && entity.opacity > 0
                                             ? images_.tilesetOf(entity.tile, level_.tilesets)
                                             : nullptr;
    const QRgb color = qRgba(tint.red, tint.green, tint.blue, qRound(entity.opacity * 255));
    const QImage& picture =
        images_.picture({tileset, entity.tile.index(), entity.tile.flips(), {}, color});
    if (tileset == nullptr || picture.isNull()) {
        return false;
    }
    const Vec2 shift = player::tileShiftOf(
        entity.area, *tileset,
        {static_cast<float>(picture.width()), static_cast<float>(picture.height())});
    painter.drawImage(
        QRectF(pointOf(shift) * scale, QSizeF(entity.area.size.x, entity.area.size.y) * scale),
        picture);
    return true;
}

const QImage& EntityPainter::badgeOf(const std::string& kind, const QColor& color) {
    QImage& badge = badges_[{kind, color.rgb()}];
    if (badge.isNull()) {
        const int side = qCeil(badgeSide * qGuiApp->devicePixelRatio());
        const schema::Node* branch =
            schema::findProperty(roleSchema(project_.project().catalog()).variants, kind);
        badge = QImage(side, side, QImage::Format_ARGB32_Premultiplied);
        badge.fill(0);
        QPainter painter(&badge);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QColor(ink));
        painter.setBrush(color);
        painter.drawEllipse(QRectF(0.5, 0.5, side - 1, side - 1));
        painter.drawImage(side / 5, side / 5,
                          iconImage(branch != nullptr ? qt(branch->icon) : "question-lg",
                                    color.lightness() < 90 ? Qt::white : QColor(ink),
                                    side - side / 5 * 2));
    }
    return badge;
}

double EntityPainter::rangeOf(const Entity& entity) const {
    const Json* range = entity.kind == "hazard" ? valueAt(subjectOf(entity), "/radius")
                                                : entity.role("detection_range");
    if (range == nullptr && entity.kind == "enemy") {
        return std::min(sim::detectionRangeOf(
                            {}, numberAt(project_.valueOf(subjectOf(entity)), "/detection_range")),
                        1e5);
    }
    return range != nullptr && range->is_number() ? std::min(range->get<double>(), 1e5) : 0;
}

} // namespace playbench::editor::ui
