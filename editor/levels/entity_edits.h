#pragma once

#include "editor/levels/stamp.h"

/// Changes to the entities of one layer. Indices are sorted.

namespace playbench::editor {

/// The entity in another place or shape. A field that is at its default is left out.
Json withArea(Json entity, const sim::Area& area);

/// Flipped or turned about `pivot`.
Json turned(const Entity& entity, Turn turn, Vec2 pivot);

/// The least and the greatest coordinates of their outlines. There must be one.
std::pair<Vec2, Vec2> extentOf(const std::vector<Entity>& entities);

/// Each gets a new id.
Result<SpliceSet> addEntities(const Level& level, int layer, std::vector<Json> entities);
Result<SpliceSet> replaceEntities(const Level& level, int layer, const std::vector<int>& indices,
                                  std::vector<Json> entities, const std::string& label);
Result<SpliceSet> removeEntities(const Level& level, int layer, const std::vector<int>& indices);

} // namespace playbench::editor
