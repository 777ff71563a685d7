#include "editor/ui/features/panels/balance/results_page.h"

#include "editor/balance/report/report.h"
#include "editor/balance/report/run_charts.h"
#include "editor/balance/results_file.h"
#include "runtime/base/ticks.h"
#include "editor/ui/base/look/text.h"
#include "runtime/base/wording.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QHeaderView>
#include <QPushButton>
#include <QStackedWidget>
#include <QTreeWidget>

namespace playbench::editor::ui {

ResultsPage::ResultsPage(Document& document)
    : document_(document), character_(new QComboBox), report_(new QPushButton("Save report…")),
      charts_(new ChartView(
          [this](double width) {
              return results_.empty()
                         ? std::vector<Chart>()
                         : chartsOf(results_, character_->currentData().toString().toStdString(),
                                    width);
          },
          "Press Run, and bots play the project as it is now.\nThey compare versions of a game, "
          "and do not predict how people will do.")),
      runs_(new QTreeWidget) {
    auto* shape = new QComboBox;
    shape->setObjectName("resultsShape");
    shape->addItems({"Charts", "List of runs"});
    character_->setObjectName("shownCharacter");
    character_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    report_->setObjectName("saveReport");
    charts_->setObjectName("resultCharts");
    runs_->setObjectName("runList");
    runs_->setHeaderLabels(
        {"Seed", "Bot", "Character", "Outcome", "Wave", "Seconds", "Kills", "Killed by"});
    runs_->setRootIsDecorated(false);
    runs_->setUniformRowHeights(true);
    runs_->setSortingEnabled(true);
    runs_->sortByColumn(0, Qt::AscendingOrder);
    runs_->header()->setDefaultSectionSize(84);
    auto* pages = new QStackedWidget;
    pages->addWidget(charts_);
    pages->addWidget(runs_);
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(8, 0, 8, 0);
    bar->addWidget(shape);
    bar->addWidget(character_);
    bar->addStretch();
    bar->addWidget(report_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addLayout(bar);
    layout->addWidget(pages, 1);
    connect(shape, &QComboBox::currentIndexChanged, this, [this, pages](int index) {
        pages->setCurrentIndex(index);
        listRuns();
    });
    connect(character_, &QComboBox::activated, this, [this] {
        runs_->clear();
        listed_.clear();
        refresh();
    });
    connect(report_, &QPushButton::clicked, this, &ResultsPage::saveReport);
    connect(charts_, &ChartView::runClicked, this, &ResultsPage::watch);
    connect(runs_, &QTreeWidget::itemActivated, this, [this](const QTreeWidgetItem* row) {
        watch({row->data(0, Qt::UserRole).toInt(), row->data(0, Qt::DisplayRole).toULongLong()});
    });
    connect(&document, &Document::changed, this, [this] {
        const bool isStale = played_ && !patchesBetween(*played_, document_.project()).empty();
        if (std::exchange(isStale_, isStale) != isStale) {
            layOverTimeline();
        }
    });
    ResultsPage::forget();
}

void ResultsPage::forget() {
    played_.reset();
    results_.clear();
    listed_.clear();
    runs_->clear();
    character_->clear();
    character_->addItem("All characters", "");
    report_->setEnabled(false);
}

Result<LabPlan> ResultsPage::plan(const LabSetup& setup) {
    const QString shown = character_->currentData().toString();
    forget();
    content_ = setup.content;
    played_ = setup.project;
    isStale_ = false;
    for (const auto character : content_->all<content::CharacterDef>()) {
        character_->addItem("As " + qt(content_->idOf(character)), qt(content_->idOf(character)));
    }
    character_->setCurrentIndex(std::max(0, character_->findData(shown)));
    for (const Batch& batch : setup.batches) {
        results_.push_back(resultsFor(*content_, batch));
    }
    const auto work = [this, setup](LabJob& job) -> Status {
        for (std::size_t index = 0; index < setup.batches.size(); ++index) {
            const auto played = playBatch(setup.content, setup.batches[index],
                                          job.watch([this, index](const bots::RunResult& run) {
                                              results_[index].runs.push_back(run);
                                          }));
            if (!played) {
                return played.error();
            }
        }
        return Done{};
    };
    return LabPlan{work, setup.batches.front().runs * static_cast<int>(setup.batches.size())};
}

QString ResultsPage::refresh() {
    charts_->refresh();
    listRuns();
    layOverTimeline();
    std::vector<std::string> parts;
    std::string warning;
    for (const auto& [project, hash, version, batch, runs] : results_) {
        if (!runs.empty()) {
            warning = warning.empty() ? limitWarningOf(runs) : warning;
            parts.push_back(std::string(batch.skill.name) + " wins " +
                            metrics().front().text(metrics().front().over(runs)));
        }
    }
    report_->setEnabled(!parts.empty());
    return parts.empty()
               ? ""
               : qt("The bot " + listOf(parts, "and") + ". Click a run to watch it." + warning);
}

void ResultsPage::listRuns() {
    listed_.resize(results_.size());
    const std::string character = character_->currentData().toString().toStdString();
    QList<QTreeWidgetItem*> rows;
    for (int batch = 0; runs_->isVisible() && batch < std::ssize(results_); ++batch) {
        const Results& results = results_[batch];
        for (const bots::RunResult& run :
             std::span(results.runs).subspan(std::exchange(listed_[batch], results.runs.size()))) {
            if (!character.empty() && run.character != character) {
                continue;
            }
            auto* row = rows.emplace_back(new QTreeWidgetItem);
            int column = 0;
            for (const QVariant& value :
                 QVariantList{qulonglong(run.seed), qt(results.batch.skill.name), qt(run.character),
                              nameOf(run.outcome), run.wave, run.ticks / ticksPerSecond, run.kills,
                              qt(run.killer)}) {
                row->setData(column++, Qt::DisplayRole, value);
            }
            row->setData(0, Qt::UserRole, batch);
        }
    }
    runs_->addTopLevelItems(rows);
}

void ResultsPage::layOverTimeline() {
    WaveResults laid;
    laid.isStale = isStale_;
    for (const Results& results : results_) {
        const std::string& id = results.batch.setup.mode;
        const auto table = (*content_)[id.empty() ? content_->project().defaultMode
                                                  : content_->find<content::ModeDef>(id)]
                               .waveTable;
        if (table && !results.runs.empty()) {
            laid.table = content_->idOf(*table);
            laid.survival.emplace_back(results.batch.skill.name, survivalOf(results.runs));
        }
    }
    document_.setWaveResults(std::move(laid));
}

void ResultsPage::watch(RunKey run) {
    Batch batch = results_.at(run.first).batch;
    batch.setup.seed = run.second;
    Q_EMIT watchRequested(content_, batch);
}

void ResultsPage::saveReport() {
    std::vector<Results> all = results_;
    for (Results& results : all) {
        std::ranges::sort(results.runs, {}, &bots::RunResult::seed);
    }
    QFileDialog dialog(window(), "Save the report", QDir::home().filePath("balance.html"),
                       "A page, or a row for each run (*.html *.csv)");
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("html");
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    const QString file = dialog.selectedFiles().front();
    if (const Status written = writeReport(file.toStdString(), all); written) {
        Q_EMIT document_.notified("Saved " + file + ".");
    } else {
        showError(window(), "The report cannot be saved.", qt(written.error().message));
    }
}

} // namespace playbench::editor::ui
