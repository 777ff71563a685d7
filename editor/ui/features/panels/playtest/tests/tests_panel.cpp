#include "editor/ui/features/panels/playtest/tests/tests_panel.h"

#include "editor/testing/scenario_setup.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/features/panels/playtest/live/detail_tree.h"
#include "runtime/base/wording.h"

#include <QBoxLayout>
#include <QDateTime>
#include <QFileInfo>
#include <QLabel>
#include <QPushButton>
#include <QTabWidget>
#include <QtConcurrent>

namespace playbench::editor::ui {

namespace {

constexpr auto runLabel = "Run all";

} // namespace

TestsPanel::TestsPanel(Document& document, Playtest& playtest)
    : Panel("tests", "Tests"), document_(document), playtest_(playtest),
      run_(new QPushButton(runLabel)), capture_(new QPushButton("New from playtest")),
      summary_(plainLabel({}, "muted")), tabs_(new QTabWidget),
      scenarios_(new DetailTree("scenarios", "Scenario", "Result")),
      coverage_(new DetailTree("coverage", "Never met", "")),
      recordings_(new DetailTree("recordings", "Played", "Size")) {
    run_->setObjectName("runScenarios");
    capture_->setObjectName("captureScenario");
    capture_->setToolTip(
        "A scenario that plays your input up to now, and expects about the same outcome");
    summary_->setObjectName("testsSummary");
    summary_->setWordWrap(true);
    scenarios_->setRootIsDecorated(false);
    recordings_->setRootIsDecorated(false);
    tabs_->setObjectName("testsTabs");
    tabs_->setDocumentMode(true);
    tabs_->addTab(scenarios_, "Scenarios");
    tabs_->addTab(coverage_, "Coverage");
    tabs_->addTab(recordings_, "Recordings");
    addToTitle(run_);
    addToTitle(capture_);
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(6, 4, 6, 4);

    layout->addWidget(tabs_, 1);
    layout->addWidget(summary_);
    setWidget(page);

    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, &TestsPanel::refresh);
    refreshWhileShowing(document, timer_);
    connect(&playtest, &Playtest::changed, this, [this] {
        if (isShowing()) {
            timer_.start();
        }
    });
    connect(tabs_, &QTabWidget::currentChanged, this, &TestsPanel::refresh);
    connect(scenarios_, &QTreeWidget::currentItemChanged, &timer_, qOverload<>(&QTimer::start));
    connect(run_, &QPushButton::clicked, this, &TestsPanel::run);
    connect(capture_, &QPushButton::clicked, this, &TestsPanel::capture);
    connect(&document, &Document::replaced, this, &TestsPanel::forget);
    connect(&job_, &QFutureWatcherBase::finished, this, [this] {
        if (!isCancelled_) {
            findings_ = job_.result();
            const auto failed = std::ranges::find_if(
                findings_->results, [](const ScenarioResult& one) { return !one.failure.empty(); });
            if (failed != findings_->results.end()) {
                pointOut(failed->id);
            }
        }
        refresh();
    });
    connect(scenarios_, &DetailTree::followed, this, &TestsPanel::followScenario);
    connect(recordings_, &DetailTree::followed, this, [this](const QString& name) {
        open(save::readRecording(playtest_.recordingsFolder() / name.toStdString()));
    });
    connect(coverage_, &DetailTree::followed, this, [this](const QString& record) {
        document_.reveal({RecordKey::parse(record.section(' ', 0, 0).toStdString()),
                          record.section(' ', 1).toStdString()});
    });
}

TestsPanel::~TestsPanel() {
    forget();
}

TestsPanel::Findings TestsPanel::examine(const ScenarioSuite& suite,
                                         const std::vector<std::filesystem::path>& recordings,
                                         const std::atomic_bool& isCancelled) {
    Findings findings{{}, {}, replay::thingsIn(*suite.content)};
    for (const content::ResolvedRecord& scenario : suite.scenarios) {
        findings.coverage.merge(
            findings.results.emplace_back(runScenario(suite.content, scenario, &isCancelled))
                .coverage);
    }
    for (const std::filesystem::path& path : recordings) {
        if (auto file = isCancelled ? Error{} : save::readRecording(path);
            file && replay::Playthrough::open(
                        std::move(file->recording), replay::Playthrough::Memory::RecordingOnly,
                        [&](const sim::Simulation& simulation, std::span<const sim::Event> events) {
                            findings.coverage.observe(simulation, events);
                        })) {
            ++findings.recordings;
        }
    }
    return findings;
}

void TestsPanel::run() {
    if (job_.isRunning()) {
        isCancelled_ = true;
        return;
    }
    document_.settle();
    const auto suite = suiteOf(document_.analysis());
    if (!suite) {
        return summary_->setText(qt(suite.error().message));
    }
    // The playtests' own, and those that the team keeps with the project.
    std::vector recordings = save::recordingsIn(playtest_.recordingsFolder());
    std::ranges::copy(save::recordingsIn(document_.folder() / "recordings"),
                      std::back_inserter(recordings));
    isCancelled_ = false;
    tested_ = document_.project();
    job_.setFuture(QtConcurrent::run(
        [this, own = *suite, recordings] { return examine(own, recordings, isCancelled_); }));
    refresh();
}

void TestsPanel::forget() {
    isCancelled_ = true;
    job_.waitForFinished();
    findings_.reset();
}

