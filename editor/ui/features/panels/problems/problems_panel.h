#pragma once

#include "editor/ui/shell/panel.h"

namespace playbench::editor::ui {

/// Every diagnostic, errors first. Choosing one goes to its field.
class ProblemsPanel : public Panel {
    Q_OBJECT

public:
    explicit ProblemsPanel(Document& document);
};

/// "2 errors, 1 warning", or "No problems".
QString describeProblemCounts(const Analysis& analysis);

} // namespace playbench::editor::ui
