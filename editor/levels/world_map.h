#pragma once

#include "editor/levels/level.h"

namespace playbench::editor {

/// How exits link levels.
struct WorldMap {
    struct Link {
        /// Positions in the levels. `to` is -1 if there is no such level.
        int from = 0;
        int to = -1;
        std::string pointer;
        /// Shares of each level's width and height.
        Vec2 exit;
        Vec2 arrival = {0.5F, 0.5F};
        bool isBroken = false;
        std::string target = {};
    };

    /// A place for each level on a grid, from (0, 0). A level lies on the side of the exit to it.
    std::vector<Cell> places;
    std::vector<Link> links;
};

WorldMap mapWorld(const std::vector<Level>& levels);

/// The spawn point or player start with that name or, for an empty one, the first player start.
const Entity* findArrival(const Level& level, const std::string& name);

} // namespace playbench::editor
