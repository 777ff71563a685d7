#pragma once

#include "editor/ui/base/document/document.h"

class QWidget;

namespace playbench::editor::ui {

/// Shows the sheet of the selected type, and writes it, or a workbook of several types, to a file
/// that the person names.
void askToExtract(QWidget* parent, Document& document, bool wantsStrings);

} // namespace playbench::editor::ui
