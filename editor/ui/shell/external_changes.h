#pragma once

#include "editor/project/store/presence.h"
#include "editor/ui/base/document/document.h"
#include "editor/ui/shell/notice.h"

#include <QElapsedTimer>

namespace playbench::editor::ui {

/// Takes in what other programs do to the open project's files, tells of conflicts, and notices
/// other editors.
class OutsideChanges : public QObject {
    Q_OBJECT

public:
    OutsideChanges(Document& document, QWidget* window);

    /// For the status bar. It is hidden while there is nothing to warn of.
    QWidget* warning() const { return notice_; }

    /// Reads the folder at once, and asks about conflicts. False if one is left undecided.
    Result<bool> catchUp();

private:
    void consider(const Result<Snapshot>& snapshot);
    void takeIn(const Snapshot& snapshot, const std::vector<Patch>& patches);
    /// Where the field in use will be after these patches.
    Location followedField(const std::vector<Patch>& patches) const;
    void askAboutConflicts();
    void refreshNotice();

    Document& document_;
    QWidget* window_;
    Notice* notice_;
    std::unique_ptr<Presence> presence_;
    /// Why the folder cannot be read.
    QString trouble_;
    /// What the folder holds, while that conflicts with unsaved edits.
    std::optional<Project> conflicting_;
    /// Whether the project has been edited since that was found.
    bool wasEdited_ = false;
    QElapsedTimer sinceEdit_;
    std::vector<std::string> otherEditors_;
};

} // namespace playbench::editor::ui
