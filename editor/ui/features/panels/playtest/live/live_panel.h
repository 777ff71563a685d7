#pragma once

#include "editor/ui/features/panels/playtest/session/game_view.h"
#include "editor/ui/shell/panel.h"

class QLabel;
class QLineEdit;
class QTabWidget;

namespace playbench::editor::ui {

class DetailTree;
class LiveGraphs;
class ScriptEdit;

/// Inside the playtest: what was clicked on, the log, damage, graphs, the notes, and when to pause.
class LivePanel : public Panel {
    Q_OBJECT

public:
    LivePanel(Document& document, Playtest& playtest, GameView& view);

private:
    QWidget* makeLogPage();
    QWidget* makeNotesPage();
    void refresh();
    void showLog(const player::Game& game);
    void showDamage(const player::Game& game);
    void showNotes(const player::Game& game);
    void setCondition();

    Playtest& playtest_;
    QTimer timer_;
    QTabWidget* tabs_;
    QLabel* hint_;
    DetailTree* state_;
    QLineEdit* search_;
    DetailTree* log_;
    DetailTree* damage_;
    LiveGraphs* graphs_;
    DetailTree* notes_;
    QLabel* screenshot_;
    ScriptEdit* condition_;
    /// Why the condition was not taken.
    QString fault_;
    /// What the log and the screenshot were last filled for.
    std::tuple<std::size_t, int, QString> logShown_;
    std::size_t screenshotShown_ = 0;
};

} // namespace playbench::editor::ui
