#include "editor/ui/features/panels/playtest/playtest_panel.h"

#include "editor/balance/starting_point.h"
#include "editor/checks/pools.h"
#include "editor/export/playable.h"
#include "editor/project/strings.h"
#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/features/panels/playtest/build_dialog.h"
#include "editor/ui/features/panels/playtest/session/game_view.h"
#include "editor/ui/features/panels/playtest/time/time_bar.h"
#include "editor/ui/shell/feature_host.h"
#include "editor/ui/widgets/forms/id_picker.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QSettings>
#include <QSpinBox>
#include <QToolButton>

#include <nlohmann/json.hpp>

namespace playbench::editor::ui {
namespace {

/// Keeps the choice if it is still there, and otherwise takes `preferred` or the first.
void refill(QComboBox* box, const QStringList& ids, const QString& preferred, const QString& last) {
    const QVariant chosen = box->currentData();
    box->clear();
    for (const QString& id : ids) {
        box->addItem(id, id);
    }
    if (!last.isEmpty() && !ids.empty()) {
        box->addItem(last, "");
    }
    const int kept = chosen.isValid() ? box->findData(chosen) : -1;
    box->setCurrentIndex(kept >= 0 ? kept : std::max(0, box->findData(preferred)));
}

} // namespace

PlaytestPanel::PlaytestPanel(Document& document)
    : Panel("playtest", "Playtest"), document_(document), playtest_(new Playtest(document, this)),
      view_(new GameView(*playtest_)), timeBar_(new TimeBar(document, *playtest_, *view_)),
      warning_(plainLabel({}, "banner")), mode_(new QComboBox), character_(new QComboBox),
      language_(new QComboBox), seed_(new QSpinBox), players_(new QSpinBox),
      play_(makeAction(this, "play", "&Play", icon("play-fill", &Theme::good), Qt::Key_F5)),
      pause_(makeAction(this, "pause", "P&ause", icon("pause-fill"), Qt::Key_F6)),
      restart_(
          makeAction(this, "restart", "&Restart", icon("arrow-repeat"), Qt::CTRL | Qt::Key_F5)),
      stop_(makeAction(this, "stop", "&Stop", icon("stop-fill"), Qt::SHIFT | Qt::Key_F5)),
      fromHere_(makeAction(this, "playFromHere", "Play from &here",
                           icon("skip-end-fill", &Theme::good), Qt::Key_F7)),
      withBuild_(
          makeAction(this, "playWithBuild", "Play from here &with…", {}, Qt::SHIFT | Qt::Key_F7)),
      listen_(makeAction(this, "listen", "&Listen", icon("volume-up"), Qt::Key_F8)),
      mute_(makeAction(this, "mute", "&Mute", {}, Qt::CTRL | Qt::Key_M)) {
    connectExtras();
    pause_->setCheckable(true);
    warning_->setObjectName("playtestWarning");
    warning_->setWordWrap(true);
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(warning_);
    layout->addWidget(view_, 1);
    layout->addWidget(timeBar_);
    setWidget(page);
    addToTitle(makeSetupBar());

    connect(play_, &QAction::triggered, this, &PlaytestPanel::play);
    connect(restart_, &QAction::triggered, this, &PlaytestPanel::restart);
    connect(stop_, &QAction::triggered, playtest_, &Playtest::stop);
    connect(pause_, &QAction::triggered, this,
            [this](bool paused) { paused ? playtest_->game()->playback().freeze() : play(); });
    connect(this, &QDockWidget::topLevelChanged, this, &PlaytestPanel::focusGame,
            Qt::QueuedConnection);
    connect(playtest_, &Playtest::changed, this, &PlaytestPanel::refreshState);
    connect(playtest_, &Playtest::started, this, &PlaytestPanel::bringForward);
    connect(playtest_, &Playtest::opened, this, &PlaytestPanel::showRecordedSetup);
    connect(playtest_, &Playtest::resumed, this, &PlaytestPanel::focusGame);
    connect(view_, &GameView::advanced, this, &PlaytestPanel::refreshState);
    connect(language_, &QComboBox::activated, this, [this] {
        refreshChoices();
        focusGame();
    });
    connect(mode_, &QComboBox::activated, this, &PlaytestPanel::refreshChoices);
    connect(&document, &Document::changed, this, &PlaytestPanel::refreshChoices);
    connect(&document, &Document::replaced, this, [this] {
        mode_->clear();
        language_->clear();
        character_->clear();
        refreshChoices();
    });
    refreshState();
}

void PlaytestPanel::play() {
    player::Game* game = playtest_->game();
    if (game == nullptr || game->simulation().outcome() != sim::Outcome::Playing) {
        midway_.reset();
        restart();
    } else {
        game->playback().setPaused(false);
        focusGame();
    }
}

void PlaytestPanel::watch(const replay::Recording& recording) {
    if (const Status opened = playtest_->open({recording}); opened) {
        play();
    } else {
        playtest_->refuse(opened.error());
    }
}

void PlaytestPanel::addActionsTo(FeatureHost& host) const {
    host.addActions({ActionList::PlayMenu, 10, 10}, transport());
    host.addActions({ActionList::PlayMenu, 20, 10}, timeBar_->commands());
    host.addActions({ActionList::PlayMenu, 30, 10}, {fromHere_, withBuild_, listen_, mute_});
    host.addActions({ActionList::RecordMenu, 20, 10}, {fromHere_, withBuild_, listen_});
    host.addActions({ActionList::ToolBar, 40, 10}, {play_, fromHere_, listen_});
}

void PlaytestPanel::closeEvent(QCloseEvent* event) {
    if (player::Game* game = playtest_->game()) {
        game->playback().setPaused(true);
    }
    Panel::closeEvent(event);
}

QWidget* PlaytestPanel::makeSetupBar() {
    auto* bar = new QWidget;
    auto* layout = new QHBoxLayout(bar);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(2);
    for (QAction* action : transport()) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setFocusPolicy(Qt::NoFocus);
        button->setProperty("role", "small");
        layout->addWidget(button);
    }
    seed_->setRange(0, std::numeric_limits<int>::max());
    seed_->setObjectName("seed");
    seed_->setValue(1);
    seed_->setPrefix("Seed ");
    seed_->setMaximumWidth(100);
    players_->setObjectName("players");
    players_->setPrefix("Players ");
    players_->setToolTip("Gamepads go to the last players first. Player 2 also has the arrow keys");
    mode_->setToolTip("The mode of the next run");
    character_->setToolTip("The character of the next run");
    character_->setObjectName("character");
    language_->setToolTip("The language of the game, at once");
    language_->setObjectName("language");
    language_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    seed_->setToolTip("The same seed and the same moves give the same run");
    for (QWidget* choice :
         std::initializer_list<QWidget*>{mode_, character_, players_, language_, seed_}) {
        // They give way before the window would outgrow a small screen.
        choice->setMinimumWidth(50);
        layout->addSpacing(4);
        layout->addWidget(choice);
    }
    for (QComboBox* box : {mode_, character_}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setMinimumContentsLength(8);
    }
    return bar;
}

