#pragma once

#include "editor/ui/base/document/document.h"

class QWidget;

namespace playbench::editor::ui {

/// The edit that deletes records of one type. If others name them, it first shows where, and
/// offers a replacement. Empty if the person cancels.
std::optional<Edit> askToDelete(QWidget* parent, const Document& document,
                                const std::vector<RecordKey>& keys);

} // namespace playbench::editor::ui
