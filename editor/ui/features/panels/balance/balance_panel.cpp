#include "editor/ui/features/panels/balance/balance_panel.h"

#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/features/panels/balance/compare_page.h"
#include "editor/ui/features/panels/balance/knob_page.h"
#include "editor/ui/features/panels/balance/results_page.h"
#include "editor/ui/features/panels/balance/setup_bar.h"
#include "editor/ui/shell/feature_host.h"
#include "runtime/replay/recording.h"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QStackedWidget>
#include <QTabBar>

namespace playbench::editor::ui {

BalancePanel::BalancePanel(Document& document)
    : Panel("balance", "Balance"), document_(document),
      run_(makeAction(this, "runBalance", "Run the &balance lab", icon("bar-chart-line"),
                      Qt::CTRL | Qt::Key_B)),
      button_(new QPushButton), setup_(new SetupBar(document, button_)), pages_(new QStackedWidget),
      progress_(new QProgressBar), status_(plainLabel({}, "muted")) {
    addPages();
    button_->setObjectName("labRun");
    button_->setMinimumWidth(76);
    button_->setToolTip("On the project as it is now, saved or not (Ctrl+B)");
    progress_->setTextVisible(false);
    progress_->setFixedHeight(4);
    status_->setObjectName("labStatus");
    status_->setWordWrap(true);
    status_->setContentsMargins(10, 0, 10, 4);
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(setup_);
    layout->addWidget(pages_, 1);
    layout->addWidget(progress_);
    layout->addWidget(status_);
    setWidget(page);

    refillTimer_.setSingleShot(true);
    refreshWhileShowing(document, refillTimer_);
    connect(&refillTimer_, &QTimer::timeout, this, [this] {
        if (std::exchange(listedAt_, document_.structureVersion()) !=
            document_.structureVersion()) {
            setup_->refill();
        }
    });
    followTimer_.setSingleShot(true);
    followTimer_.setInterval(500);
    connect(&followTimer_, &QTimer::timeout, this, &BalancePanel::run);
    connect(run_, &QAction::triggered, this, [this] {
        if (isHidden()) {
            Q_EMIT startedWhileClosed();
        }
        bringForward();
        run();
    });
    connect(button_, &QPushButton::clicked, this,
            [this] { job_.isRunning() ? stop("It was cancelled.") : run(); });
    connect(&job_, &LabJob::progressed, this, &BalancePanel::takeInProgress);
    connect(&job_, &LabJob::finished, this, &BalancePanel::stop);
    connect(&document, &Document::changed, this, &BalancePanel::noteEdit);
    connect(&document, &Document::replaced, this, &BalancePanel::forget);
    forget();
}

void BalancePanel::addPages() {
    auto* results = new ResultsPage(document_);
    connect(results, &ResultsPage::watchRequested, this, &BalancePanel::watch);
    tabs_ = {{results},
             {new ComparePage(document_)},
             {new KnobPage(document_, KnobPage::Kind::Sweep)},
             {new KnobPage(document_, KnobPage::Kind::Tune)}};
    auto* bar = new QTabBar;
    bar->setObjectName("labTabs");
    bar->setDrawBase(false);
    for (const char* title : {"Results", "Compare", "Sweep", "Tune"}) {
        pages_->addWidget(tabs_.at(bar->addTab(title)).page);
    }
    addToTitle(bar);
    connect(bar, &QTabBar::currentChanged, this, [this](int index) {
        pages_->setCurrentIndex(index);
        failure_.clear();
        showState();
    });
}

void BalancePanel::run() {
    job_.cancel();
    running_ = pages_->currentIndex();
    const auto setup = setup_->setup();
    const auto plan = setup ? tabs_[running_].page->plan(*setup) : setup.error();
    if (!plan) {
        return stop(qt(plan.error().message));
    }
    failure_.clear();
    tabs_[running_].played = setup->project;
    tabs_[running_].isStale = false;
    progress_->setRange(0, plan->runs);
    job_.start(plan->work);
    takeInProgress();
}

void BalancePanel::stop(const QString& failure) {
    job_.cancel();
    failure_ = failure;
    showState();
}

void BalancePanel::takeInProgress() {
    tabs_[running_].conclusion = tabs_[running_].page->refresh();
    progress_->setValue(job_.finishedRuns());
    showState();
}

void BalancePanel::noteEdit() {
    for (Tab& tab : tabs_) {
        tab.isStale = tab.played && !patchesBetween(*tab.played, document_.project()).empty();
    }
    if (setup_->followsEdits() && tabs_[pages_->currentIndex()].page->followsEdits()) {
        followTimer_.start();
    }
    showState();
}

void BalancePanel::forget() {
    followTimer_.stop();
    watching_.cancel();
    stop({});
    for (Tab& tab : tabs_) {
        tab.played.reset();
        tab.page->forget();
        tab.conclusion = tab.page->refresh();
    }
    setup_->refill();
    run_->setEnabled(document_.isOpen());
    showState();
}

void BalancePanel::watch(const content::ContentPtr& content, const Batch& run) {
    watching_.start([this, content, run](LabJob& job) -> Status {
        replay::Recording recording;
        const auto played = bots::playRun(content, run.setup, run.skill, run.maxTicks, &recording,
                                          job.watch().isCancelled);
        job.post([this, recording] { Q_EMIT document_.replayRequested(recording); });
        return played ? Status(Done{}) : played.error();
    });
}

void BalancePanel::showState() {
    const Tab& tab = tabs_[pages_->currentIndex()];
    button_->setText(job_.isRunning() ? "Cancel" : "Run");
    progress_->setVisible(job_.isRunning());
    const QString count =
        job_.isRunning() ? QString("%1 runs so far. ").arg(job_.finishedRuns()) : "";
    const bool isStale = tab.isStale && !tab.conclusion.isEmpty();
    status_->setText(!failure_.isEmpty() ? failure_
                                         : count + tab.conclusion +
                                               (isStale ? " The project has changed since." : ""));
    status_->setVisible(!status_->text().isEmpty());
    setRole(status_, !failure_.isEmpty() || isStale ? "warning" : "");
}

extern void addBalancePanel(FeatureHost& host) {
    auto* panel = new BalancePanel(host.document());
    host.addPanel(panel, {.menuOrder = 120,
                          .tabOrder = 30,
                          .openIn = {Workspace::Balance},
                          .dock = {DockArea::Bottom},
                          .dockIn = {{Workspace::Playtest, {DockArea::Left}},
                                     {Workspace::Balance, {DockArea::Right, {35, 100}}}}});
    host.addActions({ActionList::PlayMenu, 40, 20}, {panel->runAction()});
    QObject::connect(panel, &BalancePanel::startedWhileClosed, panel,
                     [&host] { host.enterWorkspace(Workspace::Balance); });
}

} // namespace playbench::editor::ui
