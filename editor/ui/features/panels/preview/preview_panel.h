#pragma once

#include "editor/dialogue/rehearsal.h"
#include "editor/ui/base/document/document.h"
#include "editor/ui/shell/panel.h"

#include <QTimer>

class QLabel;
class QListWidget;

namespace playbench::editor::ui {

class SwitchBoard;

/// Plays the selected dialogue, and walks the path to a finding of the story check.
class PreviewPanel : public Panel {
    Q_OBJECT

public:
    explicit PreviewPanel(Document& document);

    QAction* fromHereAction() const { return fromHere_; }

private:
    QWidget* makeButtons();
    void follow();
    void start(const std::string& dialogue, int line);
    void playFromSelection();
    void flip(const RecordKey& key, int value);
    void answer(int option);
    void showPath(const story::Finding& finding);
    void goToBeat(int row, bool selects);
    void showRehearsal(const Status& status = Done{});

    Document& document_;
    dialogue::Rehearsal rehearsal_;
    /// What the conversation starts with.
    dialogue::Rehearsal::Switches switches_;
    int firstLine_ = 0;
    bool hasAnswered_ = false;
    story::Finding finding_;
    QTimer timer_;
    QAction* fromHere_;
    QLabel* notice_;
    QWidget* pathPage_;
    QListWidget* path_;
    QListWidget* transcript_;
    QListWidget* answers_;
    SwitchBoard* board_;
};

} // namespace playbench::editor::ui
