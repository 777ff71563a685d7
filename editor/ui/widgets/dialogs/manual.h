#pragma once

class QWidget;

namespace playbench::editor::ui {

/// Opens the installed manual in a window of its own, or brings that window forward.
void showManual(QWidget* window);

} // namespace playbench::editor::ui
