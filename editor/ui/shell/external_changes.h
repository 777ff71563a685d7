#pragma once

#include "editor/project/store/presence.h"
#include "editor/ui/base/document/document.h"
#include "editor/ui/shell/notice.h"

#include <QElapsedTimer>

namespace playbench::editor::ui {

/// Merges other programs' changes to the open project's files, reports conflicts, and detects other
/// editors that have the project open.
class ExternalChanges : public QObject {
    Q_OBJECT

public:
    ExternalChanges(Document& document, QWidget* window);

    /// For the status bar. It is hidden while there is nothing to warn of.
    QWidget* warning() const { return notice_; }

    /// Reads the folder at once, and asks about conflicts. False if one is left undecided.
    Result<bool> catchUp();

private:
    void mergeIfIdle(const Result<Snapshot>& snapshot);
    void merge(const Snapshot& snapshot, const std::vector<Patch>& patches);
    /// Where the field in use will be after these patches.
    Location followedField(const std::vector<Patch>& patches) const;
    void askAboutConflicts();
    void refreshNotice();

    Document& document_;
    QWidget* window_;
    Notice* notice_;
    std::unique_ptr<Presence> presence_;
    /// Why the folder cannot be read.
    QString readError_;
    /// What the folder holds, while that conflicts with unsaved edits.
    std::optional<Project> conflicting_;
    /// Whether the project has been edited since that was found.
    bool wasEdited_ = false;
    QElapsedTimer sinceEdit_;
    std::vector<std::string> otherEditors_;
};

} // namespace playbench::editor::ui
