#include "editor/ui/features/editors/levels/palette_model.h"

#include "editor/levels/tileset_edits.h"
#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/widgets/level_drawing/entity_painter.h"
#include "editor/ui/widgets/quick/editor_model.h"
#include "editor/ui/widgets/quick/keyboard.h"

#include <QApplication>
#include <QMenu>

#include <nlohmann/json.hpp>

namespace playbench::editor::ui {

PaletteModel::PaletteModel(QObject* parent, LevelSession& session)
    : QObject(parent), session_(session), sheet_(new SheetModel(this, "palette")),
      terrains_(new RowModel(this, roles::choices)),
      kinds_(new RowModel(this, "key label icon tint isChosen tip")) {}

void PaletteModel::refresh() {
    const Layer::Kind kind = session_.layerKind();
    shows_ = kind == Layer::Kind::Tiles ? "tiles" : kind == Layer::Kind::Entities ? "entities" : "";
    advice_ = kind == Layer::Kind::Collision
                  ? "The tools draw walls here. Hold Shift with Rectangle for a room."
              : kind == Layer::Kind::Image      ? "Choose this layer's picture in the inspector."
              : session_.level().layers.empty() ? "Add a layer with + to start drawing."
              : kind == Layer::Kind::Unknown    ? "This layer has errors. See Problems."
                                                : "";
    if (kind == Layer::Kind::Tiles) {
        showTiles();
    } else if (kind == Layer::Kind::Entities) {
        showKinds();
    }
    Q_EMIT changed();
}

void PaletteModel::showTiles() {
    constexpr int columns = 6;
    const Ink& ink = session_.tileTools().ink();
    const Tile first = ink.stamp.tiles.front();
    const bool isKnown = first && first.set() < std::ssize(ink.stamp.tilesets);
    tileset_ = isKnown ? ink.stamp.tilesets[first.set()] : tileset_;
    const auto tileset = session_.images().tileset(tileset_);
    tilesetName_ = tileset                                                     ? qt(tileset->name)
                   : session_.document().project().records("tilesets").empty() ? ""
                                                                               : "Choose a tileset";
    sheet_->show(session_.images(), tileset, columns);
    advice_ = tilesetName_.isEmpty() ? "The project has no tileset yet. Plain colors need no art."
              : sheet_->count() == 0 && tileset
                  ? "This tileset has no tiles, or its image is missing."
                  : "";
    if (!ink.terrain.empty() || !isKnown) {
        sheet_->mark({});
    } else if (ink.stamp.tiles.size() == 1) {
        sheet_->mark({sheet_->placeOf(first.index()), QSize(1, 1)});
    }
    RowModel::Rows terrains;
    for (const std::string& name : tileset ? terrainsOf(*tileset) : std::vector<std::string>()) {
        const QRgb color =
            session_.images().averageOf(tileset.get(), tileFor(*tileset, name, 0xFFU));
        terrains.push_back({qt(name), qt(name), QColor(color), name == ink.terrain,
                            "A terrain: the tools pick its edges and corners"});
    }
    terrains_->set(terrains);
}

void PaletteModel::showKinds() {
    const std::string chosen = Entity::of(session_.entityTools().model()).kind;
    RowModel::Rows kinds;
    for (const auto& [kind, node] : roleSchema(session_.document().project().catalog()).variants) {
        kinds.push_back({qt(kind), qt(node->title), qt(node->icon), colorOfRole(kind),
                         kind == chosen, qt(node->description)});
    }
    std::ranges::rotate(kinds, kinds.begin() + 1);
    kinds_->set(kinds);
}

void PaletteModel::offerTilesets() {
    constexpr std::size_t mostListed = 200;
    Document& document = session_.document();
    QMenu menu(QApplication::activeWindow());
    const auto tilesets = document.project().records("tilesets");
    for (const RecordPtr& record : tilesets.first(std::min(tilesets.size(), mostListed))) {
        QAction* action =
            menu.addAction(plainCaption(qt(record->key.id)), this, [this, id = record->key.id] {
                take({{{1, 1}, {Tile::of(0, 0)}, {id}}});
            });
        action->setCheckable(true);
        action->setChecked(record->key.id == tileset_);
    }
    menu.addSeparator();
    menu.addAction(icon("pencil"), "Edit this tileset", this,
                   [&] { document.select({{"tilesets", tileset_}}); });
    menu.addAction(icon("palette"), "Add plain colors", this, &PaletteModel::addColors);
    showMenu(menu);
}

void PaletteModel::addColors() {
    const Edit edit =
        createColors(session_.document().project(), static_cast<int>(session_.level().cellSize.x));
    if (session_.document().apply(edit)) {
        take({{{1, 1}, {Tile::of(0, 0)}, {edit->patches.front().key.id}}});
    }
}

void PaletteModel::pickTiles(QRect block) {
    sheet_->mark(block);
    block = sheet_->marked();
    if (sheet_->indexAt(block.topLeft()) < 0 || block.isEmpty()) {
        return;
    }
    Stamp stamp{{block.width(), block.height()}, {}, {tileset_}};
    for (const Cell cell : CellBox{{}, stamp.size}.cells()) {
        const int index = sheet_->indexAt(block.topLeft() + QPoint(cell.x, cell.y));
        stamp.tiles.push_back(index >= 0 ? Tile::of(0, index) : Tile());
    }
    take({stamp});
}

void PaletteModel::pickTerrain(const QString& name) {
    const std::string terrain = name.toStdString();
    take({{{1, 1},
           {Tile::of(0, tileFor(*session_.images().tileset(tileset_), terrain, 0xFFU))},
           {tileset_}},
          terrain});
}

void PaletteModel::pickKind(const QString& kind) {
    session_.entityTools().setModel(sharedJson(
        startingEntity(session_.document().project(), session_.level(), kind.toStdString())));
    session_.chooseTool(Tool::Brush);
}

void PaletteModel::take(Ink ink) {
    const Tool tool = session_.bench().tool;
    const bool fillsShapes = tool == Tool::Line || tool == Tool::Rectangle || tool == Tool::Fill;
    const bool isBlock = ink.stamp.tiles.size() > 1;
    session_.tileTools().setInk(std::move(ink));
    session_.chooseTool(fillsShapes ? tool : isBlock ? Tool::Stamp : Tool::Brush);
}

} // namespace playbench::editor::ui
