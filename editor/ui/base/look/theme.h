#pragma once

#include "editor/project/record.h"

#include <QColor>

namespace playbench::editor::ui {

struct Theme {
    bool isDark = true;
    QColor window;
    QColor surface;
    /// Every other row.
    QColor stripe;
    QColor field;
    QColor hover;
    QColor border;
    QColor text;
    QColor muted;
    QColor accent;
    QColor selection;
    QColor error;
    QColor warning;
    QColor good;

    QColor colorOf(Severity severity) const;
};

const Theme& theme();

/// Styles the application as was last chosen. Call it before making any widget.
void applySavedTheme();

/// Restyles the application, and remembers the choice.
void chooseTheme(bool dark);

} // namespace playbench::editor::ui
