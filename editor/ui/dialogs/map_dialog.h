#pragma once

#include "editor/ui/document/document.h"

class QWidget;

namespace playbench::editor::ui {

/// Shows what importing a Tiled map or an LDtk project would do and, if that is wanted, does it.
/// The images are copied at once, and the records are one step of undo.
void askToImportMap(QWidget* parent, Document& document, const std::filesystem::path& file);

} // namespace playbench::editor::ui