void PlaytestPanel::connectExtras() {
    static constexpr auto muteSetting = "muted";
    mute_->setCheckable(true);
    connect(mute_, &QAction::toggled, this, [this](bool muted) {
        QSettings().setValue(muteSetting, muted);
        playtest_->setMuted(muted);
    });
    mute_->setChecked(QSettings().value(muteSetting).toBool());
    connect(fromHere_, &QAction::triggered, this, [this] { playFromHere(false); });
    connect(withBuild_, &QAction::triggered, this, [this] { playFromHere(true); });
    connect(&document_, &Document::playRequested, this, &PlaytestPanel::playFromHere,
            Qt::QueuedConnection);
    connect(listen_, &QAction::triggered, this,
            [this] { playtest_->audition(document_.selection().key.id); });
    const auto refresh = [this] {
        const RecordKey& key = document_.selection().key;
        fromHere_->setEnabled(canPlayFrom(key.type) && !key.id.empty());
        withBuild_->setEnabled(fromHere_->isEnabled());
        listen_->setVisible(key.type == "sounds" && !key.id.empty());
    };
    connect(&document_, &Document::selectionChanged, this, refresh);
    connect(&document_, &Document::replaced, this, refresh);
    refresh();
}

sim::RunSetup PlaytestPanel::chosenSetup() const {
    return {.seed = static_cast<std::uint64_t>(seed_->value()),
            .mode = mode_->currentData().toString().toStdString(),
            .characters = std::vector(std::max(1, players_->value()),
                                      character_->currentData().toString().toStdString())};
}

