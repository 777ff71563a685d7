#pragma once

#include "editor/levels/level.h"

class QWidget;

namespace playbench::editor::ui {

struct Resizing {
    Cell size;
    /// How far what the level holds moves.
    Cell shift;
};

std::optional<Resizing> askToResize(QWidget* parent, const Level& level);

} // namespace playbench::editor::ui
