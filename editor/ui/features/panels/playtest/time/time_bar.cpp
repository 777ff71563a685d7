#include "editor/ui/features/panels/playtest/time/time_bar.h"

#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/features/panels/playtest/time/timeline.h"
#include "editor/ui/shell/actions.h"
#include "editor/ui/widgets/dialogs/prompts.h"
#include "runtime/base/ticks.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

namespace playbench::editor::ui {

TimeBar::TimeBar(Document& document, Playtest& playtest, GameView& view)
    : document_(document), playtest_(playtest), view_(view), timeline_(new Timeline(playtest)),
      speed_(new QComboBox), clock_(plainLabel({}, "muted")), noteText_(plainLabel({}, "banner")),
      step_(makeAction(this, "step", "Step a tic&k", icon("skip-end"), Qt::Key_F10)),
      takeOver_(
          makeAction(this, "takeOver", "&Take over", icon("joystick", &Theme::good), Qt::Key_F11)),
      again_(makeAction(this, "again", "A&gain from here",
                        icon("arrow-counterclockwise", &Theme::accent), Qt::SHIFT | Qt::Key_F11)),
      look_(makeAction(this, "lookAtNext", "Look at the ne&xt thing", icon("bullseye"),
                       Qt::CTRL | Qt::Key_L)),
      note_(makeAction(this, "note", "Add a &note…", icon("sticky", &Theme::warning), Qt::Key_F3)),
      save_(makeAction(this, "saveRecording", "Sa&ve the recording…", icon("download"))) {
    speed_->setObjectName("speed");
    speed_->setToolTip("Speed");
    for (const double speed : {0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0}) {
        speed_->addItem(QString("%1×").arg(speed), speed);
    }
    speed_->setCurrentText("1×");
    speed_->setFocusPolicy(Qt::TabFocus);
    noteText_->setObjectName("noteText");
    noteText_->setWordWrap(true);
    clock_->setMinimumWidth(44);
    again_->setToolTip(
        "Again from here: back to the blue mark, with the content as it is now (Shift+F11)");
    takeOver_->setToolTip("Take over: forget what came after, and play on from here (F11)");
    auto* row = new QHBoxLayout;
    row->setContentsMargins(4, 2, 4, 2);
    row->setSpacing(2);
    row->addWidget(speed_);
    row->addWidget(timeline_, 1);
    row->addWidget(clock_);
    for (QAction* action : commands()) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setFocusPolicy(Qt::NoFocus);
        button->setProperty("role", "small");
        row->addWidget(button);
    }
    row->addWidget(makeOverlayButton());
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(noteText_);
    layout->addLayout(row);

    connect(step_, &QAction::triggered, this, [this] { playtest_.game()->playback().stepOnce(); });
    connect(takeOver_, &QAction::triggered, &playtest, &Playtest::takeOver);
    connect(again_, &QAction::triggered, &playtest, &Playtest::againFromHere);
    connect(look_, &QAction::triggered, this, [this] {
        playtest_.game()->view().pickNext();
        Q_EMIT view_.picked();
    });
    connect(note_, &QAction::triggered, this, &TimeBar::addNote);
    connect(save_, &QAction::triggered, this, &TimeBar::saveRecording);
    connect(&view, &GameView::advanced, this, &TimeBar::refresh);
    connect(&playtest, &Playtest::changed, this, &TimeBar::refresh);
    connect(&playtest, &Playtest::started, this, [this] {
        for (const auto& [action, flag] : overlays_) {
            playtest_.game()->view().overlays().*flag = action->isChecked();
        }
    });
    refresh();
}

QWidget* TimeBar::makeOverlayButton() {
    using player::Overlays;
    QToolButton* button = iconButton("layers", "Overlays");
    auto* menu = new QMenu(button);
    for (const auto& [name, flag] :
         {std::pair{"Hit shapes", &Overlays::shapes}, std::pair{"Ranges", &Overlays::ranges},
          std::pair{"Spawn zones", &Overlays::spawnZones}, std::pair{"Paths", &Overlays::paths},
          std::pair{"Behavior states", &Overlays::behaviors}}) {
        QAction* action = menu->addAction(name);
        action->setObjectName(name);
        action->setCheckable(true);
        overlays_.emplace_back(action, flag);
        connect(action, &QAction::triggered, this, [this, own = flag](bool isOn) {
            if (playtest_.game() != nullptr) {
                playtest_.game()->view().overlays().*own = isOn;
            }
        });
    }
    button->setMenu(menu);
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

void TimeBar::refresh() {
    player::Game* game = playtest_.game();
    setVisible(game != nullptr);
    for (QAction* action : commands()) {
        action->setEnabled(game != nullptr);
    }
    if (game == nullptr) {
        return;
    }
    const replay::Playthrough& run = game->run();
    const int tick = game->simulation().tick();
    game->playback().setSpeed(speed_->currentData().toDouble());
    takeOver_->setEnabled(run.isInThePast() || run.divergence());
    clock_->setText(momentText(tick));
    QString note;
    for (const replay::Note& one : run.recording().notes) {
        note = one.tick <= tick && tick < one.tick + 2 * ticksPerSecond ? "Note: " + qt(one.text)
                                                                        : note;
    }
    noteText_->setText(note);
    noteText_->setVisible(!note.isEmpty());
    for (const auto& [action, flag] : overlays_) {
        action->setChecked(game->view().overlays().*flag);
    }
    timeline_->update();
}

void TimeBar::addNote() {
    playtest_.game()->playback().freeze();
    const QImage picture = view_.grab().toImage();
    const auto text = askForName(
        window(), "Add a note", "What did you see? The picture goes with it.", {},
        [](const QString& typed) {
            return typed.trimmed().isEmpty() ? Status(Error{"Write a few words."}) : Done{};
        });
    if (text && playtest_.game() != nullptr) {
        playtest_.addNote(*text, picture);
    }
}

void TimeBar::saveRecording() {
    playtest_.game()->playback().freeze();
    QFileDialog dialog(window(), "Save the recording", QDir::home().filePath("playtest.pbrec"),
                       "Recordings (*.pbrec)");
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("pbrec");
    if (dialog.exec() != QDialog::Accepted || playtest_.game() == nullptr) {
        return;
    }
    const QString file = dialog.selectedFiles().front();
    if (const Status saved =
            playtest_.game()->session().saveRecording(file.toStdString(), playtest_.assets());
        saved) {
        Q_EMIT document_.notified("Saved " + file + ". It opens without the project.");
    } else {
        showError(window(), "The recording cannot be saved.", qt(saved.error().message));
    }
}

} // namespace playbench::editor::ui
