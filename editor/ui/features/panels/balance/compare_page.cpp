#include "editor/ui/features/panels/balance/compare_page.h"

#include "editor/balance/report/run_charts.h"
#include "editor/balance/results_file.h"
#include "editor/export/playable.h"
#include "editor/export/versions.h"
#include "editor/ui/base/look/text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QPushButton>

namespace playbench::editor::ui {

ComparePage::ComparePage(Document& document)
    : document_(document), baseline_(new QComboBox),
      charts_(new ChartView(
          [this](double width) {
              return newer_.runs.empty() ? std::vector<Chart>() : chartsOf(older_, newer_, width);
          },
          "Edit something and press Run. The same seeds are played on both versions.")) {
    baseline_->setObjectName("compareWith");
    baseline_->addItem("The last save", "");
    baseline_->addItem("The last commit", "git:HEAD");
    baseline_->setEditable(true);
    baseline_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    baseline_->setToolTip("Or type a git revision, such as main or HEAD~3");
    charts_->setObjectName("compareCharts");
    auto* bundle = new QPushButton("A bundle…");
    bundle->setObjectName("compareWithBundle");
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(10, 0, 8, 0);
    bar->addWidget(plainLabel("Against", "muted"));
    bar->addWidget(baseline_, 1);
    bar->addWidget(bundle);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addLayout(bar);
    layout->addWidget(charts_, 1);
    connect(bundle, &QPushButton::clicked, this, &ComparePage::chooseBundle);
}

void ComparePage::chooseBundle() {
    if (const QString file =
            QFileDialog::getOpenFileName(window(), "Compare with a bundle", {}, "Bundles (*.zip)");
        !file.isEmpty()) {
        baseline_->addItem(file, file);
        baseline_->setCurrentIndex(baseline_->count() - 1);
    }
}

std::function<Result<Project>()> ComparePage::baselineLoader() const {
    const QVariant listed = baseline_->itemData(baseline_->findText(baseline_->currentText()));
    const QString name =
        listed.isValid() ? listed.toString() : "git:" + baseline_->currentText().trimmed();
    return [name = name.toStdString(), saved = document_.snapshot().project,
            folder = document_.folder().string()] {
        return name.empty() ? Result<Project>(saved) : loadVersion(name, folder);
    };
}

void ComparePage::forget() {
    older_ = {};
    newer_ = {};
}

Result<LabPlan> ComparePage::plan(const LabSetup& setup) {
    const Batch& batch = setup.batches.front();
    newer_ = resultsFor(*setup.content, batch);
    const auto work = [this, all = setup.content, batch, known = older_,
                       load = baselineLoader()](LabJob& job) -> Status {
        const auto project = load();
        const auto former = project ? playableContent(Analysis(*project)) : project.error();
        if (!former) {
            return Error{"The version to compare with cannot be played. " + former.error().message};
        }
        // Between two edits the old version's runs stay as they are.
        if (const Results wanted = resultsFor(**former, batch);
            wanted.contentHash != known.contentHash || !playTheSame(wanted.batch, known.batch)) {
            const auto older = playBatch(*former, batch, job.watch());
            if (!older) {
                return older.error();
            }
            job.post([this, results = *older] { older_ = results; });
        } else {
            std::ranges::for_each(known.runs, job.watch().onRun);
        }
        const auto newer = playBatch(all, batch, job.watch([this](const bots::RunResult& run) {
            newer_.runs.push_back(run);
        }));
        return newer ? Status(Done{}) : newer.error();
    };
    return LabPlan{work, 2 * batch.runs};
}

QString ComparePage::refresh() {
    charts_->refresh();
    return newer_.runs.empty() ? "" : qt(conclusionOf(compareRuns(older_, newer_)));
}

} // namespace playbench::editor::ui
