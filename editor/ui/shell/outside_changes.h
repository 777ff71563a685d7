#pragma once

#include "editor/project/store/presence.h"
#include "editor/ui/document/document.h"

class QLabel;
class QWidget;

namespace playbench::editor::ui {

/// Takes in what other programs do to the open project's files, and notices other editors.
class OutsideChanges : public QObject {
    Q_OBJECT

public:
    OutsideChanges(Document& document, QWidget* window);

    /// For the status bar. It is hidden while there is nothing to warn of.
    QLabel* warning() const { return warning_; }

    /// Reads the folder at once. False if a conflict is left undecided.
    Result<bool> catchUp();

private:
    void consider(const Result<Snapshot>& snapshot);
    bool takeIn(const Snapshot& snapshot, const std::vector<Patch>& theirs);
    void showWarning(const QString& trouble);

    Document& document_;
    QWidget* window_;
    QLabel* warning_;
    std::unique_ptr<Presence> presence_;
    /// What the folder held when the person chose to decide later.
    std::optional<Project> postponed_;
};

} // namespace playbench::editor::ui
