#pragma once

#include "editor/ui/base/document/document.h"
#include "editor/ui/features/panels/balance/lab_job.h"
#include "editor/ui/shell/panel.h"

class QLabel;
class QProgressBar;
class QPushButton;
class QStackedWidget;

namespace playbench::editor::ui {

class LabPage;
class SetupBar;

/// The balance lab: batches of bot runs, comparisons, sweeps and searches.
class BalancePanel : public Panel {
    Q_OBJECT
public:
    explicit BalancePanel(Document& document);

    QAction* runAction() const { return run_; }

Q_SIGNALS:
    /// Emitted before it opens.
    void startedWhileClosed();

private:
    struct Tab {
        LabPage* page = nullptr;
        QString conclusion = {};
        /// The project as it was when the tab last ran.
        std::optional<Project> played = {};
        bool isStale = false;
    };

    void addPages();
    void run();
    void stop(const QString& failure);
    void takeInProgress();
    void noteEdit();
    void forget();
    void watch(const content::ContentPtr& content, const Batch& run);
    void showState();

    Document& document_;
    QAction* run_;
    QPushButton* button_;
    SetupBar* setup_;
    QStackedWidget* pages_;
    QProgressBar* progress_;
    QLabel* status_;
    std::vector<Tab> tabs_;
    int running_ = 0;
    int listedAt_ = -1;
    QString failure_;
    QTimer refillTimer_;
    QTimer followTimer_;
    LabJob job_;
    LabJob watching_;
};

} // namespace playbench::editor::ui
