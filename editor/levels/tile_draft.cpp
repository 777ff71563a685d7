#include "editor/levels/tile_draft.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {

Tile TileDraft::at(Cell cell) const {
    const auto row = rows_.find(cell.y);
    return row != rows_.end() && level_.bounds().holds(cell) ? row->second[cell.x]
                                                             : layer().tiles.at(cell);
}

void TileDraft::set(Cell cell, Tile tile) {
    tile = tile && layer().kind == Layer::Kind::Collision ? content::wallTile : tile;
    if (!level_.bounds().holds(cell) || at(cell) == tile) {
        return;
    }
    const auto [row, isNew] = rows_.try_emplace(cell.y);
    if (isNew) {
        row->second = cell.y < std::ssize(layer().tiles.rows) ? layer().tiles.rows[cell.y]
                                                              : content::TileRow();
        row->second.resize(std::max<std::size_t>(row->second.size(), level_.size.x));
    }
    row->second[cell.x] = tile;
}

void TileDraft::paint(const std::vector<Cell>& cells, const Stamp& stamp, Cell origin) {
    const bool isCollision = layer().kind == Layer::Kind::Collision;
    for (const Cell cell : cells) {
        const Tile tile = level_.bounds().holds(cell) ? stamp.at(cell - origin) : Tile();
        if (tile && isCollision) {
            set(cell, tile);
        } else if (tile && tile.set() < std::ssize(stamp.tilesets)) {
            set(cell, Tile::of(positionOrAdded(tilesets_, stamp.tilesets[tile.set()]), tile.index(),
                               tile.flips()));
        }
    }
}

void TileDraft::erase(const std::vector<Cell>& cells) {
    for (const Cell cell : cells) {
        set(cell, {});
    }
}

Result<SpliceSet> TileDraft::finish(const std::string& label) const {
    auto edit = level_.beginEdit(index_, label);
    if (!edit || rows_.empty()) {
        return edit ? SpliceSet{label, level_.key} : edit;
    }
    if (std::ssize(tilesets_) > Tile::mostSets) {
        return Error{"The level has reached the limit of 256 tilesets."};
    }
    level_.listTilesets(tilesets_, *edit);
    const auto textOfRow = [&](const content::TileRow& row) {
        return sharedJson(
            content::rowText(row, std::max<int>(row.size(), level_.size.x), layer().notation()));
    };
    const std::string rows = layerPointer(index_) + "/rows";
    auto count = static_cast<int>(layer().rowTexts.size());
    for (const auto& [y, row] : rows_) {
        for (; count < y; ++count) {
            edit->splices.push_back({childPointer(rows, count), nullptr, textOfRow({})});
        }
        edit->splices.push_back(
            {childPointer(rows, y), y < count ? layer().rowTexts[y] : nullptr, textOfRow(row)});
        count = std::max(count, y + 1);
    }
    return edit;
}

} // namespace playbench::editor
