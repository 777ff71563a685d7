#include "editor/ui/features/panels/playtest/live/live_panel.h"

#include "editor/ui/base/look/text.h"
#include "editor/ui/features/panels/playtest/live/detail_tree.h"
#include "editor/ui/features/panels/playtest/live/live_graphs.h"
#include "editor/ui/features/panels/playtest/live/script_edit.h"
#include "editor/ui/features/panels/playtest/time/timeline.h"
#include "runtime/base/wording.h"
#include "runtime/forecast/derived.h"

#include <QBoxLayout>
#include <QLabel>
#include <QTabWidget>

#include <ranges>

namespace playbench::editor::ui {

namespace {

using replay::Detail;

/// In place of a record, it has the moment to go to.
Detail detailAt(const std::string& text, int tick, int commands) {
    return {text, momentText(tick).toStdString(),
            std::to_string(tick) + " " + std::to_string(commands)};
}

QWidget* stacked(QWidget* first, QWidget* second) {
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(0, 4, 0, 0);
    layout->addWidget(first);
    layout->addWidget(second);
    return page;
}

} // namespace

LivePanel::LivePanel(Document& document, Playtest& playtest, GameView& view)
    : Panel("live", "Live"), playtest_(playtest), tabs_(new QTabWidget),
      hint_(plainLabel({}, "muted")), state_(new DetailTree("liveState", "What", "Now")),
      search_(new QLineEdit), log_(new DetailTree("liveLog", "Latest first", "Time")),
      damage_(new DetailTree("liveDamage", "Source", "Damage")), graphs_(new LiveGraphs(playtest)),
      notes_(new DetailTree("liveNotes", "Note", "Time")), screenshot_(new QLabel),
      condition_(new ScriptEdit(document, false)) {
    tabs_->setObjectName("liveTabs");
    tabs_->setDocumentMode(true);
    tabs_->addTab(state_, "State");
    tabs_->addTab(makeLogPage(), "Log");
    tabs_->addTab(damage_, "Damage");
    tabs_->addTab(graphs_, "Graphs");
    tabs_->addTab(makeNotesPage(), "Notes");
    condition_->setObjectName("pauseWhen");
    condition_->setPlaceholderText("Pause when…  such as health < 30");
    hint_->setObjectName("liveHint");
    hint_->setWordWrap(true);
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(6, 4, 6, 4);
    layout->addWidget(condition_);
    layout->addWidget(tabs_, 1);
    layout->addWidget(hint_);
    setWidget(page);

    timer_.setInterval(150);
    connect(&timer_, &QTimer::timeout, this, [this] { isShowing() ? refresh() : timer_.stop(); });
    refreshWhileShowing(document, timer_);
    connect(tabs_, &QTabWidget::currentChanged, this, &LivePanel::refresh);
    connect(&view, &GameView::advanced, this,
            [this, &view] { graphs_->addFrame(view.frameMilliseconds()); });
    connect(&view, &GameView::picked, this, [this] {
        show();
        raise();
        tabs_->setCurrentIndex(0);
        refresh();
    });
    connect(condition_, &ScriptEdit::submitted, this, &LivePanel::setCondition);
    connect(condition_, &QLineEdit::editingFinished, this, &LivePanel::setCondition);
    connect(&playtest, &Playtest::started, this, [this] {
        logShown_ = {};
        setCondition();
    });
    connect(state_, &DetailTree::followed, this, [&document](const QString& record) {
        document.reveal({RecordKey::parse(record.toStdString())});
    });
    for (const DetailTree* tree : {log_, damage_, notes_}) {
        connect(tree, &DetailTree::followed, this, [this](const QString& moment) {
            if (playtest_.game() != nullptr) {
                playtest_.seek(moment.section(' ', 0, 0).toInt(), moment.section(' ', 1).toInt());
            }
        });
    }
}

QWidget* LivePanel::makeLogPage() {
    search_->setObjectName("logSearch");
    search_->setPlaceholderText("Search the log");
    search_->setClearButtonEnabled(true);
    log_->setRootIsDecorated(false);
    return stacked(search_, log_);
}

QWidget* LivePanel::makeNotesPage() {
    notes_->setRootIsDecorated(false);
    screenshot_->setObjectName("noteScreenshot");
    screenshot_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return stacked(notes_, screenshot_);
}

void LivePanel::refresh() {
    static const QStringList hints = {("Ctrl+click anything in the game, or click while it holds "
                                       "still. Double-click a blue line for its record."),
                                      "Double-click a line to go to its moment.",
                                      "From the start to the present moment.",
                                      "The upright line is the present moment.",
                                      "F3 adds one. Double-click one to go to its moment."};
    const player::Game* game = playtest_.game();
    hint_->setText(!fault_.isEmpty()
                       ? fault_
                       : (game != nullptr ? hints.value(tabs_->currentIndex())
                                          : "Press F5 to play, and look inside the game here."));
    tabs_->setEnabled(game != nullptr);
    graphs_->update();
    if (game == nullptr) {
        return;
    }
    if (state_->isVisible()) {
        state_->showDetails({replay::describe(game->simulation(), game->view().picked())}, 2);
    } else if (log_->isVisible()) {
        showLog(*game);
    } else if (damage_->isVisible()) {
        showDamage(*game);
    } else if (notes_->isVisible()) {
        showNotes(*game);
    }
}

void LivePanel::showLog(const player::Game& game) {
    constexpr std::size_t mostShown = 300;
    const auto& lines = game.run().chronicle().lines();
    // The whole run is searched, but unsearched it ends at the present moment.
    const auto end = search_->text().isEmpty()
                         ? std::ranges::upper_bound(lines, game.simulation().tick(), {},
                                                    &replay::Chronicle::Line::tick)
                         : lines.end();
    if (const std::tuple wanted = {static_cast<std::size_t>(end - lines.begin()),
                                   game.run().revision(), search_->text()};
        std::exchange(logShown_, wanted) == wanted) {
        return;
    }
    const std::string sought = lowerCase(search_->text().toStdString());
    std::vector<Detail> shown;
    for (auto line = std::make_reverse_iterator(end);
         line != lines.rend() && shown.size() < mostShown; ++line) {
        if (lowerCase(line->text).find(sought) != std::string::npos) {
            shown.push_back(detailAt(line->text, line->tick, line->commands));
        }
    }
    log_->showDetails(shown, 0);
}

void LivePanel::showDamage(const player::Game& game) {
    const replay::Chronicle& chronicle = game.run().chronicle();
    std::vector<Detail> groups = {{"Dealt"}, {"Taken"}};
    std::array<double, 2> sums{};
    for (const replay::Chronicle::Total& total : chronicle.damageUntil(game.simulation().tick())) {
        const std::size_t side = total.isTaken ? 1 : 0;
        groups[side].value = forecast::brief(sums.at(side) += total.damage);
        groups[side].children.push_back({total.source + "  (" + countOf(total.hits, "hit") + ")",
                                         forecast::brief(total.damage)});
    }
    if (const auto recap = chronicle.recapAt(game.simulation().tick()); !recap.empty()) {
        Detail death =
            detailAt(recap.back().text + ", after:", recap.back().tick, recap.back().commands);
        for (auto line = recap.rbegin() + 1; line != recap.rend(); ++line) {
            death.children.push_back(detailAt(line->text, line->tick, line->commands));
        }
        groups.insert(groups.begin(), std::move(death));
    }
    damage_->showDetails(groups, 1);
}

void LivePanel::showNotes(const player::Game& game) {
    const auto& notes = game.run().recording().notes;
    std::vector<Detail> shown;
    shown.reserve(notes.size());
    for (const replay::Note& note : notes) {
        shown.push_back(detailAt(note.text, note.tick, note.commands));
    }
    notes_->showDetails(shown, 0);
    const std::string_view png =
        notes.empty() ? std::string_view()
                      : notes.at(std::max(0, notes_->currentIndex().row())).screenshot;
    if (const std::size_t wanted = std::hash<std::string_view>()(png) + notes_->width();
        std::exchange(screenshotShown_, wanted) != wanted) {
        const QImage picture = QImage::fromData(QByteArrayView(png));
        screenshot_->setPixmap(QPixmap::fromImage(
            picture.isNull() ? picture
                             : picture.scaled(notes_->width(), height() / 2, Qt::KeepAspectRatio,
                                              Qt::SmoothTransformation)));
    }
}

void LivePanel::setCondition() {
    const Status set =
        playtest_.game() != nullptr
            ? playtest_.game()->playback().pauseWhen(condition_->text().toStdString())
            : Done{};
    fault_ = set ? "" : "Pause when: " + qt(set.error().message);
    setRole(hint_, set ? "muted" : "error");
    refresh();
}

} // namespace playbench::editor::ui
