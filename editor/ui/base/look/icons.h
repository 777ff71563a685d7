#pragma once

#include "editor/schema/node.h"
#include "editor/ui/base/look/theme.h"

#include <QIcon>

class QToolButton;

namespace playbench::editor::ui {

/// A Bootstrap icon by name. It takes its colour from the theme each time it is drawn.
QIcon icon(const QString& name, QColor Theme::* color = &Theme::text);

QIcon iconOf(Severity severity);

/// A team may name an icon that there is not.
QIcon iconOfType(const schema::Node& type);

QIcon swatch(const QColor& color);

/// A small flat button with only an icon. `purpose` is its tooltip and accessible name.
QToolButton* iconButton(const QString& name, const QString& purpose);

/// An icon in any colour, for canvases.
QImage iconImage(const QString& name, const QColor& color, int side);

} // namespace playbench::editor::ui
