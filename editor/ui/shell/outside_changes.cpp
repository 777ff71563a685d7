#include "editor/ui/shell/outside_changes.h"

#include "editor/ui/dialogs/conflict_dialog.h"
#include "editor/ui/document/folder_watch.h"
#include "editor/ui/look/text.h"
#include "runtime/base/wording.h"

#include <QApplication>
#include <QLabel>

namespace playbench::editor::ui {

OutsideChanges::OutsideChanges(Document& document, QWidget* window)
    : QObject(window), document_(document), window_(window), warning_(plainLabel({}, "banner")) {
    warning_->setObjectName("folderWarning");
    connect(new FolderWatch(document, this), &FolderWatch::read, this, &OutsideChanges::consider);
    connect(&document, &Document::replaced, this, [this] {
        postponed_.reset();
        presence_ = document_.isOpen() ? std::make_unique<Presence>(document_.folder()) : nullptr;
        showWarning({});
    });
}

Result<bool> OutsideChanges::catchUp() {
    const auto snapshot = takeSnapshot(document_.folder(), document_.snapshot());
    if (!snapshot) {
        return snapshot.error();
    }
    return takeIn(*snapshot, patchesBetween(document_.snapshot().project, snapshot->project));
}

void OutsideChanges::consider(const Result<Snapshot>& snapshot) {
    // A dialog's preview, a menu and a drag all count on the project standing still.
    if (QApplication::activeModalWidget() != nullptr ||
        QApplication::activePopupWidget() != nullptr ||
        QApplication::mouseButtons() != Qt::NoButton) {
        return;
    }
    if (!snapshot) {
        showWarning(qt(snapshot.error().message));
    } else if (!postponed_ || !patchesBetween(*postponed_, snapshot->project).empty()) {
        takeIn(*snapshot, patchesBetween(document_.snapshot().project, snapshot->project));
    }
}

bool OutsideChanges::takeIn(const Snapshot& snapshot, const std::vector<Patch>& theirs) {
    if (!theirs.empty()) {
        document_.settle();
    }
    const auto merged = mergeAsking(window_, Project(document_.project()), theirs, "On disk");
    postponed_ = merged ? std::nullopt : std::optional(snapshot.project);
    showWarning(merged ? "" : "Changes on disk conflict with yours. Saving asks about them.");
    if (merged) {
        document_.takeIn(snapshot, *merged);
    }
    if (merged && !merged->empty()) {
        Q_EMIT document_.notified(qt("Reloaded " + countOf(merged->size(), "record") +
                                     " that another program changed. Ctrl+Z takes that back."));
    }
    return merged.has_value();
}

void OutsideChanges::showWarning(const QString& trouble) {
    const std::vector<std::string> others =
        presence_ ? presence_->others() : std::vector<std::string>();
    constexpr int longest = 110;
    const QString text = !trouble.isEmpty() || others.empty()
                             ? trouble
                             : "Also open in another editor (" + qt(listOf(others, "and")) + ")";
    warning_->setText(text.size() > longest ? "…" + text.right(longest) : text);
    warning_->setToolTip(plainToolTip(
        trouble.isEmpty() ? "What is saved there is merged into this window, field by field."
                          : trouble));
    warning_->setVisible(!text.isEmpty());
}

} // namespace playbench::editor::ui
