#include "editor/ui/features/importing/links/linked_files.h"

#include "editor/ui/base/look/icons.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/features/importing/links/links_dialog.h"
#include "editor/ui/features/importing/page/import_widgets.h"
#include "editor/ui/shell/actions.h"
#include "editor/ui/shell/notice.h"
#include "editor/ui/widgets/dialogs/conflict_dialog.h"
#include "runtime/base/wording.h"

#include <QAction>
#include <QApplication>
#include <QPushButton>

#include <algorithm>

namespace playbench::editor::ui {
namespace {

QString shortNameOf(const LinkState& state) {
    return qt(std::filesystem::path(state.file).filename().string());
}

MergeReview reviewOf(const LinkState& state) {
    constexpr qsizetype mostWarnings = 4;
    const LinkDifferences& differences = *state.differences;
    MergeReview review = {"Changes in " + shortNameOf(state), {}, differences.taken};
    if (differences.isEmpty()) {
        review.introduction = "The file has changed, but has no value to take. Apply, so that its "
                              "next changes are compared with this version.";
    } else if (differences.conflicts.empty()) {
        review.introduction = "These changes are taken from the file. Your own edits stay.";
    } else {
        review.introduction =
            qt(countOf(differences.conflicts.size(), "conflict")) +
            ": tick the value to keep. Any other changes are taken from the file, and your own "
            "edits stay.";
    }
    for (const Diagnostic& diagnostic : state.plan->diagnostics) {
        if (diagnostic.severity == Severity::Warning) {
            review.warnings += withControlNames(diagnostic.message);
        }
    }
    if (const qsizetype rest = review.warnings.size() - mostWarnings; rest > 1) {
        review.warnings.resize(mostWarnings);
        review.warnings += QString("File > Linked files lists %1 more warnings.").arg(rest);
    }
    return review;
}

} // namespace

LinkedFiles::LinkedFiles(Document& document, QWidget& window)
    : QObject(&window), document_(document), window_(&window), watch_(document, this),
      notice_(new Notice("linkNotice", "Review…", Qt::CTRL | Qt::SHIFT | Qt::Key_U)),
      list_(makeAction(this, "linkedFiles", "Lin&ked files…", icon("link-45deg"))) {
    connect(notice_->button(), &QPushButton::clicked, this, &LinkedFiles::answerNotice);
    connect(list_, &QAction::triggered, this, &LinkedFiles::showList);
    connect(&watch_, &LinkWatch::statesChanged, this, &LinkedFiles::refresh);
    connect(&watch_, &LinkWatch::statesChanged, this, &LinkedFiles::reviewIfReady,
            Qt::QueuedConnection);
    connect(&document, &Document::changed, this, [this](const std::set<RecordKey>& records) {
        // Whoever has gone back to editing must not have a dialog take the keyboard.
        if (!records.empty() && std::exchange(wanted_, std::nullopt)) {
            refresh();
        }
    });
    connect(&document, &Document::replaced, this, [this] {
        wanted_.reset();
        seenTroubles_.clear();
        refresh();
    });
    refresh();
}

QWidget* LinkedFiles::notice() const {
    return notice_;
}

std::vector<LinkState> LinkedFiles::news() const {
    std::vector<LinkState> states = watch_.states();
    std::erase_if(states, [&](const LinkState& state) {
        return !state.differences && (state.trouble.empty() || seenTroubles_.contains(state.key));
    });
    std::ranges::stable_partition(
        states, [](const LinkState& state) { return state.differences != nullptr; });
    return states;
}

void LinkedFiles::refresh() {
    list_->setEnabled(document_.isOpen());
    std::erase_if(seenTroubles_, [&](const auto& seen) {
        return std::ranges::none_of(watch_.states(), [&](const LinkState& state) {
            return state.key == seen.first && state.trouble == seen.second;
        });
    });
    const std::vector<LinkState> states = news();
    if (wanted_) {
        notice_->setMessage("Comparing the linked file…", false);
    } else if (states.empty()) {
        notice_->setMessage({}, false);
    } else {
        const LinkState& first = states.front();
        const QString others =
            states.size() == 1 ? "" : qt(" (and " + countOf(states.size() - 1, "more file") + ")");
        notice_->setMessage(shortNameOf(first) + " " + describeState(first) + others, true,
                            qt(first.trouble));
    }
}

void LinkedFiles::answerNotice() {
    const std::vector<LinkState> states = news();
    if (!states.empty() && states.front().differences) {
        reviewSoon(states.front().key);
    } else {
        showList();
    }
}

void LinkedFiles::showList() {
    const std::vector<LinkState> states = news();
    const auto chosen = askAboutLinks(window_, document_, watch_,
                                      states.empty() ? RecordKey() : states.front().key);
    for (const LinkState& state : watch_.states()) {
        if (!state.trouble.empty()) {
            seenTroubles_[state.key] = state.trouble;
        }
    }
    refresh();
    if (chosen) {
        reviewSoon(*chosen);
    }
}

void LinkedFiles::reviewSoon(const RecordKey& key) {
    document_.settle();
    wanted_ = key;
    reviewIfReady();
}

void LinkedFiles::reviewIfReady() {
    if (!wanted_) {
        return;
    }
    const auto found = std::ranges::find(watch_.states(), *wanted_, &LinkState::key);
    const bool isPending = found != watch_.states().end() && found->differences &&
                           QApplication::activeModalWidget() == nullptr;
    if (isPending && !patchesBetween(found->plan->project, document_.project()).empty()) {
        watch_.lookNow();
        refresh();
        return;
    }
    wanted_.reset();
    refresh();
    if (isPending) {
        review(LinkState(*found));
    }
}

void LinkedFiles::review(const LinkState& state) {
    Edit edit = ChangeSet();
    const auto patches = mergeAsking(
        window_, state.plan->project.with(state.plan->renames.patches),
        [&](const Chooser& choose) {
            edit = mergeLink(*state.plan, choose);
            return edit ? edit->patches : std::vector<Patch>();
        },
        "In the file", reviewOf(state));
    if (patches && document_.apply(edit)) {
        Q_EMIT document_.notified("Updated from " + shortNameOf(state) +
                                  ". Ctrl+Z takes that back.");
    }
}

} // namespace playbench::editor::ui
