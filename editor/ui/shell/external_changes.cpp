#include "editor/ui/shell/external_changes.h"

#include "editor/project/compare/entry_uses.h"
#include "editor/ui/base/document/asset_watch.h"
#include "editor/ui/base/document/folder_watch.h"
#include "editor/ui/base/look/text.h"
#include "editor/ui/widgets/dialogs/conflict_dialog.h"
#include "runtime/base/wording.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QInputMethodQueryEvent>
#include <QPushButton>

namespace playbench::editor::ui {
namespace {

bool isEditingText() {
    QInputMethodQueryEvent query(Qt::ImEnabled);
    QWidget* focus = QApplication::focusWidget();
    return focus != nullptr && QApplication::sendEvent(focus, &query) &&
           query.value(Qt::ImEnabled).toBool();
}

/// What is typed in a table's cell reaches the project only when the cell is left.
bool isEditingCell() {
    const QWidget* focus = QApplication::focusWidget();
    for (const QWidget* outer = focus; outer != nullptr; outer = outer->parentWidget()) {
        if (const auto* view = qobject_cast<const QAbstractItemView*>(outer)) {
            return view->viewport()->isAncestorOf(focus);
        }
    }
    return false;
}

std::size_t countNotedConflicts(const Document& document) {
    std::size_t count = 0;
    if (document.analysis().count(Severity::Error) == 0) {
        return count;
    }
    for (const Diagnostic& problem : document.analysis().diagnostics()) {
        const RecordPtr broken =
            problem.code == "syntax" ? document.project().find(problem.record) : nullptr;
        count += broken ? conflictsIn(*broken).size() : problem.code == conflictCode ? 1 : 0;
    }
    return count;
}

} // namespace

ExternalChanges::ExternalChanges(Document& document, QWidget* window)
    : QObject(window), document_(document), window_(window),
      notice_(new Notice("folderWarning", "Choose…", Qt::CTRL | Qt::SHIFT | Qt::Key_M)) {
    connect(new FolderWatch(document, this), &FolderWatch::read, this,
            &ExternalChanges::mergeIfIdle);
    new AssetWatch(document, this);
    connect(notice_->button(), &QPushButton::clicked, this, &ExternalChanges::askAboutConflicts);
    connect(&document, &Document::replaced, this, [this] {
        conflicting_.reset();
        readError_.clear();
        presence_ = document_.isOpen() ? std::make_unique<Presence>(document_.folder()) : nullptr;
        otherEditors_ = presence_ ? presence_->others() : std::vector<std::string>();
        refreshNotice();
    });
    connect(&document, &Document::changed, this, [this](const std::set<RecordKey>& records) {
        if (!records.empty()) {
            wasEdited_ = true;
            sinceEdit_.start();
            refreshNotice();
        }
    });
    sinceEdit_.start();
}

Result<bool> ExternalChanges::catchUp() {
    const auto snapshot = takeSnapshot(document_.folder(), document_.snapshot());
    if (!snapshot) {
        return snapshot.error();
    }
    document_.settle();
    const Project saved = document_.snapshot().project;
    const Project edited = document_.project();
    const auto merged = mergeAsking(
        window_, edited,
        [&](const Chooser& choose) {
            return mergeProjects(saved, edited, snapshot->project, choose);
        },
        "On disk");
    conflicting_ = merged ? std::nullopt : std::optional(snapshot->project);
    if (merged) {
        merge(*snapshot, *merged);
    }
    refreshNotice();
    return merged.has_value();
}

void ExternalChanges::mergeIfIdle(const Result<Snapshot>& snapshot) {
    // A dialog's preview, a menu, a drag and an open cell all assume that the project does not
    // change.
    if (QApplication::activeModalWidget() != nullptr ||
        QApplication::activePopupWidget() != nullptr ||
        QApplication::mouseButtons() != Qt::NoButton || isEditingCell()) {
        return;
    }
    readError_ = snapshot ? "" : qt(snapshot.error().message);
    otherEditors_ = presence_ ? presence_->others() : std::vector<std::string>();
    if (snapshot && (!conflicting_ || wasEdited_ ||
                     !patchesBetween(*conflicting_, snapshot->project).empty())) {
        const Project& saved = document_.snapshot().project;
        conflicting_.reset();
        wasEdited_ = false;
        std::vector<Patch> patches;
        if (!patchesBetween(saved, snapshot->project).empty()) {
            document_.settle();
            patches =
                mergeProjects(saved, document_.project(), snapshot->project, [&](const Conflict&) {
                    conflicting_ = snapshot->project;
                    return Side::Ours;
                });
        }
        // A merge that moves the field being typed in waits for a pause in the typing.
        constexpr int pauseMilliseconds = 1500;
        const bool wouldInterrupt = sinceEdit_.elapsed() < pauseMilliseconds && isEditingText() &&
                                    followedField(patches) != document_.fieldInUse();
        if (!conflicting_ && !wouldInterrupt) {
            merge(*snapshot, patches);
        }
    }
    refreshNotice();
}

Location ExternalChanges::followedField(const std::vector<Patch>& patches) const {
    const Location& field = document_.fieldInUse();
    const auto patch = std::ranges::find(patches, field.key, &Patch::key);
    if (patch == patches.end() || !patch->before || !patch->after || !patch->before->value ||
        !patch->after->value) {
        return field;
    }
    return {field.key, followPointer(*patch->before->value, *patch->after->value, field.pointer)};
}

void ExternalChanges::merge(const Snapshot& snapshot, const std::vector<Patch>& patches) {
    const Location field = followedField(patches);
    const bool hasMoved = field != document_.fieldInUse();
    const bool wasEditingText = isEditingText();
    document_.applyExternalChanges(snapshot, patches);
    if (hasMoved) {
        // Otherwise the next key would go to the entry that has taken its place.
        wasEditingText ? document_.reveal(field) : document_.select(field);
    }
    if (!patches.empty()) {
        Q_EMIT document_.notified(qt("Reloaded " + countOf(patches.size(), "record") +
                                     " that another program changed. Ctrl+Z takes that back."));
    }
}

void ExternalChanges::askAboutConflicts() {
    if (conflicting_) {
        if (const Result<bool> done = catchUp(); !done) {
            Q_EMIT document_.notified(qt(done.error().message));
        }
        return;
    }
    document_.settle();
    const Project project = document_.project();
    if (const auto decisions = askAboutNotedConflicts(window_, project); !decisions.empty()) {
        document_.apply(resolveConflicts(project, decisions));
    }
}

void ExternalChanges::refreshNotice() {
    if (!readError_.isEmpty()) {
        notice_->setMessage(readError_, false);
    } else if (conflicting_) {
        notice_->setMessage("Changes on disk conflict with yours.", true,
                            "Both versions are kept until you choose. Saving asks as well.");
    } else if (const std::size_t noted = countNotedConflicts(document_); noted != 0) {
        notice_->setMessage(qt("A merge left " + countOf(noted, "conflict") + "."), true);
    } else {
        notice_->setMessage(otherEditors_.empty() ? ""
                                                  : "Also open in another editor (" +
                                                        qt(listOf(otherEditors_, "and")) + ")",
                            false,
                            "What is saved there is merged into this window, field by field.");
    }
}

} // namespace playbench::editor::ui
