#include "editor/ui/features/panels/preview/preview_panel.h"

#include "editor/dialogue/flow.h"
#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/roomy_delegate.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/base/look/theme.h"
#include "editor/ui/features/panels/preview/switch_board.h"
#include "editor/ui/shell/feature_host.h"

#include <QListWidget>
#include <QScrollBar>
#include <QShortcut>

namespace playbench::editor::ui {

namespace {

using Said = dialogue::Rehearsal::Said;

QListWidget* makeList(const QString& name) {
    auto* list = new QListWidget;
    list->setObjectName(name);
    list->setWordWrap(true);
    list->setItemDelegate(new RoomyDelegate(list));
    list->setTextElideMode(Qt::ElideNone);
    list->setResizeMode(QListView::Adjust);
    list->setIconSize({12, 12});
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    list->setMinimumHeight(24);
    return list;
}

} // namespace

PreviewPanel::PreviewPanel(Document& document)
    : Panel("preview", "Preview"), document_(document),
      fromHere_(makeAction(this, "previewFromHere", "Pre&view from this line",
                           icon("chat-left-text"), Qt::Key_F9)),
      notice_(plainLabel({}, "muted")), pathPage_(new QWidget), path_(makeList("path")),
      transcript_(makeList("transcript")), answers_(makeList("answers")),
      board_(new SwitchBoard(document)) {
    notice_->setWordWrap(true);
    transcript_->setSelectionMode(QAbstractItemView::NoSelection);
    transcript_->setFocusPolicy(Qt::TabFocus);
    auto* way = new QVBoxLayout(pathPage_);
    way->setContentsMargins(0, 0, 0, 0);
    way->addWidget(plainLabel("The way there", "strong"));
    way->addWidget(path_);
    pathPage_->hide();
    auto* talk = new QVBoxLayout;
    talk->setSpacing(4);
    talk->addWidget(notice_);
    talk->addWidget(transcript_, 1);
    talk->addWidget(answers_, 1);
    auto* page = new QWidget;
    auto* layout = new QHBoxLayout(page);
    layout->setContentsMargins(8, 6, 4, 6);
    layout->addWidget(pathPage_, 4);
    layout->addLayout(talk, 4);
    layout->addWidget(board_, 4);
    setWidget(page);
    addToTitle(makeButtons());

    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, &PreviewPanel::follow);
    refreshWhileShowing(document, timer_);
    connect(&document, &Document::compiled, &timer_, qOverload<>(&QTimer::start));
    connect(&document, &Document::selectionChanged, this, [this] {
        fromHere_->setEnabled(document_.selection().key.type == "dialogues" &&
                              !document_.selection().key.id.empty());
        timer_.start();
        // It may share its tabs with a running game, which must stay in front.
        if (document_.selection().key.type == "dialogues" && !document_.isPlaytesting()) {
            raise();
        }
    });
    connect(&document, &Document::replaced, this, [this] {
        rehearsal_ = {};
        switches_.clear();
        pathPage_->hide();
        fromHere_->setEnabled(false);
    });
    connect(&document, &Document::previewRequested, this, &PreviewPanel::playFromSelection);
    connect(&document, &Document::pathRequested, this, &PreviewPanel::showPath);
    connect(fromHere_, &QAction::triggered, this, &PreviewPanel::playFromSelection);
    connect(board_, &SwitchBoard::switched, this, &PreviewPanel::flip, Qt::QueuedConnection);
    connect(path_, &QListWidget::currentRowChanged, this, [this](int row) { goToBeat(row, true); });
    connect(&document, &Document::storyChecked, this, [this] {
        if (std::ranges::count(document_.storyWatch().findings(), finding_.place,
                               &story::Finding::place) == 0) {
            pathPage_->hide();
        }
    });
    connect(answers_, &QListWidget::clicked, this,
            [this](const QModelIndex& index) { answer(index.row()); });
    for (const Qt::Key key : {Qt::Key_Return, Qt::Key_Enter, Qt::Key_Space}) {
        new QShortcut(
            key, answers_, this, [this] { answer(std::max(0, answers_->currentRow())); },
            Qt::WidgetShortcut);
    }
    new QShortcut(
        Qt::Key_Escape, page, this,
        [this] {
            document_.reveal(
                {{"dialogues", rehearsal_.dialogue()},
                 rehearsal_.line() ? dialogue::Row{*rehearsal_.line()}.pointer() : ""});
        },
        Qt::WidgetWithChildrenShortcut);
    fromHere_->setEnabled(false);
}

QWidget* PreviewPanel::makeButtons() {
    auto* bar = new QWidget;
    auto* layout = new QHBoxLayout(bar);
    layout->setContentsMargins(0, 0, 0, 0);
    QToolButton* again =
        iconButton("arrow-repeat", "Start again from the top, with the switches as you set them");
    QToolButton* reset = iconButton("eraser", "Clear the switches and the path, and start again");
    again->setObjectName("startAgain");
    reset->setObjectName("resetSwitches");
    layout->addWidget(again);
    layout->addWidget(reset);
    connect(again, &QToolButton::clicked, this, [this] { start(rehearsal_.dialogue(), 0); });
    connect(reset, &QToolButton::clicked, this, [this] {
        switches_.clear();
        pathPage_->hide();
        start(rehearsal_.dialogue(), 0);
    });
    return bar;
}

void PreviewPanel::follow() {
    if (!isShowing() || !document_.isOpen()) {
        return;
    }
    const RecordKey& selected = document_.selection().key;
    const std::string dialogue =
        selected.type == "dialogues" && !selected.id.empty() ? selected.id : rehearsal_.dialogue();
    const content::ContentPtr all = dialogue.empty() ? nullptr : document_.lastGoodContent();
    if (!all || dialogue != rehearsal_.dialogue() || !rehearsal_.isStarted()) {
        start(dialogue, 0);
    } else if (!hasAnswered_) {
        start(dialogue, firstLine_);
    } else {
        showRehearsal(rehearsal_.follow(all));
    }
}

