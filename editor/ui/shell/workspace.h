#pragma once

#include "editor/ui/document/document.h"

#include <QWidget>

namespace playbench::editor::ui {

/// The middle of the window: the selected type's name above its table.
class Workspace : public QWidget {
    Q_OBJECT

public:
    Workspace(Document& document, const QList<QAction*>& recordActions);
};

} // namespace playbench::editor::ui
