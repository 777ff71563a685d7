#pragma once

#include "editor/levels/level.h"

#include <functional>

namespace playbench::editor {

/// Those cells of a level that pass a test. Large entities are looked up without visiting each cell
/// that they cover.
class CellSet {
public:
    /// `level` must outlive it. The test may be asked about cells outside the level.
    CellSet(const Level& level, std::function<bool(Cell)> test)
        : level_(level), test_(std::move(test)) {}

    /// Whether the entity covers any of the cells.
    bool meets(const Entity& entity);

private:
    bool meetsWithin(const sim::Area& area, CellBox box);
    bool hasAnyIn(CellBox box);

    const Level& level_;
    std::function<bool(Cell)> test_;
    /// A summed-area table, made when a large box first needs it.
    std::vector<int> sums_;
};

} // namespace playbench::editor