void PreviewPanel::start(const std::string& dialogue, int line) {
    const content::ContentPtr all = dialogue.empty() ? nullptr : document_.lastGoodContent();
    firstLine_ = line;
    hasAnswered_ = false;
    showRehearsal(all ? rehearsal_.start(all, dialogue, switches_, line)
                      : Error{dialogue.empty() ? "Select a dialogue to play it here."
                                               : "The preview needs a project without errors."});
}

void PreviewPanel::playFromSelection() {
    bringForward();
    start(document_.selection().key.id,
          dialogue::Row::at(document_.selection().pointer).value_or(dialogue::Row()).line);
    // From the top it follows edits of the first lines; from any other line it stays there.
    hasAnswered_ = firstLine_ != 0;
    answers_->setFocus();
}

void PreviewPanel::flip(const RecordKey& key, int value) {
    switches_[key] = value;
    if (hasAnswered_ && rehearsal_.line()) {
        rehearsal_.set(key, value);
        showRehearsal();
    } else {
        start(rehearsal_.dialogue(), hasAnswered_ ? 0 : firstLine_);
    }
}

void PreviewPanel::answer(int option) {
    if (rehearsal_.isStarted()) {
        rehearsal_.line() ? rehearsal_.answer(option) : rehearsal_.talkAgain();
        hasAnswered_ = true;
        showRehearsal();
    }
}

void PreviewPanel::showPath(const story::Finding& finding) {
    const QSignalBlocker quiet(path_);
    path_->clear();
    finding_ = finding;
    for (std::size_t beat = 0; beat < finding.path.size();) {
        const std::string& deed = finding.path[beat].deed;
        const std::size_t first = beat;
        while (beat < finding.path.size() && finding.path[beat].deed == deed) {
            ++beat;
        }
        if (!deed.empty()) {
            auto* item = new QListWidgetItem(
                QString::number(path_->count() + 1) + ". " + qt(deed) +
                    (beat - first > 1 ? " ×" + QString::number(beat - first) : ""),
                path_);
            item->setData(Qt::UserRole, static_cast<int>(beat) - 1);
        }
    }
    pathPage_->show();
    bringForward();
    path_->setCurrentRow(path_->count() - 1);
    goToBeat(path_->currentRow(), false);
}

void PreviewPanel::goToBeat(int row, bool selects) {
    if (row < 0) {
        return;
    }
    const int index = path_->item(row)->data(Qt::UserRole).toInt();
    switches_.clear();
    for (const story::Beat& before : std::span(finding_.path).first(index)) {
        for (const auto& [key, value] : before.changes) {
            switches_[key] = value;
        }
    }
    const Location& place = finding_.path[index].place;
    if (selects) {
        document_.select(place);
    }
    if (place.key.type == "dialogues") {
        start(place.key.id, dialogue::Row::at(place.pointer).value_or(dialogue::Row()).line);
    } else {
        rehearsal_ = {};
        showRehearsal();
    }
}

void PreviewPanel::showRehearsal(const Status& status) {
    const bool isOnPath = !rehearsal_.isStarted() && !pathPage_->isHidden();
    notice_->setText(isOnPath  ? "This step is no conversation. Click a step to go to its place."
                     : !status ? qt(status.error().message)
                     : document_.analysis().count(Severity::Error) != 0
                         ? "This is the last content without errors."
                         : "");
    notice_->setVisible(!notice_->text().isEmpty());
    transcript_->clear();
    for (const Said& said : rehearsal_.transcript()) {
        auto* item = new QListWidgetItem((said.speaker.empty() ? "" : qt(said.speaker) + ": ") +
                                             qt(said.text).replace('\n', QChar::LineSeparator),
                                         transcript_);
        if (said.kind != Said::Kind::Line) {
            const auto tint = said.kind == Said::Kind::Answer ? &Theme::accent : &Theme::good;
            item->setIcon(icon(said.kind == Said::Kind::Answer ? "chevron-right" : "stars", tint));
            item->setForeground(theme().*tint);
        }
    }
    transcript_->scrollToBottom();
    answers_->clear();
    for (const std::string& text : rehearsal_.answers()) {
        new QListWidgetItem(icon("chevron-right", &Theme::accent),
                            text.empty() ? "Go on" : qt(text), answers_);
    }
    if (rehearsal_.isStarted() && !rehearsal_.line()) {
        new QListWidgetItem(icon("arrow-repeat", &Theme::accent),
                            "The conversation is over. Talk again", answers_);
    }
    answers_->setCurrentRow(0);
    int height = 4;
    for (int row = 0; row < answers_->count(); ++row) {
        height += answers_->sizeHintForRow(row);
    }
    answers_->setMaximumHeight(std::max(height, answers_->minimumHeight()));

    board_->showSwitches(rehearsal_.switches());
}

extern void addPreviewPanel(FeatureHost& host) {
    auto* panel = new PreviewPanel(host.document());
    host.addPanel(panel, {.menuOrder = 40,
                          .tabOrder = 20,
                          .openIn = {Workspace::Story},
                          .dock = {DockArea::Bottom},
                          .dockIn = {{Workspace::Story, {DockArea::LowerRight, {33, 44}}},
                                     {Workspace::Playtest, {DockArea::Left}}}});
    host.addActions({ActionList::PlayMenu, 40, 10}, {panel->fromHereAction()});
}

} // namespace playbench::editor::ui