void PlaytestPanel::showRecordedSetup() {
    const sim::RunSetup& setup = playtest_->game()->run().recording().setup;
    const auto show = [](QComboBox* box, const std::string& id) {
        if (const int index = box->findData(qt(id)); index >= 0) {
            box->setCurrentIndex(index);
        }
    };
    const sim::Frame& frame = playtest_->game()->simulation().frame();
    const std::string mode = frame.content->idOf(frame.mode);
    midway_.reset();
    show(mode_, mode);
    refreshChoices();
    show(character_, setup.characters.front());
    players_->setValue(static_cast<int>(setup.characters.size()));
    if (std::in_range<int>(setup.seed)) {
        seed_->setValue(static_cast<int>(setup.seed));
    }
}

void PlaytestPanel::start(const sim::RunSetup& setup) {
    playtest_->start(setup);
    bringForward();
    focusGame();
}

void PlaytestPanel::restart() {
    sim::RunSetup setup = midway_.value_or(chosenSetup());
    setup.seed = chosenSetup().seed;
    start(setup);
}

void PlaytestPanel::playFromHere(bool askForBuild) {
    document_.settle();
    const Location place = document_.selection();
    const auto all = playableContent(document_.analysis());
    auto setup = all ? setupAt(**all, place.key, place.pointer, chosenSetup()) : all.error();
    const auto typical = setup ? typicalStartAt(*all, place.key, *setup) : setup.error();
    if (!typical) {
        playtest_->refuse(typical.error());
        bringForward();
        return;
    }
    setup->headStart = *typical;
    setup->start = place.key.type == "levels" ? document_.cursor() : setup->start;
    if (askForBuild) {
        BuildDialog dialog(window(), *all, place.key, *setup);
        if (dialog.exec() != QDialog::Accepted) {
            return;
        }
        setup = dialog.setup();
    }
    setup = withStorySoFar(*all, place.key, *setup);
    if (!setup) {
        playtest_->refuse(setup.error());
        bringForward();
        return;
    }
    midway_ = *setup;
    start(*setup);
}

void PlaytestPanel::focusGame() {
    if (playtest_->game() != nullptr) {
        bringForward();
        view_->setFocus();
    }
}

void PlaytestPanel::refreshChoices() {
    const Json* settings = document_.resolved({RecordKey::project()});
    refill(mode_, idsOf(document_.project(), "modes"),
           settings != nullptr ? qt(textOf(*settings, "default_mode")) : "", {});
    mode_->setVisible(mode_->count() > 1);

    const QString source = qt(sourceLanguageOf(document_.analysis().resolved()));
    QStringList languages = idsOf(document_.project(), "languages");
    languages.removeAll(source);
    refill(language_, languages, "", source);
    language_->setVisible(language_->count() > 1);
    playtest_->setLanguage(language_->currentData().toString().toStdString());

    QStringList characters;
    const RecordKey mode = {"modes", mode_->currentText().toStdString()};
    players_->setRange(1, static_cast<int>(std::clamp(
                              numberAt(document_.resolved({mode}), "/player/most_players", 1), 1.0,
                              1.0 * limits::players)));
    players_->setVisible(players_->maximum() > 1);
    if (const Json* listed = document_.resolved({mode, "/characters"})) {
        for (const Json& id : *listed) {
            characters += id.is_string() ? qt(id.get<std::string>()) : "?";
        }
    }
    refill(character_, characters.empty() ? idsOf(document_.project(), "characters") : characters,
           "?", "Ask in game");
}

void PlaytestPanel::refreshState() {
    player::Game* game = playtest_->game();
    if (const auto request = game != nullptr ? game->takeRequest() : std::nullopt) {
        *request == player::Intent::Retry ? playtest_->start(game->session().setup())
                                          : playtest_->stop();
        return;
    }
    playtest_->reportQuests();
    warning_->setText(playtest_->warning());
    warning_->setVisible(!playtest_->warning().isEmpty());
    play_->setEnabled(document_.isOpen());
    pause_->setChecked(game != nullptr && game->playback().isPaused());
    for (QAction* action : {pause_, restart_, stop_}) {
        action->setEnabled(game != nullptr);
    }
}

} // namespace playbench::editor::ui
