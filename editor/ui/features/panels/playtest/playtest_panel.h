#pragma once

#include "editor/ui/features/panels/playtest/session/playtest.h"
#include "editor/ui/shell/panel.h"
#include "runtime/replay/recording.h"

class QComboBox;
class QLabel;
class QSpinBox;

namespace playbench::editor::ui {

class FeatureHost;
class GameView;
class TimeBar;

class PlaytestPanel : public Panel {
    Q_OBJECT

public:
    explicit PlaytestPanel(Document& document);

    Playtest& playtest() { return *playtest_; }
    void addActionsTo(FeatureHost& host) const;
    GameView& view() { return *view_; }

    /// Starts a run, or carries on with the one that is going.
    void play();
    /// Plays a run from its start.
    void watch(const replay::Recording& recording);

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    QList<QAction*> transport() const { return {play_, pause_, restart_, stop_}; }
    QWidget* makeSetupBar();
    sim::RunSetup chosenSetup() const;
    void start(const sim::RunSetup& setup);
    void restart();
    void playFromHere(bool askForBuild);
    void connectExtras();
    void focusGame();
    /// So that the boxes describe a recording that is open, and Restart plays its start again.
    void showRecordedSetup();
    void refreshChoices();
    void refreshState();

    Document& document_;
    Playtest* playtest_;
    GameView* view_;
    TimeBar* timeBar_;
    QLabel* warning_;
    QComboBox* mode_;
    QComboBox* character_;
    QComboBox* language_;
    QSpinBox* seed_;
    QSpinBox* players_;
    QAction* play_;
    QAction* pause_;
    QAction* restart_;
    QAction* stop_;
    QAction* fromHere_;
    QAction* withBuild_;
    QAction* listen_;
    QAction* mute_;
    /// The set-up of a run that was started with "Play from here".
    std::optional<sim::RunSetup> midway_;
};

} // namespace playbench::editor::ui
