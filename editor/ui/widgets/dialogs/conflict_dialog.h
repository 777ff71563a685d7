#pragma once

#include "editor/project/compare/conflict_notes.h"
#include "editor/project/compare/difference.h"

#include <QStringList>

class QWidget;

namespace playbench::editor::ui {

/// Merges with the chooser that it is given. It is run again once the answers are known.
using MergeJob = std::function<std::vector<Patch>(const Chooser&)>;

/// For a merge that the person is to see whole before it is applied.
struct MergeReview {
    QString title;
    QString introduction;
    /// What the other side alone has changed.
    std::vector<RecordDifference> taken = {};
    QStringList warnings = {};
};

/// Runs a merge into `ours`, and asks about each true conflict. `source` names where the other
/// side comes from. With a review, it asks even if there is none. Empty if the person would rather
/// decide later.
std::optional<std::vector<Patch>> mergeAsking(QWidget* parent, const Project& ours,
                                              const MergeJob& merge, const QString& source,
                                              std::optional<MergeReview> review = {});

/// Asks about the conflicts that merges have left in the files. Any may be left undecided.
std::vector<Decision> askAboutNotedConflicts(QWidget* parent, const Project& project);

} // namespace playbench::editor::ui
