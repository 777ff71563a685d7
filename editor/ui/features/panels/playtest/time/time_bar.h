#pragma once

#include "editor/ui/features/panels/playtest/session/game_view.h"

#include <QWidget>

class QAction;
class QComboBox;
class QLabel;

namespace playbench::editor::ui {

class Timeline;

/// Below the game: its speed and timeline, and what a tester does at a moment.
class TimeBar : public QWidget {
    Q_OBJECT

public:
    TimeBar(Document& document, Playtest& playtest, GameView& view);

    QList<QAction*> commands() const { return {step_, takeOver_, again_, look_, note_, save_}; }

private:
    QWidget* makeOverlayButton();
    void refresh();
    void addNote();
    void saveRecording();

    Document& document_;
    Playtest& playtest_;
    GameView& view_;
    Timeline* timeline_;
    QComboBox* speed_;
    QLabel* clock_;
    QLabel* noteText_;
    QAction* step_;
    QAction* takeOver_;
    QAction* again_;
    QAction* look_;
    QAction* note_;
    QAction* save_;
    std::vector<std::pair<QAction*, bool player::Overlays::*>> overlays_;
};

} // namespace playbench::editor::ui
