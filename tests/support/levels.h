#pragma once

#include "editor/levels/level.h"
#include "tests/support/projects.h"

#include <nlohmann/json.hpp>

namespace playbench::tests {

/// A level with tiles of 50 px: a layer of walls from the plan, and one of entities.
Json drawnLevel(const std::vector<std::string>& plan, const std::vector<Json>& entities = {});

/// An entity in the middle of a cell or, with a size in cells, an area from its corner.
Json placed(const Json& role, content::Cell cell, content::Cell size = {});
Vec2 middleOf(content::Cell cell);

/// With the level as levels/arena, which the default mode plays.
Project playing(const Project& project, const Json& level);

editor::Level levelIn(const Project& project, const std::string& id = "arena");

} // namespace playbench::tests
