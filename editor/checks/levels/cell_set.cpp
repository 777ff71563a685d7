#include "editor/checks/levels/cell_set.h"

#include "editor/levels/entity_edits.h"

#include <algorithm>

namespace playbench::editor {

bool CellSet::meets(const Entity& entity) {
    if (test_(level_.cellAt(entity.area.centre()))) {
        return true;
    }
    const auto [least, greatest] = extentOf({entity});
    const Vec2 inset = {0.01F, 0.01F};
    return !entity.area.isPoint() &&
           meetsWithin(entity.area, CellBox::spanning(level_.cellAt(least + inset),
                                                      level_.cellAt(greatest - inset))
                                        .within(level_.bounds()));
}

bool CellSet::meetsWithin(const sim::Area& area, CellBox box) {
    if (box.isEmpty() || !hasAnyIn(box)) {
        return false;
    }
    const Vec2 first = level_.cornerOf(box.first) + level_.cellSize * 0.5F;
    const Vec2 last = level_.cornerOf(box.end) - level_.cellSize * 0.5F;
    const float reach = std::min(level_.cellSize.x, level_.cellSize.y) * 0.49F;
    const Cell size = box.size();
    if (size == Cell{1, 1}) {
        return area.touches(first, reach);
    }
    if (!area.touches((first + last) * 0.5F, length(last - first) + reach)) {
        return false;
    }
    int Cell::* const axis = size.x >= size.y ? &Cell::x : &Cell::y;
    CellBox rest = box;
    box.end.*axis = box.first.*axis + size.*axis / 2;
    rest.first.*axis = box.end.*axis;
    return meetsWithin(area, box) || meetsWithin(area, rest);
}

bool CellSet::hasAnyIn(CellBox box) {
    constexpr int fewCells = 64;
    if (sums_.empty() && box.size().x * box.size().y <= fewCells) {
        return std::ranges::any_of(box.cells(), test_);
    }
    const std::size_t stride = level_.size.x + 1;
    const auto sumTo = [&](int x, int y) -> int& { return sums_[y * stride + x]; };
    if (sums_.empty()) {
        sums_.resize(stride * (level_.size.y + 1));
        for (int y = 0; y < level_.size.y; ++y) {
            for (int x = 0; x < level_.size.x; ++x) {
                sumTo(x + 1, y + 1) =
                    sumTo(x, y + 1) + sumTo(x + 1, y) - sumTo(x, y) + (test_({x, y}) ? 1 : 0);
            }
        }
    }
    return sumTo(box.end.x, box.end.y) - sumTo(box.first.x, box.end.y) >
           sumTo(box.end.x, box.first.y) - sumTo(box.first.x, box.first.y);
}

} // namespace playbench::editor
