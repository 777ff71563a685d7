#pragma once

#include "editor/ui/features/panels/balance/chart_view.h"
#include "editor/ui/features/panels/balance/lab_page.h"

class QComboBox;

namespace playbench::editor::ui {

/// The edited content against the saved version, a git revision or a bundle.
class ComparePage : public LabPage {
public:
    explicit ComparePage(Document& document);

    Result<LabPlan> plan(const LabSetup& setup) override;
    QString refresh() override;
    void forget() override;

private:
    /// For the background.
    std::function<Result<Project>()> baselineLoader() const;
    void chooseBundle();

    Document& document_;
    Results older_;
    Results newer_;
    QComboBox* baseline_;
    ChartView* charts_;
};

} // namespace playbench::editor::ui
