#pragma once

#include "editor/testing/scenario.h"
#include "editor/ui/features/panels/playtest/session/playtest.h"
#include "editor/ui/shell/panel.h"

#include <QFutureWatcher>
#include <QTimer>

class QLabel;
class QPushButton;
class QTabWidget;

namespace playbench::editor::ui {

class DetailTree;

/// The project's scenarios with their results, its latest recordings, and what none of them has
/// met.
class TestsPanel : public Panel {
    Q_OBJECT

public:
    TestsPanel(Document& document, Playtest& playtest);
    ~TestsPanel() override;

private:
    struct Findings {
        std::vector<ScenarioResult> results;
        replay::Coverage coverage;
        std::vector<replay::Coverage::Thing> things;
        std::size_t recordings = 0;
    };

    static Findings examine(const ScenarioSuite& suite,
                            const std::vector<std::filesystem::path>& recordings,
                            const std::atomic_bool& isCancelled);
    void run();
    void forget();
    void capture();
    void pointOut(const std::string& scenario);
    void refresh();
    void showScenarios();
    void showCoverage();
    void showRecordings();
    void followScenario(const QString& id);
    void open(Result<save::RecordingFile> file);

    Document& document_;
    Playtest& playtest_;
    QTimer timer_;
    QPushButton* run_;
    QPushButton* capture_;
    QLabel* summary_;
    QTabWidget* tabs_;
    DetailTree* scenarios_;
    DetailTree* coverage_;
    DetailTree* recordings_;
    QFutureWatcher<Findings> job_;
    std::atomic_bool isCancelled_ = false;
    std::optional<Findings> findings_;
    /// The project as it was when the tests last ran.
    Project tested_;
};

} // namespace playbench::editor::ui
