#pragma once

#include "editor/levels/level.h"

#include <nlohmann/json.hpp>

namespace playbench::editor {

/// One version of a level's record, with its rows parsed.
struct LevelVersion {
    /// Fails if a row does not parse.
    static Result<LevelVersion> read(const Json& record);

    const Json& layers() const;
    /// Each entity of each layer.
    std::vector<const Json*> entities() const;
    std::vector<std::string> tilesets() const;

    /// Gives each tile the number that its tileset has in `ids`, which must have them all.
    Status renumberTiles(const std::vector<std::string>& ids);
    /// Moves all that it holds by `shift` and cuts it to `newSize`. Places in pixels follow
    /// `newCellSize`.
    void move(Cell shift, Cell newSize, Vec2 newCellSize);

    Json value;
    Cell size;
    Vec2 cellSize;
    /// For each layer. Those of entities and pictures are empty.
    std::vector<content::TileRows> cells;
};

} // namespace playbench::editor
