#pragma once

#include "editor/levels/stamp.h"

namespace playbench::editor {

/// One layer of tiles or walls while it is being drawn on. It costs only the rows that it changes.
class TileDraft {
public:
    TileDraft(const Level& level, int layer)
        : level_(level), index_(layer), tilesets_(level.tilesets) {}

    const Level& level() const { return level_; }
    const std::vector<std::string>& tilesets() const { return tilesets_; }

    Tile at(Cell cell) const;
    /// Ignores a cell outside the level. On a collision layer, any tile is a wall.
    void set(Cell cell, Tile tile);
    /// Gives each cell what the repeating stamp has there, with its top left corner at `origin`.
    /// Where it has nothing, a cell stays as it is.
    void paint(const std::vector<Cell>& cells, const Stamp& stamp, Cell origin);
    void erase(const std::vector<Cell>& cells);

    Result<SpliceSet> finish(const std::string& label) const;

private:
    const Layer& layer() const { return level_.layers[index_]; }

    const Level& level_;
    int index_;
    std::vector<std::string> tilesets_;
    std::map<int, content::TileRow> rows_;
};

} // namespace playbench::editor
