#pragma once

#include "editor/ui/shell/panel.h"

namespace playbench::editor::ui {

/// Every diagnostic, errors first. Choosing one goes to its field.
class ProblemsPanel : public Panel {
    Q_OBJECT

public:
    explicit ProblemsPanel(Document& document);
};

} // namespace playbench::editor::ui
