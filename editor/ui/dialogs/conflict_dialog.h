#pragma once

#include "editor/project/compare/merge.h"

#include <QString>

class QWidget;

namespace playbench::editor::ui {

/// Merges `theirs` into `ours`, and asks about each true conflict. `source` names where theirs
/// come from. Empty if the person would rather decide later.
std::optional<std::vector<Patch>> mergeAsking(QWidget* parent, const Project& ours,
                                              const std::vector<Patch>& theirs,
                                              const QString& source);

} // namespace playbench::editor::ui
