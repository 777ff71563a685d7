#pragma once

#include <string_view>

/// Map editors have no notion of a wall, so designers say it in the names of layers and values.
/// These go by whole words, and mind negations (`non_solid`) and decoration (`Wall shadows`).
namespace playbench::editor {

/// "Collision", "solid_ground", "Obstacles2".
bool namesCollision(std::string_view name);

/// Those, and "Walls" or "stoneWall".
bool namesWalls(std::string_view name);

/// Those, and names that as often mean something else: "Blocks", "Boundaries".
bool suggestsWalls(std::string_view name);

/// Whether it says that it is no wall: "non_solid", "fake wall", "walkable".
bool deniesWalls(std::string_view name);

/// Whether it names an area that is there to be entered: "trigger", "Ladder", "exit_2". An
/// "exit wall" is none.
bool namesOpenArea(std::string_view name);

} // namespace playbench::editor
