#include "editor/ui/features/panels/balance/knob_page.h"

#include "editor/balance/report/run_charts.h"
#include "editor/ui/base/look/text.h"
#include "runtime/base/wording.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

#include <nlohmann/json.hpp>

namespace playbench::editor::ui {

KnobPage::KnobPage(Document& document, Kind kind)
    : document_(document), kind_(kind), fields_(new QLineEdit), metric_(new QComboBox),
      steps_(new QSpinBox), wanted_(new QLineEdit("40%")), apply_(new QPushButton("Apply")),
      charts_(new ChartView(
          [this](double width) {
              const bool tunes = kind_ == Kind::Tune;
              return soundings_.empty()
                         ? std::vector<Chart>()
                         : chartsOf(experiment_->knobs, experiment_->batch, soundings_,
                                    tunes ? *target_.metric : metrics()[metric_->currentIndex()],
                                    tunes ? std::optional(target_.value) : std::nullopt, width);
          },
          kind == Kind::Sweep ? "Select a number in the table or the inspector, add it, and press "
                                "Run to see how an outcome follows it."
                              : "Add the fields that may change, set a target, and press Run. "
                                "Nothing is edited until you apply it.")) {
    setObjectName(kind == Kind::Sweep ? "sweep" : "tune");
    fields_->setObjectName("fields");
    fields_->setPlaceholderText("enemies/*/max_health=0.5..2x");
    fields_->setToolTip("TYPE/ID/FIELD=LOW..HIGH. With an x the bounds are factors, and * is every "
                        "record or entry. To tune several fields, put ; between them");
    for (const Metric& metric : metrics()) {
        metric_->addItem(qt(metric.title));
    }
    steps_->setRange(2, 50);
    steps_->setValue(7);
    steps_->setSuffix(" steps");
    wanted_->setObjectName("target");
    wanted_->setMaximumWidth(80);
    apply_->setObjectName("apply");
    apply_->setEnabled(false);
    arrange();
    connect(metric_, &QComboBox::activated, charts_, &ChartView::refresh);
    connect(apply_, &QPushButton::clicked, this,
            [this] { apply_->setEnabled(!document_.apply(offeredEdit())); });
}

void KnobPage::arrange() {
    const bool tunes = kind_ == Kind::Tune;
    auto* add = new QPushButton("Add the selected field");
    add->setObjectName("addField");
    connect(add, &QPushButton::clicked, this, &KnobPage::addSelectedField);
    auto* rows = new QVBoxLayout;
    rows->setContentsMargins(10, 0, 8, 0);
    for (const QWidgetList& row :
         {QWidgetList{fields_, add}, QWidgetList{plainLabel(tunes ? "Target" : "Outcome", "muted"),
                                                 metric_, steps_, wanted_, apply_}}) {
        auto* line = new QHBoxLayout;
        for (QWidget* widget : row) {
            line->addWidget(widget, widget == fields_ || widget == metric_ ? 1 : 0);
        }
        rows->addLayout(line);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addLayout(rows);
    layout->addWidget(charts_, 1);
    steps_->setHidden(tunes);
    wanted_->setVisible(tunes);
    apply_->setVisible(tunes);
}

void KnobPage::addSelectedField() {
    const Location& place = document_.fieldInUse();
    const std::string path = place.key.name() + place.pointer;
    const Json* value = document_.shown(place);
    if (!readKnob(document_.project(), path + "=1..2x")) {
        Q_EMIT document_.notified(
            "Select a number or a formula in the table or the inspector first.");
        return;
    }
    const double present = value != nullptr && value->is_number() ? value->get<double>() : 0;
    const QString bounds = present > 0
                               ? QString("%1..%2")
                                     .arg(present / 2, 0, 'f', QLocale::FloatingPointShortest)
                                     .arg(present * 2, 0, 'f', QLocale::FloatingPointShortest)
                               : (value != nullptr && value->is_number() ? "0..1" : "0.5..2x");
    const QString others = kind_ == Kind::Tune ? fields_->text().trimmed() : "";
    fields_->setText((others.isEmpty() ? "" : others + "; ") + qt(path) + "=" + bounds);
    fields_->setFocus();
    fields_->setSelection(static_cast<int>(fields_->text().size() - bounds.size()),
                          static_cast<int>(bounds.size()));
}

Result<std::vector<Knob>> KnobPage::typedKnobs(const Project& project) const {
    std::vector<Knob> knobs;
    for (const QString& text : fields_->text().trimmed().split(';', Qt::SkipEmptyParts)) {
        auto knob = readKnob(project, text.toStdString());
        if (!knob) {
            return knob.error();
        }
        knobs.push_back(std::move(*knob));
    }
    if (knobs.empty() || (knobs.size() > 1 && kind_ == Kind::Sweep)) {
        return Error{knobs.empty() ? "Add a field first." : "A sweep takes one field."};
    }
    return knobs;
}

void KnobPage::forget() {
    soundings_.clear();
    tuning_.reset();
}

Result<LabPlan> KnobPage::plan(const LabSetup& setup) {
    const auto knobs = typedKnobs(setup.project);
    const auto target =
        knobs
            ? readMetricValue(std::string(metrics()[metric_->currentIndex()].name) + "=" +
                              (kind_ == Kind::Tune ? wanted_->text().trimmed().toStdString() : "0"))
            : knobs.error();
    if (!target) {
        return target.error();
    }
    forget();
    target_ = *target;
    experiment_ = {setup.project, *knobs, setup.batches.front()};
    const int steps = kind_ == Kind::Sweep ? steps_->value() : 0;
    const auto work = [this, given = *experiment_, aim = target_, steps](LabJob& job) -> Status {
        Experiment experiment = given;
        experiment.watch = job.watch();
        experiment.onSounding = [&](const Sounding& sounding) {
            job.post([this, sounding] { soundings_.push_back(sounding); });
        };
        if (steps > 0) {
            const auto swept = sweep(experiment, steps);
            return swept ? Status(Done{}) : swept.error();
        }
        const auto tuning = tune(experiment, aim);
        if (!tuning) {
            return tuning.error();
        }
        job.post([this, found = *tuning] { tuning_ = found; });
        return Done{};
    };
    return LabPlan{work, steps * experiment_->batch.runs};
}

Edit KnobPage::offeredEdit() const {
    document_.settle();
    Edit edit = turnKnobs(experiment_->project, experiment_->knobs, tuning_->settings);
    for (const Patch& patch : edit ? edit->patches : std::vector<Patch>()) {
        if (!holdTheSame(document_.project().find(patch.key), patch.before)) {
            return Error{patch.key.name() + " has changed since the search. Run it again."};
        }
    }
    return edit;
}

QString KnobPage::refresh() {
    charts_->refresh();
    const Edit edit = tuning_ && tuning_->confirmed ? offeredEdit() : Error{};
    apply_->setEnabled(edit && !edit->patches.empty());
    apply_->setText(edit && tuning_->verdict != Tuning::Verdict::Confirmed ? "Apply anyway"
                                                                           : "Apply");
    return tuning_ ? qt(conclusionOf(*tuning_, *experiment_, target_)) : "";
}

} // namespace playbench::editor::ui
