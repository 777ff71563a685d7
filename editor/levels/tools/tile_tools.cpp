#include "editor/levels/tools/tile_tools.h"

namespace playbench::editor {

void TileTools::press(const Pointer& pointer) {
    const Cell cell = cellOf(pointer);
    anchor_ = cell;
    last_ = cell;
    isMoving_ = bench().tool == Tool::Select && selection().holds(cell);
    if (bench().tool == Tool::Fill) {
        draw(cellsLike(bench().own(),
                       selection().holds(cell) ? selection().within(level().bounds())
                                               : level().bounds(),
                       cell),
             cell, pointer);
    } else if (bench().tool == Tool::Stamp) {
        draw(stampBoxAt(cell).cells(), stampBoxAt(cell).first, pointer);
    } else {
        drag(pointer);
    }
}

void TileTools::drag(const Pointer& pointer) {
    if (!anchor_) {
        return;
    }
    const Cell cell = cellOf(pointer);
    const Cell size = ink().stamp.size;
    if (bench().tool == Tool::Brush || bench().tool == Tool::Eraser) {
        draw(cellsOfLine(last_, cell), *anchor_, pointer);
    } else if (bench().tool == Tool::Stamp) {
        // Whole stamps, side by side.
        std::vector<Cell> cells;
        for (const Cell passed : cellsOfLine(last_, cell)) {
            const Cell way = passed - *anchor_;
            const std::vector<Cell> more =
                stampBoxAt(*anchor_ + Cell{way.x / size.x * size.x, way.y / size.y * size.y})
                    .cells();
            cells.insert(cells.end(), more.begin(), more.end());
        }
        draw(cells, stampBoxAt(*anchor_).first, pointer);
    } else if (bench().tool == Tool::Select && !isMoving_) {
        select(cell == *anchor_ ? CellBox() : CellBox::spanning(*anchor_, cell));
    }
    last_ = cell;
}

void TileTools::release(const Pointer& pointer) {
    if (!anchor_) {
        return;
    }
    drag(pointer);
    const Cell cell = cellOf(pointer);
    const CellBox box = CellBox::spanning(*anchor_, cell).within(level().bounds());
    if (bench().tool == Tool::Line || bench().tool == Tool::Rectangle) {
        draw(shapeTo(pointer), *anchor_, pointer);
    } else if (isMoving_ && cell != *anchor_) {
        nudge(cell - *anchor_);
    } else if (bench().tool == Tool::Picker && !box.isEmpty()) {
        const Stamp picked = Stamp::from(level(), bench().own(), box);
        const bool isBlank = std::ranges::count(picked.tiles, Tile()) == std::ssize(picked.tiles);
        bench().tool = isBlank ? Tool::Eraser : picked.tiles.size() > 1 ? Tool::Stamp : Tool::Brush;
        setInk(isBlank ? ink() : Ink{picked});
    }
    anchor_.reset();
}

void TileTools::reset() {
    anchor_.reset();
    select({});
}

void TileTools::copy() {
    if (!selection().isEmpty()) {
        copied_ = selected();
    }
}

void TileTools::paste(Vec2 /*spot*/) {
    if (copied_) {
        setInk({*copied_});
        select({});
        bench().tool = Tool::Stamp;
    }
}

void TileTools::removeSelection() {
    TileDraft draft(level(), bench().layer);
    lift(draft);
    if (bench().apply(draft.finish("erase"))) {
        select({});
    }
}

void TileTools::nudge(Cell way) {
    if (!selection().isEmpty()) {
        replaceSelection(selected(), selection().first + way, "move tiles");
    }
}

void TileTools::turn(Turn turn) {
    if (bench().tool == Tool::Select && !selection().isEmpty()) {
        replaceSelection(selected().turned(turn), selection().first, "turn tiles");
    } else if (ink().terrain.empty()) {
        setInk({ink().stamp.turned(turn)});
    }
}

const Ink& TileTools::ink() const {
    if (bench().own().kind != Layer::Kind::Collision) {
        return tileInk_;
    }
    static const Ink wall = {{{1, 1}, {content::wallTile}}};
    return bench().tool == Tool::Stamp ? wallInk_ : wall;
}

void TileTools::setInk(Ink ink) {
    (bench().own().kind == Layer::Kind::Collision ? wallInk_ : tileInk_) = std::move(ink);
}

TileTools::Preview TileTools::previewAt(const Pointer& pointer) const {
    const Cell cell = cellOf(pointer);
    const Tool tool = bench().tool;
    if (anchor_ && isMoving_) {
        return {{selection().first + cell - *anchor_, selection().end + cell - *anchor_},
                {},
                selected()};
    }
    if (anchor_ && (tool == Tool::Line || (tool == Tool::Rectangle && pointer.isShift))) {
        return {CellBox::spanning(*anchor_, cell), shapeTo(pointer)};
    }
    if (anchor_ && (tool == Tool::Rectangle || tool == Tool::Picker)) {
        return {CellBox::spanning(*anchor_, cell)};
    }
    const bool paints =
        tool != Tool::Select && tool != Tool::Picker && !erases(pointer) && !anchor_;
    return {tool == Tool::Stamp ? stampBoxAt(cell) : CellBox::spanning(cell, cell),
            {},
            paints ? std::optional(ink().stamp) : std::nullopt};
}

Cell TileTools::cellOf(const Pointer& pointer) const {
    // Just outside is enough to say "outside", and keeps a wild drag cheap.
    const Cell cell = level().cellAt(pointer.spot - bench().own().offset);
    return {std::clamp(cell.x, -1, level().size.x), std::clamp(cell.y, -1, level().size.y)};
}

CellBox TileTools::stampBoxAt(Cell cell) const {
    const Cell size = ink().stamp.size;
    const Cell first = cell - Cell{(size.x - 1) / 2, (size.y - 1) / 2};
    return {first, first + size};
}

std::vector<Cell> TileTools::shapeTo(const Pointer& pointer) const {
    const CellBox box = CellBox::spanning(*anchor_, cellOf(pointer)).within(level().bounds());
    if (bench().tool == Tool::Line) {
        return cellsOfLine(*anchor_, cellOf(pointer));
    }
    return pointer.isShift && !box.isEmpty() ? cellsOfFrame(box) : box.cells();
}

void TileTools::draw(const std::vector<Cell>& cells, Cell origin, const Pointer& pointer) {
    TileDraft draft(level(), bench().layer);
    floating_.reset();
    const bool isTiles = bench().own().kind == Layer::Kind::Tiles;
    if (erases(pointer)) {
        draft.erase(cells);
    } else if (isTiles && ink().stamp.tilesets.empty()) {
        bench().apply(Error{"Pick a tile in the palette first."});
        return;
    } else {
        draft.paint(cells, ink().stamp, origin);
    }
    // Tiles that were placed one by one are left alone.
    if (isTiles && !ink().terrain.empty()) {
        fitTerrains(draft, cells, bench().findTileset);
    }
    bench().apply(draft.finish(erases(pointer) ? "erase" : "paint"));
}

void TileTools::replaceSelection(const Stamp& stamp, Cell corner, const std::string& label) {
    const CellBox box = {corner, corner + stamp.size};
    TileDraft draft(level(), bench().layer);
    lift(draft);
    Floating floating{stamp, {}};
    for (const Cell cell : box.cells()) {
        floating.covered.push_back(draft.at(cell));
    }
    draft.paint(box.cells(), stamp, corner);
    if (bench().apply(draft.finish(label))) {
        selection_ = box;
        floating_ = std::move(floating);
    }
}

void TileTools::lift(TileDraft& draft) const {
    const std::vector<Cell> cells = selection_.cells();
    for (std::size_t index = 0; index < cells.size(); ++index) {
        draft.set(cells[index], floating_ ? floating_->covered[index] : Tile());
    }
}

void TileTools::select(CellBox box) {
    selection_ = box.within(level().bounds());
    floating_.reset();
}

} // namespace playbench::editor
