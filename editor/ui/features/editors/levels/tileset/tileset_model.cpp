#include "editor/ui/features/editors/levels/tileset/tileset_model.h"

#include "editor/levels/tileset_edits.h"
#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/shell/feature_host.h"
#include "editor/ui/widgets/dialogs/prompts.h"
#include "editor/ui/widgets/forms/asset_picker.h"
#include "runtime/base/wording.h"

#include <QApplication>
#include <QPainter>

#include <nlohmann/json.hpp>

namespace playbench::editor::ui {

namespace {

/// The joins of a tile in a block of three by three: towards every other tile of it.
unsigned joinsInBlock(Cell place) {
    unsigned joins = 0;
    for (unsigned way = 0; way < compass.size(); ++way) {
        joins |= CellBox{{}, {3, 3}}.holds(place + compass[way]) ? 1U << way : 0;
    }
    return joins;
}

Json terrainFields(const std::string& terrain, unsigned joins) {
    return {{"terrain", terrain.empty() ? Json() : Json(terrain)},
            {"joins", joins == 0 || terrain.empty() ? Json() : Json(joinsText(joins))}};
}

} // namespace

TilesetModel::TilesetModel(Document& document)
    : EditorModel(document), images_(document.analysis().resolved()),
      sheet_(new SheetModel(this, "tileset")), terrains_(new RowModel(this, roles::choices)) {}

void TilesetModel::setMode(const QString& mode) {
    mode_ = mode;
    sheet_->mark({});
    refreshSoon();
}

void TilesetModel::chooseTerrain(const QString& name) {
    terrain_ = name.toStdString();
    setMode("terrain");
}

void TilesetModel::addTerrain() {
    const auto name = askForTerrain("New terrain", "Grass");
    if (!name) {
        return;
    }
    if (const QRect block = sheet_->marked();
        block.size() == QSize(3, 3) && sheet_->indexAt(block.bottomRight()) >= 0) {
        beginDrag();
        for (const Cell place : CellBox{{}, {3, 3}}.cells()) {
            apply(changeTile(document().project(), key_,
                             sheet_->indexAt(block.topLeft() + QPoint(place.x, place.y)),
                             terrainFields(*name, joinsInBlock(place))));
        }
        endDrag();
    }
    chooseTerrain(qt(*name));
}

void TilesetModel::renameTerrain() {
    if (const auto name = askForTerrain("Rename terrain", terrain_);
        name && apply(editor::renameTerrain(document().project(), key_, terrain_, *name))) {
        chooseTerrain(qt(*name));
    }
}

void TilesetModel::removeTerrain() {
    apply(editor::renameTerrain(document().project(), key_, std::exchange(terrain_, {}), ""));
    setMode("select");
}

void TilesetModel::addColor() {
    const int index = sheet_->count();
    if (apply(changeTile(
            document().project(), key_, index,
            {{"color", QColor::fromHsv(index * 47 % 360, 130, 130).name().toStdString()}}))) {
        selectTile(index);
        reveal(qt(document().selection().pointer + "/color"));
    }
}

void TilesetModel::chooseImage() {
    if (const auto path = askForAsset(QApplication::activeWindow(), document(), "image");
        path && set({key_, "/image"}, path->toStdString())) {
        reveal("/tile_width");
    }
}

void TilesetModel::reveal(const QString& pointer) {
    document().reveal({key_, pointer.toStdString()});
}

void TilesetModel::touch(QPointF spot, bool isFirst) {
    const QPoint place(qFloor(spot.x()), qFloor(spot.y()));
    const int index = sheet_->indexAt(place);
    const auto tileset = present();
    if (index < 0 || !tileset || mode_ == "select") {
        return;
    }
    const content::TileDef* tile = content::findTile(*tileset, index);
    if (mode_ == "solid") {
        paintsOn_ = isFirst ? tile == nullptr || !tile->solid : paintsOn_;
        apply(changeTile(document().project(), key_, index,
                         {{"solid", paintsOn_ ? Json(true) : Json()}}));
        return;
    }
    const bool belongs = tile != nullptr && tile->terrain == terrain_;
    const unsigned joins = belongs ? parseJoins(tile->joins) : 0;
    const Cell ninth = {qFloor((spot.x() - place.x()) * 3) - 1,
                        qFloor((spot.y() - place.y()) * 3) - 1};
    // The middle has no bit, and stands for belonging at all.
    const unsigned bit =
        1U << static_cast<unsigned>(std::ranges::find(compass, ninth) - compass.begin()) & 0xFFU;
    paintsOn_ = isFirst ? !belongs || (bit != 0 && (joins & bit) == 0) : paintsOn_;
    if (paintsOn_ || belongs) {
        apply(changeTile(document().project(), key_, index,
                         terrainFields(paintsOn_ || bit != 0 ? terrain_ : "",
                                       paintsOn_ ? joins | bit : joins & ~bit)));
    }
}

void TilesetModel::markTiles(QRect block) {
    if (mode_ == "select") {
        sheet_->mark(block);
        selectTile(block.size() == QSize(1, 1) ? sheet_->indexAt(block.topLeft()) : -1);
    }
}

void TilesetModel::inspectMarked() {
    const int index = sheet_->marked().isEmpty() ? -1 : sheet_->indexAt(sheet_->marked().topLeft());
    if (const auto tileset = present();
        index >= 0 && tileset && content::findTile(*tileset, index) == nullptr) {
        apply(changeTile(document().project(), key_, index,
                         {{"name", "Tile " + std::to_string(index)}}));
    }
    selectTile(index);
}

QString TilesetModel::refresh(const content::ContentPtr& /*all*/) {
    constexpr int columns = 8;
    const auto all = document().project().records("tilesets");
    if (all.empty()) {
        return "There is no tileset yet. Press Ctrl+N to add one.";
    }
    const RecordKey& selected = document().selection().key;
    const RecordKey key = selected.type == "tilesets" && !selected.id.empty() ? selected
                          : document().project().find(key_)                   ? key_
                                                                              : all.front()->key;
    if (std::exchange(key_, key) != key) {
        mode_ = "select";
        terrain_.clear();
        sheet_->mark({});
    }
    images_.clear();
    const auto tileset = images_.tileset(key_.id);
    if (!tileset) {
        return "This tileset has errors. Put them right in the inspector.";
    }
    sheet_->show(images_, tileset, columns,
                 [this](QPainter& painter, const QRect& box, const content::TileDef& tile) {
                     drawMarks(painter, box, tile);
                 });
    std::vector<std::string> names = terrainsOf(*tileset);
    // One without tiles is in no file yet.
    if (!terrain_.empty()) {
        positionOrAdded(names, terrain_);
    }
    RowModel::Rows terrains;
    for (const std::string& name : names) {
        terrains.push_back({qt(name), qt(name), QColor(Qt::transparent),
                            mode_ == "terrain" && name == terrain_, "Mark this terrain's tiles"});
    }
    terrains_->set(terrains);
    hasImage_ = tileset->image.has_value();
    const content::Image& image = images_.art().image(tileset->image.value_or(""));
    summary_ =
        qt(key_.id + ": " + countOf(sheet_->count(), "tile")) +
        QString(" of %1 × %2 px").arg(tileset->tileWidth).arg(tileset->tileHeight) +
        (image.width != 0 ? QString(", cut from %1 × %2 px").arg(image.width).arg(image.height)
         : hasImage_      ? ". The image cannot be read"
                          : "");
    return {};
}

std::shared_ptr<const content::TilesetDef> TilesetModel::present() const {
    return tilesetOf(document().resolved({key_}));
}

void TilesetModel::selectTile(int index) {
    const auto tileset = present();
    const content::TileDef* tile = tileset ? content::findTile(*tileset, index) : nullptr;
    document().select(
        {key_, tile != nullptr ? childPointer("/tiles", tile - tileset->tiles.data()) : ""});
}

std::optional<std::string> TilesetModel::askForTerrain(const QString& title,
                                                       const std::string& suggestion) const {
    const auto tileset = present();
    const std::vector<std::string> taken =
        tileset ? terrainsOf(*tileset) : std::vector<std::string>();
    const auto name =
        askForName(QApplication::activeWindow(), title, "Name:", qt(suggestion),
                   [&](const QString& typed) -> Status {
                       if (typed.trimmed().isEmpty() ||
                           std::ranges::count(taken, typed.trimmed().toStdString()) != 0) {
                           return Error{"It needs a name that no terrain of this tileset has."};
                       }
                       return Done{};
                   });
    return name ? std::optional(name->trimmed().toStdString()) : std::nullopt;
}

void TilesetModel::drawMarks(QPainter& painter, const QRect& box,
                             const content::TileDef& tile) const {
    const int third = box.width() / 3;
    if (tile.solid && mode_ != "terrain") {
        painter.fillRect(box, QColor(255, 70, 70, mode_ == "solid" ? 90 : 0));
        painter.fillRect(QRect(box.topLeft(), QSize(third + 2, third + 2)), QColor(150, 30, 30));
        painter.drawImage(box.topLeft() + QPoint(3, 3),
                          iconImage("bricks", Qt::white, std::max(1, third - 4)));
    }
    if (mode_ != "terrain" || tile.terrain != terrain_) {
        return;
    }
    const auto mark = [&](Cell ninth) {
        const QRect own =
            QRect(box.topLeft() + QPoint(ninth.x + 1, ninth.y + 1) * third, QSize(third, third))
                .adjusted(2, 2, -2, -2);
        painter.fillRect(own,
                         ninth == Cell() ? QColor(255, 255, 255, 200) : QColor(96, 170, 255, 170));
    };
    mark({});
    for (unsigned way = 0; way < compass.size(); ++way) {
        if ((parseJoins(tile.joins) >> way & 1U) != 0) {
            mark(compass[way]);
        }
    }
}

extern void addTilesetEditor(FeatureHost& host) {
    host.addEditor({.title = "Tiles",
                    .types = {"tilesets"},
                    .qmlFile = "features/editors/levels/tileset/TilesetEditor.qml",
                    .makeModel = newModel<TilesetModel>});
}

} // namespace playbench::editor::ui
