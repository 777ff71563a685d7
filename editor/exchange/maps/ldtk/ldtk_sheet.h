#pragma once

#include "editor/exchange/maps/ldtk/ldtk_project.h"

namespace playbench::editor {

/// One of an LDtk project's tilesets, which is brought into the project when this is made.
///
/// LDtk counts a partial last column or row of an image as tiles, and Playbench does not. Such an
/// image is filled out with clear pixels, so that both have the same tiles under the same numbers.
class LdtkSheet {
public:
    LdtkSheet(LdtkProject& project, int uid);

    /// Of its record.
    const std::string& id() const { return id_; }
    int side() const { return side_; }
    /// The number of a placed tile, by its pixel in the image. Empty if the image has none there.
    std::optional<int> indexOf(Fields& tile) const;

private:
    std::string bringImage(LdtkProject& project, Fields& source);
    std::optional<int> indexAt(Cell cell) const;
    std::optional<int> indexOfId(int id) const;
    Json describeTiles(MapBuilder& builder, Fields& source) const;

    std::string id_;
    int side_ = 1;
    int margin_ = 0;
    /// From one tile to the next, in pixels.
    int step_ = 1;
    /// The columns and rows of the project's image.
    Cell grid_;
    /// Those that LDtk's own numbers count by.
    int theirColumns_ = 1;
};

/// Brings a tileset of an IntGrid's colours, in which each value is the tile of that number.
/// Returns its id, and whether it has walls.
std::pair<std::string, bool> bringIntGridValues(LdtkProject& project, Fields& layer, int side);

} // namespace playbench::editor
