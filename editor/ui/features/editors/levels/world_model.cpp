#include "editor/ui/features/editors/levels/world_model.h"

#include "editor/levels/world_map.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/widgets/level_drawing/level_picture.h"
#include "editor/ui/widgets/quick/editor_model.h"
#include "editor/ui/widgets/quick/pictures.h"
#include "runtime/base/wording.h"

#include <nlohmann/json.hpp>

namespace playbench::editor::ui {

namespace {

/// Of a card's side, which its picture takes at most. WorldView.qml has the same number.
constexpr double pictureShare = 0.62;

/// Where a spot of a level, given as shares of its size, lies among the cards.
QPointF spotOn(const Level& level, Cell place, Vec2 share) {
    const QSizeF picture = QSizeF(level.pixelSize().x, level.pixelSize().y)
                               .scaled(pictureShare, pictureShare, Qt::KeepAspectRatio);
    return {place.x + 0.5 + (share.x - 0.5) * picture.width(),
            place.y + 0.5 + (share.y - 0.5) * picture.height()};
}

} // namespace

WorldModel::WorldModel(QObject* parent, Document& document)
    : QObject(parent), document_(document),
      cards_(new RowModel(this, "key column row picture isChosen")),
      links_(new RowModel(this, "level pointer from to isBroken tip")) {}

void WorldModel::refresh(const RecordKey& chosen) {
    constexpr int side = 160;
    const auto records = document_.project().records("levels");
    std::vector<Level> levels;
    for (const RecordPtr& record : neighboursOf(document_.project().find(chosen),
                                                std::vector(records.begin(), records.end()))) {
        if (record->value && record->value->is_object()) {
            levels.emplace_back(document_.project().sharedCatalog(),
                                *document_.analysis().resolved().find(record->key));
        }
    }
    const WorldMap map = mapWorld(levels);
    TileImages images(document_.analysis().resolved());
    images.clear();
    RowModel::Rows cards;
    size_ = {1, 1};
    for (const Level& level : levels) {
        LevelPicture picture(level, images);
        const Cell place = map.places[cards.size()];
        size_ = size_.expandedTo({place.x + 1, place.y + 1});
        cards.push_back({qt(level.key.id), place.x, place.y,
                         publishPicture("world" + QString::number(cards.size()),
                                        thumbnailOf(level, picture, side)),
                         level.key == chosen});
    }
    RowModel::Rows links;
    for (const WorldMap::Link& link : map.links) {
        const QPointF from = spotOn(levels[link.from], map.places[link.from], link.exit);
        const QPointF outward =
            QLineF::fromPolar(0.15, QLineF({0.5, 0.5}, {link.exit.x, link.exit.y}).angle()).p2();
        links.push_back({qt(levels[link.from].key.id), qt(link.pointer), from,
                         link.to >= 0 ? spotOn(levels[link.to], map.places[link.to], link.arrival)
                                      : from + outward,
                         link.isBroken,
                         qt("To " + link.target + (link.isBroken ? ", which is missing" : ""))});
    }
    summary_ = qt(countOf(levels.size(), "level") +
                  (levels.size() < records.size() ? " of " + std::to_string(records.size()) : "") +
                  " and " + countOf(links.size(), "exit") +
                  ". Double-click a level to open it, or click an exit.");
    cards_->set(cards);
    links_->set(links);
    Q_EMIT changed();
}

void WorldModel::select(const QString& level, const QString& pointer) {
    document_.select({{"levels", level.toStdString()}, pointer.toStdString()});
}

} // namespace playbench::editor::ui
