#pragma once

#include "editor/ui/features/panels/balance/chart_view.h"
#include "editor/ui/features/panels/balance/lab_page.h"

class QComboBox;
class QPushButton;
class QTreeWidget;

namespace playbench::editor::ui {

/// The charts and the runs of the last batches.
class ResultsPage : public LabPage {
    Q_OBJECT
public:
    explicit ResultsPage(Document& document);

    Result<LabPlan> plan(const LabSetup& setup) override;
    QString refresh() override;
    void forget() override;

Q_SIGNALS:
    void watchRequested(const playbench::content::ContentPtr& content,
                        const playbench::editor::Batch& run);

private:
    void watch(RunKey run);
    void listRuns();
    void layOverTimeline();
    void saveReport();

    Document& document_;
    content::ContentPtr content_;
    std::vector<Results> results_;
    std::optional<Project> played_;
    bool isStale_ = false;
    /// The runs of each batch that are in the list.
    std::vector<std::size_t> listed_;
    QComboBox* character_;
    QPushButton* report_;
    ChartView* charts_;
    QTreeWidget* runs_;
};

} // namespace playbench::editor::ui
