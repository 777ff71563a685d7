#pragma once

#include "editor/balance/tuning.h"
#include "editor/ui/features/panels/balance/chart_view.h"
#include "editor/ui/features/panels/balance/lab_page.h"

class QComboBox;
class QLineEdit;
class QPushButton;
class QSpinBox;

namespace playbench::editor::ui {

/// A sweep of one field, or a search of several for a target.
class KnobPage : public LabPage {
public:
    enum class Kind : std::uint8_t { Sweep, Tune };

    KnobPage(Document& document, Kind kind);

    Result<LabPlan> plan(const LabSetup& setup) override;
    QString refresh() override;
    void forget() override;
    bool followsEdits() const override { return false; }

private:
    void arrange();
    void addSelectedField();
    Result<std::vector<Knob>> typedKnobs(const Project& project) const;
    /// Why the result cannot be applied now, if it cannot.
    Edit offeredEdit() const;

    Document& document_;
    Kind kind_;
    std::optional<Experiment> experiment_;
    MetricValue target_;
    std::vector<Sounding> soundings_;
    std::optional<Tuning> tuning_;
    QLineEdit* fields_;
    QComboBox* metric_;
    QSpinBox* steps_;
    QLineEdit* wanted_;
    QPushButton* apply_;
    ChartView* charts_;
};

} // namespace playbench::editor::ui
