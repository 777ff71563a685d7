#pragma once

#include "editor/merge/record/level_version.h"

/// A file does not say on which side its level was resized, so that is read from what it holds.
namespace playbench::editor {

/// By how many cells the contents of `before` have moved in `after`. Empty if that is not certain.
/// Both must number their tilesets alike.
std::optional<Cell> findShift(const LevelVersion& before, const LevelVersion& after);

/// Whether most entities are on the same cells as before, after that shift.
bool entitiesKeptTheirCells(const LevelVersion& before, const LevelVersion& after, Cell shift);

} // namespace playbench::editor