void TestsPanel::capture() {
    const Edit edit = playtest_.game() != nullptr
                          ? captureScenario(document_.project(), playtest_.game()->run())
                          : Error{"Press F5 to play first."};
    if (document_.apply(edit)) {
        const RecordKey& made = edit->patches.front().key;
        tabs_->setCurrentWidget(scenarios_);
        document_.reveal({made});
        pointOut(made.id);
        Q_EMIT document_.notified("Made " + qt(made.file()) +
                                  ". Its expectations are in the inspector.");
    }
}

void TestsPanel::pointOut(const std::string& scenario) {
    showScenarios();
    // The summary has taken its room only once the layout has run.
    QTimer::singleShot(0, this, [this, scenario] { scenarios_->goTo(qt(scenario)); });
}

void TestsPanel::refresh() {
    run_->setText(job_.isRunning() ? "Cancel" : runLabel);
    capture_->setEnabled(playtest_.game() != nullptr);
    tabs_->currentWidget() == scenarios_
        ? showScenarios()
        : (tabs_->currentWidget() == coverage_ ? showCoverage() : showRecordings());
    if (job_.isRunning()) {
        summary_->setText("Running…");
    } else if (findings_ && tabs_->currentWidget() != recordings_ &&
               !patchesBetween(tested_, document_.project()).empty()) {
        summary_->setText(summary_->text() + "\nThe project has changed since.");
    }
}

void TestsPanel::showScenarios() {
    std::vector<replay::Detail> rows;
    std::size_t passed = 0;
    std::string failure;
    for (const RecordPtr& record : document_.project().records("scenarios")) {
        const bool isCurrent = scenarios_->currentIndex().row() == std::ssize(rows);
        replay::Detail& row =
            rows.emplace_back(replay::Detail{document_.nameOf(record->key), "–", record->key.id});
        for (const ScenarioResult& result :
             findings_ ? std::span(findings_->results) : std::span<ScenarioResult>()) {
            if (result.id == record->key.id) {
                row.value = result.failure.empty() ? "✓ Passed" : "✗ Failed";
                passed += result.failure.empty() ? 1 : 0;
                failure = !result.failure.empty() && (failure.empty() || isCurrent)
                              ? "\n" + result.failure + " Double-click it to see that moment."
                              : failure;
            }
        }
    }
    scenarios_->showDetails(rows, 0);
    summary_->setText(rows.empty()
                          ? "There is no scenario yet. Play, and make one from the playtest."
                          : (findings_ ? qt(std::to_string(passed) + " of " +
                                            countOf(rows.size(), "scenario") + " passed." + failure)
                                       : "Double-click a scenario to edit it."));
}

void TestsPanel::showCoverage() {
    constexpr std::size_t mostShown = 1000;
    std::vector<replay::Detail> groups;
    for (const auto& [type, title] :
         {std::pair{"enemies", "Enemies"}, std::pair{"items", "Items"},
          std::pair{"evolutions", "Recipes"}, std::pair{"dialogues", "Lines"},
          std::pair{"quests", "Quests"}}) {
        replay::Detail group{title};
        std::size_t all = 0;
        std::size_t unmet = 0;
        std::map<std::string, int> lines;
        for (const replay::Coverage::Thing& thing :
             findings_ ? std::span(findings_->things) : std::span<replay::Coverage::Thing>()) {
            if (thing.type != type) {
                continue;
            }
            const std::string pointer =
                thing.line.empty() ? "" : " " + childPointer("/lines", lines[thing.id]++);
            ++all;
            if (!findings_->coverage.hasMet(thing) && ++unmet <= mostShown) {
                group.children.push_back({thing.id + (thing.line.empty() ? "" : " › " + thing.line),
                                          {},
                                          thing.type + "/" + thing.id + pointer});
            }
        }
        group.value = std::to_string(unmet) + " of " + std::to_string(all);
        if (all > 0) {
            groups.push_back(std::move(group));
        }
    }
    coverage_->showDetails(groups, 1);
    summary_->setText(findings_
                          ? qt("What none of " + countOf(findings_->results.size(), "scenario") +
                               " and " + countOf(findings_->recordings, "recording") + " has met.")
                          : "Run all, to see what no scenario or recording has met.");
}

void TestsPanel::showRecordings() {
    std::vector<replay::Detail> rows;
    for (const std::filesystem::path& path : save::recordingsIn(playtest_.recordingsFolder())) {
        const QFileInfo file(path);
        const bool isOpen = QFileInfo::exists(qt(save::tailOf(path).string()));
        rows.push_back({file.lastModified().toString("yyyy-MM-dd  HH:mm:ss").toStdString() +
                            (isOpen ? "  (not ended)" : ""),
                        locale().formattedDataSize(file.size(), 0).toStdString(),
                        path.filename().string()});
    }
    recordings_->showDetails(rows, 0);
    summary_->setText(qt("The last " + std::to_string(save::Tape::kept) +
                         " playtests, also those that a crash cut off, and all with notes. "
                         "Double-click one to open it."));
}

void TestsPanel::followScenario(const QString& id) {
    document_.select({{"scenarios", id.toStdString()}});
    for (const ScenarioResult& result :
         findings_ ? std::span(findings_->results) : std::span<ScenarioResult>()) {
        if (result.id == id.toStdString() && result.recording) {
            return open(save::RecordingFile{*result.recording});
        }
    }
    Q_EMIT document_.revealed();
}

void TestsPanel::open(Result<save::RecordingFile> file) {
    if (const Status opened = file ? playtest_.open(std::move(*file)) : file.error(); !opened) {
        showError(window(), "The recording cannot be opened.", qt(opened.error().message));
    }
}

} // namespace playbench::editor::ui
