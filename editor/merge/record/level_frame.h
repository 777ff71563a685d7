#pragma once

#include "editor/merge/record/versions.h"
#include "runtime/base/result.h"

/// A level's frame is what gives its rows and places their meaning: its size, the size of its
/// cells, and the numbers of its tilesets.
namespace playbench::editor {

/// The fields of the frame, and those that depend on it.
inline constexpr std::array<std::string_view, 8> frameFields = {
    "width", "height", "tile_size", "tile_height", "tilesets", "origin", "layers", "extends"};

/// The three versions of a level with their contents moved into the merged frame, so that they can
/// be compared cell by cell. `tilesets` is the merged list. A failure says why that is not certain.
Result<std::array<Json, 3>> inOneFrame(const Versions& level, const Json& tilesets,
                                       bool mayInherit);

} // namespace playbench::editor
